"""Remembers all that can be reached from some objects, and finds what has changed since."""

import contextlib
import gc
import sys
from itertools import chain
from types import BuiltinFunctionType, FunctionType, MethodWrapperType, ModuleType
from typing import Any, Callable, Container, Iterable, NamedTuple, Optional, Sequence

from . import contents, cpython, guards, scope
from .contents import ATOMS, PYTHONS_OWN, WRITERS, Unreadable
from .digest import Digester

LIBRARY = "(a library)"
# Variables, each as its namespace and its name.
Places = Sequence[tuple[dict[str, Any], str]]


class Change(NamedTuple):
    name: str
    # For a mapping that has only gained entries: the mapping, and a copy from before.
    grown: Optional[tuple[dict[Any, Any], dict[Any, Any]]] = None
    is_unreadable: bool = False


class Print:
    """Tells quickly whether some objects still hold the very same objects."""

    def __init__(self, holders: list[Any], mappings: list[Any], skipped: Places = ()) -> None:
        self.holders, self.mappings, self.skipped = holders + mappings, mappings, skipped
        self.sized = [each for each in holders if type(each) in (list, set)] + mappings
        self.held = self._read()  # kept, so that no address is used again
        self.addresses, self.sizes = cpython.addresses(self.held), [*map(len, self.sized)]

    def _read(self) -> list[Any]:
        aside = [(e, k, e[k]) for e, k in self.skipped if k in e] if self.skipped else []
        for names, key, _ in aside:
            names[key] = None
        held = gc.get_referents(*self.holders)
        held.extend(chain.from_iterable(self.mappings))
        for names, key, value in aside:
            names[key] = value
        return held

    def is_same(self) -> bool:
        same_items = cpython.addresses(self._read()) == self.addresses
        return same_items and [*map(len, self.sized)] == self.sizes


def _is_no_state(key: str, value: Any) -> bool:
    """A submodule that has been imported, or a short cut that the adapter has switched on."""
    if type(value) is FunctionType:
        return value.__globals__.get("__name__") == "notakto_adapter.chance.sets"
    return key in PYTHONS_OWN or type(value) is ModuleType and value.__name__.endswith(f".{key}")


def has_only_grown(now: dict[Any, Any], before: dict[Any, Any]) -> bool:
    keys, values = [*dict.keys(now)][: len(before)], [*dict.values(now)][: len(before)]
    return cpython.addresses(keys + values) == cpython.addresses([*before, *before.values()])


