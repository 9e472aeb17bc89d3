"""Turns a bot's calls to `random` into choices, so that every outcome can be tried in turn."""

import bisect
import contextlib
import dis
import functools
import inspect
import math
import os
import random
import sys
import time
import types
from dataclasses import dataclass, field, replace
from typing import Any, Callable, Hashable, Iterator, NoReturn, Optional, Sequence, TextIO, TypeVar

import notakto_variables as variables

T = TypeVar("T")
MOST_RUNS = 1_000_000
MOST_DRAWS = 500
ASSUMPTION = (
    "All of the bot's randomness comes from Python's random module, whose outcomes were enumerated; "
    "two runs that come to the same place with the same variables go on alike."
)
KEEPS_STATE = (
    "the bot drew differently when run again from the same start. It keeps something between calls, "
    "such as a cache of random moves, so its outcomes cannot be listed"
)
TOO_MANY = (
    f"one move of the bot has over {MOST_DRAWS} draws or {MOST_RUNS:,} outcomes. Retry in a while "
    "loop, and give the adapter --ignore for any variable, such as a count or a time, that changes "
    "but has no bearing on the move; or choose among a list of candidates"
)


def declare(assumption: str) -> None:
    """notakto lists these in its report."""
    print(f"notakto-assumes: {assumption}", file=sys.__stderr__, flush=True)


def ignore(names: str) -> None:
    if names:
        variables.ignored.update(names.split(","))
        declare(f"The bot's later moves do not depend on what it leaves in {names} (--ignore).")


@functools.cache
def replies() -> TextIO:
    """The real stdout. Whatever else is printed from now on, by subprocesses too, goes to stderr."""
    channel = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    return channel


def refuse(cause: str) -> NoReturn:
    """Ends the verification with exit code 2. No `except` in the bot can swallow it."""
    print(f"\nnotakto-error: {cause}", file=sys.__stderr__, flush=True)
    os._exit(2)


class Stop(BaseException):
    """Unwinds the bot, once the rest of its run would tell nothing new."""


@dataclass
class Draw:
    choice: int
    # These are unknown for a draw of an earlier turn.
    width: int = 0
    site: Hashable = None
    last_round: Hashable = None


@dataclass
class Run:
    """One run of the bot. It takes the choices in `plan`, and the first choice after that."""

    plan: list[Draw]
    # For each state in which a while loop has begun a round, the states that can come before it.
    rounds: dict[Hashable, set[Hashable]]
    # What the run has done that its variables do not show.
    effects: Callable[[], Hashable] = tuple
    before_first_draw: Callable[[], object] = tuple
    is_repeat: bool = False
    draws: list[Draw] = field(default_factory=list)
    last_round: Hashable = None
    # Each list that was shuffled, and its order before.
    shuffled: list[tuple[list[Any], list[Any]]] = field(default_factory=list)

    def draw(self, width: int) -> int:
        if width <= 1:
            return 0
        if self.is_repeat:
            refuse("the bot catches every exception around its draws; use `except Exception`")
        if not self.draws:
            self.before_first_draw()
        planned = self.plan[len(self.draws)] if len(self.draws) < len(self.plan) else None
        if planned and planned.width == 0:
            self.draws.append(planned)
            return planned.choice
        frames = bot_frames(inspect.currentframe())
        site = [(frame.f_code.co_firstlineno, frame.f_lasti) for frame in frames]
        draw = planned or Draw(0, width, tuple(site), self.last_round)
        if (draw.width, draw.site) != (width, tuple(site)):
            refuse(KEEPS_STATE)
        if width > MOST_RUNS or sum(each.width > 0 for each in self.draws) > MOST_DRAWS:
            refuse(TOO_MANY + _why_rounds_differ(frames))
        for frame in frames:
            if frame.f_trace is None and _has_while_loop(frame.f_code):
                frame.f_trace = LoopWatch(self, frame)
                sys.settrace(lambda *_: None)
        self.last_round = draw.last_round
        self.draws.append(draw)
        return draw.choice

    def begin_round(self, frame: types.FrameType, entered: int) -> None:
        """Stops the run if another has been here with the same variables. What lies unseen on the
        interpreter's stack was put there before the loop, so the `entered` draws until then fix it.
        """
        if len(self.draws) < len(self.plan):
            return
        frames = bot_frames(frame)
        frozen = variables.digest(variables.of_frames(frames))
        if frozen is None:
            return
        before = tuple(draw.choice for draw in self.draws[:entered])
        state = (before, len(frames), frame.f_lasti, frozen, self.effects())
        self.is_repeat = state in self.rounds
        self.rounds.setdefault(state, set()).add(self.last_round)
        self.last_round = state
        if self.is_repeat:
            raise Stop


