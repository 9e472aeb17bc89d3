"""Gives each lasting variable that changes a role, and says what that means for a proof.

tally    the source only updates or shows it
cache    a container with the shape of a cache
built    set once, by code that first asks whether it is there
scratch  none of those, but each move overwrites it before any read; `trials` tests that
memory   anything else
"""

import gc
import sys
from typing import Any, Callable, Hashable, NamedTuple, Optional

from . import fingerprint, flow, link, outside, shapes, syntax
from .caches import Cache
from .holders import MISSING, Holder, Slots
from .peers import Peers
from .snapshot import Snapshot, is_mentioned
from .stale import Stale

# The key of a change to a container as a whole.
CONTENTS: Any = Ellipsis
# All that is small is compared after each of the first requests, and then after one in so many.
THOROUGH_REQUESTS, REQUESTS_BETWEEN_CHECKS = 1000, 256
MOST_RESTORED = 5000


class Variable(NamedTuple):
    holder: Holder
    key: Hashable

    def is_named_by_key(self) -> bool:
        holder = self.holder
        if self.key is CONTENTS or not (isinstance(holder, Slots) and holder.is_scope):
            return False
        return not holder.is_of_library or is_mentioned(self.key)

    def names(self) -> list[str]:
        if self.is_named_by_key():
            return [str(self.key)]
        return sorted(self.holder.names, key=lambda name: (self.holder.names[name], name))

    def label(self) -> tuple[Hashable, Optional[str]]:
        return self.holder.label, None if self.key is CONTENTS else str(self.key)

    def value(self) -> Any:
        if isinstance(self.holder, Slots) and self.key is not CONTENTS:
            return self.holder.view().get(self.key, MISSING)
        return self.holder.probe()


def note_memory(name: str, how: str = "changes from one call to the next") -> None:
    link.note(
        "memory", f"the bot's {name} {how}, and a move may depend on it. {outside.advice(name)}"
    )


