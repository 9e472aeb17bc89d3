"""Tells whether two runs of a bot have the same variables, and so will go on alike."""

import functools
import hashlib
import inspect
import io
import os
import pickle
import random
import sys
import sysconfig
import types
from typing import Any, Iterable, Mapping, Optional

Variables = dict[str, list[Any]]
Digests = dict[str, Optional[bytes]]
STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep

# Variables that the user vouches have no bearing on later moves.
ignored: set[str] = set()


@functools.cache
def is_own_file(path: Optional[str]) -> bool:
    """The bot's own code, and not a library's or the adapter's."""
    if not path or os.path.basename(path).startswith("notakto_"):
        return False
    is_installed = {"site-packages", "dist-packages"} & set(path.split(os.sep))
    return not is_installed and not path.startswith(STANDARD_LIBRARY)


def _named(scope: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in scope.items()
        if not (name.startswith("__") and name.endswith("__"))
        and name != "_abc_impl"
        and name not in ignored
    }


def _own(scope: Mapping[str, Any]) -> dict[str, Any]:
    return _named(scope) if is_own_file(scope.get("__file__")) else {}


@functools.lru_cache(maxsize=8)
def _own_modules(names: tuple[str, ...]) -> list[str]:
    return [
        name
        for name in names
        if is_own_file(getattr(sys.modules[name], "__dict__", {}).get("__file__"))
    ]


def _gather(scopes: Iterable[Mapping[str, Any]]) -> Variables:
    """With the bot's own modules, which it can reach by importing them again."""
    modules = {name: sys.modules[name] for name in _own_modules(tuple(sys.modules))}
    found: Variables = {}
    for scope in (*scopes, _named(modules)):
        for name, value in scope.items():
            found.setdefault(name, []).append(value)
    return found


def of_frames(frames: Iterable[types.FrameType]) -> Variables:
    return _gather(
        scope for frame in frames for scope in (_named(frame.f_locals), _own(frame.f_globals))
    )


def of_function(function: Any) -> Variables:
    """All that lasts from one call to the next."""
    scope = getattr(inspect.unwrap(function), "__globals__", {})
    return _gather([_own(scope), {"the function": function}])


class _Freezer(pickle.Pickler):
    """Pickle stores code by name alone, but modules, classes and functions hold data too."""

    def __init__(self, out: io.BytesIO, through_functions: bool) -> None:
        super().__init__(out, protocol=4)
        self.through_functions = through_functions
        self.scopes: dict[int, dict[str, Any]] = {}

    def _globals(self, scope: dict[str, Any]) -> dict[str, Any]:
        """The same object each time, which is then written once."""
        if id(scope) not in self.scopes:
            self.scopes[id(scope)] = _own(scope)
        return self.scopes[id(scope)]

    def reducer_override(self, value: Any) -> Any:
        parts = None if value is list else self._parts(value)
        # As the items of a list, so that they may refer back to `value`.
        return NotImplemented if parts is None else (list, (), None, iter(parts))

    def _parts(self, value: Any) -> Optional[list[Any]]:
        if isinstance(value, types.ModuleType):
            return [value.__name__, self._globals(vars(value))]
        if isinstance(value, type):
            home = sys.modules.get(value.__module__)
            if home is None or home.__name__ == "__main__" or _own(vars(home)):
                return [value.__qualname__, value.__bases__, _named(vars(value))]
            return [value.__module__, value.__qualname__]
        if isinstance(value, types.FunctionType):
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            if is_own_file(value.__globals__.get("__file__")):
                held += [value.__defaults__, value.__kwdefaults__, vars(value)]
                held.append(self.through_functions and self._globals(value.__globals__))
            return [value.__qualname__, value.__code__.co_firstlineno, held]
        if isinstance(value, (random.Random, property)):
            return []
        if ignored and not ignored.isdisjoint(getattr(value, "__dict__", ())):
            return [type(value), _named(vars(value))]
        return [value.__wrapped__] if hasattr(value, "__wrapped__") else None


def digest(value: Any, through_functions: bool = True) -> Optional[bytes]:
    """Equal only for equal data. None for what cannot be looked into, such as a generator."""
    frozen = io.BytesIO()
    try:
        _Freezer(frozen, through_functions).dump(value)
    except Exception:
        return None
    return hashlib.blake2b(frozen.getbuffer(), digest_size=16).digest()


def are_equal(a: Any, b: Any) -> bool:
    return (frozen := digest(a)) is not None and frozen == digest(b)


def by_name(held: Variables) -> Digests:
    """To find a culprit. Every function sees every global, so here those are not followed."""
    return {name: digest(value, through_functions=False) for name, value in held.items()}


def differing(runs: list[Digests]) -> str:
    """The names that are not known to hold equal data in all the runs."""
    return ",".join(
        name
        for name in sorted({name for run in runs for name in run})
        if any(run.get(name) is None or run[name] != runs[0].get(name) for run in runs)
    )
