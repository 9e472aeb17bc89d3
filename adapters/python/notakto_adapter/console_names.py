"""An index of a script's source: its scopes, and what each name in it stands for."""

import ast
import os
from dataclasses import dataclass, field
from typing import Iterator, Optional, Union

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
REFLECTION = {
    *("globals", "locals", "vars", "eval", "exec", "getattr", "setattr", "attrgetter"),
    *("__dict__", "__globals__", "__main__", "f_locals", "f_globals", "modules"),
}


@dataclass(eq=False)
class Scope:
    """A module or a function. A class body belongs to the scope around it."""

    path: str
    node: Union[ast.Module, Definition]
    parent: Optional["Scope"] = None
    is_method: bool = False
    names: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    # Its variables that an inner function uses.
    captured: set[str] = field(default_factory=set)

    def module(self) -> "Scope":
        return self.parent.module() if self.parent else self

    def parameters(self) -> list[str]:
        return [] if isinstance(self.node, ast.Module) else parameters_of(self.node.args)


# Attributes have no scope: all those of one name count as one variable.
Variable = tuple[Optional[Scope], str]


def parameters_of(arguments: ast.arguments) -> list[str]:
    listed = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
    return [each.arg for each in (*listed, arguments.vararg, arguments.kwarg) if each]


def called_name(call: ast.Call) -> str:
    return last_name(call.func)


def last_name(node: ast.AST) -> str:
    """`b`, of `b` or of `a.b`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def is_memoised(definition: Definition) -> bool:
    return any(
        last_name(each.func if isinstance(each, ast.Call) else each) in ("cache", "lru_cache")
        for each in definition.decorator_list
    )


def blocks_of(statement: ast.AST) -> Iterator[list[ast.stmt]]:
    for part in (*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
        yield part.body
    for name in ("body", "orelse", "finalbody"):
        if block := getattr(statement, name, None):
            yield block


def header_of(statement: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement, less the statements inside it."""
    for child in ast.iter_child_nodes(statement):
        if isinstance(child, ast.ExceptHandler) or type(child).__name__ == "match_case":
            yield from header_of(child)
        elif not isinstance(child, ast.stmt):
            yield child


def nodes_of(statement: ast.AST) -> Iterator[ast.AST]:
    for part in header_of(statement):
        yield from ast.walk(part)


def names_bound_by(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, (*DEFINITIONS, ast.ClassDef)):
        yield statement.name
    yield from (each.name for each in getattr(statement, "handlers", ()) if each.name)
    nodes = list(nodes_of(statement))
    private = {
        target
        for node in nodes
        if isinstance(node, ast.comprehension)
        for target in ast.walk(node.target)
    }
    for node in nodes:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load) and node not in private:
                yield node.id
        elif isinstance(node, ast.alias):
            yield (node.asname or node.name).partition(".")[0]
        elif type(node).__name__.startswith("Match"):
            yield from filter(None, [getattr(node, "name", None), getattr(node, "rest", None)])


