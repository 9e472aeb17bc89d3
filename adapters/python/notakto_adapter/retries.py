"""Ends a run that begins a round of a loop in a state that an earlier run has been in.

That is what gives a retry loop a finite number of outcomes. What lies unseen on the interpreter's
stack was put there before the loop, so the choices made until then fix it.
"""

import functools
import sys
from types import FrameType
from typing import Any, Callable, Collection, Hashable, Iterable, Iterator, Optional

from . import chance, fingerprint, flow, places, sites, syntax
from .chance import Run

ENTERED = "__notakto_entered__"
MOST_STATES = 2000


def _tallies() -> list[str]:
    if not _idle_names:
        names = [name for owner, name in syntax.mentions if owner is None]
        written = (
            name for name in names if not all(map(syntax.is_load, syntax.mentions[None, name]))
        )
        _idle_names.append([name for name in written if flow.is_idle_name(name)])
    return _idle_names[0]


_idle_names: list[list[str]] = []
syntax.on_growth.append(_idle_names.clear)


def state_of(
    run: Run, frame: Optional[FrameType], dead: Collection[str] = (), extra: Any = None
) -> Optional[Hashable]:
    """All that the rest of the run depends on, but for `frame`'s dead variables. None if unknown."""
    frames = run.frames(frame)
    scopes = [fingerprint.named(each.f_locals) for each in frames]
    for name in dead if scopes else ():
        scopes[0].pop(name, None)
    lasting, known = run.lasting() if run.lasting else ((), ())
    if run.lasting is None:
        shared = {id(each.f_globals): each.f_globals for each in frames}
        shared.update((id(vars(module)), vars(module)) for module in fingerprint.own_modules())
        for each in frames:
            if each.f_locals is each.f_globals:
                shared.pop(id(each.f_globals), None)
        own = (each for each in shared.values() if places.is_own_file(each.get("__file__")))
        scopes += map(fingerprint.named, own)
    for scope in scopes:
        scope.pop(".0", None)  # a comprehension's iterator, which is as unseen as a loop's
    held = fingerprint.digest(([sorted(e.items()) for e in scopes], extra), known, _tallies())
    return None if held is None or lasting is None else (held, lasting, run.effects())


def merge(run: Run, place: Hashable, state: Optional[Hashable], most: int = MOST_STATES) -> None:
    if state is None:
        return
    rounds, key = run.listing.rounds, (place, state)
    run.is_repeat = key in rounds
    rounds.setdefault(key, set()).add(run.last_round)
    run.step_to(key)
    run.last_round = key
    if run.is_repeat:
        raise chance.Stop
    if len(rounds) > most:
        run.give_up_on_size()


def arrive(run: Run, place: Hashable, state: Callable[[], Optional[Hashable]], most: int) -> None:
    """Later rounds merge, so they add nothing to the estimate of the number of outcomes."""
    run.size, run.calls = run.scratch.setdefault(place, (run.size, run.calls))
    if run.is_exploring():
        merge(run, place, state(), most)


def _depth(frame: Optional[FrameType]) -> int:
    depth = 0
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    return depth


def place_of(site: Hashable, frame: FrameType, entered: int) -> Hashable:
    return site, _depth(frame), tuple(chance.drawn[:entered])


def _round(site: int, entered: int, frame: FrameType) -> None:
    run = chance.current
    if run is not None and not run.is_sampling() and len(chance.drawn) > entered:
        place = place_of(site, frame, entered)
        arrive(
            run, place, functools.partial(state_of, run, frame, sites.dead_names(site)), MOST_STATES
        )


def begin_round(site: int, entered: int) -> None:
    _round(site, entered, sys._getframe(1))


def stream(items: Iterable[Any], site: int) -> Iterator[Any]:
    """For an endless stream, which has no position to remember."""
    entered = len(chance.drawn)
    for item in items:
        yield item
        _round(site, entered, sys._getframe(1))


def call_again(function: Callable[..., Any], site: int) -> Callable[..., Any]:
    """For a tail call, after which only its arguments matter, and not the frames that made it."""
    run = chance.current
    if run is None or run.is_sampling():
        return function
    frame = sys._getframe(1)

    def call(*arguments: Any, **keywords: Any) -> Any:
        outer = frame.f_back
        if outer is not None and outer.f_code is call.__code__:
            first, passed = outer.f_locals["first"], outer.f_locals["passed"] | {site}
        else:
            first, passed = frame, frozenset({site})
        entered = first.f_locals[ENTERED]
        if run is not None and not run.is_sampling() and len(chance.drawn) > entered:
            given = (function, arguments, keywords)
            place = place_of(passed, first, entered)
            arrive(
                run, place, functools.partial(state_of, run, first.f_back, (), given), MOST_STATES
            )
        return function(*arguments, **keywords)

    return call
