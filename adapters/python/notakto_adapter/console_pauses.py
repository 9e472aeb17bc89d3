"""Shows what the interpreter holds, outside any variable, while a statement waits for input.

That is the iterators of the loops round the statement, the objects of its `with` blocks, and the
operands that it has already evaluated. Statements that were seen to wait are rewritten to record
them. Where the record falls short, the script's state is unknown, and equals no other.
"""

import ast
import builtins
import copy
import sys
import types
from dataclasses import dataclass, field
from typing import Any, Callable, Iterable, Optional

from .console_names import COMPREHENSIONS, DEFINITIONS, Names, nodes_of
from .places import kind_of

Place = tuple[str, int, int, int, int, str]
IsKeyboard = Callable[[Any], bool]
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
RECORDED = (
    *(ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return, ast.Assert),
    *(ast.If, ast.While, ast.For, ast.With),
)
PASS_ON = (ast.keyword, ast.FormattedValue, ast.Slice, ast.withitem, ast.Starred)


def _place(path: str, node: Any) -> Place:
    """The same in each parse of the file."""
    span = (node.lineno, node.col_offset, node.end_lineno, node.end_col_offset)
    return (path, *span, type(node).__name__)


@dataclass
class Record:
    """What one frame holds."""

    statement: int = -1
    # The depth, number and value of each finished expression that nothing has used yet.
    operands: list[tuple[int, int, Any]] = field(default_factory=list)
    # By the number of the statement, and of its item.
    blocks: dict[tuple[int, int], Any] = field(default_factory=dict)


@dataclass
class Waiting:
    frame: types.FrameType
    statement: ast.stmt
    call: Optional[ast.AST]
    held: list[Any]


