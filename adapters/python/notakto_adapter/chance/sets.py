"""The order of a set is a draw, unless all its items hash alike in every process."""

import builtins
import numbers
import sys
from types import FunctionType
from typing import Any, Callable, Optional

from ..state import allowed, contents, cpython, digest, guards, imports, scope
from . import decks, runs
from . import numbers as numbers_drawn

NAME = "the order of a set"
STEADY = frozenset({int, bool, *([type(None)] if sys.version_info >= (3, 12) else [])})
_iterators: dict[type, Any] = {set: set.__iter__, frozenset: frozenset.__iter__}
_hash, _sorted, _min, _max, _start_list = cpython.copy_of(hash), sorted, min, max, list.__init__
_unsteady_hashes = 0
_has_shortcuts = False


def raw_items(items: Any) -> list[Any]:
    return [*_iterators[set if isinstance(items, set) else frozenset](items)]


def is_steady(value: Any) -> bool:
    """Whether its hash is the same in every process."""
    cls = type(value)
    method: Any = cls.__hash__
    if cls in STEADY or cls is range:
        return True
    if method is tuple.__hash__ or method is frozenset.__hash__:
        items = raw_items(value) if isinstance(value, frozenset) else tuple.__iter__(value)
        return all(map(is_steady, items))
    if type(method) is FunctionType:
        before = _unsteady_hashes, scope.touches
        with scope.Watching(True):
            _hash(value)
        return before == (_unsteady_hashes, scope.touches)
    return isinstance(value, numbers.Number) and bool(value == value)


def _hashing(original: Any) -> Callable[[Any], Any]:
    def hashed(value: Any) -> Any:
        global _unsteady_hashes
        result = original(value)
        if scope.is_watching and not is_steady(value):
            _unsteady_hashes += 1
            caller = scope.frame_at(1)
            # There it serves a dictionary or a set, whose order is a draw in its turn.
            if caller.f_code.co_name != "__hash__":
                guards.touch("builtins.hash", caller)
        return result

    return hashed


def _is_drawn(items: Any) -> bool:
    if not scope.is_watching or not isinstance(items, (set, frozenset)) or len(items) < 2:
        return False
    raw = raw_items(items)
    return not STEADY.issuperset(map(type, raw)) and not all(map(is_steady, raw))


def _as_deck(items: Any) -> list[Any]:
    """The items in an order that is drawn, from one that is the same in every run."""
    run, raw = runs.current, raw_items(items)
    if run is None:
        runs.unlisted(NAME)
        return raw
    if not _has_shortcuts:
        use_shortcuts(True)
        run.must_start_again = True
    with scope.Watching(False):
        try:
            keys = raw if decks.is_plain(raw) else [digest.Digester().of(each) for each in raw]
        except contents.Unreadable:
            keys = [0] * len(raw)
    if len(set(keys)) < len(raw):
        runs.unlisted(NAME, ", whose items cannot be told apart")
    ordered = [raw[index] for index in _sorted(range(len(raw)), key=keys.__getitem__)]
    run.add_draw(NAME, None)
    return decks.as_deck(decks.Pile(ordered, run, NAME).cards[:])


def _iterate(items: Any) -> Any:
    if _is_drawn(items) and scope.package_of(scope.frame_at(1)) not in allowed.ORDER_FREE:
        return iter(_as_deck(items))
    return _iterators[set if isinstance(items, set) else frozenset](items)


def _asked(value: Any) -> Any:
    """For native code that would read a set without asking for its iterator."""
    is_exact = type(value) is set or type(value) is frozenset
    return _Asking(value) if is_exact and _is_drawn(value) else value


class _Asking(set[Any]):
    pass


def _in_any_order(items: Any) -> Optional[list[Any]]:
    """The items of a deck or a set, if sorting them leaves nothing of their order."""
    found = decks.in_any_order(items) if type(items) is decks.Deck else raw_items(items)
    return found if found is not None and decks.is_plain(found) else None


UNORDERED = frozenset({set, frozenset, decks.Deck})


def _sorting(items: Any, /, **keywords: Any) -> Any:
    if type(items) in UNORDERED:
        items = (None if keywords.get("key") else _in_any_order(items)) or _asked(items)
    return _sorted(items, **keywords)


