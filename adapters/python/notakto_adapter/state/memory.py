"""Accounts for what a function keeps between moves: nothing, a memo, or else there is no proof."""

import builtins
import types
from time import monotonic
from typing import Any, Optional

from ..chance import generators
from ..chance.runs import Run
from ..link import pipe, settings
from . import caches, contents, digest, imports, scope, stack, writes
from .snapshot import LIBRARY, Change, Group, Snapshot, has_only_grown

# How many references are compared after every move. What is larger is compared after a write.
MOST_QUICK = 400_000 if settings.is_small else 5_000
# How many may be compared in all for the sake of such writes, before the proof is given up.
MOST_COMPARED = 100_000_000
# All is also compared at intervals, which last so many times as long as the comparison.
PATIENCE = 20
# The entries of each memo.
Entries = list[dict[Any, Any]]


class Memo:
    """A mapping that has so far only gained entries."""

    def __init__(self, name: str, mapping: dict[Any, Any], cold: dict[Any, Any]) -> None:
        self.name, self.mapping, self.cold = name, mapping, cold
        self.before = cold
        # Every entry that it has had, and the digests of those that could change.
        self.warm = dict(cold)
        self.digests: dict[Any, str] = {}

    def fill(self, entries: dict[Any, Any]) -> None:
        kind: Any = next(
            each for each in type(self.mapping).__mro__ if not contents.is_in_python(each)
        )
        kind.clear(self.mapping)
        kind.update(self.mapping, entries)
        self.before = entries

    def is_sound(self, known: dict[int, Any]) -> bool:
        """Whether it has kept its entries, and each new one is as it was whenever it was made."""
        if not has_only_grown(self.mapping, self.before):
            return False
        if not settings.is_small:
            self.before = dict(dict.items(self.mapping))
            return True
        entries = [*dict.items(self.mapping)][len(self.before) :]
        entries += [(key, self.before[key]) for key in self.digests if key in self.before]
        for key, value in entries:
            data, first = digest.as_plain_data((key, value)), self.warm.setdefault(key, value)
            if data is not None and key not in self.digests:
                if data != digest.as_plain_data((key, first)):
                    return False
                continue
            try:
                found = digest.Digester(known, "memo").of((key, value))
            except contents.Unreadable:
                return False
            if (
                self.digests.setdefault(key, found) != found
                or first is not value
                and digest.as_plain_data(first)
            ):
                return False
        return True


