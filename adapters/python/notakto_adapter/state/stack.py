"""Reads running frames: their variables, loop iterators and pending operands."""

import dis
import functools
from types import CodeType, FrameType, FunctionType, GeneratorType, MethodType
from typing import Any, Optional

from . import cpython
from .contents import Unreadable

CALLS = ("CALL", "CALL_KW", "CALL_FUNCTION", "CALL_FUNCTION_KW", "CALL_FUNCTION_EX", "CALL_METHOD")
ENDS = """RETURN_VALUE RETURN_CONST RAISE_VARARGS RERAISE JUMP_FORWARD JUMP_BACKWARD JUMP_ABSOLUTE
    JUMP_BACKWARD_NO_INTERRUPT""".split()
JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
# Native functions that keep nothing while they wait for a generator.
FORGETFUL = (next, any, all)


@functools.lru_cache(maxsize=None)
def _stops(code: CodeType) -> dict[int, tuple[str, int, bool]]:
    """For each call or loop: which it is, the operands beneath it, and whether it ends the frame."""
    program = dis.Bytecode(code)
    steps = list(program)
    index_of = {step.offset: index for index, step in enumerate(steps)}
    handlers = getattr(program, "exception_entries", [])
    # Since 3.10, a generator starts with the value that is sent to it.
    is_sent = code.co_flags & 0x2A0 and cpython.VERSION == (3, 10)
    todo = [(0, int(bool(is_sent)))]
    todo += [(index_of[each.target], each.depth + 1 + each.lasti) for each in handlers]
    depths: dict[int, int] = {}
    while todo:
        index, depth = todo.pop()
        if index not in depths and index < len(steps):
            depths[index], step = depth, steps[index]
            if step.opcode in JUMPS:
                effect = dis.stack_effect(step.opcode, step.arg, jump=True)
                todo.append((index_of[step.argval], depth + effect))
            if step.opname == "RETURN_GENERATOR":
                todo.append((index + 1, depth + 1))
            elif step.opname not in ENDS:
                todo.append(
                    (index + 1, depth + dis.stack_effect(step.opcode, step.arg, jump=False))
                )
    stops = {}
    for index, depth in depths.items():
        last = index + (steps[index].opname == "PRECALL")
        if steps[last].opname in CALLS:
            is_handled = any(each.start <= steps[last].offset < each.end for each in handlers)
            after = steps[last + 1]
            after = steps[index_of[after.argval]] if after.opname == "JUMP_FORWARD" else after
            is_last = after.opname == "RETURN_VALUE" and not is_handled
            stop = (f"call {last}", depths[last + 1] - 1, is_last)
        elif steps[last].opname == "FOR_ITER":
            stop = (f"loop {last}", depth, False)
        else:
            continue
        stops.update(dict.fromkeys(range(steps[index].offset, steps[index + 1].offset, 2), stop))
    return stops


def _is_in_python(iterator: Any) -> bool:
    if type(iterator) is enumerate:
        return _is_in_python(iterator.__reduce__()[1][0])
    is_generator = type(iterator) is GeneratorType
    return is_generator or type(getattr(type(iterator), "__next__", 0)) is FunctionType


def _callee(frame: FrameType, beneath: int, inner: FrameType) -> Any:
    """What the frame calls, if no native code with a state of its own lies in between."""
    callee = cpython.stack_slot(frame, beneath)
    callee = cpython.stack_slot(frame, beneath + 1) if callee is None else callee
    if type(callee) in (FunctionType, MethodType):
        return None
    # While a bound method is called, its object may stand in its slot.
    if inner.f_code.co_argcount and callee is inner.f_locals.get(
        inner.f_code.co_varnames[0], inner
    ):
        return None
    if type(callee) is type and type(getattr(callee, "__init__")) is FunctionType:
        return callee
    opcode, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    is_simple = dis.opname[opcode] in ("CALL", "PRECALL", "CALL_FUNCTION")
    if is_simple and any(callee is each for each in FORGETFUL):
        first = beneath + (2 if cpython.VERSION >= (3, 11) else 1)
        arguments = [cpython.stack_slot(frame, first + index) for index in range(count)]
        if arguments and _is_in_python(arguments[0]):
            return callee, arguments
    raise Unreadable


def frames(frame: Optional[FrameType], bottom: CodeType) -> list[tuple[Any, dict[str, Any]]]:
    """From `frame` down to the one that runs `bottom`: each place with its operands, and variables."""
    found = []
    inner: Optional[FrameType] = None
    while frame is not None and frame.f_code is not bottom:
        code, stop = frame.f_code, _stops(frame.f_code).get(frame.f_lasti)
        if stop is None:
            raise Unreadable
        place, beneath, is_last = stop
        operands = [cpython.stack_slot(frame, index) for index in range(beneath)]
        is_module = not code.co_flags & 1 and frame.f_locals is frame.f_globals
        if place.startswith("loop"):
            if not _is_in_python(operands[-1]):
                raise Unreadable
        else:
            operands.append(inner and _callee(frame, beneath, inner))
        # A frame that will only hand on a result, as when a function retries by calling itself.
        if not (is_last and len(operands) == 1 and operands[0] is None):
            found.append(((code, place, operands), {} if is_module else dict(frame.f_locals)))
        frame, inner = frame.f_back, frame
    if frame is None:
        raise Unreadable
    return found
