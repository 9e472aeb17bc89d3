"""Puts a guard on every native function and type that is not on the allow-list.

A guard changes nothing: it notes that the bot has touched the thing, and lets the call through.
"""

import builtins
import ctypes
import io
import os
import sys
import types
from typing import Any, Callable

from ..link import pipe, settings
from . import allowed, cpython, scope

Function = Callable[..., Any]
SPARED = """__new__ __del__ __doc__ __dict__ __weakref__ __class__ __module__ __getattribute__
    __init_subclass__ __class_getitem__ __subclasshook__ __text_signature__ __name__
    __setattr__ __delattr__""".split()
# Those whose text shows an address.
HAVE_ADDRESSES = [object, types.FunctionType, types.GeneratorType, types.BuiltinFunctionType]
HAVE_ADDRESSES += [types.MethodWrapperType, types.CodeType, types.CellType, memoryview]

guarded_types: set[type] = set()
# Wrappers that take the place of the guard, by the name of the native function.
stand_ins: dict[str, Callable[[Any], Function]] = {}


def is_vouched_for(name: str) -> bool:
    return any(name == each or name.startswith(each + ".") for each in settings.ignore)


def unseen(name: str, clause: str, *other_names: str) -> None:
    """An installed package gets one note, however much it touches."""
    scope.touches += 1
    package = scope.installed_package()
    if not any(map(is_vouched_for, (name, package, *other_names))):
        if package:
            name, clause = package, f"the package {package} uses what is not known to be pure"
        pipe.find("unseen", f"{name.replace(' ', '') or '-'} {clause}")
    pipe.flush()  # the call may end the process


def touch(native: str, caller: types.FrameType) -> None:
    """`native` is as in the allow-list."""
    whole = ".".join(native.split(".")[:2])
    if scope.is_loading and whole in allowed.WHILE_LOADING:
        return
    if caller.f_code.co_filename == "<__array_function__ internals>":  # NumPy 1's go-between
        caller = caller.f_back or caller
    package = scope.package_of(caller)
    if package == "notakto_adapter" and native.rpartition(".")[2] in caller.f_code.co_names:
        return
    if package in allowed.LIBRARIES and {native, whole} & allowed.BOOKKEEPING:
        if native != whole or native.rpartition(".")[2] in caller.f_code.co_names:
            return
    with scope.Watching(False):
        name = native.lstrip("_") if not native.startswith("_thread") else native
        name = name.replace("posix.", "os.").replace("builtins.", "").removesuffix(".__init__")
        called, place = scope.site(caller)
        is_plumbing = called.partition(".")[0] in allowed.LIBRARIES
        called = "" if is_plumbing else called.removesuffix(".__init__")
        unseen(called or name, f"it uses {called or name} ({place})", name)


def guard(native: str, original: Any) -> Function:
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        if scope.is_watching:
            touch(native, scope.frame_at(1))
        return original(*arguments, **keywords)

    return guarded


def guard_member(cls: type, name: str, native: str) -> None:
    member = vars(cls)[name]
    guarded: Any
    if isinstance(member, types.ClassMethodDescriptorType):
        guarded = classmethod(guard(native, member))
    elif isinstance(member, (staticmethod, types.BuiltinFunctionType)):
        guarded = staticmethod(guard(native, getattr(cls, name)))
    elif isinstance(member, (types.GetSetDescriptorType, types.MemberDescriptorType)):
        guarded = property(guard(native, member.__get__), guard(native, member.__set__))
    elif callable(member) and not isinstance(member, (type, types.FunctionType)):
        guarded = guard(native, member)
    else:
        return
    cpython.set_attribute(cls, name, guarded)


def _start(*_: Any, **__: Any) -> None:
    """As `object.__init__`. A guard on it sees each new object."""


def _guard_type(cls: type, native: str) -> None:
    guarded_types.add(cls)
    if getattr(cls, "__init__") is object.__init__:
        cpython.set_attribute(cls, "__init__", guard(native, _start))
    for name in [name for name in vars(cls) if name not in SPARED]:
        guard_member(cls, name, f"{native}.{name}")