class LoopWatch:
    """Traces one frame, to see it jump back to the top of a while loop in which it has drawn."""

    def __init__(self, run: Run, frame: types.FrameType) -> None:
        self.run = run
        # Rising offsets that the frame has passed, each with the number of draws until then.
        self.trail = [(frame.f_lasti, len(run.draws))]

    def __call__(self, frame: types.FrameType, event: str, _: Any) -> "LoopWatch":
        if event == "line":
            entered = len(self.run.draws)
            while self.trail and self.trail[-1][0] >= frame.f_lasti:
                entered = self.trail.pop()[1]
            self.trail.append((frame.f_lasti, entered))
            if entered < len(self.run.draws) and frame.f_lasti in _while_tops(frame.f_code):
                self.run.begin_round(frame, entered)
        return self


@functools.cache
def _while_tops(code: types.CodeType) -> frozenset[int]:
    """Where the code jumps back to, but for the loops whose iterators cannot be seen."""
    steps = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    tops = (each.argval for each in steps if "JUMP" in each.opname and each.argval <= each.offset)
    return frozenset(
        top for top in tops if next(s for s in steps if s.offset >= top).opname != "FOR_ITER"
    )


def _has_while_loop(code: types.CodeType) -> bool:
    """A generator's does not count: its caller moves on between rounds."""
    return not code.co_flags & inspect.CO_GENERATOR and bool(_while_tops(code))


def bot_frames(frame: Optional[types.FrameType]) -> list[types.FrameType]:
    """From `frame` outwards, down to the adapter's call of the bot."""
    frames = []
    while frame is not None and frame.f_code is not call_bot.__code__:
        if frame.f_globals is not globals():
            frames.append(frame)
        frame = frame.f_back
    return frames


def _why_rounds_differ(frames: list[types.FrameType]) -> str:
    opaque = variables.differing([variables.by_name(variables.of_frames(frames))])
    return f". No loop was cut short, since {opaque} cannot be compared" if opaque else ""


_current: Optional[Run] = None


def _draw(width: int) -> int:
    if _current is None:
        refuse("the bot draws random numbers as it loads, so its moves cannot be listed")
    return _current.draw(width)


class Uniform:
    """scale * u + shift, for a u in [0, 1) that is narrowed only as far as the bot looks at it."""

    def __init__(self, bounds: list[float], scale: float = 1, shift: float = 0) -> None:
        self.bounds, self.scale, self.shift = bounds, scale, shift

    def _side_of(self, cuts: Sequence[float]) -> int:
        """How many of the rising `cuts` lie at or below the value."""
        points = [(cut - self.shift) / self.scale for cut in cuts]
        low, high = self.bounds
        edges = [low, *(point for point in points if low < point < high), high]
        part = _draw(len(edges) - 1)
        self.bounds[:] = edges[part : part + 2]
        return bisect.bisect_right(points, self.bounds[0])

    def __lt__(self, other: float) -> bool:
        return self._side_of([float(other)]) == 0

    def __gt__(self, other: float) -> bool:
        return not self < other

    def __floor__(self) -> int:
        lowest = math.floor(self.shift)
        return lowest + self._side_of(range(lowest + 1, math.ceil(self.shift + self.scale)))

    def __int__(self) -> int:
        whole = math.floor(self)
        return whole if whole >= 0 else whole + 1

    def __mul__(self, factor: float) -> "Uniform":
        if float(factor) <= 0:
            self._unsupported()
        return Uniform(self.bounds, self.scale * factor, self.shift * factor)

    def __add__(self, term: float) -> "Uniform":
        return Uniform(self.bounds, self.scale, self.shift + float(term))

    def _unsupported(self, *_: Any) -> NoReturn:
        refuse(
            "the bot uses random.random() other than to compare it with a number or round it down; use random.choice"
        )

    __le__, __ge__, __rmul__, __radd__ = __lt__, __gt__, __mul__, __add__
    __float__ = __round__ = __sub__ = __rsub__ = __truediv__ = __rtruediv__ = __pow__ = _unsupported
    __neg__ = __abs__ = __mod__ = __floordiv__ = __str__ = __repr__ = _unsupported
    __format__ = __trunc__ = __ceil__ = _unsupported


