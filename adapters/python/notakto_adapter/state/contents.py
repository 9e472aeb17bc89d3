"""Reads what an object holds, whatever its type."""

import collections
import functools
import gc
import io
import itertools
import operator
import re
import sys
import types
import weakref
from types import FunctionType, GeneratorType, MemberDescriptorType
from typing import Any, Callable, Optional, cast

from ..link import settings
from . import allowed, cpython, guards, imports, scope


class Unreadable(Exception):
    """An object that cannot be read counts as changed."""


ATOMS = frozenset({int, float, complex, bool, str, bytes, range, type(None), type(...)})
# Names that Python itself keeps in a module or a class.
PYTHONS_OWN = frozenset(
    """__builtins__ __loader__ __spec__ __warningregistry__ __slotnames__ __annotations__
    __annotations_cache__ _abc_impl gauss_next __dict__ __weakref__""".split()
)
# The methods that change a list, a dictionary or a set.
WRITERS = """__init__ __setitem__ __delitem__ __iadd__ __imul__ __ior__ __iand__ __isub__ __ixor__
    append extend insert pop popitem remove discard clear sort reverse add update setdefault
    difference_update intersection_update symmetric_difference_update""".split()
# The garbage collector sees all that these hold.
TRANSPARENT = {object, list, tuple, set, frozenset, dict, slice, property, super, type}
TRANSPARENT |= {staticmethod, classmethod, functools.partial, operator.itemgetter}
TRANSPARENT |= {collections.deque, collections.defaultdict, types.SimpleNamespace, types.CellType}
TRANSPARENT |= {types.MethodType, types.MappingProxyType, types.GenericAlias, map, filter, zip}
TRANSPARENT |= {type({}.keys()), type({}.values()), type({}.items())}
# These never change, or change only through what is guarded.
FIXED = """getset_descriptor member_descriptor wrapper_descriptor method_descriptor ufunc
    classmethod_descriptor _tuplegetter _ArrayFunctionDispatcher NotImplementedType UnionType Union
    TypeVar ParamSpec TypeVarTuple TypeAliasType NoDefaultType Generic _abc_data attrgetter
    methodcaller cython_function_or_method timedelta timezone Struct PyCapsule""".split()

# For each native type, a function that gives what the garbage collector does not see.
readers: dict[type, Callable[[Any], Any]] = {
    **{cls: getattr(cls, "__repr__") for cls in (int, float, complex, str, bytes)},
    itertools.count: repr,
    bytearray: bytes,
    memoryview: lambda view: (bytes(view), view.obj),
    collections.OrderedDict: list,
    re.Pattern: lambda pattern: (pattern.pattern, pattern.flags),
    re.Match: lambda match: (match.string, match.regs),
    weakref.ref: lambda reference: reference(),
    types.CodeType: lambda code: (code.co_filename, code.co_firstlineno, hash(code)),
    types.TracebackType: lambda trace: trace.tb_lineno,
    types.BuiltinFunctionType: lambda function: (function.__name__, _bound_to(function)),
    types.MethodWrapperType: lambda method: (method.__name__, method.__self__),
}
# Those whose objects never come to hold anything else.
STEADY = set(readers) - {itertools.count, bytearray, memoryview, collections.OrderedDict}
# Random generators. Their draws are listed, so their state counts only while it follows a seed.
GENERATORS: set[type] = set()


def _bound_to(function: Any) -> Any:
    is_free = isinstance(function.__self__, types.ModuleType)
    return function.__module__ if is_free else function.__self__


def _read_generator(generator: Any) -> Any:
    frame = generator.gi_frame
    if frame is None or generator.gi_running:  # a running one is read as part of the stack
        return frame is None
    held = gc.get_referents(generator if cpython.VERSION >= (3, 11) else frame)
    shared = (frame, frame.f_globals, frame.f_builtins, frame.f_locals)
    return frame.f_lasti, [*frame.f_locals], [x for x in held if not any(x is y for y in shared)]


def _read_file(file: Any) -> Any:
    if file.closed:
        return None
    if isinstance(file, (io.StringIO, io.BytesIO)):
        return file.getvalue(), file.tell()
    # Writing is noted when the file is opened.
    return file.tell() if file.seekable() and not file.writable() else None


def _read_array(array: Any) -> Any:
    data = array.tolist() if array.dtype.hasobject else array.tobytes()
    return array.dtype.str, array.shape, array.strides, data, array.base


def _read_by_pickling(value: Any) -> Any:
    """Unlike `__reduce__`, this fails if a native type does not say what it holds."""
    return value.__reduce_ex__(2)[1:]


def _nothing(_: Any) -> None:
    return None


