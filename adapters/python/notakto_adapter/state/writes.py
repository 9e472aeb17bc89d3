"""Notices a write to what is too large to compare after every move.

A list, a dictionary or a set takes a class whose writing methods tell, and an array is locked.
"""

import contextlib
import dis
import functools
import sys
from types import FunctionType, ModuleType
from typing import Any, Callable, Iterable, Iterator

from ..chance import runs
from ..link import settings
from . import caches, contents, cpython, imports, scope
from .contents import WRITERS

# Words with which code can write past those methods, or tell the class from the real one.
PAST_CLASSES = frozenset(
    "type __class__ getattr heapq _heapq _count_elements marshal exec eval __dict__ vars".split()
)
# Words with which it can change a library without setting an attribute.
PAST_ATTRIBUTES = frozenset("vars __dict__ __globals__ __builtins__ modules exec eval".split())

# Not empty if there may have been a write since the last comparison.
seen: set[bool] = set()
# What the bot has stored in the attributes of libraries. For a function, while it loaded.
planted: list[tuple[str, Any]] = []
_swapped: list[tuple[Any, type]] = []
_locked: list[Any] = []
_can_lock = True


def _telling(original: Any) -> Callable[..., Any]:
    def told(*arguments: Any, **keywords: Any) -> Any:
        seen.add(True)
        return original(*arguments, **keywords)

    return told


def _telling_class(base: Any) -> type:
    names: dict[str, Any] = {n: _telling(getattr(base, n)) for n in WRITERS if hasattr(base, n)}
    names["__class__"] = property(lambda _: base)
    names["__repr__"] = lambda self: repr(base.copy(self))
    names["__reduce_ex__"] = lambda self, _: (base, (base.copy(self),))
    names["__new__"] = lambda _, *arguments, **keywords: base(*arguments, **keywords)
    cls = type(base.__name__, (base,), {**names, "__slots__": ()})
    cpython.read_as_base(cls)
    return cls


_classes: dict[type, type] = {base: _telling_class(base) for base in (list, dict, set)}


@functools.lru_cache(maxsize=1)
def _writes_past_classes(_count_of_codes: int) -> bool:
    """As in `list.append(table, 1)`, or by another name for `list`."""
    if PAST_CLASSES & imports.words:
        return True
    for code in [each for each in imports.codes if {"list", "dict", "set"} & {*each.co_names}]:
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for step, after in zip(steps, steps[1:]):
            is_class = step.opname.startswith("LOAD") and step.argval in ("list", "dict", "set")
            if is_class and (after.argval in WRITERS or after.opname.startswith("STORE")):
                return True
    return False


def can_swap(values: Iterable[Any]) -> bool:
    is_plain = all(type(each) in _classes for each in values)
    return is_plain and not _writes_past_classes(len(imports.codes))


def watch(values: Iterable[Any]) -> bool:
    """Whether every write to them will be noticed."""
    for value in values:
        cls = type(value)
        if can_swap([value]):
            _swapped.append((value, cls))
            cpython.set_class(value, _classes[cls])
        elif cls is getattr(sys.modules.get("numpy"), "ndarray", None) and _can_lock:
            _watch_arrays(sys.modules["numpy"])
            if value.flags.writeable:
                _locked.append(value)
                value.setflags(write=False)
        elif cls not in _classes.values():
            return False
    return True


def release() -> None:
    while _swapped:
        cpython.set_class(*_swapped.pop())
    _unlock()


def _unlock() -> None:
    for array in sorted(_locked, key=lambda each: each.base is not None):
        with contextlib.suppress(ValueError):
            array.setflags(write=True)
    _locked.clear()


def _start_again() -> None:
    """A lock has got in the bot's way, so this run does not count."""
    global _can_lock
    if scope.is_watching and runs.current is not None and _can_lock:
        _can_lock, runs.current.must_start_again = False, True
        caches.draws[0] += 1
        seen.add(True)
        _unlock()


@functools.cache
def _watch_arrays(numpy: Any) -> None:
    def unlocking(original: Any, is_write: Callable[..., bool]) -> Callable[..., Any]:
        def call(self: Any, *arguments: Any, **keywords: Any) -> Any:
            if is_write(self, *arguments):
                _start_again()
            return original(self, *arguments, **keywords)

        return call

    def is_refusal(_: Any, text: Any = "", *__: Any) -> bool:
        return type(text) is str and any(word in text for word in ("read-", "readonly", "writ"))

    def is_locked(*arguments: Any) -> bool:
        return any(type(each) is numpy.ndarray and not flags(each).writeable for each in arguments)

    array, flags = numpy.ndarray, numpy.ndarray.flags.__get__
    for cls in (ValueError, TypeError, BufferError):
        cpython.set_attribute(cls, "__init__", unlocking(cls.__init__, is_refusal))
    # These pay no heed to the lock.
    for cls, name in [(numpy.ufunc, "at"), *((array, n) for n in ("setflags", "resize"))]:
        cpython.set_attribute(cls, name, unlocking(vars(cls)[name], is_locked))
    for name in ("shape", "strides", "dtype"):
        member = vars(array)[name]
        setter = unlocking(member.__set__, is_locked)
        cpython.set_attribute(array, name, property(member.__get__, setter))


def parts_of(value: Any) -> Iterator[Any]:
    """The containers in plain data that could change."""
    if type(value) not in contents.ATOMS:
        yield from () if type(value) in (tuple, frozenset) else (value,)
        for each in contents.items_of(value):
            yield from parts_of(each)


def _watch_attributes(cls: type) -> None:
    store = cpython.attribute_setter(cls)

    def setting(owner: Any, name: str, *value: Any) -> None:
        is_bots = scope.is_watching and scope.package_of(scope.frame_at(1)) != "notakto_adapter"
        if is_bots and name not in settings.ignore and contents.is_trusted(owner):
            seen.add(True)
            planted.extend(
                (name, each) for each in value if scope.is_loading or settings.console is not None
            )
        store(owner, name, *value)

    cpython.set_attribute(cls, "__delattr__", setting)
    cpython.set_attribute(cls, "__setattr__", setting)


def install() -> None:
    for cls in (ModuleType, FunctionType, type):
        _watch_attributes(cls)