def is_allowed(module: str, name: str, value: Any) -> bool:
    short = "numpy" if module.startswith("numpy.") else module
    if f"{short}.{name}" in allowed.EXCEPTIONS:
        return False
    if short == "numpy":
        module = "numpy." + module.rpartition(".")[2]
    if isinstance(value, type):
        # A named tuple or an error is only data. `ctypes` is the adapter's own tool.
        is_data = (
            issubclass(value, (BaseException, tuple))
            or getattr(builtins, value.__name__, 0) is value
        )
        if is_data or module == "_ctypes" or name == "__loader__":
            return True
    return module in allowed.MODULES or f"{module}.{name}" in allowed.NAMES


def guard_module(module: types.ModuleType, title: str) -> None:
    """For a native module. Its own functions are guarded, and not those that it has imported."""
    short = "numpy" if title.startswith("numpy.") else title
    for name, value in list(vars(module).items()):
        native = f"{short}.{name}"
        if isinstance(value, types.BuiltinFunctionType) and native in stand_ins:
            cpython.divert(value, stand_ins[native])
        elif not callable(value) or is_allowed(title, name, value):
            continue
        elif isinstance(value, type):
            if value not in guarded_types:
                _guard_type(value, native)
        elif isinstance(value, types.BuiltinFunctionType):
            cpython.divert(value, lambda original: guard(native, original))
        elif not isinstance(value, types.FunctionType):
            setattr(module, name, guard(native, value))


def _touch_file(path: Any, mode: Any) -> None:
    if not scope.is_watching or path in (1, 2):
        return
    with scope.Watching(False):
        name = os.fsdecode(path) if isinstance(path, (str, bytes, os.PathLike)) else ""
        is_read = not set(str(mode)) & set("wax+")
        is_data = name and not os.path.realpath(name).startswith(("/dev/", "/proc/", "/sys/"))
        if not (scope.is_loading and is_read and is_data):
            short = os.path.basename(name)
            clause = f"it {'reads' if is_read else 'writes'} the file {short} ({scope.site()[1]})"
            unseen(short, clause, name, "open")


def _opening(original: Any) -> Function:
    def opened(file: Any, mode: Any = "r", *arguments: Any, **keywords: Any) -> Any:
        _touch_file(file, mode)
        with scope.Watching(False):
            return original(file, mode, *arguments, **keywords)

    return opened


def _one_frame_up(native: str) -> Callable[[Any], Function]:
    """For a function that counts frames, of which the guard is one."""

    def make(original: Any) -> Function:
        def guarded(depth: int = 0) -> Any:
            if scope.is_watching:
                touch(native, scope.frame_at(1))
            return original(depth + 1)

        return guarded

    return make


def install() -> None:
    """Guards what is impure in types that are otherwise allowed."""
    scope.frame_at, scope.address = cpython.copy_of(sys._getframe), cpython.copy_of(id)
    stand_ins["_io.open"] = _opening
    for name in ("sys._getframe", "sys._getframemodulename"):
        stand_ins[name] = _one_frame_up(name)
    start_file = io.FileIO.__init__

    def open_raw(self: Any, file: Any, mode: Any = "r", *more: Any, **keywords: Any) -> None:
        _touch_file(file, mode)
        start_file(self, file, mode, *more, **keywords)

    cpython.set_attribute(io.FileIO, "__init__", open_raw)
    for cls in HAVE_ADDRESSES:
        guard_member(cls, "__repr__", f"builtins.{cls.__name__}.__repr__")
    for name in ("__getitem__", "__iter__", "__len__"):
        setattr(type(os.environ), name, guard("os.environ", getattr(type(os.environ), name)))
    setattr(ctypes.CDLL, "__getitem__", guard("ctypes.CDLL", ctypes.CDLL.__getitem__))


def guard_numpy(numpy: Any) -> None:
    guard_member(numpy.ndarray, "tofile", "numpy.ndarray.tofile")
    # `ndarray(shape)` holds whatever was in memory, and `datetime64("now")` reads the clock.
    for cls in (numpy.ndarray, numpy.datetime64):
        cpython.set_attribute(cls, "__init__", guard(f"numpy.{cls.__name__}", _start))
