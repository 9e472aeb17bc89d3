"""Adds hooks to the bot's syntax tree. They leave its behaviour and its line numbers as they are."""

import ast
import builtins
import copy
import functools
from typing import Any, Callable, Optional

from . import chance, decks, patch_clock, retries, set_order, sites, stale, syntax
from .syntax import name_of, parents

HOOKS: dict[str, Any] = {
    "stop": chance.Stop,
    "drawn": chance.drawn,
    "len": len,
    "type": type,
    "sets": frozenset(set_order.SETS),
    "stand_ins": frozenset({stale.Stale}),
    "round": retries.begin_round,
    "again": retries.call_again,
    "stream": retries.stream,
    "shuffle": decks.shuffle,
    "sort": decks.sort,
    "confirmed": decks.confirmed,
    "permute": decks.permute,
    "deal": decks.deal,
    "best": decks.best,
    "extreme": decks.extreme,
    "calendar": patch_clock.calendar,
    "ordered": set_order.ordered,
    "popper": set_order.popper,
    "identified": stale.identified,
    "hasher": set_order.hasher,
}


def install() -> None:
    for name, hook in HOOKS.items():
        setattr(builtins, f"__notakto_{name}__", hook)


def _hook(name: str) -> ast.Name:
    return ast.Name(f"__notakto_{name}__", ast.Load())


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(_hook(name), list(arguments), [])


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _count_draws(name: str) -> ast.stmt:
    return _assign(name, _call("len", _hook("drawn")))


def _locate(new: ast.AST, old: ast.AST) -> None:
    """Nodes that have a place are left alone, and so is all within them."""
    if "lineno" in new._attributes and not hasattr(new, "lineno"):
        for attribute in ("lineno", "col_offset", "end_lineno", "end_col_offset"):
            setattr(new, attribute, getattr(old, attribute))
        for child in ast.iter_child_nodes(new):
            _locate(child, old)


class _Rewriter:
    """Copies only the nodes above an edit, so the index still describes the source as written."""

    def __init__(self, tree: ast.Module) -> None:
        self.edits: dict[ast.AST, list[Callable[[Any], Any]]] = {}
        self.touched: set[ast.AST] = set()
        for node in syntax.walk(tree):
            self._plan(node)

    def _edit(self, node: ast.AST, edit: Callable[[Any], Any]) -> None:
        self.edits.setdefault(node, []).append(edit)
        self.touched.update([node], syntax.ancestors(node))

    def _wrap(self, node: ast.AST, hook: str, *more: ast.expr) -> None:
        self._edit(node, lambda new: _call(hook, new, *more))

    def _wrap_for(self, node: ast.AST, hook: str, kinds: str) -> None:
        """For a hook that leaves other types alone. On a hot path, the test is cheaper than the call."""

        def guarded(new: ast.expr) -> ast.expr:
            if not isinstance(new, ast.Name):
                return _call(hook, new)
            test = ast.Compare(_call("type", new), [ast.In()], [_hook(kinds)])
            return ast.IfExp(test, _call(hook, new), new)

        self._edit(node, guarded)

    def _divert(self, call: ast.Call, hook: str, site: Optional[ast.expr] = None) -> None:
        """`f(x)` becomes `hook(site, f, x)`."""
        first = [site] if site else []
        self._edit(
            call, lambda new: ast.Call(_hook(hook), [*first, new.func, *new.args], new.keywords)
        )

    def _plan(self, node: ast.AST) -> None:
        if isinstance(node, ast.expr) and set_order.is_iterated(node):
            if set_order.may_be_set(node):
                self._wrap_for(node, "ordered", "sets")
        if isinstance(node, ast.Try) and node.handlers:
            self._edit(node, self._let_stop_through)
        elif isinstance(node, ast.While) and sites.may_draw(node):
            self._edit(node, functools.partial(self._watch_rounds, node))
        elif isinstance(node, ast.FunctionDef):
            self._plan_tail_calls(node)
        elif isinstance(node, ast.Attribute) and syntax.is_load(node):
            if node.attr in ("now", "utcnow", "today"):
                self._wrap(node, "calendar")
            elif node.attr == "pop" and set_order.may_be_set(node.value):
                self._wrap(node, "popper")
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            for operand in (node.left, node.comparators[0]):
                if not isinstance(operand, ast.Constant):
                    self._wrap_for(operand, "identified", "stand_ins")
        elif isinstance(node, ast.Call):
            if name_of(node.func) in ("max", "min") and sites.has_random_key(node):
                self._divert(node, "extreme")
            self._plan_shuffle(node)
        elif isinstance(node, ast.comprehension) and sites.is_retry_stream(node):
            self._wrap(node.iter, "stream", ast.Constant(sites.register(node)))
        elif isinstance(node, ast.Name) and node.id == "hash" and syntax.is_load(node):
            if set_order.is_reckoned_with(node):
                self._wrap(node, "hasher")

    @staticmethod
    def _let_stop_through(new: ast.Try) -> ast.Try:
        handler = ast.ExceptHandler(_hook("stop"), None, [ast.Raise()])
        _locate(handler, new.handlers[0])
        new.handlers = [handler, *new.handlers]
        return new

    @staticmethod
    def _watch_rounds(loop: ast.While, new: ast.While) -> list[ast.stmt]:
        site = sites.register(loop)
        entered = f"__notakto_entered_{site}__"
        begin = _call("round", ast.Constant(site), ast.Name(entered, ast.Load()))
        check = ast.If(_hook("drawn"), [ast.Expr(begin)], [])
        _locate(check, loop)
        new.body = [check, *new.body]
        return [_count_draws(entered), new]

    def _plan_tail_calls(self, function: ast.FunctionDef) -> None:
        tail_calls = sites.tail_calls(function)
        for call in tail_calls:
            self._wrap(call.func, "again", ast.Constant(sites.register(call)))
        if tail_calls:
            first = function.body[ast.get_docstring(function) is not None]
            self._edit(first, lambda new: [_count_draws(retries.ENTERED), *_statements(new)])

    def _plan_shuffle(self, call: ast.Call) -> None:
        found = sites.deck_of(call)
        if found is None:
            return
        name, uses = found
        site = ast.Constant(sites.register(call))
        statement = parents[call]
        if isinstance(statement, ast.Expr):
            self._divert(call, name_of(call.func), site)
            confirm = _assign(name, _call("confirmed", ast.Name(name, ast.Load())))
            self._edit(statement, lambda new: [_assign(name, new.value), confirm])
        else:
            self._divert(call, "permute", site)
        for use in uses:
            user = parents[use]
            if sites.is_dealt(use):
                self._wrap(use, "deal", ast.Constant(sites.register(user, len(uses) == 1)))
            elif isinstance(user, ast.Call) and name_of(user.func) in ("max", "min"):
                if not sites.has_random_key(user):
                    self._divert(user, "best", ast.Constant(sites.register(user)))

    def rebuilt(self, node: Any) -> Any:
        if not isinstance(node, ast.AST) or node not in self.touched:
            return node
        new = copy.copy(node)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                items = [each for item in value for each in _statements(self.rebuilt(item))]
                setattr(new, field, items)
            else:
                setattr(new, field, self.rebuilt(value))
        # Inner edits were planned last.
        for edit in reversed(self.edits.get(node, ())):
            new = edit(new)
            for each in _statements(new):
                _locate(each, node)
        return new


def _statements(result: Any) -> list[Any]:
    return result if isinstance(result, list) else [result]


def with_hooks(tree: ast.Module) -> ast.Module:
    rebuilt: ast.Module = _Rewriter(tree).rebuilt(tree)
    return rebuilt