class Group:
    """The objects that go by one name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.holders: list[Any] = []
        self.mappings: list[dict[Any, Any]] = []
        self.namespaces: list[dict[str, Any]] = []
        self.opaque: list[Any] = []

    def seal(self, known: Container[int]) -> None:
        self.known = known
        self.print = Print(self.holders, [])
        self.tables = Print([], self.mappings + self.namespaces)
        self.copies = [dict(dict.items(each)) for each in self.mappings + self.namespaces]
        self.hidden = self.read_hidden()
        data = sum(getattr(each, "nbytes", 0) for each in self.opaque if hasattr(each, "strides"))
        self.size = sum(len(each.holders) + len(each.held) for each in (self.print, self.tables))
        self.size += 300 * len(self.opaque) + data // 8

    def read_hidden(self) -> Optional[str]:
        try:
            return Digester(self.known).of([contents.hidden(each) for each in self.opaque])
        except Unreadable:
            return None

    def changes(self, skipped: Container[str]) -> Iterable[Change]:
        if self.opaque and (self.hidden is None or self.read_hidden() != self.hidden):
            yield Change(self.name, is_unreadable=self.hidden is None)
        if not self.print.is_same():
            yield Change(self.name)
        if self.tables.is_same():
            return
        for now, before in zip(self.mappings, self.copies):
            if not has_only_grown(now, before):
                yield Change(self.name)
            elif len(now) > len(before):
                yield Change(self.name, (now, before))
        for now, before in zip(self.namespaces, self.copies[len(self.mappings) :]):
            for key in {**before, **now}:
                value = now.get(key, self)
                if value is not before.get(key, self) and key not in skipped:
                    if not _is_no_state(key, value):
                        yield Change(str(key))


class Snapshot:
    """Names in `skipped` are not followed."""

    def __init__(self, skipped: Container[str], most_quick: int) -> None:
        self.skipped, self.room = skipped, most_quick
        self.reached: dict[int, Any] = {}
        # The addresses of objects whose native methods are kept, as in `add = table.append`.
        self.bound: set[int] = set()
        self.is_better_watched: Callable[[Group], bool] = lambda _: False
        self.quick: list[Group] = []
        self.slow: list[Group] = []
        self._print, self._is_stale = Print([], []), False
        self._opaque: list[Group] = []

    def add(self, roots: Iterable[tuple[str, Any]]) -> None:
        """The smallest groups are compared after every move, as far as there is room."""
        groups: dict[str, Group] = {}
        todo = [(name, [value]) for name, value in roots]
        reached, address = self.reached, scope.address
        for name, level in todo:
            group = groups.get(name) or groups.setdefault(name, Group(name))
            while level:
                fresh = {address(each): each for each in level if type(each) not in ATOMS}
                level, simple = [], []
                for key in [key for key in fresh if key not in reached]:
                    value = reached[key] = fresh[key]
                    cls = type(value)
                    if cls is tuple or cls is frozenset:
                        simple.append(value)
                    elif cls is list or cls is set:
                        simple.append(value)
                        group.holders.append(value)
                    else:
                        todo += self._to_follow(self._open(value, group, level))
                level += gc.get_referents(*simple)
        for group in groups.values():
            group.seal(reached)
        count = len(self.quick)
        for group in sorted(groups.values(), key=lambda each: each.size):
            if group.size:
                fits = group.size <= self.room and group.name != LIBRARY
                fits = fits and not self.is_better_watched(group)
                (self.quick if fits else self.slow).append(group)
                self.room -= group.size * fits
        if len(self.quick) > count:
            self._is_stale = True
            self._opaque = [group for group in self.quick if group.opaque]

    def _to_follow(self, named: Iterable[tuple[str, Any]]) -> list[tuple[str, list[Any]]]:
        kept = [
            item for item in named if item[0] not in self.skipped and item[0] not in PYTHONS_OWN
        ]
        return [(name, [value]) for name, value in kept if type(value) not in ATOMS]

    def _open(self, value: Any, group: Group, level: list[Any]) -> Iterable[tuple[str, Any]]:
        """Puts what has no name of its own in `level`, and returns the rest."""
        cls = type(value)
        if group.name == LIBRARY:
            return self._open_library(value, group)
        if contents.is_trusted(value):
            del self.reached[scope.address(value)]
            return [(LIBRARY, value)]
        names = contents.namespace(value)
        named = [*(names or {}).items()]
        if names is not None and scope.address(names) not in self.reached:
            self.reached[scope.address(names)] = names
            group.namespaces.append(names)
        if cls is FunctionType:
            if cpython.VERSION < (3, 14):
                value.__annotations__  # made on first use, which would look like a change
            group.holders.append(value)
            return named + [*contents.parts_of_function(value).items()]
        level += [cls] if contents.is_in_python(cls) else []
        if issubclass(cls, type):
            level += value.__bases__
        elif issubclass(cls, dict):
            group.mappings.append(value)
            level += contents.held_by(value, names)
            if cls is not dict and contents.reader_of(cls):
                group.opaque.append(value)
        elif issubclass(cls, ModuleType) or contents.is_fixed(value):
            pass
        elif contents.reader_of(cls) is None:
            group.holders.append(value)
            level += contents.held_by(value, names)
        else:
            if cls in (BuiltinFunctionType, MethodWrapperType) and value.__name__ in WRITERS:
                self.bound.add(scope.address(value.__self__))
            with contextlib.suppress(Unreadable):
                level.append(contents.hidden(value))
            if (contents.STEADY | contents.GENERATORS).isdisjoint(cls.__mro__):
                group.opaque.append(value)
        return named

    def _open_library(self, value: Any, group: Group) -> Iterable[tuple[str, Any]]:
        """The bot may keep something in a library's attributes. Data that it never names is left."""
        is_native_class = issubclass(type(value), type) and not contents.is_in_python(value)
        names = None if is_native_class else contents.namespace(value)
        if names is None or guards.is_vouched_for(str(names.get("__name__"))):
            return ()
        group.namespaces.append(names)
        group.holders += [sys.argv, sys.path] if value is sys else []
        if type(value) is not ModuleType or value.__name__.startswith(("notakto_", "numpy.")):
            return ()
        public = [each for key, each in names.items() if key[0] != "_" and callable(each)]
        data = contents.named_data(value)
        return [(LIBRARY, each) for each in public if contents.is_trusted(each)] + data

    def seems_same(self) -> bool:
        """Of the quick groups."""
        if self._is_stale or not self._print.is_same():
            return False
        return not self._opaque or all(
            group.hidden and group.read_hidden() == group.hidden for group in self._opaque
        )

    def changes(self, is_thorough: bool) -> list[Change]:
        is_same = self.seems_same()
        groups = (self.slow if is_thorough else []) + ([] if is_same else self.quick)
        found = [change for group in groups for change in group.changes(self.skipped)]
        if not is_same and not found:  # only what is skipped has changed
            holders = [each for group in self.quick for each in group.holders]
            tables = [each for group in self.quick for each in group.tables.mappings]
            spaces = [each for group in self.quick for each in group.namespaces]
            skipped = [(each, key) for each in spaces for key in each if key in self.skipped]
            self._print, self._is_stale = Print(holders, tables, skipped), False
        return found
