"""Tells from the bot's source whether a lasting variable is used as a cache is."""

import ast
import functools
from typing import Iterable, Optional

from . import flow, sites, syntax
from .syntax import Variable, name_of, parents

EVICTIONS = {"clear", "pop", "popitem", "move_to_end", "discard"}


def runs_in_play(node: ast.AST) -> bool:
    function = syntax.function_of(node)
    return function is not None and flow.can_run(node) and not _only_loads(function)


@functools.cache
def _only_loads(function: syntax.Function) -> bool:
    """Whether it is only ever called as the bot loads, such as to fill a table."""
    pending, met = [function], {function}
    for callee in pending:
        if not flow.entries or not isinstance(callee, ast.FunctionDef):
            return False
        is_lazy = any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in ast.walk(callee))
        if is_lazy or flow.is_called_unseen(callee):
            return False
        for use in syntax.loads((None, callee.name)):
            if getattr(parents[use], "func", None) is not use:
                return False
            if (caller := syntax.function_of(use)) and caller not in met:
                met.add(caller)
                pending.append(caller)
    return True


def uses_of(name: str) -> list[ast.expr]:
    variables = syntax.lasting_variables(name)
    return [use for each in variables for use in syntax.loads(each) if runs_in_play(use)]


class _CacheUses:
    """Sorts the uses of a container into look-ups and stores, by the text of their keys."""

    def __init__(self) -> None:
        self.looked_up: set[str] = set()
        self.stored: set[str] = set()
        self.met: set[Variable] = set()

    def allows_all(self, variable: Variable) -> bool:
        if variable in self.met:
            return True
        self.met.add(variable)
        return all(self.allows(use) for use in syntax.loads(variable) if runs_in_play(use))

    def allows(self, use: ast.expr) -> bool:
        user = parents[use]
        if isinstance(user, ast.Subscript) and user.value is use:
            return self._entry(use, user)
        if isinstance(user, ast.Compare) and isinstance(user.ops[0], (ast.In, ast.NotIn)):
            if user.comparators == [use]:
                return self._looks_up(user.left)
        if isinstance(user, ast.Compare) and isinstance(user.ops[0], (ast.Is, ast.IsNot)):
            return True
        if isinstance(user, ast.Attribute) and isinstance(call := parents[user], ast.Call):
            if call.func is user and user.attr in flow.ADDERS:
                return self._adds(user.attr, call)
            if call.func is user and self._method(user.attr, call):
                return True
        if isinstance(user, ast.Assign) and all(map(name_of, user.targets)):
            return all(self.allows_all(syntax.variable_of(each)) for each in user.targets)
        passing = parents[user] if isinstance(user, ast.keyword) else user
        if isinstance(passing, ast.Call):
            if receivers := syntax.receivers(passing, use if passing is user else user):
                return all(map(self.allows_all, receivers))
        return _only_evicts(use) or flow.are_idle([use])

    def _looks_up(self, key: ast.expr) -> bool:
        self.looked_up.add(_text(key))
        return True

    def _stores(self, key: ast.expr) -> bool:
        self.stored.add(_text(key))
        return not isinstance(key, ast.Constant)

    def _entry(self, use: ast.expr, entry: ast.Subscript) -> bool:
        statement = parents[entry]
        if isinstance(entry.ctx, ast.Del):
            return True
        if isinstance(entry.ctx, ast.Load):
            if isinstance(statement, ast.Subscript) and not syntax.is_load(statement):
                return statement.value is not entry or self._entry(entry, statement)
            if isinstance(statement, ast.Subscript) and statement.value is entry:
                self._looks_up(statement.slice)
            return self._looks_up(entry.slice) and not _is_an_end(entry.slice)
        if not isinstance(statement, ast.Assign):
            return False
        for other in ast.walk(statement.value):
            if name_of(other) and name_of(other) == name_of(use):
                if _text(entry.slice) in _text(parents[parents[other]]):
                    return False  # an entry that is built on itself is a count
        return self._stores(entry.slice)

    def _method(self, name: str, call: ast.Call) -> bool:
        if name in EVICTIONS:
            return isinstance(parents[call], ast.Expr)
        return name == "get" and bool(call.args) and self._looks_up(call.args[0])

    def _adds(self, name: str, call: ast.Call) -> bool:
        """What is added under no key, as by `append`, makes a history."""
        given = call.args[0] if call.args else None
        if name == "update" and isinstance(given, ast.Dict):
            return all(key is not None and self._stores(key) for key in given.keys)
        if name not in ("setdefault", "add") or given is None:
            return False
        return (name == "add" or self._looks_up(given)) and self._stores(given)


def _is_an_end(index: ast.expr) -> bool:
    """As in `plan[0]`, `history[-1]` and `history[-3:]`."""
    number = index.operand if isinstance(index, ast.UnaryOp) else index
    return isinstance(index, ast.Slice) or type(getattr(number, "value", None)) is int


def _text(node: ast.AST) -> str:
    return ast.unparse(node).strip("()")


def _only_evicts(use: ast.AST) -> bool:
    """As in `if len(cache) > LIMIT: cache.clear()`."""
    for outer in syntax.ancestors(use):
        if isinstance(outer, (ast.If, ast.While)):
            return not outer.orelse and all(_evicts(each, name_of(use)) for each in outer.body)
        if isinstance(outer, ast.stmt):
            return _evicts(outer, name_of(use))
    return False


