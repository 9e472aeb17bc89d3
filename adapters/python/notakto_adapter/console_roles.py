"""What a script's source tells of its calls and containers, whatever the order of its lines."""

import ast
import collections
import itertools
import random
import re
from typing import Iterator, Optional

from .console_names import (
    COMPREHENSIONS,
    DEFINITIONS,
    Names,
    Scope,
    Variable,
    called_name,
    is_memoised,
    last_name,
    names_bound_by,
    nodes_of,
)

LIBRARY_METHODS = {
    name for each in (list, dict, set, str, collections.deque, random) for name in dir(each)
}
NEW_CONTAINERS = {"list", "dict", "set", "deque", "Counter", "defaultdict", "OrderedDict"}
FILLERS = {"append", "appendleft", "add", "insert", "extend", "update", "setdefault"}
NEVER = 99  # deeper than any container


class Roles:
    def __init__(self, names: Names, move_pattern: "re.Pattern[str]") -> None:
        self.names, self.move_pattern = names, move_pattern
        # Variables that hold the same container, as an argument and its parameter do.
        self._aliases: dict[Variable, set[Variable]] = {}
        # How deep in a variable lies the first object that something else may hold too.
        self._shared_depth: dict[Variable, int] = {}
        self.assigned: set[Variable] = set()
        for statement, scope in names.statements:
            self._note_bindings(statement, scope)
        self.escaping = set(self._escaping())
        for function in self.escaping:
            self._shared_depth.update({(function, name): 0 for name in function.parameters()})
        for node in names.parent_of:
            if isinstance(node, ast.Call):
                self._note_arguments(node)
        self.caches = self._caches()

    def callees(self, call: ast.Call) -> Optional[list[Scope]]:
        """The script's functions among which the called one surely is."""
        name, variable = called_name(call), self.names.variable_of.get(call.func)
        functions = self.names.functions.get(name)
        if not functions or variable is None or variable in self.assigned:
            return None
        if variable[0] is None:
            is_known = name not in LIBRARY_METHODS
        else:
            is_known = name in variable[0].names or "*" in variable[0].names
        return functions if is_known and self.escaping.isdisjoint(functions) else None

    def _escaping(self) -> Iterator[Scope]:
        """The functions that may run when no call names them."""
        handed_on = set()
        for node, parent in self.names.parent_of.items():
            if isinstance(node, ast.alias) and node.asname:
                handed_on.add(node.name)
            elif isinstance(getattr(node, "ctx", None), ast.Load):
                if not (isinstance(parent, ast.Call) and parent.func is node):
                    handed_on.add(last_name(node))
        for name, functions in self.names.functions.items():
            for function in functions:
                if name in handed_on or name.startswith("__") or self._runs_unnamed(function):
                    yield function

    def _runs_unnamed(self, function: Scope) -> bool:
        node = function.node
        if not isinstance(node, ast.FunctionDef):
            return True
        home = self.names.parent_of[node]
        if isinstance(home, ast.ClassDef):
            classes = {s.name for s, _ in self.names.statements if isinstance(s, ast.ClassDef)}
            if not {last_name(base) for base in home.bases} <= classes | {"object", "ABC"}:
                return True  # a library's class may call it
        plain = sum(last_name(d) in ("staticmethod", "classmethod") for d in node.decorator_list)
        return len(node.decorator_list) > plain + is_memoised(node) or any(
            isinstance(each, (ast.Yield, ast.YieldFrom)) for each in ast.walk(node)
        )

    def arguments(self, call: ast.Call, function: Scope) -> list[tuple[ast.expr, Optional[str]]]:
        """Each argument, with its parameter where that is plain."""
        assert isinstance(function.node, DEFINITIONS)
        signature = function.node.args
        positional = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        is_static = any(last_name(d) == "staticmethod" for d in function.node.decorator_list)
        if function.is_method and not is_static:
            is_unbound = len(call.args) + len(call.keywords) >= len(positional)
            positional = [] if is_unbound else positional[1:]
        if any(isinstance(each, ast.Starred) for each in call.args):
            positional = []
        known = function.parameters()
        return [
            *itertools.zip_longest(call.args, positional[: len(call.args)]),
            *((each.value, each.arg if each.arg in known else None) for each in call.keywords),
        ]

    def _note_arguments(self, call: ast.Call) -> None:
        functions = self.callees(call)
        for function in self.names.functions.get(called_name(call), ()):
            for argument, name in self.arguments(call, function):
                if name is None or functions is None:
                    self._shared_depth.update({(function, n): 0 for n in function.parameters()})
                elif argument in self.names.variable_of:
                    self._join((function, name), self.names.variable_of[argument])
                else:
                    self._note_value((function, name), _own_depth(argument))

    def _join(self, one: Variable, other: Variable) -> None:
        group = self.aliases(one) | self.aliases(other)
        self._aliases.update(dict.fromkeys(group, group))

    def aliases(self, variable: Variable) -> set[Variable]:
        return self._aliases.get(variable) or {variable}

    def _note_value(self, variable: Variable, depth: int) -> None:
        self._shared_depth[variable] = min(depth, self._shared_depth.get(variable, NEVER))

    def container(self, node: ast.AST) -> tuple[Optional[Variable], int]:
        """Of `a[i][j]`, the variable `a` and the depth 2."""
        depth = 0
        while isinstance(node, ast.Subscript):
            node, depth = node.value, depth + 1
        return self.names.variable_of.get(node), depth

    def _note_bindings(self, statement: ast.stmt, scope: Scope) -> None:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                self._join(
                    self.names.variable(scope, alias.asname or alias.name), (None, alias.name)
                )
        if scope.parent is None and scope is not self.names.main:
            for name in names_bound_by(statement):
                self._join((scope, name), (None, name))
        for node in nodes_of(statement):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                variable, depth = self.container(node.func.value)
                if variable and node.func.attr in FILLERS:
                    self._shared_depth[variable] = min(
                        depth + 1, self._shared_depth.get(variable, NEVER)
                    )
            if not isinstance(getattr(node, "ctx", None), ast.Store):
                continue
            variable, depth = self.container(node)
            if variable is None:
                continue
            if statement in self.names.in_class and isinstance(node, ast.Name):
                variable = (None, node.id)
            parent = self.names.parent_of[node]
            self.assigned.add(variable)
            if isinstance(parent, ast.AugAssign):
                self._note_value(variable, depth + max(1, _own_depth(parent.value)))
            elif isinstance(parent, ast.AnnAssign) and parent.value:
                self._note_value(variable, depth + _own_depth(parent.value))
            elif isinstance(parent, ast.Assign):
                own = _own_depth(parent.value)
                self._note_value(variable, depth + (own if len(parent.targets) == 1 else 0))
            else:
                self._note_value(variable, depth + _unpacked_depth(statement))

    def owners(self, node: ast.AST) -> Optional[set[Variable]]:
        """The variables that see a change to this object. None if any might."""
        variable, depth = self.container(node)
        if variable is None:
            return None
        group = self.aliases(variable)
        depths = [self._shared_depth[each] for each in group if each in self._shared_depth]
        return group if depths and depth < min(depths) else None

    def is_shared(self, variable: Variable) -> bool:
        """Whether it may hold an object that goes by another name too."""
        return any(self._shared_depth.get(each) == 0 for each in self.aliases(variable))

    def prints_move(self, statement: ast.stmt) -> bool:
        """Whether some text in it has the form of an announced move."""
        parent = self.names.parent_of[statement]
        if isinstance(parent, ast.For) and all(isinstance(s, ast.Expr) for s in parent.body):
            return False  # it lists the moves so far
        calls = (node for node in nodes_of(statement) if isinstance(node, ast.Call))
        return any(shows_move(call, self.move_pattern) for call in calls)

    def _caches(self) -> set[str]:
        """Names that are only ever used to look up a key, and to store under the same key."""
        uses: dict[str, dict[Scope, set[tuple[str, str]]]] = {}
        for statement, scope in self.names.statements:
            for node in nodes_of(statement):
                if node in self.names.variable_of and isinstance(getattr(node, "ctx"), ast.Load):
                    found = uses.setdefault(last_name(node), {}).setdefault(scope, set())
                    found.update(self._keyed_uses(node))
        return {
            name
            for name, by_scope in uses.items()
            if any(by_scope.values()) and all(map(_is_memo, filter(None, by_scope.values())))
        }

    def _keyed_uses(self, node: ast.AST) -> list[tuple[str, str]]:
        """Pairs of a use and its key."""
        parent = self.names.parent_of[node]
        outer = self.names.parent_of[parent]
        if isinstance(parent, ast.keyword):
            parent = outer
        if isinstance(parent, ast.Compare):
            if isinstance(parent.ops[0], (ast.Is, ast.IsNot)):
                return []
            if isinstance(parent.ops[0], (ast.In, ast.NotIn)) and parent.comparators == [node]:
                return [("test", _key(parent.left))]
        elif isinstance(parent, ast.Subscript) and parent.value is node:
            if isinstance(parent.ctx, ast.Load):
                is_tried = isinstance(self.names.parent_of.get(outer), ast.Try)
                return [(use, _key(parent.slice)) for use in ["load"] + ["test"] * is_tried]
            if isinstance(outer, ast.Assign):
                if last_name(node) not in map(last_name, _outside_calls(outer.value)):
                    return [("store", _key(parent.slice))]
        elif isinstance(parent, ast.Attribute) and isinstance(outer, ast.Call):
            uses: dict[str, list[str]]
            uses = {"get": ["test", "load"], "setdefault": ["test", "load", "store"], "clear": []}
            if parent.attr in uses:
                return [(use, _key(key)) for use in uses[parent.attr] for key in outer.args[:1]]
        elif isinstance(parent, ast.Call) and parent.func is not node:
            passed_as = [
                name
                for function in self.callees(parent) or ()
                for argument, name in self.arguments(parent, function)
                if argument is node
            ]
            if called_name(parent) == "len" or set(passed_as) == {last_name(node)}:
                return []
        return [("other", "")]


