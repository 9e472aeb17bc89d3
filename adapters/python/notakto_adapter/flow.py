"""Finds values that are idle: only ever shown, logged or tallied, so that no move depends on them.

It follows a value forwards through the bot's source. Whatever it does not know counts as a use.
"""

import ast
import functools
from types import FrameType
from typing import Callable, Iterable, Iterator, Optional

from . import syntax
from .syntax import Function, Variable, name_of, parents

OUTPUTS = set(
    "print pprint debug info warning warn error exception critical write writelines writerow "
    "flush sleep".split()
)
# Their draws are listed whatever the seed.
SEEDERS = {"seed", "Random", "default_rng", "RandomState", "manual_seed"}
PURE_FUNCTIONS = set(
    "abs all any bool dict divmod enumerate float format frozenset int isinstance len list max min "
    "range repr reversed round set sorted str sum tuple zip next mean median floor ceil sqrt dumps "
    "deepcopy copy join timedelta strftime ctime localtime gmtime fromtimestamp Counter get count "
    "items keys values total_seconds isoformat timestamp most_common hex time perf_counter "
    "monotonic process_time now time_ns perf_counter_ns monotonic_ns open".split()
)
ADDERS = set("append appendleft extend add update insert setdefault put".split())
REMOVERS = set("clear pop popleft popitem remove discard move_to_end".split())
CARRIERS = (
    *syntax.DISPLAYS,
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.JoinedStr, ast.FormattedValue, ast.Slice),
)
REFLECTION = ("globals", "vars", "locals", "eval", "exec", "__dict__")

# Whether a call of `print` or `write` may be how the bot gives its move.
may_show_move: Callable[[ast.Call], bool] = lambda call: False  # noqa: E731
# The functions that the adapter calls. While there are none, the whole source is taken to run.
entries: set[str] = set()
_runs_main = True


def set_entry(name: str, runs_main: bool) -> None:
    """`runs_main` tells whether the code under `if __name__ == "__main__"` is run."""
    global _runs_main
    entries.add(name)
    _runs_main = runs_main
    for each in syntax.on_growth:
        each()


