"""Fingerprints a script that waits at a prompt, so that two games can be compared."""

import ast
import builtins
import functools
import inspect
import itertools
import os
import re
import sys
import types
from dataclasses import dataclass, field
from typing import Any, Callable, Iterable, Iterator, Optional

from . import fingerprint, link
from .console_liveness import Live, Liveness
from .console_names import Names, Scope, Variable, is_memoised
from .console_pauses import Pauses, Waiting
from .console_roles import Roles
from .console_shuffles import require_real_order
from .console_switches import Switches, Verdicts
from .console_terminal import is_keyboard
from .console_views import CONTAINERS, Use, is_partial, narrow

# A larger cache is a solver's table. A small one may be a plan, which its entries then give away.
MOST_COMPARED_ENTRIES = 64
CODE = (types.FunctionType, types.ModuleType, type, fingerprint.CACHED_FUNCTION)
LIVE, IDLE, CACHE, DEAD = range(4)


@dataclass
class Snapshot:
    """Digests are None for what cannot be looked into."""

    # All that is live, if it was asked for.
    whole: Optional[bytes] = None
    # What may bear on a move.
    core: Optional[bytes] = None
    # What the core leaves out on trust, under the words that complete "provided that".
    trusted: fingerprint.Digests = field(default_factory=dict)
    small_caches: dict[str, dict[Any, Any]] = field(default_factory=dict)
    # The core by its parts, if it was asked for.
    parts: fingerprint.Digests = field(default_factory=dict)

    def plays_like(self, other: "Snapshot") -> bool:
        if self.core is None or self.core != other.core:
            return False
        try:
            return all(
                other.small_caches.get(name, {}).get(key, value) == value
                for name, cache in self.small_caches.items()
                for key, value in cache.items()
            )
        except Exception:  # whatever the script's own `==` raises
            return False


class _Analysis:
    """What is known of the script while its switches stand one way."""

    def __init__(self, roles: Roles, verdicts: Verdicts) -> None:
        self.roles = roles
        self.key = str([(getattr(n, "lineno"), ast.dump(n), v) for n, v in verdicts])
        self.plain, self.for_moves = (Liveness(roles, each, verdicts) for each in (False, True))
        needed, live = self.for_moves.found.needed, self.plain.found.needed
        attributes = {name for home, name in roles.assigned if home is None}
        unread = {name for name in attributes if (None, name) not in needed}
        cached = attributes & roles.caches
        self.trusted = [_is_only_shown(name) for name in sorted(unread) if (None, name) in live]
        self.trusted += [_is_a_cache(name) for name in sorted(cached)]
        # A digest skips by bare name, in attributes and closures alike.
        captured = {(s, name) for s in set(roles.names.scope_of.values()) for name in s.captured}
        kept = {name for home, name in needed if home is None or (home, name) in captured}
        self.skipped = frozenset((unread | {name for _, name in captured}) - kept | cached)
        self.views = {
            variable: uses
            for variable, uses in self.for_moves.found.uses.items()
            if is_partial(uses) and not roles.is_shared(variable) and not roles.names.is_reflective
        }
        self.has_viewed_attributes = any((None, name) in self.views for name in attributes)
        self._plans: dict[tuple[Any, ...], list[_Plan]] = {}

    def plans(self, stack: list[Waiting], is_covered: bool) -> list["_Plan"]:
        calls = [(waiting.statement, waiting.call) for waiting in stack]
        key = (is_covered, *calls)
        if key not in self._plans:
            pairs = zip(self.plain.at(calls), self.for_moves.at(calls))
            self._plans[key] = [_Plan(self.roles, *pair, is_covered) for pair in pairs]
        return self._plans[key]


