"""Finds all the state that a function can reach, and tells which of it has changed."""

import ast
import collections
import functools
import gc
import io
import sys
import types
from typing import Any, Hashable, Iterable, Optional

from . import fingerprint, link, places, shapes, syntax, writes
from .fingerprint import ATOMS
from .holders import Attributes, Buffer, Holder, Items, Slots, Table

LARGE = 256
# How much may be compared often, and how much after every move once the bot's habits are known.
SMALL_SIZE, HOT_SIZE = 5000, 64
MOST_HOT_SCOPES = 16
Owner = Optional[tuple[Slots, Hashable]]
# A value, the variable and depth at which it lies, whether inside a library's object, and its slot.
Visit = tuple[Any, str, int, bool, Owner]


class Snapshot:
    """Holders that the source may write to are `hot`. The rest can be compared now and then.

    The `small` ones are the hot ones, and as many others as are quick to compare.
    """

    def __init__(self) -> None:
        self.holders: list[Holder] = []
        self.hot: list[Holder] = []
        self.small: list[Holder] = []
        self.size = 0
        self.is_settled = False
        # Every object that was met, by id, with its holders.
        self.known: dict[int, tuple[Any, list[Holder]]] = {}
        # Each of the bot's `functools` caches, with its name and its misses at first.
        self.cached_functions: dict[Any, tuple[str, int]] = {}
        # Iterators, which no use leaves as they were, and dictionaries under an ignored name.
        self.iterator_names: set[str] = set()
        self.ignored: list[Holder] = []
        self._counts: collections.Counter[tuple[str, int]] = collections.Counter()
        self._named: set[tuple[int, str]] = set()
        self._pending: collections.deque[Visit] = collections.deque()

    def add(self, value: Any, name: str, owner: Owner = None) -> None:
        self._pending.append((value, name, 0, False, owner))
        while self._pending:
            self._visit(*self._pending.popleft())
        self.sort()

    def sort(self) -> None:
        changed = [each for each in self.holders if each.has_changed]
        others = sorted((e for e in self.holders if not e.has_changed), key=lambda e: e.size())
        suspects = [each for each in others if _is_hot(each, self.is_settled)]
        # However large a module is, a flag in it could be set and cleared between two checks.
        scopes = [each for each in suspects if _has_variables_set_in_play(each)][:MOST_HOT_SCOPES]
        first = _first(suspects, HOT_SIZE if self.is_settled else SMALL_SIZE)
        self.hot = list(dict.fromkeys(changed + scopes + first))
        self.small = list(dict.fromkeys(self.hot + _first(suspects + others, SMALL_SIZE)))
        self.size = sum(each.size() for each in self.holders)

    def drop(self, holder: Holder) -> None:
        self.holders = [each for each in self.holders if each is not holder]
        self.hot = [each for each in self.hot if each is not holder]
        self.small = [each for each in self.small if each is not holder]

    def _visit(self, value: Any, name: str, depth: int, is_internal: bool, owner: Owner) -> None:
        if type(value) in ATOMS:
            return
        is_new = id(value) not in self.known
        if name in link.settings.ignore and not callable(value):
            if is_new and isinstance(value, dict):
                self.ignored.append(Slots(value, is_scope=False))
            return
        if is_new:
            self._register(value, self._holders_of(value, name, depth), name, depth)
        holders = self.known[id(value)][1]
        for holder in holders:
            holder.names.setdefault(name, depth)
            holder.owners.append(owner)
            holder.is_internal = is_internal and (is_new or holder.is_internal)
        # What a container holds goes by each of the container's names.
        if (id(value), name) not in self._named:
            self._named.add((id(value), name))
            self._go_into(value, holders, (value, name, depth, is_internal, owner), is_new)

    def _register(self, value: Any, holders: list[Holder], name: str, depth: int) -> None:
        self.known[id(value)] = value, holders
        self.holders += holders
        for holder in holders:
            self._counts[name, depth] += 1
            holder.label = name, depth, self._counts[name, depth]

    def _holders_of(self, value: Any, name: str, depth: int) -> list[Holder]:
        if isinstance(value, types.ModuleType):
            is_own = places.is_own_file(vars(value).get("__file__"))
            if is_own:
                return [Slots(vars(value), is_scope=True)]
            lodged = writes.attributes_set_on(name)
            return [Attributes(value, {each: each for each in lodged})] if lodged else []
        if isinstance(value, type):
            return [Attributes(value)] if fingerprint.is_own_class(value) else []
        if isinstance(value, types.FunctionType):
            return [Slots(vars(value), is_scope=True)]
        if isinstance(value, types.CellType):
            return [Attributes(value, {name: "cell_contents"})]
        if type(value) in (dict, list, set, tuple, frozenset) and len(value) > LARGE:
            if not any(writes.may_be_changed(name, depth + more) for more in range(4)):
                whole = Table(value)
                if whole.saved is not None:
                    return [whole]
        if type(value) in (tuple, frozenset):
            return []
        return [*_contents(value), *_attributes(value)]

    def _go_into(self, value: Any, holders: list[Holder], visit: Visit, is_new: bool) -> None:
        _, name, depth, is_internal, _ = visit

        def add_items(items: Iterable[Any], further: int = 1) -> None:
            fresh = (each for each in items if type(each) not in ATOMS)
            self._pending.extend((each, name, depth + further, is_internal, None) for each in fresh)

        is_library = not _is_own(value)
        for holder in holders:
            if isinstance(holder, Slots) and holder.is_scope:
                for key, item in holder.saved.items():
                    if not fingerprint.is_special(key) or key == "__wrapped__":
                        if is_library and not is_mentioned(key):
                            hidden = is_internal or str(key).startswith("_")
                            self._pending.append((item, name, depth, hidden, None))
                        elif is_new:
                            inside = is_internal and is_library
                            self._pending.append((item, str(key), 0, inside, (holder, key)))
            elif isinstance(holder, (Slots, Items)):
                add_items(holder.saved)
                add_items(holder.saved.values() if isinstance(holder, Slots) else ())
        if isinstance(value, (tuple, frozenset)) and not any(type(e) is Table for e in holders):
            add_items(value)
        if isinstance(value, types.FunctionType):
            if is_new:
                self._go_into_function(value, name)
        elif isinstance(value, type):
            add_items(value.__bases__ if holders else ())
        elif not isinstance(value, (types.ModuleType, types.CellType, io.IOBase)):
            if isinstance(value, fingerprint.CACHED_FUNCTION):
                if _is_own(value.__wrapped__):
                    own_name = getattr(value.__wrapped__, "__name__", name)
                    self.cached_functions.setdefault(value, (own_name, value.cache_info().misses))
            elif hasattr(type(value), "__next__") and is_library:
                self.iterator_names.add(name)
            elif isinstance(value, WRAPPERS):
                add_items(gc.get_referents(value), further=0)
            add_items(() if is_library else [type(value)])

    def _go_into_function(self, function: types.FunctionType, name: str) -> None:
        code, is_own = function.__code__, _is_own(function)
        for variable, cell in zip(code.co_freevars, function.__closure__ or ()):
            self._pending.append((cell, variable if is_own else name, 0, not is_own, None))
        if is_own:
            positional = reversed(code.co_varnames[: code.co_argcount])
            defaults = dict(zip(positional, reversed(function.__defaults__ or ())))
            for variable, default in {**defaults, **(function.__kwdefaults__ or {})}.items():
                self._pending.append((default, variable, 0, False, None))
            if id(function.__globals__) not in self.known:
                self._add_globals(function.__globals__)

    def _add_globals(self, scope: dict[str, Any]) -> None:
        """A module that was loaded by its path may be in no list of modules."""
        if getattr(sys.modules.get(scope.get("__name__", "")), "__dict__", None) is not scope:
            holder = Slots(scope, is_scope=True)
            self._register(scope, [holder], str(scope.get("__name__")), 0)
            for key, item in scope.items():
                if not fingerprint.is_special(key):
                    self._pending.append((item, key, 0, False, (holder, key)))


