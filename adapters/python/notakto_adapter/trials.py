"""Asks the bot again under other conditions, to test what `memory` takes to be harmless."""

import functools
from time import process_time
from typing import Any, Callable, Hashable, Iterator, Optional

from . import caches, link, outside
from .answers import Answer
from .holders import MISSING, Slots
from .memory import CONTENTS, Memory, Variable, note_memory
from .stale import Stale

# Answers a request, calling its second argument before each run.
Ask = Callable[[str, Optional[Callable[[], None]]], Answer]
# For each name, the entries of its caches.
Entries = dict[str, list[dict[Hashable, Any]]]

# The first requests are all kept to be asked again, and then one in so many.
KEPT_IN_FULL, KEPT_ONE_IN = 1000, 64
# Each round of asking again may take this long, and this share of the time that the answers took.
SECONDS, SHARE = 1.0, 0.03
FEWEST_ASKED = 2


class Trials:
    def __init__(self, memory: Memory, ask: Ask) -> None:
        self.memory, self.ask = memory, ask
        self.kept: list[tuple[str, Answer]] = []
        self._began = process_time()
        self._is_on = False
        self._used: list[Variable] = []

    def keep(self, request: str, answer: Answer) -> None:
        if self.memory.requests < KEPT_IN_FULL or self.memory.requests % KEPT_ONE_IN == 0:
            self.kept.append((request, answer))

    def _plant(self) -> None:
        for variable in self.memory.scratch:
            slots = _slots_of(variable)
            real = variable.holder.target if variable.key is CONTENTS else variable.value()
            if type(real) is not Stale:
                on_use = functools.partial(self._on_use, variable)
                revive = functools.partial(_put, slots, real)
                _put(slots, Stale(None if real is MISSING else real, on_use, revive))

    def _on_use(self, variable: Variable) -> bool:
        if self._is_on:
            self._used.append(variable)
        return self._is_on

    def try_scratch(self, request: str, answer: Answer) -> None:
        """With a stand-in in each such variable, the bot must neither use it nor play otherwise."""
        while self.memory.scratch:
            tried, self._used = list(self.memory.scratch), []

            def prepare() -> None:
                self._plant()
                self._is_on = True

            self.memory.on_trial = self._end_run
            again = self.ask(request, prepare)
            self.memory.on_trial = None
            self.memory.rewind()
            for holder, key in [slot for each in tried for slot in _slots_of(each)]:
                holder.put(key, holder.saved.get(key, MISSING))
            if not self._used and (again == answer or link.was_noted("chance")):
                return
            for variable in dict.fromkeys(self._used or tried):
                self.memory.condemn(variable)

    def _end_run(self) -> None:
        self._is_on = False

    def _in_time(self, seconds: float) -> Iterator[tuple[str, Answer]]:
        """Late positions come first, since they are the quickest to search from cold."""
        began = process_time()
        for count, each in enumerate(sorted(self.kept, key=lambda e: (-e[0].count("X"), e[0]))):
            if link.was_noted("memory") or link.was_noted("chance"):
                return
            if count >= FEWEST_ASKED and process_time() - began > seconds:
                return
            link.busy()
            yield each

    def _entries(self) -> Entries:
        found: Entries = {}
        for cache in self.memory.caches:
            found.setdefault(cache.name, []).append(cache.entries())
        for function, name in self.memory.cached_functions().items():
            found.setdefault(name, []).append(caches.results_of(function))
        return found

    def _suspects(self) -> list[str]:
        roles = self.memory.roles.items()
        names = {each.names()[0] for each, role in roles if role in ("cache", "built", "scratch")}
        return sorted(names | set(self.memory.cached_functions().values()))

    def _compare(self, request: str, answer: Answer, suspects: list[str]) -> None:
        if self.ask(request, None) == answer:
            return
        if suspects:
            note_memory(",".join(suspects), "makes the bot play otherwise when cold than when warm")
        else:
            link.note("chance", "a program, thread or library that the bot uses")

    def _changes(self, before: Entries) -> Iterator[tuple[str, Hashable, Hashable]]:
        """Each entry that is now another, with its cache's name."""
        for name, tables in self._entries().items():
            for old, new in zip(before.get(name, ()), tables):
                for key in new.keys() & old.keys():
                    if not caches.are_equal(old[key], new[key]):
                        yield name, key, new[key]

    def _ask_cold(self, suspects: list[str], warm: Entries, seconds: float) -> None:
        """If a request then stores an entry otherwise than before, the others are tried on that."""
        tried: set[Hashable] = set()
        for request, answer in self._in_time(seconds):
            self.memory.go_cold()
            self._compare(request, answer, suspects)
            self.try_scratch(request, answer)
            changes = frozenset(self._changes(warm))
            if changes and changes not in tried:
                tried.add(changes)
                for other in self._in_time(seconds / 10):
                    self._compare(*other, suspects)

    def _pool_with_peers(self) -> list[str]:
        """The suspects of all the copies. If there are any, their requests are tried here too."""
        peers, own = self.memory.peers, self._suspects()
        if link.was_noted("memory") or link.was_noted("chance"):
            return own
        sound = [(request, *answer) for request, answer in self.kept if not answer.crash]
        peers.tell("answers", sound[:KEPT_IN_FULL])
        peers.tell("suspects", own)
        suspects = sorted({*own, *peers.heard("suspects")})
        if suspects:
            others = [(request, Answer(*answer)) for request, *answer in peers.heard("answers")]
            self.kept = list(dict.fromkeys(self.kept + others))
        return suspects

    def finish(self) -> None:
        """Once the input has ended, since it leaves the bot in another state."""
        seconds = SECONDS + SHARE * (process_time() - self._began)
        for request, answer in self._in_time(seconds) if self.memory.scratch else ():
            self.try_scratch(request, answer)
        suspects = self._pool_with_peers()
        if not suspects and not outside.uses_other_programs():
            return
        asked = []
        for request, answer in self._in_time(seconds):
            asked.append((request, answer))
            self._compare(request, answer, suspects)
        before = self._entries()
        for count, (request, answer) in enumerate(asked[::-1]):
            link.busy()
            self._compare(request, answer, suspects)
            # After one request too, or an entry that flips could flip back.
            if count in (0, len(asked) - 1):
                for name in sorted({change[0] for change in self._changes(before)}):
                    note_memory(name, "has entries that change after they are stored")
        if suspects:
            self._ask_cold(suspects, before, seconds)
        for variable in self.memory.scratch:
            link.note("assumes", f"each move sets {variable.names()[0]} before it reads it")


def _slots_of(variable: Variable) -> list[tuple[Slots, Hashable]]:
    slots: Any = [variable]
    if variable.key is CONTENTS:
        slots = variable.holder.owners
    return [slot for slot in slots if slot]


def _put(slots: list[tuple[Slots, Hashable]], value: Any) -> None:
    for holder, key in slots:
        holder.put(key, value)
