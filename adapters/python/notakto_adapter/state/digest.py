"""Digests of values. Equal digests mean equal values, which share their parts in the same way."""

import marshal
import sys
from _blake2 import blake2b  # type: ignore[import]  # hashlib takes long to import
from types import FunctionType, ModuleType
from typing import Any, Callable, Container, Optional

from ..link import settings
from . import contents, scope
from .contents import ATOMS, Unreadable, items_of

# How the adapter's own objects are read, such as a draw that is still open.
describers: dict[type, Callable[[Any, "Digester"], Any]] = {}
# The names of each trusted module, as they were when it was imported.
_baselines: dict[ModuleType, dict[str, Any]] = {}
own_modules: list[ModuleType] = []
_COLLECTIONS = frozenset({list, tuple, set, frozenset, dict})
_PLAIN = ATOMS | {tuple, frozenset}


def remember_module(_: str, module: ModuleType) -> None:
    if contents.is_trusted(module):
        _baselines[module] = dict(vars(module))
    elif scope.owner_of_module(module) == "bot" and module not in own_modules:
        own_modules.append(module)


def as_plain_data(value: Any) -> Optional[bytes]:
    """The bytes of a value that is made only of numbers, strings and tuples."""
    try:
        data = marshal.dumps(value, 2)
        hash(value)
        return data
    except (ValueError, TypeError):
        return None


class Digester:
    """Objects whose addresses are in `known` are taken to be as they always were."""

    def __init__(self, known: Container[int] = (), purpose: str = "state") -> None:
        self.known, self.purpose = known, purpose
        self._numbers: dict[int, int] = {}
        self.kept: list[Any] = []
        self._tokens: list[Any] = []

    def of(self, value: Any) -> str:
        self._tokens = []
        try:
            self._add(value)
        except RecursionError as error:
            raise Unreadable from error
        return str(blake2b(marshal.dumps(self._tokens, 2), digest_size=12).hexdigest())

    def _add(self, value: Any) -> None:
        cls, add = type(value), self._tokens.append
        if cls in ATOMS:
            return add(repr(value) if cls is range else (value,))
        address = scope.address(value)
        if address in self.known and cls not in describers and cls not in contents.GENERATORS:
            return add(address)
        if cls is not tuple:
            if address in self._numbers:
                return add(-self._numbers[address])
            self.kept.append(value)
            self._numbers[address] = len(self.kept)
        if cls in _COLLECTIONS:
            is_ordered = cls is tuple or cls is list
            parts: Any = tuple(
                value if is_ordered else value.items() if cls is dict else items_of(value)
            )
            data = as_plain_data(parts) if _PLAIN.issuperset(map(type, parts)) else None
            add([cls.__name__, len(parts), data])
            if data:
                return
        else:
            parts = self._parts(value)
            add([cls.__name__, len(parts)])
        for part in parts:
            self._add(part)

    def _parts(self, value: Any) -> list[Any]:
        cls = type(value)
        if cls in describers:
            return [describers[cls](value, self)]
        if issubclass(cls, ModuleType):
            return self._module(value)
        if contents.is_trusted(value):
            held = value.__closure__ if cls is FunctionType else None
            return [value.__module__, value.__qualname__, held and scope.address(value)]
        if cls is FunctionType:
            parts = contents.parts_of_function(value)
            return [value.__code__, *self.named(parts), *self.named(vars(value))]
        names = contents.namespace(value)
        if issubclass(cls, type):
            held = [value.__name__, value.__bases__]
        elif contents.reader_of(cls) is None:
            held = contents.held_by(value, names)
        else:
            held = [contents.hidden(value)]
            held += items_of(value) if issubclass(cls, dict) else []
        return [cls, *held, *self.named(names or {})]

    @staticmethod
    def named(names: dict[str, Any]) -> list[Any]:
        skipped = contents.PYTHONS_OWN
        return [
            item
            for item in names.items()
            if item[0] not in skipped and item[0] not in settings.ignore
        ]

    def _module(self, module: ModuleType) -> list[Any]:
        """The bot's own modules are digested variable by variable, by the caller."""
        names, before = vars(module), _baselines.get(module)
        if before is not None:
            changed = {k: v for k, v in names.items() if before.get(k, before) is not v}
            changed.update(item for item in contents.named_data(module) if item[0][:3] != "std")
            lists = [sys.argv, sys.path] if module is sys else []
            return [module.__name__, len(names), *self.named(changed), *lists]
        return [names.get("__name__")] if module in own_modules else self.named(names)
