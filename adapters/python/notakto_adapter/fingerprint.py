"""Tells whether two runs of a bot have the same variables, and so will go on alike."""

import collections
import functools
import hashlib
import io
import marshal
import sys
import types
from typing import Any, Collection, Container, Iterable, Mapping, Optional

from . import link
from .places import is_own_file

Variables = dict[str, list[Any]]
Digests = dict[str, Optional[bytes]]

ATOMS = frozenset({int, float, complex, bool, str, bytes, type(None)})
HEAP_TYPE = 1 << 9
CACHED_FUNCTION = type(functools.cache(len))
# Generators of chance are among these, since their draws are listed or sampled.
STATELESS_LIBRARIES = {"logging", "random", "re", "typing", "_thread", "threading", "_abc"}


def is_inert(value: Any) -> bool:
    """Whether nothing that the object holds can bear on a move."""
    kind = type(value)
    home = str(kind.__module__)
    if home.split(".")[0] in STATELESS_LIBRARIES:
        return kind.__name__ not in ("_local", "Event")
    if isinstance(value, io.IOBase) and not isinstance(value, (io.StringIO, io.BytesIO)):
        return value.closed or not value.readable() or not value.seekable()
    return home.startswith(("numpy.random", "notakto_adapter.patch"))


def is_own_class(kind: type) -> bool:
    home = sys.modules.get(str(kind.__module__))
    if home is None or kind.__module__ == "__main__":
        return bool(kind.__flags__ & HEAP_TYPE)
    return is_own_file(vars(home).get("__file__"))


def is_special(name: object) -> bool:
    """One of Python's own names."""
    return isinstance(name, str) and (name[:2] == name[-2:] == "__" or name == "_abc_impl")


def is_variable(name: object) -> bool:
    """Not special, nor one that the user vouches for."""
    return not is_special(name) and name not in link.settings.ignore


def named(scope: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in scope.items() if is_variable(name)}


def own_modules() -> list[types.ModuleType]:
    return [sys.modules[name] for name in _own_module_names(tuple(sys.modules))]


@functools.lru_cache(maxsize=8)
def _own_module_names(names: tuple[str, ...]) -> list[str]:
    scopes = {name: getattr(sys.modules[name], "__dict__", {}) for name in names}
    return [name for name, scope in scopes.items() if is_own_file(scope.get("__file__"))]


def of_frames(frames: Iterable[types.FrameType]) -> Variables:
    """Their locals and globals, and those of the bot's modules, which it can import again."""
    scopes: dict[int, Mapping[str, Any]] = {}
    for frame in frames:
        own_globals = [frame.f_globals] if is_own_file(frame.f_code.co_filename) else []
        for scope in (frame.f_locals, *own_globals):
            scopes[id(scope)] = scope
    scopes.update((id(vars(module)), vars(module)) for module in own_modules())
    found: Variables = {}
    for each in scopes.values():
        for name, value in named(each).items():
            found.setdefault(name, []).append(value)
    return found


class _Describer:
    """Turns a value into plain data. Code goes by its name, but what it holds is data too."""

    def __init__(self, known: Container[int], skipped: Collection[str]) -> None:
        self.known, self.skipped = known, skipped
        # The objects are kept, so that no id is used twice.
        self.met: dict[int, tuple[int, Any]] = {}

    def describe(self, value: Any) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        if id(value) in self.known:
            return ["known", id(value)]
        if kind is tuple:
            return self._items(value)
        if id(value) in self.met:
            return ["again", self.met[id(value)][0]]
        if kind is not frozenset:
            self.met[id(value)] = len(self.met), value
        if kind is list:
            return ["list", self._items(value)]
        if kind is dict:
            return ["dict", self._items(value), self._items(value.values())]
        return [kind.__name__, self._parts(value)]

    def _items(self, items: Collection[Any]) -> Any:
        if ATOMS.issuperset(map(type, items)):
            return tuple(items)
        if len(items) > 64:
            try:
                return marshal.dumps(tuple(items), 2)
            except ValueError:
                pass
        return tuple([self.describe(item) for item in items])

    def _scope(self, scope: Mapping[str, Any]) -> Any:
        kept = sorted(named(scope).keys() - set(self.skipped), key=str)
        return [(str(name), self.describe(scope[name])) for name in kept]

    def _parts(self, value: Any) -> Any:
        if isinstance(value, types.ModuleType):
            return value.__name__
        if isinstance(value, type):
            return [value.__qualname__, is_own_class(value) and self._scope(vars(value))]
        if isinstance(value, types.FunctionType):
            return self._function(value)
        if isinstance(value, (types.MethodType, types.BuiltinFunctionType)):
            return self.describe((getattr(value, "__func__", value.__name__), value.__self__))
        if isinstance(value, (staticmethod, classmethod)):
            return self.describe(value.__func__)
        if isinstance(value, CACHED_FUNCTION):
            return self.describe(value.__wrapped__)
        if isinstance(value, types.MappingProxyType):
            return self.describe(dict(value))
        if is_inert(value) or hasattr(type(value), "__get__"):
            return None
        if type(value) in (set, frozenset) and any(map(_holds_text, value)):
            return self._items(sorted(value, key=repr))  # its order is chance, and not state
        if type(value) in (set, frozenset, collections.deque):
            return self._items(value)
        return self._instance(value)

    def _function(self, function: types.FunctionType) -> Any:
        code = function.__code__
        held: dict[str, Any] = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            try:
                held[name] = cell.cell_contents
            except ValueError:
                continue
        if is_own_file(code.co_filename):
            held.update(vars(function), defaults=(function.__defaults__, function.__kwdefaults__))
        return [code.co_name, code.co_firstlineno, self._scope(held)]

    def _instance(self, value: Any) -> Any:
        """By what pickle would store, which fails for such things as a generator."""
        reduced = value.__reduce_ex__(4)
        if isinstance(reduced, str):
            return reduced
        maker, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
        held = self._scope(state) if isinstance(state, dict) else self.describe(state)
        contents = (type(value), arguments, tuple(items or ()), tuple(pairs or ()))
        return [getattr(maker, "__name__", ""), held, self.describe(contents)]


def _holds_text(item: Any) -> bool:
    return any(map(_holds_text, item)) if type(item) is tuple else isinstance(item, (str, bytes))


def digest(
    value: Any, known: Container[int] = (), skipped: Collection[str] = ()
) -> Optional[bytes]:
    """Equal only for equal data. None for what cannot be looked into, such as a generator.

    An object whose id is `known` stands for itself, and attributes in `skipped` are left out.
    """
    try:
        data = marshal.dumps(_Describer(known, skipped).describe(value), 2)
    except Exception:
        return None
    return hashlib.blake2b(data, digest_size=16).digest()


def by_name(held: Variables, skipped: Collection[str] = ()) -> Digests:
    return {name: digest(held[name], (), skipped) for name in held if name not in skipped}


def differing(runs: list[Digests]) -> list[str]:
    """The names that are not known to hold equal data in all the runs."""
    return [
        name
        for name in sorted({name for run in runs for name in run})
        if any(run.get(name) is None or run[name] != runs[0].get(name) for run in runs)
    ]
