"""What is done with a container once it is taken to be a cache."""

import gc
import itertools
from typing import Any, Hashable, Iterable, Optional

from . import fingerprint
from .fingerprint import ATOMS
from .holders import Holder, are_same

# So many entries from one run are a search's, and too dear to compute again for each outcome.
MOST_UNDONE = 1000
MOST_COPIED = 50_000
MOST_COMPARED = 5000


def are_equal(a: Any, b: Any) -> bool:
    if are_same(a, b):
        return True
    return (digest := fingerprint.digest(a)) is not None and digest == fingerprint.digest(b)


class Cache:
    """Entries that follow a draw are taken out after each outcome, to see if the next agrees."""

    def __init__(self, holder: Holder, name: str) -> None:
        self.holder, self.name, self.target = holder, name, holder.target
        self._mark: Any = len(holder.saved) if isinstance(self.target, dict) else holder.saved
        self._found: dict[Hashable, Any] = {}

    def mark(self) -> None:
        self._found = {}
        if isinstance(self.target, dict):
            self._mark = len(self.target)
        else:
            self._mark = self.holder.probe() if len(self.target) < MOST_COPIED else None

    def _added(self) -> dict[Hashable, Any]:
        if self._mark is None or isinstance(self.target, set):
            return {}
        if isinstance(self.target, dict):
            count = len(self.target) - self._mark
            latest = itertools.islice(reversed(self.target.items()), max(count, 0))
            return dict(latest) if count <= MOST_UNDONE else {}
        pairs = enumerate(zip(self._mark, self.holder.probe()))
        return {index: new for index, (old, new) in pairs if not are_same(old, new)}

    def agrees_with_other_outcomes(self) -> bool:
        added = self._added().items()
        return all([are_equal(self._found.setdefault(key, value), value) for key, value in added])

    def rewind(self) -> None:
        if isinstance(self.target, dict):
            for key in self._added():
                del self.target[key]
            self._mark = len(self.target)
        elif self._mark is not None:
            self.holder.restore(self._mark)

    def entries(self) -> dict[Hashable, Any]:
        if isinstance(self.target, dict):
            return _described(self.target.items())
        return {} if isinstance(self.target, set) else _described(enumerate(self.target))


def _described(pairs: Iterable[tuple[Hashable, Any]]) -> dict[Hashable, Any]:
    return {
        key: value if type(value) in ATOMS else fingerprint.digest(value)
        for key, value in itertools.islice(pairs, MOST_COMPARED)
    }


def results_of(cached_function: Any) -> dict[Hashable, Any]:
    """The mutable results that `functools.cache` holds, by id. They are kept, so that ids last."""
    held = gc.get_referents(cached_function)
    if cached_function.cache_info().maxsize is None:
        tables = [e for e in held if type(e) is dict and e is not vars(cached_function)]
        held = [
            each for table in tables for each in itertools.islice(table.values(), MOST_COMPARED)
        ]
    mutable = [each for each in held if type(each) not in ATOMS and not callable(each)]
    _kept.append(mutable)
    return _described((id(each), each) for each in mutable)


_kept: list[Optional[list[Any]]] = []