class Observer:
    def __init__(self, names: Names, move_pattern: "re.Pattern[str]") -> None:
        self.names, self.pauses, self._switches = names, Pauses(names), Switches(names)
        self.roles = Roles(names, move_pattern)
        # A script may keep a value in a library's module, as in `builtins.level = 2`.
        aliases = {n.asname: n.name for n in names.parent_of if isinstance(n, ast.alias)}
        self._stored_attributes = [
            (aliases.get(node.value.id, node.value.id), node.attr)
            for node in names.parent_of
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if isinstance(node.value, ast.Name) and node.attr not in link.settings.ignore
        ]
        self._analyses: dict[Verdicts, _Analysis] = {}
        self.moves_may_depend_on_files = self._analysis(()).for_moves.reads_files
        # What each function under `functools.cache` has worked out in this run.
        self._memos: dict[str, dict[Any, Any]] = {}
        setattr(builtins, "__notakto_memo__", self._memo)

    def _analysis(self, verdicts: Verdicts) -> _Analysis:
        if verdicts not in self._analyses:
            self._analyses[verdicts] = _Analysis(self.roles, verdicts)
        return self._analyses[verdicts]

    def forget_run(self) -> None:
        self.pauses.forget_run()
        self._memos = {}

    def _memo(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Goes under the cache, which shows nothing of what it holds."""
        results = self._memos.setdefault(function.__qualname__, {})

        @functools.wraps(function)
        def recording(*arguments: Any, **keywords: Any) -> Any:
            key = (*arguments, *keywords.items()) if keywords else arguments
            results[key] = result = function(*arguments, **keywords)
            return result

        return recording

    def snapshot(
        self,
        frames: list[types.FrameType],
        modules: list[types.ModuleType],
        extra: Any,
        wants_whole: bool,
        wants_parts: bool,
    ) -> Snapshot:
        """Frames go from the outermost. The script cannot go on afterwards."""
        stack = []
        for frame, inner in zip(frames, [*frames[1:], None]):
            waiting = self.pauses.waiting(frame, inner, is_keyboard)
            if waiting is None:
                require_real_order(value for each in frames for value in each.f_locals.values())
                return Snapshot(parts={_unseen_at(frame): None})
            stack.append(waiting)
        scopes = {vars(module).get("__file__", ""): vars(module) for module in modules}
        is_covered = not self.names.is_reflective and scopes.keys() <= self.names.modules.keys()
        is_covered &= len(scopes) == len(modules)  # a script may import itself
        analysis = self._analysis(self._switches.verdicts(scopes) if is_covered else ())
        variables = self._variables(stack, modules, analysis.plans(stack, is_covered))
        error = sys.exc_info()[1]
        held = [_held(waiting, frames) for waiting in stack]
        require_real_order(itertools.chain([value for _, _, value in variables], *held))
        lodged = [
            getattr(sys.modules[module], name, None)
            for module, name in self._stored_attributes
            if module in sys.modules and sys.modules[module] not in modules
        ]
        context = (
            *scopes,
            analysis.key,
            extra,
            lodged,
            error and (type(error).__name__, str(error)),
        )
        found = Snapshot()
        if wants_whole:
            everything = _brief([(name, value) for (_, name), _, value in variables])
            found.whole = fingerprint.digest((context, held, everything, self._memos))
        core = self._set_aside(found, variables, held, analysis if is_covered else None)
        skipped = analysis.skipped if is_covered else ()
        found.core = fingerprint.digest((context, held, _brief(core)), (), skipped)
        if wants_parts:
            found.parts = _parts(core, skipped)
            for waiting, values in zip(stack, held):
                found.parts[_unseen_at(waiting.frame)] = fingerprint.digest(values, (), skipped)
        return found

    def _variables(
        self, stack: list[Waiting], modules: list[types.ModuleType], plans: list["_Plan"]
    ) -> list[tuple[Variable, int, Any]]:
        """All but the dead, in a fixed order."""
        scopes: list[tuple[Optional[Scope], _Plan, Any]] = [
            (scope, plan, waiting.frame.f_locals)
            for waiting, plan in zip(stack, plans)
            if (scope := self.names.scope_of[waiting.statement]).parent
        ]
        for module in modules:
            if module.__name__ not in link.settings.ignore:
                home = self.names.modules.get(vars(module).get("__file__", ""))
                scopes.append((home, plans[-1], vars(module)))
        return [
            ((home, name), kind, values[name])
            for home, plan, values in scopes
            for name, kind in plan.kinds(home, tuple(values))
        ]

    def _set_aside(
        self,
        found: Snapshot,
        variables: list[tuple[Variable, int, Any]],
        held: list[list[Any]],
        analysis: Optional[_Analysis],
    ) -> list[tuple[str, Any]]:
        """Fills in what is taken on trust, and returns the rest."""
        core, idle = [], set()
        caches = dict(self._memos)
        views = analysis.views if analysis else {}
        viewed: dict[int, tuple[str, Any, set[Use]]] = {}
        for variable, kind, value in variables:
            name = variable[1]
            if kind == CACHE and isinstance(value, dict):
                caches[name] = value
                continue
            caches.update(self._caches_in(value))
            if kind == IDLE:
                if not isinstance(value, CODE):
                    found.trusted[_is_only_shown(name)] = fingerprint.digest(value)
                    idle.add(id(value))
                continue
            core.append((name, value))
            if variable in views and type(value) in CONTAINERS:
                viewed[id(value)] = name, value, views[variable]
            if analysis and analysis.has_viewed_attributes:
                for name, each in _attributes(value, 2):
                    if (None, name) in views and type(each) in CONTAINERS:
                        viewed[id(each)] = name, each, views[None, name]
        for name, value, uses in viewed.values():
            before = fingerprint.digest(value)
            if narrow(value, uses):
                found.trusted[f"no move depends on more of {name} than is looked up in it"] = before
        for values in held:  # as in `log.append(input())`
            values[:] = [v for v in values if id(getattr(v, "__self__", values)) not in idle]
        for name, cache in caches.items():
            if cache and name not in link.settings.ignore:
                found.trusted[_is_a_cache(name)] = None
                if len(cache) <= MOST_COMPARED_ENTRIES:
                    found.small_caches[name] = dict(cache)
        for cache in caches.values():
            cache.clear()  # so that no other path to it leads into the digest
        found.trusted.update(dict.fromkeys(analysis.trusted if analysis else ()))
        return core

    def _caches_in(self, value: Any) -> Iterable[tuple[str, dict[Any, Any]]]:
        """Those that are default arguments or attributes."""
        if not self.roles.caches or isinstance(value, types.ModuleType):
            return ()
        members = dict(getattr(value, "__dict__", {}))
        for function in (value, *members.values(), *vars(type(value)).values()):
            if isinstance(function, types.FunctionType) and function.__defaults__:
                parameters = inspect.signature(function).parameters
                members.update((name, each.default) for name, each in parameters.items())
        return [(n, v) for n, v in members.items() if n in self.roles.caches and type(v) is dict]


class _Plan:
    """Sorts the variables of one frame, at one place in the script."""

    def __init__(self, roles: Roles, live: Live, for_moves: Live, is_covered: bool) -> None:
        self.roles, self.live, self.for_moves, self.is_covered = roles, live, for_moves, is_covered
        self._kinds: dict[tuple[Optional[Scope], tuple[str, ...]], list[tuple[str, int]]] = {}

    def kinds(self, home: Optional[Scope], names: tuple[str, ...]) -> list[tuple[str, int]]:
        if (home, names) not in self._kinds:
            kinds = [(name, self._kind(home, name)) for name in sorted(names)]
            self._kinds[home, names] = [each for each in kinds if each[1] != DEAD]
        return self._kinds[home, names]

    def _kind(self, home: Optional[Scope], name: str) -> int:
        if not fingerprint.is_variable(name):
            return DEAD
        if not self.is_covered or home is None or name not in home.names:
            return LIVE
        if (home, name) not in self.live:
            return DEAD
        if name in self.roles.caches:
            return CACHE
        return LIVE if (home, name) in self.for_moves else IDLE


def _held(waiting: Waiting, frames: list[types.FrameType]) -> list[Any]:
    """A generator that is running is one of the frames."""
    return [
        "running" if isinstance(value, types.GeneratorType) and value.gi_frame in frames else value
        for value in waiting.held
    ]


def _parts(core: list[tuple[str, Any]], skipped: Any) -> fingerprint.Digests:
    """An object goes by its attributes, which `--ignore` takes too."""
    values: fingerprint.Variables = {}
    for name, value in core:
        is_object = fingerprint.is_own_class(type(value)) and hasattr(value, "__dict__")
        for part, held in fingerprint.named(vars(value) if is_object else {name: value}).items():
            values.setdefault(part, []).append(held)
    return fingerprint.by_name(values, skipped)


def _brief(variables: list[tuple[str, Any]]) -> tuple[Any, ...]:
    """Most are functions that hold nothing, and these are quicker to tell by their place."""
    plain, rest = [], []
    for name, value in variables:
        plain.append(name)
        if isinstance(value, types.FunctionType) and not (
            value.__closure__ or value.__defaults__ or value.__kwdefaults__ or vars(value)
        ):
            plain += [value.__code__.co_filename, str(value.__code__.co_firstlineno)]
            plain.append(value.__name__)
            if value.__name__ != "<lambda>":
                continue
        rest.append(value)
    return (" ".join(plain), *rest)


def _attributes(value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    if depth and fingerprint.is_own_class(type(value)):
        for name, held in getattr(value, "__dict__", {}).items():
            yield name, held
            yield from _attributes(held, depth - 1)


def _is_a_cache(name: str) -> str:
    return f"{name} is only a cache"


def _is_only_shown(name: str) -> str:
    return f"no move depends on {name}, which the script only shows or tallies"


def _unseen_at(frame: types.FrameType) -> str:
    return f"the statement at {os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}"


def with_memos(tree: ast.Module) -> None:
    """Edits the tree's statements, which must be copies."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and is_memoised(node):
            hook = ast.copy_location(ast.Name("__notakto_memo__", ast.Load()), node)
            node.decorator_list = [*node.decorator_list, hook]