class _Search:
    """One question. A cycle adds no use, so whatever was met before counts as idle."""

    def __init__(self) -> None:
        self.met: set[object] = set()

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self.met
        self.met.add(thing)
        return is_new

    def variable(self, variable: Variable) -> bool:
        if not self._is_new(variable):
            return True
        named = [parents[each] for each in syntax.strings.get(variable[1], ())]
        uses = [each for each in named if is_reflective(each) and variable[0] is None]
        uses += [each for each in syntax.loads(variable) if not _is_builtin_method(each)]
        return all(self.value(use) for use in uses if can_run(use))

    def value(self, node: ast.AST) -> bool:
        parent = parents[node]
        if isinstance(parent, ast.Expr):
            return True
        if isinstance(parent, ast.Subscript) and parent.slice is node and _can_overrun(parent):
            return False
        if isinstance(parent, (ast.Subscript, ast.Attribute)) and not syntax.is_load(parent):
            return node is parent.value or self.target(parent)
        if isinstance(parent, (*CARRIERS, ast.Subscript, ast.Attribute, ast.Starred)):
            return self.value(parent)
        if isinstance(parent, (ast.BoolOp, ast.IfExp, *syntax.COMPREHENSIONS)):
            return self._is_harmless(parent) and self.value(parent)
        if isinstance(parent, ast.comprehension):
            return self.value(parent)
        if isinstance(parent, ast.keyword):
            call = parents[parent]
            return isinstance(call, ast.Call) and self._argument(call, parent)
        if isinstance(parent, ast.Call):
            return self._callee(parent) if node is parent.func else self._argument(parent, node)
        if isinstance(parent, ast.Assign):
            return all(map(self.target, parent.targets))
        if isinstance(parent, (ast.AugAssign, ast.AnnAssign)):
            return self.target(parent.target)
        if isinstance(parent, ast.NamedExpr):
            return self.target(parent.target) and self.value(parent)
        if isinstance(parent, (ast.If, ast.For)):
            return self.statement(parent)
        if isinstance(parent, ast.Return):
            return self._result(syntax.function_of(parent))
        return False

    def target(self, node: ast.expr) -> bool:
        if isinstance(node, (ast.Tuple, ast.List)):
            return all(map(self.target, node.elts))
        if isinstance(node, ast.Subscript):
            return self._container(node)
        return bool(name_of(node)) and self.variable(syntax.variable_of(node))

    def _container(self, node: ast.expr) -> bool:
        """What is put in a local may be read by another name, unless it was made on the spot."""
        base = syntax.base_of(node)
        if not name_of(base):
            return False
        variable = syntax.variable_of(base)
        if variable not in syntax.lasting_variables(variable[1]):
            made = [parents[each] for each in syntax.mentions[variable] if not syntax.is_load(each)]
            if not made or not all(
                isinstance(each, ast.Assign) and isinstance(each.value, syntax.DISPLAYS)
                for each in made
            ):
                return False
        key = constant_key(base)
        return self.entry(variable, key) if key else self.variable(variable)

    def entry(self, variable: Variable, key: str) -> bool:
        """One entry of a dictionary that serves as a record."""
        if not self._is_new((variable, key)):
            return True
        uses = [use for use in syntax.loads(variable) if constant_key(use) in (key, None)]
        return all(self.value(use) for use in uses if can_run(use))

    def _callee(self, call: ast.Call) -> bool:
        name = name_of(call.func)
        is_known = name in PURE_FUNCTIONS or name in ADDERS or name in REMOVERS or name in OUTPUTS
        return is_known and name not in syntax.functions and self.value(call)

    def _argument(self, call: ast.Call, argument: ast.AST) -> bool:
        name = name_of(call.func)
        if receivers := syntax.receivers(call, argument):
            return all(map(self.variable, receivers))
        if name in SEEDERS or is_output(call):
            return True
        if name in ADDERS and isinstance(call.func, ast.Attribute):
            return self._container(call.func.value) and self.value(call)
        return name in PURE_FUNCTIONS and name != "open" and self.value(call)

    def _result(self, function: Optional[Function]) -> bool:
        if not isinstance(function, ast.FunctionDef) or is_called_unseen(function):
            return False
        if not self._is_new(function):
            return True
        uses = [use for use in syntax.loads((None, function.name)) if can_run(use)]
        return bool(uses) and all(
            isinstance(call := parents[use], ast.Call) and call.func is use and self.value(call)
            for use in uses
        )

    def statement(self, node: ast.AST) -> bool:
        """Whether it makes no difference if it is run."""
        if isinstance(node, (ast.If, ast.For)):
            head = node.test if isinstance(node, ast.If) else node.iter
            binds = isinstance(node, ast.If) or self.target(node.target)
            block = [*node.body, *node.orelse]
            return binds and self._is_harmless(head) and all(map(self.statement, block))
        if isinstance(node, ast.With):
            return all(map(self._is_harmless, node.items)) and all(map(self.statement, node.body))
        if isinstance(node, ast.Assign):
            return all(map(self.target, node.targets)) and self._is_harmless(node.value)
        if isinstance(node, ast.AugAssign):
            return self.target(node.target) and self._is_harmless(node.value)
        if isinstance(node, ast.Expr):
            return self._is_harmless(node.value)
        return isinstance(node, (ast.Pass, ast.Global, ast.Nonlocal))

    def _is_harmless(self, expression: ast.AST) -> bool:
        for node in syntax.walk(expression):
            if isinstance(node, (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)):
                return False
            if isinstance(node, ast.Call) and not self._is_harmless_call(node):
                return False
        return True

    def _is_harmless_call(self, call: ast.Call) -> bool:
        name = name_of(call.func)
        if name in syntax.functions:
            return all(
                self._is_harmless(each) if isinstance(each, ast.Return) else self.statement(each)
                for function in syntax.functions[name]
                if isinstance(function, ast.FunctionDef) and self._is_new((function, "body"))
                for each in function.body
            )
        if name in ADDERS | REMOVERS and isinstance(call.func, ast.Attribute):
            return self._container(call.func.value)
        return is_output(call) or (name in PURE_FUNCTIONS and name != "next")


def _values(node: ast.expr) -> Iterator[ast.AST]:
    """What is assigned to the variable anywhere, and the statements that update it."""
    for mention in syntax.mentions[syntax.variable_of(node)]:
        user = parents[mention]
        if syntax.is_load(mention):
            continue
        if isinstance(user, ast.Tuple):
            given = getattr(getattr(parents[user], "value", None), "elts", ())
            yield from (value for name, value in zip(user.elts, given) if name is mention)
        elif isinstance(user, (ast.Assign, ast.AnnAssign)) and user.value:
            yield user.value
        else:
            yield user


def _can_overrun(entry: ast.Subscript) -> bool:
    """A count that indexes a list of fixed length crashes the bot once it has grown too large."""
    if not (name_of(entry.value) and name_of(entry.slice)):
        return False
    wraps = any(isinstance(getattr(each, "op", None), ast.Mod) for each in _values(entry.slice))
    return not wraps and any(
        isinstance(each, (ast.List, ast.ListComp, ast.BinOp))
        or name_of(getattr(each, "func", each)) in ("zeros", "ones", "empty", "full")
        for each in _values(entry.value)
    )


def _is_builtin_method(node: ast.AST) -> bool:
    """`cells.count(1)` is no use of a variable named `count`."""
    is_called = getattr(parents[node], "func", None) is node
    return is_called and isinstance(node, ast.Attribute) and node.attr in ("count", "index", "time")


