"""Conditions that are settled for the rest of a game, such as `if DEBUG` or `level == "easy"`."""

import ast
import collections
from types import CodeType
from typing import Any, Mapping, Optional

from .console_names import Names, Scope, names_bound_by
from .fingerprint import ATOMS, is_variable

Verdicts = tuple[tuple[ast.AST, bool], ...]
PLAIN = (
    *(ast.Name, ast.Constant, ast.Compare, ast.Tuple, ast.List),
    *(ast.cmpop, ast.expr_context),
)


class Switches:
    def __init__(self, names: Names) -> None:
        self.names = names
        bindings: collections.Counter[tuple[Optional[Scope], str]] = collections.Counter()
        for statement, scope in names.statements:
            for name in names_bound_by(statement):
                is_once = scope.parent is None and not self._is_repeated(statement)
                bindings[names.variable(scope, name)] += 1 if is_once else 2
        stored = {
            node.attr
            for node in names.variable_of
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        }
        self._set_once = {
            (home, name)
            for (home, name), count in bindings.items()
            if home and count == 1 and "*" not in home.names
            if (home is names.main or name not in stored) and is_variable(name)
        }
        self._tests: list[tuple[ast.AST, CodeType, str, list[str]]] = []
        for node, parent in names.parent_of.items():
            is_test = getattr(parent, "test", None) is node
            if isinstance(node, ast.expr):
                if is_test or isinstance(parent, (ast.BoolOp, ast.UnaryOp)):
                    self._add(node)
        self._variables = sorted({(path, n) for _, _, path, used in self._tests for n in used})
        self._known: dict[tuple[Any, ...], Verdicts] = {}

    def _is_repeated(self, node: Optional[ast.AST]) -> bool:
        while node and not isinstance(node, (ast.For, ast.While, ast.ClassDef)):
            node = self.names.parent_of.get(node)
        return node is not None

    def _add(self, test: ast.expr) -> None:
        nodes = list(ast.walk(test))
        used = [self.names.variable_of.get(n, (None, "")) for n in nodes if isinstance(n, ast.Name)]
        if used and all(isinstance(n, PLAIN) for n in nodes) and self._set_once.issuperset(used):
            home = used[0][0]
            if home and not self.names.is_reflective:
                code = compile(ast.Expression(test), "<switch>", "eval")
                self._tests.append((test, code, home.path, [name for _, name in used]))

    def verdicts(self, modules: Mapping[str, Mapping[str, Any]]) -> Verdicts:
        """From the globals of each file. A variable that is set only once, and is set, is final."""
        values = {
            (path, name): value
            for path, name in self._variables
            if type(value := modules.get(path, {}).get(name, self)) in ATOMS
        }
        key = (*values.items(), *map(type, values.values()))
        if key not in self._known:
            found = []
            for test, code, path, used in self._tests:
                try:
                    found.append((test, bool(eval(code, {n: values[path, n] for n in used}))))
                except (KeyError, TypeError):
                    continue
            self._known[key] = tuple(found)
        return self._known[key]