def _reader_of(cls: type) -> Optional[Callable[[Any], Any]]:
    """None if `gc.get_referents` shows all."""
    base = next(each for each in cls.__mro__ if each in readers or not is_in_python(each))
    if base in readers:
        return readers[base]
    if base in TRANSPARENT or issubclass(base, (BaseException, tuple)):
        return None
    if base is GeneratorType:
        return _read_generator
    if issubclass(base, io.IOBase) or base.__module__ == "_io":
        return _read_file
    if base.__module__ == "numpy" and hasattr(base, "tobytes"):
        return _read_array
    if (
        base.__name__ in FIXED
        or base.__module__ == "numpy.dtypes"
        or base.__name__.startswith("dtype")
    ):
        return _name_of
    is_foreign = scope.owner_of_module(sys.modules.get(base.__module__)) == "bot"
    if (
        guards.guarded_types.intersection(base.__mro__)
        or is_foreign
        or base.__module__ == "_ctypes"
    ):
        return _nothing
    return _read_by_pickling


is_in_python: Callable[[type], bool] = functools.cache(cpython.is_made_by_class_statement)
reader_of: Callable[[type], Optional[Callable[[Any], Any]]] = functools.cache(_reader_of)


def _name_of(value: Any) -> str:
    return str(getattr(value, "__qualname__", None) or getattr(value, "__name__", None) or value)


def is_fixed(value: Any) -> bool:
    return any(reader_of(type(value)) is each for each in (_name_of, _nothing))


def hidden(value: Any) -> Any:
    """What an object holds besides its attributes, if its type has a reader."""
    reader = reader_of(type(value))
    try:
        return reader and reader(value)
    except Exception as error:
        raise Unreadable from error


def namespace(value: Any) -> Optional[dict[str, Any]]:
    """The very dictionary in which an object keeps its attributes."""
    cls = type(value)
    if issubclass(cls, type):
        found: dict[str, Any] = gc.get_referents(vars(value))[0]
        return found
    if cls is FunctionType or issubclass(cls, types.ModuleType):
        return cast(dict[str, Any], vars(value))
    if cls.__dictoffset__ and (
        is_in_python(cls) or reader_of(cls) in (None, _read_file) or cls in readers
    ):
        try:
            names = object.__getattribute__(value, "__dict__")
        except AttributeError:
            return None
        return names if type(names) is dict else None
    return None


def items_of(holder: Any) -> list[Any]:
    """With no help from the object's own code, and without drawing the order of a set."""
    keys = dict.keys(holder) if issubclass(type(holder), dict) else ()
    return [*keys, *gc.get_referents(holder)]


def _in_slot(slot: Any, value: Any) -> tuple[Any, ...]:
    try:
        return (slot.__get__(value),)
    except AttributeError:
        return ()


def held_by(value: Any, names: Optional[dict[str, Any]]) -> list[Any]:
    """What an object without a reader holds besides its class and the attributes in `names`."""
    cls = type(value)
    slots = [
        (name, slot)
        for base in cls.__mro__
        if "__slots__" in vars(base)
        for name, slot in vars(base).items()
        if type(slot) is MemberDescriptorType
    ]
    if next(base for base in cls.__mro__ if not is_in_python(base)) is object:
        return [(name, _in_slot(slot, value)) for name, slot in slots]
    return [each for each in items_of(value) if each is not names and each is not cls]


def is_trusted(value: Any) -> bool:
    """Whether a module, a class or a plain function is part of a library that is allowed or vouched for."""
    if issubclass(type(value), types.ModuleType):
        name = str(vars(value).get("__name__")).partition(".")[0]
        is_listed = name in allowed.LIBRARIES or imports.is_native(value)
        if scope.is_installed(str(vars(value).get("__file__"))) and name in settings.ignore:
            return True
        return is_listed and scope.owner_of_module(value) != "bot"
    if type(value) is FunctionType:
        whose = scope.owner(value.__code__.co_filename)
        if whose == "adapter":
            return True
        module = sys.modules.get(value.__globals__.get("__name__", ""))
        return whose == "library" and not value.__closure__ and is_trusted(module)
    if not issubclass(type(value), type):
        return False
    module = sys.modules.get(str(value.__module__))
    is_exported = getattr(module, "__dict__", {}).get(value.__name__) is value
    return not is_in_python(value) or is_exported and is_trusted(module)


def named_data(library: types.ModuleType) -> list[tuple[str, Any]]:
    """The variables of a library that the bot's code names, and so could keep something in."""
    names = vars(library) if library.__name__ in imports.words else {}
    items = [(key, names[key]) for key in sorted(imports.words & names.keys() - {"modules"})]
    return [item for item in items if not callable(item[1]) and type(item[1]) is not type(sys)]


def parts_of_function(function: Any) -> dict[str, Any]:
    """What it holds, by the names that the bot knows them by."""
    code, defaults = function.__code__, function.__defaults__ or ()
    parts = dict(zip(code.co_varnames[: code.co_argcount][::-1], defaults[::-1]))
    parts.update(function.__kwdefaults__ or {})
    parts.update(zip(code.co_freevars, function.__closure__ or ()))
    module = sys.modules.get(function.__globals__.get("__name__"))
    is_module = getattr(module, "__dict__", None) is function.__globals__
    parts["__globals__"] = module if is_module else function.__globals__
    return parts
