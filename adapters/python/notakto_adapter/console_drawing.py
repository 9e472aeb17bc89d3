"""Skips the calls that only draw the board while earlier turns are replayed, when nobody looks."""

import ast
import builtins
from typing import Any

from . import chance
from .console_names import Names, Scope, called_name, last_name
from .console_roles import LIBRARY_METHODS

FUNCTIONS = {
    *"abs all any bool chr divmod enumerate format int isinstance len list map max min".split(),
    *"ord print range reversed sorted str sum tuple zip".split(),
}
METHODS = {
    *"center count format get index items join keys ljust lower replace rjust rstrip".split(),
    *"split strip upper values".split(),
}
HARMLESS = (
    *(ast.Expr, ast.Assign, ast.If, ast.For, ast.While, ast.Return, ast.Pass, ast.Break),
    *(ast.Continue, ast.Constant, ast.JoinedStr, ast.FormattedValue, ast.List, ast.Tuple),
    *(ast.ListComp, ast.GeneratorExp, ast.comprehension, ast.BinOp, ast.BoolOp, ast.UnaryOp),
    *(ast.Compare, ast.IfExp, ast.Slice, ast.Starred, ast.Dict, ast.expr_context, ast.operator),
    *(ast.boolop, ast.unaryop, ast.cmpop),
)


class Drawing:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.is_skipped = False
        self._rebound = {last_name(node) for node in names.parent_of if _is_store(node)}
        self._rebound.update(node.arg for node in names.parent_of if isinstance(node, ast.arg))
        self._rebound.update(
            node.asname for node in names.parent_of if isinstance(node, ast.alias) and node.asname
        )
        self._known: dict[Scope, bool] = {}
        runs_unnamed = [
            function
            for name, functions in names.functions.items()
            for function in functions
            if (name.startswith("__") and name != "__init__") or _is_property(function)
        ]
        is_plain = not names.is_reflective and all(map(self._changes_nothing, runs_unnamed))
        self.calls = {
            (scope.path, statement.lineno, statement.col_offset)
            for statement, scope in names.statements
            if is_plain and isinstance(statement, ast.Expr)
            if isinstance(statement.value, ast.Call)
            if called_name(statement.value) in names.functions
            if all(self._is_harmless(node, scope) for node in ast.walk(statement))
        }
        setattr(builtins, "__notakto_draws__", self._draws)

    def _draws(self) -> bool:
        """To show a random float draws it."""
        return not self.is_skipped or chance.current is None or chance.current.has_lazy_floats

    def resume(self) -> None:
        self.is_skipped = False

    def make_skippable(self, tree: ast.Module, path: str) -> None:
        """Edits the tree's statements, which must be copies."""
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.Expr) and (path, node.lineno, node.col_offset) in self.calls:
                test = ast.Call(ast.Name("__notakto_draws__", ast.Load()), [], [])
                node.value = ast.copy_location(ast.BoolOp(ast.And(), [test, node.value]), node)

    def _changes_nothing(self, function: Scope) -> bool:
        if function not in self._known:
            self._known[function] = False
            node = function.node
            self._known[function] = (
                isinstance(node, ast.FunctionDef)
                and {last_name(each) for each in node.decorator_list}
                <= {"property", "staticmethod"}
                and all(self._is_harmless(n, function) for s in node.body for n in ast.walk(s))
            )
        return self._known[function]

    def _is_harmless(self, node: ast.AST, scope: Scope) -> bool:
        if isinstance(node, ast.Call):
            return self._is_harmless_call(node, scope)
        if isinstance(node, ast.AugAssign):
            return self._is_made_here(node.target, scope)
        if isinstance(node, ast.keyword):
            return node.arg not in (None, "key", "file")
        if isinstance(node, (ast.Attribute, ast.Subscript)):
            return not _is_store(node)
        # A store is local, since `global` and `nonlocal` are not among the harmless.
        return isinstance(node, (ast.Name, *HARMLESS))

    def _is_harmless_call(self, call: ast.Call, scope: Scope) -> bool:
        name, own = called_name(call), self.names.functions.get(called_name(call), [])
        if name in self._rebound or not all(map(self._changes_nothing, own)):
            return False
        if isinstance(call.func, ast.Attribute):
            if name == "append":
                return self._is_made_here(call.func.value, scope)
            return name in METHODS or (bool(own) and name not in LIBRARY_METHODS)
        if name == "map":
            return bool(call.args) and last_name(call.args[0]) == "str"
        return bool(own) or name in FUNCTIONS

    def _is_made_here(self, node: ast.AST, scope: Scope) -> bool:
        """Whether it is a local that only ever holds a new list, or text."""
        if not isinstance(node, ast.Name) or not scope.parent or node.id in scope.parameters():
            return False
        stores = [n for n in ast.walk(scope.node) if _is_store(n) and last_name(n) == node.id]
        return node.id in scope.names and all(
            isinstance(store := self.names.parent_of[each], ast.AugAssign)
            or isinstance(store, ast.Assign)
            and isinstance(store.value, (ast.List, ast.Constant, ast.JoinedStr))
            for each in stores
        )


def _is_store(node: Any) -> bool:
    return isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))


def _is_property(function: Scope) -> bool:
    decorators = getattr(function.node, "decorator_list")
    return any(last_name(each).endswith("property") for each in decorators)