def _choices(
    population: Sequence[T], weights: Any = None, *, cum_weights: Any = None, k: int = 1
) -> list[T]:
    if cum_weights is not None:
        weights = [after - before for before, after in zip([0, *cum_weights], cum_weights)]
    possible = (
        list(population)
        if weights is None
        else [item for item, w in zip(population, weights) if w > 0]
    )
    return [possible[_draw(len(possible))] for _ in range(k)]


def _shuffle(items: list[Any]) -> None:
    """As one draw, which is much quicker than one for each item."""
    order = _draw(math.factorial(len(items)))
    if _current is not None:
        _current.shuffled.append((items, list(items)))
    for last in range(len(items) - 1, 0, -1):
        order, other = divmod(order, last + 1)
        items[last], items[other] = items[other], items[last]


_state_when_seeded = random.getstate()


def _seed(*_: Any, **__: Any) -> None:
    """Every outcome is tried, so a seed means nothing."""


def take_over_random() -> None:
    """Call it before the bot is loaded. choice, randint and sample all use _randbelow."""
    replacements: dict[str, Callable[..., Any]] = {
        "_randbelow": _draw,
        "random": lambda: Uniform([0, 1]),
        "getrandbits": lambda bits: _draw(1 << bits),
        "choices": _choices,
        "shuffle": _shuffle,
        "seed": _seed,
    }
    global _state_when_seeded
    _state_when_seeded = random.getstate()
    for name, replacement in replacements.items():
        setattr(random, name, replacement)
        for generator in (random.Random, random.SystemRandom):
            setattr(generator, name, staticmethod(replacement))


def require_no_unseen_draw() -> None:
    if random.getstate() != _state_when_seeded:
        refuse(
            "the bot imported random.random before the adapter could replace it; import notakto_bot first"
        )


def call_bot(run: Run, bot: Callable[[], T]) -> T:
    global _current
    _current = run
    try:
        return bot()
    finally:
        sys.settrace(None)
        _current = None


def outcomes(
    attempt: Callable[[Run], T], place: str, settled: Sequence[int] = ()
) -> Iterator[tuple[T, list[Draw]]]:
    """Each result of `attempt` with its draws, over all the choices that follow `settled`."""
    plan = [Draw(choice) for choice in settled]
    rounds: dict[Hashable, set[Hashable]] = {}
    finishing: set[Hashable] = set()
    began: Optional[float] = time.monotonic()
    for _ in range(MOST_RUNS):
        if began and time.monotonic() - began > 3:  # notakto shows this if it gives up waiting
            print(f"listing the many random outcomes {place}", file=sys.__stderr__, flush=True)
            began = None
        run = Run(plan, rounds)
        with contextlib.suppress(Stop):
            result = attempt(run)
        if len(run.draws) < len(plan):
            refuse(KEEPS_STATE)
        if not run.is_repeat:
            finishing.add(run.last_round)
            yield result, run.draws
        plan = list(run.draws)
        while len(plan) > len(settled) and plan[-1].choice + 1 == plan[-1].width:
            plan.pop()
        if len(plan) == len(settled):
            break
        plan[-1] = replace(plan[-1], choice=plan[-1].choice + 1)
    else:
        refuse(TOO_MANY)
    pending = list(finishing)
    while pending:
        pending += rounds.pop(pending.pop(), ())
    if rounds:
        refuse(f"{place} the bot can draw for ever, in a loop that no draw ends")
