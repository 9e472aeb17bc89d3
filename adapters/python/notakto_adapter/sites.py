"""Recognises the places in the bot's source at which outcomes can be merged or put off."""

import ast
import functools
from typing import Iterator, NamedTuple, Optional

from . import flow, syntax
from .syntax import name_of, parents

DRAW_NAMES = set(
    "choice choices randint randrange random uniform shuffle sample getrandbits integers rand "
    "permutation randbelow".split()
)


class Site(NamedTuple):
    node: ast.AST
    # For a loop over a shuffled list: nothing else looks at the order.
    is_only_use: bool


known: list[Site] = []


def register(node: ast.AST, is_only_use: bool = False) -> int:
    known.append(Site(node, is_only_use))
    return len(known) - 1


def may_draw(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Call) for each in syntax.walk(node))


def _is_guarded(node: ast.AST) -> bool:
    """Whether a handler or a `with` of the same function has more to do after it."""
    for outer in syntax.ancestors(node):
        if isinstance(outer, syntax.FUNCTIONS):
            break
        if isinstance(outer, (ast.Try, ast.With)):
            return True
    return False


def _names(node: ast.AST, loaded: bool) -> set[str]:
    found = (each for each in syntax.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in found if syntax.is_load(each) == loaded}


def _set_before_use(block: list[ast.stmt], used: set[str]) -> set[str]:
    """The names that the block's first simple statements assign before anything reads them."""
    assigned: set[str] = set()
    for statement in block:
        if not isinstance(statement, (ast.Assign, ast.Expr, ast.Pass)):
            break
        used |= _names(statement, loaded=True) - assigned
        for target in getattr(statement, "targets", ()):
            assigned |= _names(target, loaded=False) - used
    return assigned


def _is_always_freshly_set(use: ast.AST, loop: ast.AST) -> bool:
    """Whether an assignment, or the head of a loop, comes before it on every way from `loop`."""
    name, inner = name_of(use), use
    for outer in syntax.ancestors(use):
        if isinstance(outer, syntax.COMPREHENSIONS):
            if use is not outer.generators[0].iter:
                if any(name in _names(each.target, loaded=False) for each in outer.generators):
                    return True
        for block in (getattr(outer, field, None) for field in ("body", "orelse")):
            if isinstance(block, list) and inner in block:
                for earlier in reversed(block[: block.index(inner)]):
                    if earlier is loop or earlier in syntax.ancestors(loop):
                        return False
                    targets = earlier.targets if isinstance(earlier, ast.Assign) else []
                    if any(name in _names(target, loaded=False) for target in targets):
                        return not _shares_a_loop(inner, loop)
        if isinstance(outer, ast.For) and inner in outer.body:
            if name in _names(outer.target, loaded=False):
                return outer not in syntax.ancestors(loop)
        if outer is loop or isinstance(outer, syntax.FUNCTIONS):
            return False
        inner = outer
    return False


def _shares_a_loop(statement: ast.AST, loop: ast.AST) -> bool:
    """Whether the statement holds `loop`, which can then come between it and what precedes it."""
    return statement is loop or statement in syntax.ancestors(loop)


@functools.cache
def dead_names(site: int) -> frozenset[str]:
    """The variables of a loop whose values at the start of a round are never read."""
    loop = known[site].node
    if isinstance(loop, ast.comprehension):
        return frozenset({".0", *_names(loop.target, loaded=False)})
    function = syntax.function_of(loop)
    leading: set[str] = set()
    if isinstance(loop, ast.While) and not _is_guarded(loop):
        leading = _set_before_use(loop.body, set())
        is_straight = not any(isinstance(e, (ast.BoolOp, ast.IfExp)) for e in ast.walk(loop.test))
        if is_straight and not any(_names(each, loaded=True) for each in loop.body):
            if all(isinstance(each, (ast.Pass, ast.Continue)) for each in loop.body):
                leading = _names(loop.test, loaded=False) - _names(loop.test, loaded=True)
    dead = set()
    for name in _names(loop, loaded=False):
        mentions = syntax.mentions.get((function, name), [])
        uses = [m for m in mentions if syntax.is_load(m) or isinstance(parents[m], ast.AugAssign)]
        if mentions and flow.is_idle_variable((function, name)):
            dead.add(name)
        elif mentions and all(_runs_in(use, function) for use in uses):
            if name in leading or all(_is_always_freshly_set(use, loop) for use in uses):
                dead.add(name)
    return frozenset(dead)


