"""Containers of which a script looks at only a part, as at the end of its list of moves."""

import ast
from typing import Any, Optional, Union

from .console_names import called_name
from .console_roles import Roles

# A number is a constant subscript. To append, or to take the length, needs no entry.
Use = Union[int, str]
SEARCHED, SHORTENED, KEYED, WHOLE = "searched", "shortened", "keyed", "whole"
CONTAINERS = (list, dict, set)
METHODS: dict[str, list[Use]] = {
    **dict.fromkeys(["append", "extend", "add", "clear"], []),
    **dict.fromkeys(["remove", "discard"], [SEARCHED, SHORTENED]),
    "count": [SEARCHED],
    "get": [KEYED],
}
FUNCTIONS: dict[str, list[Use]] = {"len": [], "bool": [], "sorted": [SEARCHED]}


def _integer(node: Optional[ast.AST]) -> Optional[int]:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = _integer(node.operand)
        return None if value is None else -value
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _is_only_tested(node: ast.AST, roles: Roles) -> bool:
    parent = roles.names.parent_of[node]
    if isinstance(parent, ast.BoolOp):
        return _is_only_tested(parent, roles)
    return getattr(parent, "test", None) is node or isinstance(getattr(parent, "op", 0), ast.Not)


def uses_of(node: ast.AST, roles: Roles) -> list[Use]:
    parent = roles.names.parent_of[node]
    if isinstance(parent, ast.Subscript) and parent.value is node:
        key = parent.slice
        if not isinstance(parent.ctx, ast.Load):
            return [KEYED]
        if isinstance(key, ast.Slice) and not (key.upper or key.step):
            start = _integer(key.lower) or 0
            return list(range(start, 0)) if -10 < start < 0 else [WHOLE]
        return [KEYED if (index := _integer(key)) is None else index]
    if isinstance(parent, ast.Compare) and parent.comparators == [node]:
        return [SEARCHED if isinstance(parent.ops[0], (ast.In, ast.NotIn)) else WHOLE]
    if isinstance(parent, ast.Attribute):
        return METHODS.get(parent.attr, [WHOLE])
    if isinstance(parent, ast.Call) and parent.func is not node:
        functions = roles.callees(parent)
        if functions is None:
            is_plain = not parent.keywords and called_name(parent) not in roles.names.functions
            return FUNCTIONS.get(called_name(parent), [WHOLE]) if is_plain else [WHOLE]
        # A parameter is an alias of its argument, and its own uses count.
        pairs = [pair for function in functions for pair in roles.arguments(parent, function)]
        return [] if all(name for argument, name in pairs if argument is node) else [WHOLE]
    return [] if _is_only_tested(node, roles) else [WHOLE]


def is_partial(uses: set[Use]) -> bool:
    return WHOLE not in uses


def narrow(container: Any, uses: set[Use]) -> bool:
    """Replaces the contents by all that these uses can tell, if that is less."""
    places = sorted(use for use in uses if isinstance(use, int))
    if type(container) is list and (KEYED in uses or (places and SHORTENED in uses)):
        return False
    try:
        items = sorted(container.items() if type(container) is dict else container, key=repr)
    except Exception:  # whatever the script's own `repr` raises
        return False
    if type(container) is list:
        size = len(container)
        # After an append, the item at -2 is the one that is now at -1.
        ends = (
            container[: max([-1, *places]) + 1],
            container[size + max(-size, min([0, *places])) :],
        )
        container[:] = [size, *ends, items if SEARCHED in uses else None]
    else:
        container.clear()
        container.update(items)
    return True