WRAPPERS = (
    types.MethodType,
    types.BuiltinFunctionType,
    types.MethodWrapperType,
    types.MappingProxyType,
    functools.partial,
    staticmethod,
    classmethod,
    property,
)


def is_mentioned(name: object) -> bool:
    """As an attribute. A module or a variable of that name is another thing."""
    mentions = syntax.mentions.get((None, name), ()) if isinstance(name, str) else ()
    return any(isinstance(each, ast.Attribute) for each in mentions)


def _is_own(value: Any) -> bool:
    if isinstance(value, types.FunctionType):
        return places.is_own_file(value.__code__.co_filename)
    if isinstance(value, (types.ModuleType, types.CellType)):
        return True
    return fingerprint.is_own_class(value if isinstance(value, type) else type(value))


def _contents(value: Any) -> list[Holder]:
    if isinstance(value, dict):
        return [Slots(value, is_scope=False)]
    if isinstance(value, (list, set, collections.deque)):
        return [Items(value)]
    if isinstance(value, io.StringIO):
        return [Holder(value, lambda: value.closed or value.getvalue())]
    if isinstance(value, io.IOBase):
        is_read_in_turn = not fingerprint.is_inert(value) and not is_mentioned("seek")
        return [Holder(value, lambda: _position(value))] if is_read_in_turn else []
    home = type(value).__module__
    if home == "sqlite3" and hasattr(type(value), "total_changes"):
        return [Holder(value, lambda: _rows_changed(value))]
    if str(home).startswith("numpy.random"):  # one that no patch saw, such as a pickled one
        bits = getattr(value, "bit_generator", getattr(value, "_bit_generator", value))
        return [Holder(value, lambda: str(getattr(bits, "state", "")))]
    if home == "numpy" and getattr(value, "dtype", None) == object:
        return [Holder(value, lambda: fingerprint.digest(value.tolist()))]
    if str(home).startswith("torch") and hasattr(value, "tolist"):
        return [Holder(value, lambda: getattr(value, "_version", 0))]
    if type(value).__name__ == "ContextVar":
        return [Holder(value, lambda: fingerprint.digest(value.get(None)))]
    if type(value).__name__ == "SimpleQueue":
        return [Holder(value, value.qsize)]
    try:
        return [] if memoryview(value).readonly else [Buffer(value)]
    except (TypeError, ValueError, BufferError):
        return []