def _evicts(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.Delete):
        return all(name_of(syntax.base_of(each)) == name for each in statement.targets)
    callee = getattr(getattr(statement, "value", None), "func", None)
    if not isinstance(statement, ast.Expr) or not isinstance(callee, ast.Attribute):
        return False
    return callee.attr in EVICTIONS and name_of(callee.value) == name


@functools.cache
def is_cache(name: str) -> bool:
    """Each entry is stored under a key that is also looked up, and nothing counts the entries."""
    uses = _CacheUses()
    allowed = all(map(uses.allows_all, syntax.lasting_variables(name)))
    return allowed and uses.stored <= uses.looked_up


def _is_test_of_absence(test: ast.expr, name: str) -> bool:
    """As in `name is None`, `not name`, `len(name) == 0` and `not hasattr(self, "name")`."""
    if isinstance(test, ast.BoolOp):
        return any(_is_test_of_absence(each, name) for each in test.values)
    if isinstance(test, ast.UnaryOp):
        return _is_test_of_absence(test.operand, name)
    if isinstance(test, ast.Compare):
        if isinstance(test.ops[0], (ast.In, ast.NotIn)):
            return isinstance(test.left, ast.Constant) and test.left.value == name
        other = test.comparators[0]
        is_blank = not getattr(other, "value", getattr(other, "elts", getattr(other, "keys", 1)))
        is_equality = isinstance(test.ops[0], (ast.Is, ast.IsNot, ast.Eq, ast.NotEq))
        return is_equality and is_blank and _is_test_of_absence(test.left, name)
    if isinstance(test, ast.Call):
        given = [getattr(each, "value", None) for each in test.args]
        is_length = name_of(test.func) == "len" and name_of(test.args[0]) == name
        return is_length or name in given
    if isinstance(test, ast.Subscript):
        return getattr(test.slice, "value", None) == name
    return name_of(test) == name


def _may_set(nodes: Iterable[ast.AST], name: str, met: set[str]) -> bool:
    """Whether they assign the variable, call one of its methods or pass it on; or a callee does."""
    for node in (each for top in nodes for each in syntax.walk(top)):
        if name in (name_of(node), getattr(node, "value", None)):
            user = parents[node]
            while isinstance(user, (ast.Subscript, ast.Attribute)) and syntax.is_load(user):
                user = parents[user]
            if isinstance(user, ast.Call) or isinstance(getattr(user, "ctx", None), ast.Store):
                return True
            if isinstance(getattr(node, "ctx", None), ast.Store):
                return True
        if isinstance(node, ast.Call) and (callee := name_of(node.func)) not in met:
            met.add(callee)
            if _may_set(syntax.functions.get(callee, ()), name, met):
                return True
    return False


def _guards_a_store(test: ast.If, name: str) -> bool:
    """A flag that is tested in one place and raised in another is not built on demand."""
    guarded = [*test.body, *test.orelse]
    if isinstance(test.body[-1], ast.Return):
        block = [each for each in ast.iter_child_nodes(parents[test]) if isinstance(each, ast.stmt)]
        later = block[block.index(test) + 1 :]
        guarded += [each for each in later if not isinstance(each, ast.If) or each.orelse]
    return _may_set(guarded, name, set())


@functools.cache
def is_built_on_demand(name: str) -> bool:
    """Whether some code sets the variable if it is not there yet, or a decorator does."""
    for function in syntax.functions.get(name, ()):
        if "cached_property" in map(name_of, getattr(function, "decorator_list", ())):
            return True
    for mention in [*uses_of(name), *filter(runs_in_play, syntax.strings.get(name, ()))]:
        for outer in syntax.ancestors(mention):
            if isinstance(outer, ast.If) and _is_test_of_absence(outer.test, name):
                if _guards_a_store(outer, name):
                    return True
            is_default = isinstance(outer, ast.BoolOp) and name_of(outer.values[0]) == name
            if is_default or (
                isinstance(outer, ast.IfExp) and _is_test_of_absence(outer.test, name)
            ):
                user = parents[outer]
                if _may_set([outer, *getattr(user, "targets", ())], name, set()):
                    return True
            if isinstance(outer, ast.Try):
                caught = {name_of(each.type) for each in outer.handlers if each.type}
                if caught & {"NameError", "AttributeError", "KeyError"}:
                    return True
    return False


def counts_entries_of(cached_function: str) -> bool:
    """Whether a move may depend on the figures that `functools` keeps for it."""
    uses = [use for use in uses_of("cache_info") if isinstance(use, ast.Attribute)]
    calls = [parents[use] for use in uses if name_of(use.value) == cached_function]
    return not flow.are_idle(calls)


def draws(name: str, met: Optional[set[str]] = None) -> bool:
    """Whether a function of this name, or one that it calls, appears to draw."""
    met = {name} if met is None else met
    for function in syntax.functions.get(name, ()):
        called = {name_of(each.func) for each in ast.walk(function) if isinstance(each, ast.Call)}
        fresh = called - met
        met |= called
        if called & sites.DRAW_NAMES or any(draws(each, met) for each in fresh):
            return True
    return False


def only_prints(name: str) -> bool:
    """Whether the functions of this name print, and have no result to return."""
    nodes = [node for each in syntax.functions.get(name, ()) for node in ast.walk(each)]
    has_result = any(isinstance(each, ast.Return) and each.value for each in nodes)
    return not has_result and "print" in map(name_of, nodes)


syntax.on_growth += [_only_loads.cache_clear, is_cache.cache_clear, is_built_on_demand.cache_clear]
