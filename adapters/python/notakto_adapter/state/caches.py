"""`functools.cache` and `lru_cache` are no state, round a function that draws and changes nothing."""

import functools
import marshal
import operator
from types import FunctionType, ModuleType
from typing import Any, Callable, Optional

from ..link import pipe, settings
from . import contents, digest, guards, imports, scope
from .snapshot import Snapshot

MOST_QUICK = 300
# Counts the bot's draws, and its uses of draws that are still open.
draws = [0]
# A token for each call of a cached function that is under way.
running = [object()]
# The lists and the like that lie in caches, by their addresses: the cache, the entry, its bytes.
_entries: dict[int, tuple[str, Any, bytes]] = {}
# Those entries in the order in which they came.
kept: list[tuple[str, Any]] = []
_spoilt: list[Any] = []
# Is told of each other entry that the bot could change.
keepers: list[Callable[[str, Any], None]] = []


class Inputs:
    """All that a function names, directly or through the functions that it names."""

    def __init__(self, function: Any) -> None:
        self.places: list[tuple[dict[str, Any], str]] = []
        self.snapshot = Snapshot({*settings.ignore, "__globals__"}, MOST_QUICK)
        self._followed: set[int] = set()
        self._follow(function)
        self.values = self._values()

    def _follow(self, function: Any) -> None:
        function = function.__wrapped__ if type(function) is _Wrapper else function
        if type(function) is not FunctionType or scope.address(function) in self._followed:
            return
        self._followed.add(scope.address(function))
        parts = contents.parts_of_function(function)
        self.snapshot.add(item for item in parts.items() if item[0] != "__globals__")
        names = {name for code in imports.codes_in(function.__code__) for name in code.co_names}
        held = [function.__globals__.get(name) for name in sorted(names)]
        spaces = [
            vars(each) for each in held if type(each) is ModuleType and each in digest.own_modules
        ]
        for space in [function.__globals__, *spaces] if not contents.is_trusted(function) else ():
            for name in sorted(names & space.keys() - settings.ignore):
                self.places.append((space, name))
                if type(space[name]) in (FunctionType, _Wrapper):
                    self._follow(space[name])
                elif type(space[name]) is not ModuleType:
                    self.snapshot.add([(name, space[name])])

    def _values(self) -> list[Any]:
        return [space.get(name) for space, name in self.places]

    def are_same(self) -> bool:
        same = all(map(operator.is_, self._values(), self.values))
        return same and (not self.snapshot.quick or not self.snapshot.changes(is_thorough=False))


def _as_bytes(entry: Any) -> Optional[bytes]:
    try:
        return marshal.dumps(entry, 2)
    except ValueError:
        return None


def _keep(name: str, result: Any, entry: Any) -> None:
    data = _as_bytes(entry)
    if data is None:
        for keep in keepers:
            keep(name, entry)
    elif type(result) not in contents.ATOMS and digest.as_plain_data(result) is None:
        _entries.setdefault(scope.address(result), (name, entry, data))
        kept.append((name, result))


def holds(value: Any) -> bool:
    return scope.address(value) in _entries


def has_changed(result: Any) -> bool:
    _, entry, data = _entries.get(scope.address(result), ("", None, _as_bytes(None)))
    return _as_bytes(entry) != data


def changed() -> list[str]:
    """The caches in which the bot has changed a result. Each change is told once."""
    stale = [key for key, (_, entry, data) in _entries.items() if _as_bytes(entry) != data]
    return [_entries.pop(key)[0] for key in stale]


def forget_draws() -> None:
    """Empties each cache that holds a draw, so that the next run draws it again."""
    while _spoilt:
        _spoilt.pop().cache_clear()


def _watched_cache(function: Any, *options: Any) -> Any:
    name = getattr(function, "__name__", "a cached function")
    inputs: list[Inputs] = []

    def inspect(has_drawn: bool, result: Any, entry: Any) -> None:
        _spoilt.extend([cache] * has_drawn)
        if name in settings.ignore:
            return
        if has_drawn and settings.console is None:
            advice = f"vouch for it with --ignore {name}"
            pipe.find("memory", f"the cache of {name} keeps a random value; {advice}")
        elif has_drawn or not inputs[0].are_same():
            guards.unseen(name, f"the cache of {name} may depend on more than its arguments")
        _keep(name, result, entry)

    def miss(*arguments: Any, **keywords: Any) -> Any:
        if not scope.is_watching:
            return function(*arguments, **keywords)
        if not inputs:
            with scope.Watching(False):
                inputs.append(Inputs(function))
        drawn = draws[0]
        running.append(object())
        try:
            result = function(*arguments, **keywords)
        finally:
            running.pop()
        with scope.Watching(False):
            inspect(draws[0] != drawn, result, (result, arguments, *keywords.values()))
        return result

    cache = _Wrapper(miss, *options)
    return cache


_Wrapper: Any = getattr(functools, "_lru_cache_wrapper")


def install() -> None:
    def wrap(function: Any, *arguments: Any) -> Any:
        code = getattr(function, "__code__", None)
        is_library = code is not None and scope.owner(code.co_filename) != "bot"
        # One that a move makes ends with the move, or else the move has changed something.
        is_brief = settings.console is None and not scope.is_loading and not imports.is_importing()
        return (_Wrapper if is_library or is_brief else _watched_cache)(function, *arguments)

    setattr(functools, "_lru_cache_wrapper", wrap)
    contents.readers[_Wrapper] = lambda _: None
    contents.STEADY.add(_Wrapper)
    guards.guard_member(_Wrapper, "cache_info", "functools.cache_info")
