"""Reads running frames: their variables, loop iterators and pending operands."""

import dis
import functools
from types import CodeType, FrameType, FunctionType, GeneratorType, MethodType
from typing import Any, NamedTuple, Optional

from . import cpython
from .contents import Unreadable

CALLS = ("CALL", "CALL_KW", "CALL_FUNCTION", "CALL_FUNCTION_KW", "CALL_FUNCTION_EX", "CALL_METHOD")
ENDS = """RETURN_VALUE RETURN_CONST RAISE_VARARGS RERAISE JUMP_FORWARD JUMP_BACKWARD JUMP_ABSOLUTE
    JUMP_BACKWARD_NO_INTERRUPT""".split()
JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
# Native functions that keep nothing while they wait for a generator.
FORGETFUL = (next, any, all)
# Iterators that are waited for only when they do have a next item.
SURE_ITERATORS: set[type] = set()


class Stop(NamedTuple):
    """A call or a loop, at which a frame waits."""

    name: str
    # How many operands lie beneath it.
    beneath: int
    is_loop: bool
    # Whether the frame will do nothing but return its result.
    is_last: bool
    # The local variable that its result will replace, before anything can read it.
    target: Optional[str]


def _depths(code: CodeType, steps: list[dis.Instruction], handlers: list[Any]) -> dict[int, int]:
    """How many operands there are before each step."""
    index_of = {step.offset: index for index, step in enumerate(steps)}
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
    return depths


@functools.lru_cache(maxsize=None)
def _stops(code: CodeType, path: str) -> dict[int, Stop]:
    program = dis.Bytecode(code)
    steps, handlers = list(program), getattr(program, "exception_entries", [])
    depths, step_at = _depths(code, steps, handlers), {step.offset: step for step in steps}
    has_blocks = any(step.opname in ("SETUP_FINALLY", "SETUP_WITH") for step in steps)
    stops = {}
    for index in depths:
        last = index + (steps[index].opname == "PRECALL")
        step, is_loop = steps[last], steps[last].opname == "FOR_ITER"
        if not is_loop and step.opname not in CALLS:
            continue
        after = steps[last + 1]
        after = step_at[after.argval] if after.opname == "JUMP_FORWARD" else after
        is_sure = not has_blocks and not any(e.start <= step.offset < e.end for e in handlers)
        stop = Stop(
            f"{path} {code.co_firstlineno} {hash(code)} {last}",
            depths[last + 1] - 1,
            is_loop,
            is_sure and after.opname == "RETURN_VALUE",
            after.argval if is_sure and after.opname == "STORE_FAST" else None,
        )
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


class Frame(NamedTuple):
    function: str
    # Where it waits, and the operands that it holds.
    place: list[Any]
    variables: dict[str, Any]


def frames(frame: Optional[FrameType], bottom: CodeType) -> list[Frame]:
    """From `frame` down to the one that runs `bottom`."""
    found = []
    inner: Optional[FrameType] = None
    while frame is not None and frame.f_code is not bottom:
        code = frame.f_code
        stop = _stops(code, code.co_filename).get(frame.f_lasti)
        if stop is None or cpython.IS_NEWER:
            raise Unreadable
        operands = [cpython.stack_slot(frame, index) for index in range(stop.beneath)]
        if stop.is_loop and not _is_in_python(operands[-1]):
            raise Unreadable
        callee = None if stop.is_loop or inner is None else _callee(frame, stop.beneath, inner)
        is_module = not code.co_flags & 1 and frame.f_locals is frame.f_globals
        variables = {} if is_module else dict(frame.f_locals)
        if not stop.is_loop or type(operands[-1]) in SURE_ITERATORS:
            variables.pop(stop.target or "", None)
        # One that will only hand on a result is left out, as when a function retries by recursion.
        if not stop.is_last or operands or callee is not None:
            found.append(Frame(code.co_name, [stop.name, callee, *operands], variables))
        frame, inner = frame.f_back, frame
    if frame is None:
        raise Unreadable
    return found
