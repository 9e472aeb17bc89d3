"""An index of the bot's own source: each node's place, and each variable's uses.

Globals and attributes go by their bare names across all files, which can only add uses.
"""

import ast
from typing import Callable, Iterator, Optional, Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
# The function that owns it, or None for a global or an attribute; and its name.
Variable = tuple[Optional[ast.AST], str]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DISPLAYS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LONG_DISPLAY = 100

parents: dict[ast.AST, ast.AST] = {}
# Every Name and Attribute that mentions the variable, to read it or to write it.
mentions: dict[Variable, list[ast.expr]] = {}
# Where a string or an import may stand for the name.
strings: dict[str, list[ast.expr]] = {}
aliases: dict[str, set[str]] = {}
functions: dict[str, list[Function]] = {}
calls: dict[tuple[str, int], list[ast.Call]] = {}
trees: dict[str, ast.Module] = {}
# Called when a file is added, by whoever has kept conclusions.
on_growth: list[Callable[[], None]] = []
_locals: dict[ast.AST, set[str]] = {}


def children(node: ast.AST) -> list[ast.AST]:
    """None for a long table of constants, which would take long to walk and holds nothing."""
    if isinstance(node, DISPLAYS):
        if len(node.values if isinstance(node, ast.Dict) else node.elts) > LONG_DISPLAY:
            if _is_constant(node):
                return []
    return [each for each in ast.iter_child_nodes(node) if each._fields or each._attributes]


def _is_constant(node: ast.expr) -> bool:
    if isinstance(parents.get(node), ast.Assign) and not function_of(node):
        try:
            code = compile(ast.Expression(node), "", "eval")
        except (SyntaxError, ValueError):
            return False
        return not code.co_names and not any(type(each) is type(code) for each in code.co_consts)
    return False


def walk(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def ancestors(node: ast.AST) -> Iterator[ast.AST]:
    while node in parents:
        node = parents[node]
        yield node


def function_of(node: ast.AST) -> Optional[Function]:
    """The function that evaluates it. Defaults and decorators belong to the scope around."""
    for outer in ancestors(node):
        if isinstance(outer, FUNCTIONS) and not isinstance(node, ast.arguments):
            if node not in getattr(outer, "decorator_list", ()):
                return outer
        node = outer
    return None


def name_of(node: ast.AST) -> str:
    """The last part of a dotted name."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def is_load(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def parameters(function: Function) -> list[str]:
    given = function.args
    listed = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [each.arg for each in listed if each]


def variable_of(node: ast.AST) -> Variable:
    name = name_of(node)
    function = function_of(node) if isinstance(node, ast.Name) else None
    while function is not None and name not in _locals.get(function, ()):
        function = function_of(function)
    return function, name


def base_of(node: ast.expr) -> ast.expr:
    """The `table` of `table[a][b]`, and of `table.setdefault(a, [])`."""
    while True:
        if isinstance(node, (ast.Subscript, ast.Starred)):
            node = node.value
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            if node.func.attr not in ("setdefault", "get"):
                return node
            node = node.func.value
        else:
            return node


def loads(variable: Variable) -> list[ast.expr]:
    names = {variable[1], *aliases.get(variable[1], ())}
    found = [each for name in sorted(names) for each in mentions.get((variable[0], name), ())]
    return [each for each in found if is_load(each)]


def lasting_variables(name: str) -> list[Variable]:
    """Each that may outlast a call: a global, an attribute, a closure's cell or a default."""
    found: list[Variable] = [(None, name)]
    if "__" in name[1:] and name.startswith("_"):
        found.append((None, name[name.index("__", 1) :]))  # as it was before mangling
    for function, names in _locals.items():
        if name in names and isinstance(function, FUNCTIONS):
            given = function.args
            positional = [*given.posonlyargs, *given.args][::-1]
            optional = [each.arg for each in positional[: len(given.defaults)] + given.kwonlyargs]
            uses = mentions.get((function, name), ())
            if name in optional or any(function_of(use) is not function for use in uses):
                found.append((function, name))
    return found


def receivers(call: ast.Call, argument: ast.AST) -> Optional[list[Variable]]:
    """The parameters that may take the argument. None unless the bot defines what it calls."""
    found: list[Variable] = []
    for function in functions.get(name_of(call.func), ()):
        names = parameters(function)
        has_stars = function.args.vararg or any(isinstance(a, ast.Starred) for a in call.args)
        if isinstance(argument, ast.keyword) and argument.arg in names:
            names = [argument.arg]
        elif argument in call.args and not has_stars:
            place = [each is argument for each in call.args].index(True)
            is_method = isinstance(parents.get(function), ast.ClassDef)
            names = [each for each in names[place : place + 1 + is_method] if each != "self"]
        found += [(function, name) for name in names]
    return found or None


def add(path: str, tree: ast.Module) -> None:
    trees[path] = tree
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        for child in children(node):
            parents[child] = node
            nodes.append(child)
    _find_locals(nodes)
    for node in nodes:
        if isinstance(node, (ast.Name, ast.Attribute)):
            mentions.setdefault(variable_of(node), []).append(node)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.setdefault(node.value, []).append(node)
        elif isinstance(node, ast.alias) and node.asname:
            aliases.setdefault(node.name, set()).add(node.asname)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            owner = parents[node]
            functions.setdefault(node.name, []).append(node)
            if isinstance(owner, ast.ClassDef) and node.name == "__init__":
                functions.setdefault(owner.name, []).append(node)
        elif isinstance(node, ast.Call):
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                calls.setdefault((path, line), []).append(node)
    for forget in on_growth:
        forget()


def _find_locals(nodes: list[ast.AST]) -> None:
    for node in nodes:
        if isinstance(node, FUNCTIONS):
            _locals[node] = set(parameters(node))
        elif isinstance(node, ast.Name) and not is_load(node):
            if function := function_of(node):
                _locals[function].add(node.id)
    for node in nodes:
        if isinstance(node, (ast.Global, ast.Nonlocal)) and (function := function_of(node)):
            _locals[function].difference_update(node.names)