class Memory:
    def __init__(self, choose: Any) -> None:
        imports.announce()
        self.roots: list[tuple[str, Any]] = [("the function", choose), ("builtins", builtins)]
        self.roots += [(module.__name__, module) for module in digest.own_modules]
        self.roots += imports.fetched_modules() + _cached + writes.planted
        self.skipped = set(settings.ignore)
        self.memos: list[Memo] = []
        self.is_accounted_for = True
        self.compared = 0
        self._take_snapshot()
        self._watch(afresh=True)
        caches.keepers[:] = [self._keep]
        imports.listeners.append(self._on_import)

    def _take_snapshot(self) -> None:
        writes.release()
        self.snapshot = Snapshot(self.skipped, MOST_QUICK)
        self.snapshot.is_better_watched = self._is_better_watched
        self.snapshot.reached.update({id(memo.mapping): memo.mapping for memo in self.memos})
        colds = [(memo.name, tuple(memo.cold.values())) for memo in self.memos]
        self.snapshot.add([root for root in self.roots + colds if root[0] not in self.skipped])
        self.next_thorough = 0.0

    def _is_better_watched(self, group: Group) -> bool:
        if settings.is_small or group.size < 200 or group.namespaces or self.snapshot.bound:
            return False
        return writes.can_swap(group.holders + group.mappings + group.opaque)

    def _watch(self, afresh: bool) -> None:
        """What cannot be watched is `unwatched`, and is compared after every move."""
        if afresh:
            self.unwatched: set[str] = set()
            self._groups = self._results = 0
        for group in self.snapshot.slow[self._groups :]:
            if group.name == LIBRARY:
                is_watched = not writes.PAST_ATTRIBUTES & imports.words
                is_watched &= writes.watch(group.holders) or not {"argv", "path"} & imports.words
            else:
                parts = group.holders + group.mappings + group.opaque
                is_watched = not group.namespaces and self.snapshot.bound.isdisjoint(
                    map(scope.address, parts)
                )
                is_watched = is_watched and writes.watch(parts)
            self.unwatched.update([] if is_watched else [group.name])
        for name, result in () if settings.is_small else caches.kept[self._results :]:
            self.unwatched.update([] if writes.watch(writes.parts_of(result)) else [name])
        self._groups, self._results = len(self.snapshot.slow), len(caches.kept)
        writes.seen.clear()
        writes.seen.update([True] if self.unwatched and self._has_hope() else [])

    def _has_hope(self) -> bool:
        return self.is_accounted_for and self.compared <= MOST_COMPARED

    def _must_compare_all(self) -> bool:
        # What came in this move was not yet watched.
        if any(caches.has_changed(result) for _, result in caches.kept[self._results :]):
            return True
        if any([*each.changes(self.skipped)] for each in self.snapshot.slow[self._groups :]):
            return True
        if not writes.seen or not self._has_hope():
            return False
        sizes = [(name, 30) for name, _ in caches.kept]
        sizes += [(group.name, group.size) for group in self.snapshot.slow]
        self.compared += sum(size for _, size in sizes)
        if not self._has_hope():
            for name in sorted(self.unwatched or {name for name, _ in sizes} - {LIBRARY}) or [
                LIBRARY
            ]:
                clause = f"`{name}` is too large to compare after every move that may change it"
                pipe.find("unseen", f"{'-' if name == LIBRARY else name} {clause}")
        return True

    def _keep(self, name: str, value: Any) -> None:
        self.roots.append((name, value))
        if name not in self.skipped:
            self.snapshot.add([(name, value)])

    def _on_import(self, name: str, module: types.ModuleType) -> None:
        if module in digest.own_modules or "." not in name and not name.startswith("_"):
            self._keep(name, module)

    def blame(self, name: str, deed: str) -> None:
        self.is_accounted_for = False
        advice = f"keep it in a token (--memory token), or vouch for it with --ignore {name}"
        pipe.find("memory", f"{deed}; {advice}")
        self.skipped.add(name)
        self.memos = [memo for memo in self.memos if memo.name != name]

    def after(self, run: Run, is_thorough: bool = False) -> None:
        """It looks while the run's shuffled lists are still as the run left them."""
        is_shuffled = any(
            id(each) in self.snapshot.reached or caches.holds(each) for each in run.shuffled
        )
        start = monotonic()
        is_thorough = is_thorough or is_shuffled or self._must_compare_all()
        is_thorough = (
            is_thorough or start >= self.next_thorough or bool(self.snapshot.changes(False))
        )
        if is_thorough:
            writes.release()
        changes = self._inspect(is_thorough)
        run.close()
        caches.forget_draws()
        self._account_for(changes)
        self._watch(afresh=is_thorough or bool(changes))
        if is_thorough:
            self.next_thorough = monotonic() + PATIENCE * (monotonic() - start) * (not changes)

    def _inspect(self, is_thorough: bool) -> list[Change]:
        changes = self.snapshot.changes(is_thorough) if is_thorough else []
        known = self.snapshot.reached
        for change in changes:
            if change.grown and not any(
                each.name == change.name and not each.grown for each in changes
            ):
                self.memos.append(Memo(change.name, *change.grown))
        if is_thorough or settings.is_small:
            changes += map(Change, caches.changed())
            changes += [Change(memo.name) for memo in self.memos if not memo.is_sound(known)]
        if is_thorough and imports.smuggled():
            imports.announce()
            changes += [Change("sys.modules")] * ("sys.modules" not in self.skipped)
        return changes

    def _account_for(self, changes: list[Change]) -> None:
        for name, grown, is_unreadable in changes:
            if is_unreadable:
                self.blame(name, f"`{name}` cannot be read, so a move may change it")
            elif not grown:
                self.blame(name, f"a move changes `{name}`")
            elif not settings.is_small:
                self.assume_memo(name)
        if changes:
            self._take_snapshot()

    @staticmethod
    def assume_memo(name: str) -> None:
        pipe.find("unseen", f"{name} it fills `{name}`, which may be more than a cache")

    def entries(self) -> Entries:
        return [dict(dict.items(memo.mapping)) for memo in self.memos]

    def rewind(self, entries: Optional[Entries] = None) -> None:
        """To these entries, or else to a fresh start. On a large game, memos stay warm."""
        for index, memo in enumerate(self.memos if settings.is_small else ()):
            memo.fill(entries[index] if entries and index < len(entries) else memo.cold)

    def digest_of_run(self, frame: types.FrameType, bottom: types.CodeType) -> Optional[str]:
        snapshot = self.snapshot
        changes = snapshot.changes(is_thorough=bool(writes.seen))
        if any(not change.grown for change in changes):
            return None
        try:
            grown = [memo.mapping for memo in self.memos] + [c.grown[0] for c in changes if c.grown]
            memos = [len(each) if not settings.is_small else [*dict.items(each)] for each in grown]
            parts = [*memos, generators.shared if generators.seeded else None]
            for each in stack.frames(frame, bottom):
                parts += [each.place, tuple(each.variables), *each.variables.values()]
            return digest.Digester(snapshot.reached, "join").of(parts)
        except contents.Unreadable:
            return None


# What caches have come to hold while the bot loads.
_cached: list[tuple[str, Any]] = []
caches.keepers.append(lambda name, value: _cached.append((name, value)))
