"""`functools.cache` and `lru_cache` are no state, round a function that draws and changes nothing."""

import functools
import types
from typing import Any, Callable

from ..link import pipe, settings
from . import contents, cpython, digest, guards, imports, scope
from .snapshot import Snapshot

MOST_QUICK = 300
# Counts the bot's draws, and its uses of draws that are still open.
draws = [0]
# A token for each call of a cached function that is under way.
running = [object()]
# Is told of each argument or result that the bot could change while it lies in a cache.
keepers: list[Callable[[str, Any], None]] = []


class Inputs:
    """All that a function names, directly or through the functions that it names."""

    def __init__(self, function: Any) -> None:
        self.places: list[tuple[dict[str, Any], str]] = []
        roots: list[tuple[str, Any]] = []
        functions = [function]
        for each in functions:
            each = getattr(each, "__wrapped__", each) if type(each) is _Wrapper else each
            if type(each) is not types.FunctionType or contents.is_trusted(each):
                continue
            names = [name for code in imports.codes_in(each.__code__) for name in code.co_names]
            parts = contents.parts_of_function(each)
            roots += [item for item in parts.items() if item[0] != "__globals__"]
            spaces = [each.__globals__]
            for space in spaces:
                for name in names:
                    if name in space and name not in settings.ignore:
                        value = space[name]
                        self.places.append((space, name))
                        if (
                            value in digest.own_modules
                            if type(value) is types.ModuleType
                            else False
                        ):
                            spaces += [vars(value)] * all(vars(value) is not x for x in spaces)
                        elif type(value) in (types.FunctionType, _Wrapper):
                            functions += [value] * all(value is not x for x in functions)
                        elif type(value) is not types.ModuleType:
                            roots.append((name, value))
        self.values = self._values()
        self.snapshot = Snapshot({*settings.ignore, "__globals__"}, MOST_QUICK)
        self.snapshot.add(roots)

    def _values(self) -> list[Any]:
        return [space.get(name) for space, name in self.places]

    def are_same(self) -> bool:
        same = cpython.addresses(self._values()) == cpython.addresses(self.values)
        return same and not self.snapshot.changes(is_thorough=False)


def _on_a_miss(function: Any) -> Callable[..., Any]:
    name = getattr(function, "__name__", "a cached function")
    inputs: list[Inputs] = []

    def miss(*arguments: Any, **keywords: Any) -> Any:
        if not scope.is_watching or name in settings.ignore:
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
        scope.is_watching = False
        try:
            if draws[0] != drawn and settings.console is None:
                advice = f"vouch for it with --ignore {name}"
                pipe.find("memory", f"the cache of {name} keeps a random value; {advice}")
            elif draws[0] != drawn or not inputs[0].are_same():
                guards.unseen(name, f"the cache of {name} may depend on more than its arguments")
            kept = (result, arguments, *keywords.values())
            if digest.as_plain_data(kept) is None:
                for keep in keepers:
                    keep(name, kept)
        finally:
            scope.is_watching = True
        return result

    return miss


_Wrapper: Any = getattr(functools, "_lru_cache_wrapper")


def install() -> None:
    def wrap(function: Any, *arguments: Any) -> Any:
        code = getattr(function, "__code__", None)
        is_library = code is not None and scope.owner(code.co_filename) != "bot"
        # One that a move makes ends with the move, or else the move has changed something.
        is_brief = settings.console is None and not scope.is_loading and not imports.is_importing()
        return _Wrapper(function if is_library or is_brief else _on_a_miss(function), *arguments)

    setattr(functools, "_lru_cache_wrapper", wrap)
    contents.readers[_Wrapper] = lambda _: None
    contents.STEADY.add(_Wrapper)
    guards.guard_member(_Wrapper, "cache_info", "functools.cache_info")
