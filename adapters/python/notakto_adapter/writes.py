"""Tells from the bot's source what a move may write to, and so must be compared after each one."""

import ast
import functools

from . import flow, shapes, syntax
from .syntax import Variable, name_of, parents

MUTATORS = {
    *flow.ADDERS,
    *flow.REMOVERS,
    *"sort reverse rotate fill extendleft subtract write get_nowait put_nowait __setitem__".split(),
    *"difference_update intersection_update symmetric_difference_update".split(),
}
MUTATING_FUNCTIONS = set(
    "shuffle heappush heappop heapify heapreplace heappushpop insort setitem copyto".split()
)
COPIERS = set("list tuple set dict sorted reversed iter filter copy values sample choices".split())
PICKERS = set("get choice max min next".split())
PAIRERS = set("items enumerate zip".split())
DEEPEST = 6


class _Aliases:
    """Follows a value in which the watched objects lie from depth `low` to depth `high`."""

    def __init__(self) -> None:
        self.met: set[object] = set()

    def variable(self, variable: Variable, low: int, high: int) -> bool:
        if high < low or low > DEEPEST or (variable, low, min(high, DEEPEST)) in self.met:
            return False
        self.met.add((variable, low, min(high, DEEPEST)))
        for each in syntax.mentions.get(variable, ()):
            if low == 0 and isinstance(update := parents[each], ast.AugAssign):
                if update.target is each and shapes.runs_in_play(each):
                    return True
        return any(self.value(use, low, high) for use in syntax.loads(variable))

    def target(self, node: ast.expr, low: int, high: int) -> bool:
        if isinstance(node, (ast.Tuple, ast.List)):
            return any(self.target(each, max(low - 1, 0), high - 1) for each in node.elts)
        if isinstance(node, ast.Subscript):
            return self.target(node.value, low + 1, high + 1)
        return bool(name_of(node)) and self.variable(syntax.variable_of(node), low, high)

    def value(self, node: ast.AST, low: int, high: int) -> bool:
        if high < low:
            return False
        user, item, copied = parents[node], (max(low - 1, 0), high - 1), (max(low, 1), high)
        if isinstance(user, ast.Subscript) and user.value is node:
            if not syntax.is_load(user):
                return low == 0 and shapes.runs_in_play(user)
            return self.value(user, *(copied if isinstance(user.slice, ast.Slice) else item))
        if isinstance(user, ast.Attribute) and isinstance(call := parents[user], ast.Call):
            if user.attr in MUTATORS and low == 0 and shapes.runs_in_play(call):
                return True
            return self._result(user.attr, call, low, high)
        if isinstance(user, (ast.Call, ast.keyword)):
            return self._argument(node if isinstance(user, ast.Call) else user, low, high)
        if isinstance(user, (ast.For, ast.comprehension)):
            return user.iter is node and self.target(user.target, *item)
        if isinstance(user, ast.Assign):
            return any(self.target(each, low, high) for each in user.targets)
        if isinstance(user, (ast.AnnAssign, ast.NamedExpr)):
            return self.target(user.target, low, high)
        if isinstance(user, ast.Return):
            name = getattr(syntax.function_of(user), "name", "")
            if (name, low, min(high, DEEPEST)) in self.met or low > DEEPEST:
                return False
            self.met.add((name, low, min(high, DEEPEST)))
            return any(self.value(parents[e], low, high) for e in syntax.loads((None, name)))
        if isinstance(user, (*syntax.DISPLAYS, *syntax.COMPREHENSIONS)):
            return self.value(user, low + 1, high + 1)
        if isinstance(user, (ast.BoolOp, ast.IfExp)):
            return self.value(user, low, high)
        return isinstance(user, ast.BinOp) and self.value(user, *copied)

    def _argument(self, argument: ast.AST, low: int, high: int) -> bool:
        call = parents[argument]
        if not isinstance(call, ast.Call):
            return False
        name = name_of(call.func)
        if receivers := syntax.receivers(call, argument):
            return any(self.variable(each, low, high) for each in receivers)
        if name in MUTATING_FUNCTIONS or getattr(argument, "arg", "") == "out":
            return low == 0 and shapes.runs_in_play(call)
        if name in flow.ADDERS and isinstance(call.func, ast.Attribute):
            return self.target(call.func.value, low + 1, high + 1)
        return self._result(name, call, low, high)

    def _result(self, name: str, call: ast.Call, low: int, high: int) -> bool:
        if name in PICKERS:
            return self.value(call, max(low - 1, 0), high - 1)
        if name in PAIRERS:
            return self.value(call, max(low, 1) + 1, high + 1)
        return name in COPIERS and self.value(call, max(low, 1), high)


@functools.cache
def may_be_changed(name: str, depth: int) -> bool:
    """For the containers that lie `depth` levels within the variable."""
    aliases = _Aliases()
    return any(aliases.variable(each, depth, depth) for each in syntax.lasting_variables(name))


def attributes_set_on(name: str) -> list[str]:
    """As in `name.attribute = value`, wherever that stands."""
    users = [parents[use] for use in syntax.loads((None, name))]
    stores = [each for each in users if isinstance(getattr(each, "ctx", None), ast.Store)]
    return sorted({name_of(each) for each in stores} - {"", "stdin", "stdout", "stderr"})


@functools.cache
def rebound_names() -> frozenset[str]:
    """The globals, attributes and cells that a move may assign. "*" stands for any at all."""
    found = set()
    for (owner, name), mentions in syntax.mentions.items():
        for each in mentions:
            function = None if syntax.is_load(each) else syntax.function_of(each)
            if function and function is not owner and shapes.runs_in_play(each):
                is_new_object = getattr(function, "name", "") == "__init__"
                if not (is_new_object and name_of(getattr(each, "value", each)) == "self"):
                    found.add(name)
    if any(shapes.uses_of(name) for name in ("setattr", "delattr", *flow.REFLECTION)):
        found.add("*")
    return frozenset(found)


syntax.on_growth += [may_be_changed.cache_clear, rebound_names.cache_clear]