def loop_variables(site: int) -> set[str]:
    """Those that each round of a `for` sets first."""
    target = getattr(known[site].node, "target")
    return {each.id for each in getattr(target, "elts", [target]) if isinstance(each, ast.Name)}


def _runs_in(use: ast.AST, function: Optional[ast.AST]) -> bool:
    return syntax.function_of(use) is function


syntax.on_growth.append(dead_names.cache_clear)


def _last_calls(block: list[ast.stmt], result: Optional[str]) -> Iterator[ast.expr]:
    """What the block may do last, if the function then returns `result`, or else None."""
    last = block[-1] if block else None
    if isinstance(last, ast.Return) and isinstance(last.value, ast.Name):
        yield from _last_calls(block[:-1], last.value.id)
    elif isinstance(last, ast.If):
        yield from _last_calls(last.body, result)
        yield from _last_calls(last.orelse, result)
    elif isinstance(last, ast.Expr) and result is None:
        yield last.value
    elif isinstance(last, ast.Assign) and result is not None:
        if [getattr(target, "id", None) for target in last.targets] == [result]:
            yield last.value


def tail_calls(function: ast.FunctionDef) -> list[ast.Call]:
    """Where a function that draws starts again, with nothing left to do afterwards."""
    uses = syntax.loads((None, function.name))
    if not any(syntax.function_of(use) is function for use in uses):
        return []
    nodes = [each for each in syntax.walk(function) if syntax.function_of(each) is function]
    if any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in nodes):
        return []
    results = [each.value for each in nodes if isinstance(each, ast.Return) and each.value]
    results += _last_calls(function.body, None)
    for result in results:
        if isinstance(result, ast.IfExp):
            results += [result.body, result.orelse]
        elif isinstance(result, ast.BoolOp):
            results.append(result.values[-1])
    return [
        each
        for each in results
        if isinstance(each, ast.Call)
        and name_of(each.func) == function.name
        and not _is_guarded(each)
        and not _is_into_a_module(each)
    ]


def _is_into_a_module(call: ast.Call) -> bool:
    """A wrapper often has the name of the function that it calls."""
    if not (isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Name)):
        return False
    *_, module = syntax.ancestors(call)
    imports = [each for each in ast.iter_child_nodes(module) if isinstance(each, ast.Import)]
    names = {alias.asname or alias.name for each in imports for alias in each.names}
    return call.func.value.id in names


def _is_searched(clause: ast.AST) -> bool:
    """Whether it is the one `for` of `next(... for ... if ...)`."""
    generator = parents[clause]
    if not isinstance(generator, ast.GeneratorExp) or len(generator.generators) != 1:
        return False
    call = parents[generator]
    return isinstance(call, ast.Call) and name_of(call.func) == "next" and call.args[0] is generator


def is_retry_stream(clause: ast.comprehension) -> bool:
    """As in `next(cell for cell in iter(draw, None) if is_free(cell))`."""
    stream = clause.iter
    if isinstance(stream, ast.GeneratorExp) and len(stream.generators) == 1:
        inner = stream.generators[0]
        counts = _names(inner.target, loaded=False) & _names(stream, loaded=True)
        return not counts and _is_endless(inner.iter) and _is_searched(clause)
    is_counted = _names(clause.target, False) & _names(parents[clause], loaded=True)
    is_polled = isinstance(stream, ast.Call) and name_of(stream.func) == "iter"
    return _is_endless(stream) and (is_polled or not is_counted) and _is_searched(clause)


def _is_endless(node: ast.expr) -> bool:
    if not isinstance(node, ast.Call) or node.keywords or name_of(node.func) in syntax.functions:
        return False
    return (name_of(node.func), len(node.args)) in (("iter", 2), ("count", 0), ("repeat", 1))