def shows_move(call: ast.Call, pattern: "re.Pattern[str]") -> bool:
    parts = " ".join(map(_template, call.args)).split("\0")
    if len(parts) > 5 or not "".join(parts).strip():
        return False
    return any(
        pattern.search("".join(map("".join, zip(parts, (*fillings, "\n")))))
        for fillings in itertools.product(["1", "A", "A1"], repeat=len(parts) - 1)
    )


def _outside_calls(node: ast.AST) -> Iterator[ast.AST]:
    """A recursive call may be handed the cache, but `seen.get(key, 0) + 1` is a count."""
    yield node
    for child in [node.func] if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
        yield from _outside_calls(child)


def _key(node: ast.AST) -> str:
    return "" if isinstance(node, ast.Constant) else ast.dump(node)


def _is_memo(uses: set[tuple[str, str]]) -> bool:
    keys = {key for _, key in uses}
    return "" not in keys and uses == set(itertools.product(["test", "load", "store"], keys))


def _own_depth(value: ast.AST) -> int:
    """How deep the value is sure to be newly made, or immutable."""
    if isinstance(value, (ast.Constant, ast.JoinedStr, ast.Compare, ast.UnaryOp)):
        return NEVER
    if isinstance(value, (ast.List, ast.Tuple, ast.Set)):
        return 1 + min(map(_own_depth, value.elts), default=NEVER)
    if isinstance(value, ast.Dict):
        return 1 + min(map(_own_depth, value.values), default=NEVER)
    if isinstance(value, ast.Call) and called_name(value) in NEW_CONTAINERS:
        return NEVER if not value.args or called_name(value) == "defaultdict" else 1
    if isinstance(value, ast.Call) and called_name(value) == "field":
        factories = [each.value for each in value.keywords if each.arg == "default_factory"]
        return NEVER if factories and last_name(factories[0]) in NEW_CONTAINERS else 0
    return int(isinstance(value, (ast.BinOp, *COMPREHENSIONS)))


def _unpacked_depth(statement: ast.stmt) -> int:
    """For `log, count = [], 0`."""
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        return max(0, _own_depth(statement.value) - 1)
    return 0


def _template(node: ast.AST) -> str:
    """The text that it builds, with a NUL for each unknown part."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_template, node.values))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _template(node.left) + _template(node.right)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return re.sub(r"%\w", "\0", _template(node.left))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr == "format":
            return re.sub(r"{[^}]*}", "\0", _template(node.func.value))
    return "\0"