def _best(items: Any, key: Any, is_most: bool) -> Any:
    """As `max` and `min` do it, but in Python, where runs that come to the same state can join."""
    best = top = None
    is_first = True
    for item in items:
        value = item if key is None else key(item)
        if is_first or (value > top if is_most else value < top):
            best, top, is_first = item, value, False
        del item, value
    return best


def _extreme(original: Any) -> Callable[..., Any]:
    def extreme(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 1 and type(arguments[0]) in UNORDERED and arguments[0]:
            items, key = arguments[0], keywords.get("key")
            if key is None and (found := _in_any_order(items)):
                return original(found, **keywords)
            if keywords.keys() <= {"key", "default"}:
                return _best(items, key, original is _max)
        elif len(arguments) == 1 and keywords.get("key") and "random" in imports.words:
            is_plain = type(arguments[0]) in (list, tuple, range) and len(keywords) == 1
            if is_plain and arguments[0]:
                return _best(arguments[0], keywords["key"], original is _max)
        return original(*arguments, **keywords)

    return extreme


def _fill_list(self: list[Any], items: Any = (), /) -> None:
    if type(items) in UNORDERED and type(self) is list and items is not self:
        is_deck = type(items) is decks.Deck
        if (
            is_deck
            or _is_drawn(items)
            and scope.package_of(scope.frame_at(1)) not in allowed.ORDER_FREE
        ):
            deck = items if is_deck else _as_deck(items)
            _start_list(self, list.copy(deck))
            if type(deck) is decks.Deck:
                decks.as_deck(self)
            return
    _start_list(self, _asked(items) if type(self) is not list else items)


def use_shortcuts(is_on: bool) -> None:
    """They spare orders that cannot matter, but slow every call. Some Pythons need them."""
    global _has_shortcuts
    _has_shortcuts = is_on = is_on or imports.READS_SETS_UNASKED
    for original, shortcut in _SHORTCUTS:
        vars(builtins)[original.__name__] = shortcut if is_on else original
    cpython.set_attribute(list, "__init__", _fill_list if is_on else _start_list)


_SHORTCUTS = [(_sorted, _sorting), (_min, _extreme(_min)), (_max, _extreme(_max))]


def _pickling(original: Any) -> Callable[..., Any]:
    """It reads a set without asking. These two bytes begin a set and end a frozen one."""

    def pickled(value: Any, *arguments: Any, **keywords: Any) -> Any:
        data = original(value, *arguments, **keywords)
        if scope.is_watching and (b"\x8f\x94(" in data or b"\x91\x94" in data):
            guards.touch("_pickle.dumps", scope.frame_at(1))
        return data

    return pickled


def install() -> None:
    guards.stand_ins["_pickle.dumps"] = _pickling
    guards.stand_ins["builtins.hash"] = _hashing
    pop, from_keys, extend = set.pop, vars(dict)["fromkeys"], list.extend

    def popping(items: set[Any]) -> Any:
        if not _is_drawn(items):
            return pop(items)
        item = _as_deck(items)[0]
        set.discard(items, item)
        return item

    def keyed(cls: type, keys: Any, value: Any = None, /) -> Any:
        return from_keys(cls, _asked(keys), value)

    def showing(show: Any) -> Callable[[Any], Any]:
        def shown(items: Any) -> Any:
            if not _is_drawn(items):
                return show(items)
            text = "{" + ", ".join(map(repr, _as_deck(items))) + "}"
            return text if type(items) is set else f"{type(items).__name__}({text})"

        return shown

    for cls in _iterators:
        cpython.set_attribute(cls, "__iter__", _iterate)
        cpython.set_attribute(cls, "__repr__", showing(cls.__repr__))
    cpython.set_attribute(set, "pop", popping)
    cpython.set_attribute(dict, "fromkeys", classmethod(keyed))
    if imports.READS_SETS_UNASKED:
        vars(builtins)[imports.SET_HOOK] = _asked
        cpython.set_attribute(list, "extend", lambda self, items, /: extend(self, _asked(items)))
    use_shortcuts(True)
    numbers_drawn.on_rank = lambda: None if _has_shortcuts else use_shortcuts(True)


def is_seen() -> bool:
    """Whether this Python does ask a set for its iterator."""
    cpython.set_attribute(set, "__iter__", lambda _: iter(()))
    items = {"a"}
    readings = (tuple(items), [each for each in items], "".join(items))
    cpython.set_attribute(set, "__iter__", _iterate)
    return not any(readings)