class Names:
    """Covers the script and the modules that it imports from its folder."""

    def __init__(self, path: str) -> None:
        self.modules: dict[str, Scope] = {}
        self.functions: dict[str, list[Scope]] = {}
        self.statements: list[tuple[ast.stmt, Scope]] = []
        self.scope_of: dict[ast.AST, Scope] = {}
        self.parent_of: dict[ast.AST, ast.AST] = {}
        self.in_class: set[ast.AST] = set()
        # No entry for the variables of comprehensions and lambdas.
        self.variable_of: dict[ast.AST, Variable] = {}
        self.is_reflective = False
        self._folder = os.path.dirname(path)
        self.main = self._add_module(path)
        for statement, scope in self.statements:
            for part in header_of(statement):
                self._resolve(part, scope, frozenset())

    def _add_module(self, path: str) -> Scope:
        with open(path, "rb") as source:
            tree = ast.parse(source.read(), path)
        self.parent_of.update((c, n) for n in ast.walk(tree) for c in ast.iter_child_nodes(n))
        self.modules[path] = Scope(path, tree)
        self._add_scope(self.modules[path])
        return self.modules[path]

    def _add_scope(self, scope: Scope) -> None:
        outer: set[str] = set()
        scope.names.update(scope.parameters())
        self._add_block(scope.node.body, scope, outer, in_class=False)
        if scope.parent:
            scope.module().names |= scope.declared_global
            scope.names -= outer | scope.declared_global

    def _add_block(
        self, block: list[ast.stmt], scope: Scope, outer: set[str], in_class: bool
    ) -> None:
        for statement in block:
            self.statements.append((statement, scope))
            self.scope_of[statement] = scope
            if in_class:
                self.in_class.add(statement)
            else:
                scope.names.update(names_bound_by(statement))
            if isinstance(statement, ast.Global):
                scope.declared_global.update(statement.names)
            elif isinstance(statement, ast.Nonlocal):
                outer.update(statement.names)
            elif isinstance(statement, (ast.Import, ast.ImportFrom)):
                self._add_imports(statement, scope)
            if isinstance(statement, DEFINITIONS):
                inner = Scope(scope.path, statement, scope, is_method=in_class)
                self.functions.setdefault(statement.name, []).append(inner)
                self._add_scope(inner)
                continue
            is_class = in_class or isinstance(statement, ast.ClassDef)
            for inner_block in blocks_of(statement):
                self._add_block(inner_block, scope, outer, is_class)

    def _add_imports(self, statement: Union[ast.Import, ast.ImportFrom], scope: Scope) -> None:
        folder, package = self._folder, []
        if isinstance(statement, ast.ImportFrom):
            package = statement.module.split(".") if statement.module else []
            if statement.level:
                folder = os.path.normpath(os.path.join(scope.path, *[".."] * statement.level))
        for alias in statement.names:
            parts = package + alias.name.split(".")
            self.is_reflective |= "__main__" in parts
            for count in range(1, len(parts) + 1):
                stem = os.path.join(folder, *parts[:count])
                for path in (stem + ".py", os.path.join(stem, "__init__.py")):
                    if path not in self.modules and os.path.isfile(path):
                        try:
                            self._add_module(path)
                        except (SyntaxError, ValueError, OSError):
                            continue  # the script meets it too, if it gets that far

    def variable(self, scope: Scope, name: str) -> Variable:
        home = scope
        while home.parent and name not in home.names:
            home = home.module() if name in home.declared_global else home.parent
        if home is not scope and home.parent:
            home.captured.add(name)
        return home, name

    def _resolve(self, node: ast.AST, scope: Scope, private: frozenset[str]) -> None:
        if last_name(node) in REFLECTION and not self._is_harmless(node):
            self.is_reflective = True
        if isinstance(node, ast.Name) and node.id not in private:
            self.variable_of[node] = self.variable(scope, node.id)
        elif isinstance(node, ast.Attribute):
            self.variable_of[node] = (None, node.attr)
        elif isinstance(node, ast.Lambda):
            self._resolve(node.args, scope, private)
            self._resolve(node.body, scope, private.union(parameters_of(node.args)))
            return
        elif isinstance(node, COMPREHENSIONS):
            self._resolve(node.generators[0].iter, scope, private)
            targets = (each for clause in node.generators for each in ast.walk(clause.target))
            private = private.union(each.id for each in targets if isinstance(each, ast.Name))
        for child in ast.iter_child_nodes(node):
            self._resolve(child, scope, private)

    def _is_harmless(self, node: ast.AST) -> bool:
        """`eval(input())` gets a number, and a plain variable may bear any name."""
        parent = self.parent_of[node]
        if isinstance(parent, ast.Call) and parent.func is node:
            source = parent.args[0] if parent.args else None
            is_typed = isinstance(source, ast.Call) and called_name(source) == "input"
            return last_name(node) == "eval" and (is_typed or isinstance(node, ast.Attribute))
        return isinstance(node, ast.Name) and node.id in ("modules", "vars")