class Pauses:
    def __init__(self, names: Names) -> None:
        self.names = names
        # By the id of a frame. Whatever is looked up was written since that frame began.
        self._records: dict[int, Record] = {}
        self._statements = [statement for statement, _ in names.statements]
        self._numbers: dict[Place, int] = {}
        self._calls: dict[Place, ast.Call] = {}
        self._on_line: dict[tuple[str, int], list[int]] = {}
        self._known_lines: set[tuple[str, int]] = set()
        self._watched: set[int] = set()
        self._blocks: dict[int, Optional[list[tuple[int, int]]]] = {}
        # The latest operand to be numbered in the statement that is being rewritten.
        self._operand = 0
        # For the last operand of a call: the call, and its number of operands.
        self._completes: dict[tuple[int, int], tuple[Optional[ast.Call], int]] = {}
        for number, (statement, scope) in enumerate(names.statements):
            self._numbers[_place(scope.path, statement)] = number
            nodes = [node for node in nodes_of(statement) if isinstance(node, ast.expr)]
            calls = (node for node in nodes if isinstance(node, ast.Call))
            self._calls.update((_place(scope.path, call), call) for call in calls)
            last = max([statement.lineno, *(node.end_lineno or 0 for node in nodes)])
            for line in range(statement.lineno, last + 1):
                self._on_line.setdefault((scope.path, line), []).append(number)
        for recorder in (self._begin, self._done, self._enter):
            setattr(builtins, f"__notakto{recorder.__name__}__", recorder)

    def forget_run(self) -> None:
        self._records.clear()

    def _record(self) -> Record:
        key = id(sys._getframe(2))
        return self._records.get(key) or self._records.setdefault(key, Record())

    def _begin(self, statement: int, *augmented: Any) -> None:
        record = self._record()
        record.statement = statement
        record.operands = [(0, statement, value) for value in augmented]

    def _done(self, depth: int, number: int, value: Any) -> Any:
        operands = self._records[id(sys._getframe(1))].operands
        while operands and operands[-1][0] > depth:
            operands.pop()
        operands.append((depth, number, value))
        return value

    def _enter(self, key: tuple[int, int], is_loop: bool, value: Any) -> Any:
        if is_loop:
            value = iter(value)
        self._record().blocks[key] = value
        return value

    def learn(self, frames: Iterable[types.FrameType]) -> set[str]:
        """The files that must be compiled again, to watch more statements."""
        changed = set()
        for frame in frames:
            path, _ = line = (frame.f_code.co_filename, frame.f_lineno)
            if line not in self._known_lines:
                self._known_lines.add(line)
                for number in set(self._on_line.get(line, ())) - self._watched:
                    self._watched.update([number], [n for n, _ in self._blocks_of(number) or ()])
                    changed.add(path)
        return changed

    def _blocks_of(self, number: int) -> Optional[list[tuple[int, int]]]:
        """The `for` and `with` round it. None in `finally`, where a result or a jump is pending."""
        if number not in self._blocks:
            node: ast.AST = self._statements[number]
            path, found = self.names.scope_of[node].path, []
            self._blocks[number] = None
            while not isinstance(parent := self.names.parent_of[node], (ast.Module, *DEFINITIONS)):
                if node in getattr(parent, "finalbody", ()):
                    return None
                if isinstance(parent, (ast.For, ast.With)) and node in parent.body:
                    items = range(len(getattr(parent, "items", [parent])))
                    found += [(self._numbers[_place(path, parent)], item) for item in items]
                node = parent
            self._blocks[number] = found
        return self._blocks[number]

    def rewritten(self, node: Any, path: str) -> list[Any]:
        """A copy of a module or a statement, with any statement that must come before it."""
        node = copy.copy(node)
        for name in BLOCKS:
            if isinstance(block := getattr(node, name, None), list):
                setattr(node, name, [new for old in block for new in self.rewritten(old, path)])
        number = self._numbers.get(_place(path, node), -1) if isinstance(node, RECORDED) else -1
        if number not in self._watched:
            return [node]
        begin = _call("begin", node, number)
        if isinstance(node, ast.AugAssign):
            if not isinstance(node.target, ast.Name):
                return [node]
            begin.args.append(ast.Name(node.target.id, ast.Load()))
        self._operand = 0
        node = self._with_recorded_parts(node, (path, number), 1)
        for index, item in enumerate(getattr(node, "items", ())):
            item.context_expr = _call("enter", node, (number, index), False, item.context_expr)
        if isinstance(node, ast.For):
            node.iter = _call("enter", node.iter, (number, 0), True, node.iter)
        if isinstance(node, ast.While):
            node.test = ast.copy_location(ast.BoolOp(ast.Or(), [begin, node.test]), node.test)
            return [node]
        return [ast.copy_location(ast.Expr(begin), node), node]

    def _with_recorded_parts(self, node: Any, home: tuple[str, int], depth: int) -> Any:
        node = copy.copy(node)
        for name, value in ast.iter_fields(node):
            if isinstance(value, list):
                setattr(node, name, [self._recorded(each, node, home, depth) for each in value])
            elif name not in ("annotation", "format_spec"):
                setattr(node, name, self._recorded(value, node, home, depth))
        if isinstance(node, ast.Call):
            count = 1 + len(node.args) + len(node.keywords)
            self._completes[home[1], self._operand] = self._calls.get(_place(home[0], node)), count
        return node

    def _recorded(self, node: Any, parent: ast.AST, home: tuple[str, int], depth: int) -> Any:
        if isinstance(node, PASS_ON) or isinstance(getattr(node, "ctx", None), ast.Store):
            return self._with_recorded_parts(node, home, depth)
        if not isinstance(node, ast.expr) or isinstance(parent, ast.JoinedStr):
            return node
        if isinstance(node, COMPREHENSIONS):
            node, first = copy.copy(node), copy.copy(node.generators[0])
            first.iter = self._recorded(first.iter, node, home, depth + 1)
            node.generators = [first, *node.generators[1:]]
        elif not isinstance(node, ast.Lambda):
            node = self._with_recorded_parts(node, home, depth + 1)
        if isinstance(parent, ast.Starred):  # its items are taken at once
            node = ast.copy_location(ast.Tuple([ast.Starred(node, ast.Load())], ast.Load()), node)
        self._operand += 1
        return _call("done", node, depth, self._operand, node)

    def waiting(
        self, frame: types.FrameType, inner: Optional[types.FrameType], is_keyboard: IsKeyboard
    ) -> Optional[Waiting]:
        """None if the frame holds something unknown. `inner` is the frame that it waits for."""
        candidates = self._on_line.get((frame.f_code.co_filename, frame.f_lineno), [])
        record = self._records.get(id(frame)) or Record()
        number, call = record.statement, None
        held: list[Any] = []
        if number in candidates and record.operands:
            call, held = self._active_call(record, inner, is_keyboard)
        if call is None:
            if len(candidates) != 1:
                return None
            number = candidates[0]
            if isinstance(self._statements[number], ast.For):
                source = record.blocks.get((number, 0))
                if not (is_keyboard(source) if inner is None else _runs_in(source, inner)):
                    return None
            elif not isinstance(self._statements[number], (ast.Import, ast.ImportFrom)):
                return None
        statement, blocks = self._statements[number], self._blocks_of(number)
        function = getattr(self.names.scope_of[statement].node, "name", "<module>")
        if blocks is None or frame.f_code.co_name != function:
            return None
        return Waiting(frame, statement, call, [number, *held, *map(record.blocks.get, blocks)])

    def _active_call(
        self, record: Record, inner: Optional[types.FrameType], is_keyboard: IsKeyboard
    ) -> tuple[Optional[ast.AST], list[Any]]:
        """It must have led straight to the inner frame, or a built-in between may hold state."""
        last = record.operands[-1][1]
        call, count = self._completes.get((record.statement, last), (None, 0))
        if call is None:
            return None, []
        callee, *arguments = [value for _, _, value in record.operands[-count:]]
        if inner is None:
            source = arguments[0] if callee is next else getattr(callee, "__self__", None)
            is_direct = callee is builtins.input or is_keyboard(source)
        else:
            is_direct = _code_of(callee) is inner.f_code
        held = [last, *(each for _, *numbered in record.operands[:-count] for each in numbered)]
        return (call, held) if is_direct else (None, [])


def _code_of(callee: Any) -> Optional[types.CodeType]:
    """Sees through the hook that stands round a tail call."""
    function = getattr(callee, "__init__") if isinstance(callee, type) else callee
    code = getattr(function, "__code__", None)
    if code and kind_of(code.co_filename) == "adapter" and "function" in code.co_freevars:
        return _code_of(function.__closure__[code.co_freevars.index("function")].cell_contents)
    return code


def _runs_in(source: Any, frame: types.FrameType) -> bool:
    return isinstance(source, types.GeneratorType) and source.gi_frame is frame


def _call(recorder: str, at: ast.AST, *arguments: Any) -> ast.Call:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    name = ast.Name(f"__notakto_{recorder}__", ast.Load())
    return ast.copy_location(ast.Call(name, given, []), at)
