"""Decides, for a patched function, whether the present call is the bot's chance."""

import ast
import contextlib
import os
from types import FrameType
from typing import Any, Callable, Iterator, Optional

from . import chance, fingerprint, flow, link, places, syntax
from .chance import Listing, Run
from .sampler import Sampler

# What stands for a run while the bot loads, or between its moves.
_outside = Run(Listing("", ()), [], Sampler.numbered(0, link.settings.seed))
_when = "as the bot loads"
_left_alone: list[int] = []
_watched: list[tuple[str, Callable[[], Any], Any]] = []
_urandom = os.urandom


class Patch:
    """A function that, like a built-in one, does not become a method as a class's attribute."""

    def __init__(self, real: Any, call: Callable[..., Any]) -> None:
        self.__name__ = self.__qualname__ = getattr(real, "__name__", "")
        self.__doc__, self._call = real.__doc__, call

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._call(*arguments, **keywords)


def _scope() -> Run:
    return chance.current or _outside


def is_seeded(generator: Any) -> bool:
    return ("seeded", id(generator)) in _scope().scratch


@contextlib.contextmanager
def left_alone(generator: Any) -> Iterator[None]:
    _left_alone.append(id(generator))
    try:
        yield
    finally:
        _left_alone.pop()


def true_bits(count: int) -> int:
    return int.from_bytes(_urandom(count // 8 + 1), "big") % (1 << count)


def replace(owner: Any, name: str, patch: Any) -> None:
    """Also in those of the bot's modules that have imported it already."""
    real = getattr(owner, name)
    setattr(owner, name, patch)
    for module in fingerprint.own_modules():
        vars(module).update({key: patch for key, value in vars(module).items() if value is real})


def watch(what: str, state: Callable[[], Any]) -> None:
    """For a generator that only a function taken before the patches can still draw from."""
    _watched.append((what, state, state()))


def note_unseen_draws() -> None:
    for what, state, before in _watched:
        if state() != before:
            link.note("chance", f"{what}, by a function that was imported before the adapter")


def _leave_run() -> None:
    """A forked process cannot report its choices, so its draws are fair, and rule out a proof."""
    global _when
    chance.current, _when = None, "in another process"
    _outside.sampler = Sampler(true_bits(40) << 3)
    _outside.scratch.clear()


os.register_at_fork(after_in_child=_leave_run)


def run_for(what: str, generator: Any = None, may_be_idle: bool = False) -> Optional[Run]:
    """The run that is to answer a call of `what`. None if the real function should."""
    frame = places.caller()
    run = _scope()
    if frame is None or is_seeded(generator) or id(generator) in _left_alone:
        return None
    if may_be_idle or (run is _outside and not what.endswith("shuffle")):
        if flow.is_idle_call(frame, what.rpartition(".")[2]):
            return None
    if run is _outside:
        link.note("chance", places.label(what, frame) + f", {_when}")
    return run


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.Name) and syntax.variable_of(node)[0] is None:
        stores = [e for e in syntax.mentions[None, node.id] if not syntax.is_load(e)]
        assignment = syntax.parents[stores[0]] if len(stores) == 1 else None
        return isinstance(assignment, ast.Assign) and _is_literal(assignment.value)
    return _is_literal(node)


def _is_literal(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is not None


def _gives_constant_seed(frame: FrameType) -> bool:
    calls = syntax.calls.get((frame.f_code.co_filename, frame.f_lineno), [])
    seeds = [
        [*call.args, *(each.value for each in call.keywords)]
        for call in calls
        if syntax.name_of(call.func) in flow.SEEDERS
    ]
    return bool(seeds) and all(given and all(map(_is_constant, given)) for given in seeds)


def note_seeding(generator: Any) -> None:
    """A constant seed fixes the numbers until the load or the move ends.

    After that any may come next, since they depend on how many were taken before.
    """
    run, frame = _scope(), places.caller()
    run.scratch.pop(("seeded", id(generator)), None)
    if frame and (run is _outside or run.honours_seeds) and _gives_constant_seed(frame):
        run.scratch["seeded", id(generator)] = generator