def _position(file: Any) -> Any:
    try:
        return file.tell()
    except (OSError, ValueError):
        return None


def _rows_changed(connection: Any) -> Any:
    try:
        return connection.total_changes
    except connection.Error:
        return None


def _attributes(value: Any) -> list[Holder]:
    if fingerprint.is_inert(value) or isinstance(value, io.IOBase):
        return []
    found: list[Holder] = []
    look_up: Any = type(value).__getattribute__
    try:
        found.append(Slots(look_up(value, "__dict__"), is_scope=True))
    except (AttributeError, TypeError):
        pass
    slots = {
        name: name
        for kind in type(value).__mro__
        if "__slots__" in vars(kind)
        for name, member in vars(kind).items()
        if isinstance(member, types.MemberDescriptorType)
    }
    if slots:
        found.append(Attributes(value, slots))
    for holder in found:
        holder.is_of_library = not _is_own(value)
    return found


def _first(holders: list[Holder], room: int) -> list[Holder]:
    """As many as fit."""
    found = []
    for holder in holders:
        if (size := holder.size() + 4) <= room:
            found.append(holder)
            room -= size
    return found


def _has_variables_set_in_play(holder: Holder) -> bool:
    is_scope = isinstance(holder, Slots) and holder.is_scope and 0 in holder.names.values()
    return is_scope and not writes.rebound_names().isdisjoint(holder.saved)


def _is_hot(holder: Holder, is_settled: bool) -> bool:
    if isinstance(holder, Slots) and holder.is_scope:
        rebound = writes.rebound_names()
        if holder.is_of_library and any(writes.may_be_changed(*e) for e in holder.names.items()):
            return True
        is_in_a_table = all(holder.names.values()) and bool(holder.names)
        if is_in_a_table or is_settled:
            return not rebound.isdisjoint(holder.saved)
        return bool(rebound)
    if isinstance(holder.target, collections.defaultdict):
        return any(map(shapes.uses_of, holder.names))
    return any(writes.may_be_changed(name, depth) for name, depth in holder.names.items())
