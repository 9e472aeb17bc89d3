"""The hash of a string differs from one process to the next, so it is chance too.

So is the order of a set of strings. Up to four are tried in every order, and more in a few.
"""

import ast
import enum
import itertools
import math
from typing import Any, Callable

from . import chance, link, origins, places, syntax
from .sampler import Sampler
from .syntax import name_of, parents

WHAT = "the order of a set of strings"
MOST_PERMUTED, MOST_TURNED = 4, 32
# A run with this many outcomes gives its further sets no draws of their own.
MOST_OUTCOMES = 24
SETS = (set, frozenset)
TAKERS = set("list tuple iter enumerate zip map filter join deque extend fromkeys chain".split())
TAKERS |= {"islice", "permutations", "combinations", "product"}
MAKE_NO_SET = TAKERS | set("range sorted reversed items values split".split())
SEQUENCES = (ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.DictComp, ast.GeneratorExp)


def is_iterated(node: ast.expr) -> bool:
    """Whether the order of its items can matter where it stands."""
    user = parents.get(node)
    if isinstance(user, ast.comprehension):
        taker = parents.get(parents[user])
        is_pooled = isinstance(taker, ast.Call) and name_of(taker.func) in ("any", "all", "sum")
        return user.iter is node and not is_pooled and not isinstance(parents[user], ast.SetComp)
    if isinstance(user, ast.Call) and node in user.args:
        name = name_of(user.func)
        is_keyed = name in ("max", "min", "sorted") and bool(user.keywords) and not user.args[1:]
        is_taken = name in TAKERS and not isinstance(node, ast.Starred)
        return name not in syntax.functions and (is_keyed or is_taken)
    if isinstance(user, ast.Assign) and user.value is node:
        first = user.targets[0]
        return len(user.targets) == 1 and any(
            isinstance(each, ast.Starred) for each in getattr(first, "elts", ())
        )
    if isinstance(user, (ast.Starred, ast.YieldFrom)):
        return syntax.is_load(user) or isinstance(user, ast.YieldFrom)
    return isinstance(user, ast.For) and user.iter is node


def may_be_set(node: ast.AST, depth: int = 2) -> bool:
    if isinstance(node, (*SEQUENCES, ast.Constant, ast.Lambda)):
        return False
    if isinstance(node, ast.Call):
        return name_of(node.func) not in MAKE_NO_SET or name_of(node.func) in syntax.functions
    if isinstance(node, ast.Name) and depth:
        owner, name = variable = syntax.variable_of(node)
        stores = [each for each in syntax.mentions.get(variable, ()) if not syntax.is_load(each)]
        if stores and not (
            isinstance(owner, syntax.FUNCTIONS) and name in syntax.parameters(owner)
        ):
            return any(
                not isinstance(given := parents[each], ast.Assign)
                or may_be_set(given.value, depth - 1)
                for each in stores
            )
    return True


def is_reckoned_with(node: ast.AST, depth: int = 2) -> bool:
    """Whether a hash serves as a number, and not only as the key of a table."""
    user = parents[node]
    if getattr(syntax.function_of(node), "name", "") == "__hash__":
        return False
    if isinstance(user, ast.Call):
        is_passed_on = user.func is node or name_of(user.func) in ("abs", "int")
        return is_passed_on and is_reckoned_with(user, depth)
    if isinstance(user, ast.Assign) and depth:
        uses = [use for each in user.targets for use in syntax.loads(syntax.variable_of(each))]
        return any(is_reckoned_with(use, depth - 1) for use in uses)
    if isinstance(user, ast.Compare):
        return isinstance(user.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))
    if isinstance(user, ast.Tuple):
        return isinstance(parents[user], ast.Lambda)
    return isinstance(user, (ast.BinOp, ast.UnaryOp, ast.AugAssign, ast.Lambda, ast.keyword))


def _has_salted_hash(item: Any) -> bool:
    if isinstance(item, (tuple, frozenset)):
        return any(map(_has_salted_hash, item))
    return isinstance(item, (str, bytes, enum.Enum)) and not isinstance(item, int)


def hasher(function: Callable[..., Any]) -> Callable[..., Any]:
    def sampled_hash(item: Any) -> int:
        real, what = hash(item), "the hash of a string"
        run = origins.run_for(what) if _has_salted_hash(item) else None
        if run is None:
            return real
        if (what, real) not in run.scratch:
            run.scratch[what, real] = run.sample(1 << 64, what) - (1 << 63)
        return int(run.scratch[what, real])

    if function is not hash:
        return function
    return sampled_hash


def _turn(listed: list[Any], orders: int) -> int:
    """A set keeps its order for the whole run."""
    run, is_exact = chance.current, len(listed) <= MOST_PERMUTED
    if run is None:
        turn, is_exact = Sampler.numbered(0, link.settings.seed).fair(orders), False
    else:
        turns, key = run.scratch.setdefault(WHAT, {}), repr(listed)
        if key not in turns and turns and run.size > MOST_OUTCOMES:
            turn, is_exact = sum(turns.values()) % orders, False
        else:
            turn = turns[key] = turns[key] if key in turns else run.draw(orders, WHAT)
    if not is_exact:
        label = places.label(WHAT, places.caller())
        link.note("assumes", f"{label} matters in no way that the orders tried did not show")
    return turn


def ordered(items: Any) -> Any:
    """In a larger set, each item comes first and last."""
    if type(items) not in SETS or len(items) < 2 or not _has_salted_hash(next(iter(items))):
        return items
    listed = sorted(items, key=repr)
    if len(listed) <= MOST_PERMUTED:
        return list(itertools.permutations(listed))[_turn(listed, math.factorial(len(listed)))]
    start, is_reversed = divmod(_turn(listed, 2 * min(len(listed), MOST_TURNED)), 2)
    return (listed[start:] + listed[:start])[:: -1 if is_reversed else 1]


def popper(method: Callable[..., Any]) -> Callable[..., Any]:
    items: Any = getattr(method, "__self__", None)
    listed = ordered(items)
    if listed is items or type(items) is not set:
        return method

    def pop() -> Any:
        item = next(each for each in listed if each in items) if items else method()
        items.remove(item)
        return item

    return pop
