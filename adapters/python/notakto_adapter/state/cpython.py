"""All that depends on how CPython lays out its objects. `is_known` says whether it does so here.

Python offers no way to see a call that native code makes to native code, such as `map(time.time,
...)`, or to see a set being read. So the native function or type itself is changed, in place.
"""

import ctypes
import gc
import sys
from types import BuiltinFunctionType, FrameType, MethodDescriptorType, ModuleType
from types import WrapperDescriptorType
from typing import Any, Callable

WORD, HEAD = ctypes.sizeof(ctypes.c_void_p), object.__basicsize__
VERSION = sys.version_info[:2]
# A later Python may read sets in new ways, and lay out its frames differently.
IS_NEWER = VERSION > (3, 14)
IMMUTABLE, HEAP_TYPE = 1 << 8, 1 << 9
# In words after the head: of a type; of a native function; of a list.
TYPE_DEALLOCATE, TYPE_SETATTR, TYPE_FLAGS, TYPE_TRAVERSE = 4, 17, 19, 21
TYPE_DICT, TYPE_VECTORCALL = 31, 48
DEFINITION, SELF, FUNCTION_VECTORCALL = 0, 1, 4
ITEMS = 1
# A type's table of methods, and a place in it.
SUBSCRIPT, CONTAINS = (12, 1), (11, 7)
TAKES_TUPLE_AND_DICT, TAKES_CLASS = 3, 0x200

_word = ctypes.c_size_t.from_address
_api = ctypes.PyDLL(None)
_new_function = _api.PyCMethod_New
_new_function.argtypes, _new_function.restype = [ctypes.c_void_p] * 4, ctypes.py_object
_bytes_at = _api.PyBytes_FromStringAndSize
_bytes_at.argtypes, _bytes_at.restype = [ctypes.c_void_p, ctypes.c_ssize_t], ctypes.py_object
_keep = _api.Py_IncRef
_keep.argtypes, _keep.restype = [ctypes.py_object], None
_CALL_SELF = ctypes.cast(_api.PyObject_Call, ctypes.c_void_p).value or 0
_id: Callable[[Any], int] = id


def _field(value: Any, index: int) -> ctypes.c_size_t:
    return _word(_id(value) + HEAD + index * WORD)


def is_known() -> bool:
    return (
        VERSION >= (3, 9)
        and HEAD == 2 * WORD
        and _field(set, TYPE_FLAGS).value == set.__flags__
        and _field(len, SELF).value == _id(sys.modules["builtins"])
    )


def copy_of(function: Any) -> Any:
    """A native function that goes on working when the original is diverted."""
    return _new_function(*(_field(function, index).value for index in range(3)), None)


class _Diversion(ModuleType):
    """A module, because a native function is named and pickled by what it is bound to."""


def divert(function: BuiltinFunctionType, make: Callable[[Any], Callable[..., Any]]) -> None:
    """Whoever calls `function`, by any name, then calls `make(the original)`."""
    name, _, flags, text = (ctypes.c_size_t * 4).from_address(_field(function, DEFINITION).value)
    if isinstance(function.__self__, _Diversion):
        return
    if flags & TAKES_CLASS:
        raise TypeError(f"{function} cannot be diverted")
    call = staticmethod(make(copy_of(function)))
    target = type("module", (_Diversion,), {"__call__": call})(function.__module__ or "")
    definition = (ctypes.c_size_t * 4)(name, _CALL_SELF, TAKES_TUPLE_AND_DICT, text)
    _keep((target, definition))
    _field(function, DEFINITION).value = ctypes.addressof(definition)
    _field(function, SELF).value = _id(target)
    _field(function, FUNCTION_VECTORCALL).value = 0


def is_diverted(function: Any) -> bool:
    return isinstance(getattr(function, "__self__", None), _Diversion)


def set_attribute(cls: type, name: str, value: Any) -> None:
    """`setattr` for a native type too."""
    flags, before = _field(cls, TYPE_FLAGS), cls.__flags__
    bit = IMMUTABLE if VERSION >= (3, 10) else HEAP_TYPE
    flags.value = before & ~bit if bit == IMMUTABLE else before | bit
    _keep(vars(cls).get(name))  # compiled code may hold it without a reference
    # Since 3.12, a built-in type keeps its attributes elsewhere, where `setattr` does not look.
    names = _field(cls, TYPE_DICT)
    own_names, names.value = names.value, _id(gc.get_referents(vars(cls))[0])
    try:
        _set_on_type(cls, name, value)
    finally:
        names.value = own_names
        flags.value = flags.value & ~bit | before & bit
    if vars(cls).get(name) is not value:
        raise TypeError(f"{cls} cannot be changed")
    if name == "__init__":
        _field(cls, TYPE_VECTORCALL).value = 0  # a short cut that would skip it


def is_made_by_class_statement(cls: type) -> bool:
    """Such a class adds nothing to its objects but attributes."""
    is_alike = _field(cls, TYPE_DEALLOCATE).value == _field(_Diversion, TYPE_DEALLOCATE).value
    native = (BuiltinFunctionType, MethodDescriptorType, WrapperDescriptorType)
    own = (each for each in vars(cls).values() if type(each) in native)
    return is_alike and not any(getattr(each, "__objclass__", None) is cls for each in own)


def set_class(value: Any, cls: type) -> None:
    """`cls` must have the layout of the present class."""
    _keep(cls)
    _word(_id(value) + WORD).value = _id(cls)


def read_as_base(cls: type) -> None:
    """Its objects are then read as quickly as those of its base, and `gc` shows the same of them."""
    _field(cls, TYPE_TRAVERSE).value = _field(cls.__base__, TYPE_TRAVERSE).value
    for table, index in (SUBSCRIPT, CONTAINS):
        if source := _field(cls.__base__, table).value:
            _word(_field(cls, table).value + index * WORD).value = _word(
                source + index * WORD
            ).value


def attribute_setter(cls: type) -> Callable[..., Any]:
    """Its native `setattr`, which deletes if it gets no value."""
    kinds = ctypes.c_int, ctypes.py_object, ctypes.py_object, ctypes.c_void_p
    store = ctypes.PYFUNCTYPE(*kinds)(_field(cls, TYPE_SETATTR).value)
    box = ctypes.py_object
    return lambda owner, name, *value: store(box(owner), name, _id(value[0]) if value else None)


def addresses(items: list[Any]) -> bytes:
    """Equal for two lists exactly if they hold the very same objects."""
    found: bytes = _bytes_at(_word(_id(items) + HEAD + ITEMS * WORD).value, len(items) * WORD)
    return found


def stack_slot(frame: FrameType, index: int) -> Any:
    """An operand of a running frame, or None for an empty slot. It must be one that is alive."""
    code = frame.f_code
    if VERSION < (3, 11):
        start = _field(frame, 6).value
    else:
        names = {*code.co_varnames, *code.co_cellvars}
        header = 10 if VERSION >= (3, 14) else 9
        start = _field(frame, 1).value + (header + len(names) + len(code.co_freevars)) * WORD
    found = _word(start + index * WORD).value
    if found & 3 == 3:  # since 3.14, the low bits mark a small integer or a borrowed reference
        return found >> 2
    return ctypes.cast(found & ~1, ctypes.py_object).value if found > 1 else None


_id = copy_of(id) if is_known() else id
_set_on_type: Any = attribute_setter(type) if is_known() else type.__setattr__