class Memory:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.snapshot = Snapshot()
        self.peers = Peers()
        # The labels of what other copies found to be scratch, until this one meets it.
        self.awaited: list[tuple[Hashable, Optional[str]]] = self.peers.heard("scratch")
        self.roles: dict[Variable, str] = {}
        self.scratch: list[Variable] = []
        self.caches: list[Cache] = []
        self.requests = 0
        # Set during a trial, whose changes count for nothing. It is called after each run.
        self.on_trial: Optional[Callable[[], None]] = None
        self._built: dict[Variable, Optional[bytes]] = {}
        self._finished: set[Variable] = set()
        self._changed: list[Holder] = []
        self._grown: dict[Any, str] = {}
        self._modules = self._next_check = self._next_full_check = 0
        self._is_marked = self._is_thorough = False
        self._ignored: list[Cache] = []
        self._add_modules()
        self.snapshot.add(function, getattr(function, "__name__", "the function"))
        self._adopt_scratch()
        gc.freeze()  # or each full collection would walk the bot's tables

    def _add_modules(self) -> None:
        self._modules = len(sys.modules)
        for module in fingerprint.own_modules():
            if id(module) not in self.snapshot.known:
                self.snapshot.add(module, module.__name__)
        self._ignored = [Cache(holder, "") for holder in self.snapshot.ignored]

    def _adopt_scratch(self) -> None:
        """It is then tried on every request, even if none of this copy's would set it."""
        if not self.awaited:
            return
        holders = {holder.label: holder for holder in self.snapshot.holders}
        for label, key in [each for each in self.awaited if each[0] in holders]:
            self.awaited.remove((label, key))
            variable = Variable(holders[label], CONTENTS if key is None else key)
            if variable not in self.roles and (key is None or isinstance(variable.holder, Slots)):
                variable.holder.has_changed = True
                self._give_role(variable, "scratch")
        self.snapshot.sort()

    def is_up_to_date(self) -> bool:
        return len(sys.modules) == self._modules

    def begin_request(self) -> None:
        self._is_marked, self._is_thorough = False, self.requests < THOROUGH_REQUESTS

    def mark_caches(self) -> None:
        """At a request's first draw. What they have gained until then is the same in every run."""
        if not self._is_marked:
            self._is_marked = True
            self._review(self.snapshot.hot)
            for cache in (*self.caches, *self._ignored):
                cache.mark()

    def _variables_in(self, holder: Holder) -> list[Variable]:
        if isinstance(holder, Slots):
            keys = holder.changed_keys()
            if holder.is_scope:
                return [Variable(holder, key) for key in keys if fingerprint.is_variable(key)]
            is_record = len(keys) < 20 and all(key in syntax.strings for key in keys)
            if keys and is_record and not any(map(shapes.is_cache, holder.names)):
                return [Variable(holder, key) for key in keys]
        return [Variable(holder, CONTENTS)]

    def _review(self, holders: list[Holder]) -> list[Variable]:
        changed = [] if self.on_trial else [each for each in holders if each.is_changed()]
        if not changed:
            return []
        variables = [each for holder in changed for each in self._variables_in(holder)]
        for holder in changed:
            if holder not in self._changed:
                self._changed.append(holder)
            if not holder.has_changed:
                holder.has_changed = True
                self.snapshot.sort()
        for variable in variables:
            if variable not in self.roles:
                self._give_role(variable, self._role_of(variable, variables))
            elif variable in self._finished and self.roles[variable] == "built":
                self._give_role(variable, "scratch")
        return variables

    def _role_of(self, variable: Variable, others: list[Variable]) -> str:
        holder, names = variable.holder, variable.names()
        entry = None if variable.is_named_by_key() or variable.key is CONTENTS else variable.key
        is_library = holder.is_of_library and not variable.is_named_by_key()
        if any(name in link.settings.ignore for name in (*names, entry)):
            return "ignored"
        if holder.is_internal or (is_library and str(entry).startswith("_")):
            return "internal"
        if isinstance(variable.value(), type(sys)):
            return "ignored"  # a package gains its submodules as they are imported
        mentioned = [name for name in names if _is_in_source(name)]
        key = None if is_library or entry is None else str(entry)
        if mentioned and all(flow.is_idle_name(name, key) for name in mentioned):
            return "tally"
        if variable.key is CONTENTS and mentioned and all(map(shapes.is_cache, mentioned)):
            if holder.can_be_restored() and 0 in holder.names.values():
                return "cache"
            if any(shapes.is_cache(name) for name in holder.names if holder.names[name]):
                return "cache"
        if any(_is_built_on_demand(each) for each in others):
            return "built"
        return "scratch"

    def _give_role(self, variable: Variable, role: str) -> None:
        self.roles[variable] = role
        holder, name = variable.holder, variable.names()[0]
        if role == "tally":
            link.note("assumes", f"{name} is only a tally")
        elif role == "internal":
            link.note("assumes", f"no move depends on what a library keeps inside {name}")
        elif role in ("cache", "built"):
            link.note("assumes", f"{name} is only a cache")
        elif role == "scratch" and _can_be_replaced(variable):
            self.scratch.append(variable)
            self.peers.tell("scratch", [variable.label()])
        elif role == "scratch":
            self.condemn(variable)
        if role == "cache":
            self.caches.append(Cache(holder, name))
        if variable.key is CONTENTS and role in ("cache", "tally", "internal", "ignored"):
            self.snapshot.drop(holder)
            self._changed.remove(holder)

    def condemn(self, variable: Variable, *how: str) -> None:
        self.roles[variable] = "memory"
        self.scratch = [each for each in self.scratch if each != variable]
        note_memory(variable.names()[0], *how)

    def after_run(self) -> None:
        if self.on_trial:
            return self.on_trial()
        holders = self.snapshot.small if self._is_thorough else self.snapshot.hot
        self._is_thorough = False
        self._compare(holders)

    def _compare(self, holders: list[Holder]) -> None:
        for variable in self._review(holders) if holders else ():
            if self.roles[variable] == "built":
                self.check_built(variable)
        if self._is_marked:
            for cache in self.caches:
                if not cache.agrees_with_other_outcomes():
                    note_memory(cache.name, "keeps a random value")

    def check_built(self, variable: Variable) -> None:
        """Whichever request or outcome builds it, it must come out the same."""
        digest = fingerprint.digest(variable.value())
        if self._built.setdefault(variable, digest) != digest:
            self._give_role(variable, "scratch")

    def rewind(self) -> None:
        """Goes back to where the request began."""
        for holder in (*self._changed, *self.snapshot.hot):
            if holder.is_changed():
                holder.restore(holder.saved)
        for cache in (*self.caches, *self._ignored) if self._is_marked else ():
            cache.rewind()
        for function, (name, _) in self.snapshot.cached_functions.items():
            if name in link.settings.ignore and shapes.draws(name):
                function.cache_clear()

    def end_request(self) -> None:
        """The last run's state stands, as it would in a real process."""
        changed, self._changed = self._changed, []
        for holder in changed:
            holder.accept()
            is_lost = self.roles.get(Variable(holder, CONTENTS)) == "memory"
            if is_lost and holder.size() > MOST_RESTORED:
                self.snapshot.drop(holder)
        if len(self._finished) < len(self._built):
            for variable in [each for each in self._built if each not in self._finished]:
                self._finished.add(variable)
                if self.roles[variable] == "built":
                    self._watch_what_was_built(variable)
                    self._adopt_scratch()
        if not self.is_up_to_date():
            self._add_modules()
            self._adopt_scratch()

    def _watch_what_was_built(self, variable: Variable) -> None:
        holder, name = variable.holder, variable.names()[0]
        if isinstance(holder, Slots) and variable.key is not CONTENTS:
            self.snapshot.add(variable.value(), name, (holder, variable.key))
        else:
            self.snapshot.add(
                tuple(holder.saved.values() if isinstance(holder, Slots) else holder.saved), name
            )
            holder.has_changed = holder.size() < MOST_RESTORED
            self.snapshot.sort()

    def check_if_due(self) -> None:
        """The dear checks are so far apart that they cost little for each request."""
        if self.requests >= THOROUGH_REQUESTS and not self.snapshot.is_settled:
            self.snapshot.is_settled = True
            self.snapshot.sort()
        if self.requests >= self._next_full_check:
            self._next_full_check = self.requests + min(self.snapshot.size, 64 * self.requests)
            self.check(self.snapshot.holders)
        elif self.requests >= self._next_check or not self.is_up_to_date():
            self.check(self.snapshot.small)

    def check(self, holders: list[Holder]) -> None:
        self._next_check = self.requests + REQUESTS_BETWEEN_CHECKS
        self._next_full_check = max(self._next_full_check, self._next_check)
        self._is_marked = False
        self._compare(holders)
        self.end_request()
        for name in sorted(self.snapshot.iterator_names - set(link.settings.ignore)):
            if shapes.uses_of(name) and flow.is_idle_name(name):
                link.note("assumes", f"{name} is only a tally")
            elif shapes.uses_of(name):
                note_memory(name, "is an iterator that lasts from one call to the next")
        for name in self.cached_functions().values():
            link.note("assumes", f"{name} is only a cache")
            if shapes.counts_entries_of(name):
                note_memory(name, "counts its calls in cache_info()")
        self.peers.tell("written", outside.written())
        for kind, text in outside.findings(self.peers.heard("written")):
            link.note(kind, text)

    def cached_functions(self) -> dict[Any, str]:
        """Those that a move has added to."""
        for function, (name, misses) in self.snapshot.cached_functions.items():
            if name not in link.settings.ignore and function.cache_info().misses != misses:
                self._grown[function] = name
        return self._grown

    def go_cold(self) -> None:
        """Goes back to the state in which the bot was loaded, or an emptier one."""
        for holder in {variable.holder for variable in self.roles}:
            holder.restore(holder.initial)
            holder.accept()
        for function in self.snapshot.cached_functions:
            function.cache_clear()
        self._finished.clear()

    def lasting(self) -> tuple[Hashable, Any]:
        """For `Run.lasting`: how the state that matters differs from that at the request's start."""
        variables = self._review(self.snapshot.hot) if self.snapshot.hot else []
        matter = [each for each in variables if self.roles[each] == "memory"] + self.scratch
        if not matter:
            return (), self.snapshot.known
        values = [(each, each.value()) for each in matter]
        held = [
            (id(e.holder), str(e.key), value) for e, value in values if type(value) is not Stale
        ]
        return fingerprint.digest(held, self.snapshot.known), self.snapshot.known


def _is_in_source(name: str) -> bool:
    return any(each in syntax.mentions for each in syntax.lasting_variables(name))


def _is_built_on_demand(variable: Variable) -> bool:
    names = [*variable.names(), *([variable.key] if isinstance(variable.key, str) else [])]
    return any(map(shapes.is_built_on_demand, names))


def _can_be_replaced(variable: Variable) -> bool:
    """Whether a trial can put something else in every place from which the bot can get it."""
    if variable.key is not CONTENTS:
        return True
    return all(variable.holder.owners) and variable.holder.can_be_restored()