def constant_key(node: ast.AST) -> Optional[str]:
    """The "depth" of `node["depth"]` or of `node.get("depth")`."""
    parent, key = parents[node], None
    if isinstance(parent, ast.Subscript) and parent.value is node:
        key = parent.slice
    elif name_of(parent) == "get" and isinstance(call := parents[parent], ast.Call) and call.args:
        key = call.args[0]
    return key.value if isinstance(key, ast.Constant) and isinstance(key.value, str) else None


def is_output(call: ast.Call) -> bool:
    name = name_of(call.func)
    if name == "log":
        return isinstance(call.func, ast.Attribute) and "log" in name_of(call.func.value).lower()
    if name in ("print", "write", "writelines", "pprint") and may_show_move(call):
        return False
    return name in OUTPUTS or name == "dump"


def is_reflective(node: ast.AST) -> bool:
    """Whether it reads a variable by a name in a string."""
    if isinstance(node, ast.Call) and name_of(node.func) in ("getattr", "hasattr"):
        return True
    is_lookup = isinstance(node, (ast.Subscript, ast.Call, ast.Compare))
    return is_lookup and any(name_of(each) in REFLECTION for each in syntax.walk(node))


def is_called_unseen(function: ast.FunctionDef) -> bool:
    """Whether the adapter, Python or a library may call it, with no mention of its name."""
    owner = parents[function]
    decorators = {name_of(each) for each in function.decorator_list}
    return bool(
        function.name in entries
        or function.name.startswith("__")
        or function.name in syntax.strings
        or decorators - {"staticmethod", "classmethod"}
        or (isinstance(owner, ast.ClassDef) and owner.bases)
        or _looks_up_names()
    )


@functools.cache
def _looks_up_names() -> bool:
    uses = [parents[use] for use in syntax.loads((None, "getattr"))]
    return any(
        not (isinstance(use, ast.Call) and use.args[1:] and isinstance(use.args[1], ast.Constant))
        for use in uses
    ) or any(syntax.loads((None, name)) for name in ("globals", "eval", "exec"))


def _is_under_main(node: ast.AST) -> bool:
    for outer in () if _runs_main else syntax.ancestors(node):
        if isinstance(outer, ast.If) and isinstance(outer.test, ast.Compare):
            if name_of(outer.test.left) == "__name__" and isinstance(outer.test.ops[0], ast.Eq):
                return node in outer.body
        node = outer
    return False


def can_run(node: ast.AST) -> bool:
    """False for the file's own game loop, and for functions that only it mentions."""
    if not entries:
        return True
    function = syntax.function_of(node)
    return not _is_under_main(node) if function is None else _can_be_called(function)


@functools.cache
def _can_be_called(function: Function) -> bool:
    pending, met = [function], {function}
    while pending:
        callee = pending.pop()
        if not isinstance(callee, ast.FunctionDef) or is_called_unseen(callee):
            return True
        for use in syntax.loads((None, callee.name)):
            user = syntax.function_of(use)
            if user is None and not _is_under_main(use):
                return True
            if user is not None and user not in met:
                met.add(user)
                pending.append(user)
    return False


def are_idle(nodes: Iterable[ast.AST]) -> bool:
    return all(map(_Search().value, nodes))


def is_idle_statement(node: ast.AST) -> bool:
    return _Search().statement(node)


@functools.cache
def is_idle_variable(variable: Variable) -> bool:
    return variable in syntax.mentions and _Search().variable(variable)


@functools.cache
def is_idle_name(name: str, key: Optional[str] = None) -> bool:
    """For a variable that lasts, or for one entry of it. The source must mention it."""
    variables = [each for each in syntax.lasting_variables(name) if each in syntax.mentions]
    search = _Search()
    return bool(variables) and all(
        search.entry(each, key) if key else search.variable(each) for each in variables
    )


def is_idle_call(frame: FrameType, name: str) -> bool:
    """For the result of the call of `name` that the frame is making."""
    return _is_idle_call(frame.f_code.co_filename, frame.f_lineno, name)


def calls_at(path: str, line: int, name: str) -> list[ast.Call]:
    """Those on the line that go by the name or, if none does, all that may be it."""
    calls = syntax.calls.get((path, line), [])
    names = {name, *syntax.aliases.get(name, ())}
    return [call for call in calls if name_of(call.func) in names] or calls


@functools.cache
def _is_idle_call(path: str, line: int, name: str) -> bool:
    calls = calls_at(path, line, name)
    names = {name, *syntax.aliases.get(name, ())}
    # Any other callee might use the value itself, and keep the result to itself.
    names |= {"default_timer", *syntax.aliases.get("default_timer", ()), "uuid1", "uuid4"}
    names |= {"token_hex", "token_bytes", "token_urlsafe"}
    direct = [call for call in calls if name_of(call.func) in names]
    return bool(direct) and are_idle(direct)


def forget() -> None:
    for each in (_looks_up_names, _can_be_called, is_idle_variable, is_idle_name, _is_idle_call):
        each.cache_clear()


syntax.on_growth.append(forget)