def is_dealt(use: ast.AST) -> bool:
    """Whether a loop takes its items one by one, and may stop before the last."""
    user = parents[use]
    if isinstance(user, ast.comprehension):
        return user.iter is use and _is_searched(user)
    return isinstance(user, ast.For) and user.iter is use


def _suits_a_deck(use: ast.AST) -> bool:
    """Whether a Deck can stand for the list here."""
    user = parents[use]
    if isinstance(user, (ast.For, ast.comprehension)):
        return user.iter is use
    if isinstance(user, ast.Subscript):
        return user.value is use and syntax.is_load(user)
    if isinstance(user, ast.Call):
        name = name_of(user.func)
        takers = ("len", "max", "min", "list", "tuple", "sorted", "iter", "enumerate", "choice")
        return name in takers and name not in syntax.functions and user.args == [use]
    if isinstance(user, ast.Attribute):
        return user.attr == "pop"
    if isinstance(user, (ast.If, ast.While, ast.IfExp)):
        return user.test is use
    return isinstance(user, ast.UnaryOp)


def has_random_key(call: ast.Call) -> bool:
    keys = (each for each in call.keywords if each.arg == "key")
    return any(DRAW_NAMES & set(map(name_of, ast.walk(each))) for each in keys)


def _is_private_global(holder: ast.Name) -> bool:
    """Whether only the main file's own mentions of the name can reach it."""
    main = next(iter(syntax.trees.values()))
    return (
        not any(isinstance(outer, ast.ClassDef) for outer in syntax.ancestors(holder))
        and not any((None, name) in syntax.mentions for name in ("globals", "locals", "vars"))
        and all(
            isinstance(use, ast.Name) and main in syntax.ancestors(use)
            for use in syntax.mentions[None, holder.id]
        )
    )


def _is_made_anew(name: str, statement: ast.AST) -> bool:
    """Whether the same block assigns it first, so that no round sees the last one's Deck."""
    block: list[ast.AST] = getattr(parents[statement], "body", [])
    return statement in block and any(
        isinstance(each, ast.Assign) and [name] == [getattr(t, "id", "") for t in each.targets]
        for each in block[: block.index(statement)]
    )


def deck_of(call: ast.Call) -> Optional[tuple[str, list[ast.AST]]]:
    """For a call that puts a list in random order: the variable that holds it, and its later uses.

    None unless all those can do with an order that is drawn only as far as they look.
    """
    kind, statement = name_of(call.func), parents[call]
    holder: ast.AST
    if kind == "shuffle" and len(call.args) == 1 and isinstance(statement, ast.Expr):
        holder = call.args[0]
    elif kind == "sort" and has_random_key(call) and isinstance(statement, ast.Expr):
        holder = getattr(call.func, "value", call)
    elif kind in ("sample", "permutation") or (kind == "sorted" and has_random_key(call)):
        if not (isinstance(statement, ast.Assign) and len(statement.targets) == 1):
            return ("", [call]) if _suits_a_deck(call) else None
        holder = statement.targets[0]
    else:
        return None
    function = syntax.function_of(call)
    if not isinstance(holder, ast.Name) or syntax.variable_of(holder)[0] is not function:
        return None
    if not function and not _is_private_global(holder):
        return None
    loops = {e for e in syntax.ancestors(call) if isinstance(e, (ast.For, ast.While))}
    uses: list[ast.AST] = []
    for use in syntax.mentions[function, holder.id]:
        outer = set(syntax.ancestors(use))
        is_earlier = (use.lineno, use.col_offset) < (call.lineno, call.col_offset)
        is_elsewhere = syntax.function_of(use) is not function
        if function and is_elsewhere:
            return None
        if statement in outer and (not loops or _is_made_anew(holder.id, statement)):
            continue
        if syntax.is_load(use) or isinstance(parents[use], ast.AugAssign):
            if is_elsewhere or not is_earlier or outer & loops:
                uses.append(use)
    return (holder.id, uses) if all(map(_suits_a_deck, uses)) else None
