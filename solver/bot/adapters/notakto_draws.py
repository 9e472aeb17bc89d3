"""Turns a bot's calls to `random` into choices, so that every outcome can be tried in turn."""

import bisect
import dis
import functools
import inspect
import math
import os
import random
import sys
import types
from dataclasses import dataclass, field
from typing import Any, Callable, Hashable, Iterator, NoReturn, Optional, Sequence, TypeVar

T = TypeVar("T")
MOST_RUNS = 1_000_000
MOST_DRAWS = 500
ASSUMPTION = (
    "All of the bot's randomness comes from Python's random module, whose outcomes were enumerated; "
    "a while loop that comes back to a draw with the same variables adds no new outcome."
)


def declare(assumption: str) -> None:
    """notakto lists these in its report."""
    print(f"notakto-assumes: {assumption}", file=sys.__stderr__, flush=True)


def refuse(cause: str) -> NoReturn:
    """Ends the verification with exit code 2. No `except` in the bot can swallow it."""
    print(f"notakto-error: {cause}", file=sys.__stderr__, flush=True)
    os._exit(2)


class Repeat(BaseException):
    """This run has come to a state whose outcomes other runs cover."""


def _raise_repeat() -> NoReturn:
    raise Repeat


@dataclass
class Run:
    """One run of the bot. It takes the choices in `plan`, and the first choice after that."""

    plan: list[int]
    seen: set[Hashable]
    abandon: Callable[[], NoReturn] = _raise_repeat
    choices: list[int] = field(default_factory=list)
    widths: list[int] = field(default_factory=list)
    sites: list[Hashable] = field(default_factory=list)
    found: list[Hashable] = field(default_factory=list)
    abandoned: bool = False

    def draw(self, width: int) -> int:
        if width <= 1:
            return 0
        frames = _bot_frames()
        site = tuple(
            (frame.f_code.co_filename, frame.f_code.co_firstlineno, frame.f_lasti)
            for frame in frames
        )
        is_planned = len(self.choices) < len(self.plan)
        if not is_planned and self._is_retry(site, frames):
            before_loop = self.choices[
                : len(self.choices) - len(self.sites) + self.sites.index(site)
            ]
            variables = [(frame.f_locals, frame.f_globals) for frame in frames]
            state = (site, tuple(before_loop), _frozen(variables, {}))
            if state in self.seen:
                self.abandoned = True
                self.abandon()
            self.seen.add(state)
            self.found.append(state)
        if len(self.sites) > MOST_DRAWS:
            refuse(
                f"the bot draws over {MOST_DRAWS} random numbers for one move; have it return all its candidates"
            )
        self.choices.append(self.plan[len(self.choices)] if is_planned else 0)
        self.widths.append(width)
        self.sites.append(site)
        return self.choices[-1]

    def _is_retry(self, site: Hashable, frames: list[types.FrameType]) -> bool:
        """Only the first draw of a while loop's round: at any other, values may lie unseen on the
        interpreter's stack, as a for loop's iterator does."""
        if site not in self.sites:
            return False
        first = self.sites.index(site)
        previous = len(self.sites) - 1 - self.sites[::-1].index(site)
        loops = (_loop_around(frame.f_code, frame.f_lasti) for frame in frames)
        return next(filter(None, loops), None) == "while" and not set(self.sites[:first]) & set(
            self.sites[previous:]
        )


def _bot_frames() -> list[types.FrameType]:
    """Innermost first, down to the adapter's call of the bot."""
    frames = []
    frame = inspect.currentframe()
    while frame is not None and frame.f_code is not call_bot.__code__:
        if frame.f_globals is not globals():
            frames.append(frame)
        frame = frame.f_back
    return frames


@functools.lru_cache(maxsize=None)
def _loop_around(code: types.CodeType, offset: int) -> Optional[str]:
    instructions = {
        each.offset: each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"
    }
    starts = [
        each.argval
        for each in instructions.values()
        if "JUMP" in each.opname and each.argval <= offset <= each.offset
    ]
    if not starts:
        return None
    head = instructions[min(at for at in instructions if at >= max(starts))]
    if head.opname == "FOR_ITER":
        return "for"
    return "while"


def _frozen(value: Any, met: dict[int, tuple[int, Any]]) -> Hashable:
    """Equal only for equal data. What cannot be looked into equals nothing, so is never skipped."""
    if value is None or isinstance(value, (int, float, str, bytes, range)):
        return repr(value)
    if isinstance(value, (types.ModuleType, type)) or inspect.isroutine(value):
        return getattr(value, "__qualname__", value.__name__)
    if id(value) in met:
        return met[id(value)][0]
    met[id(value)] = (len(met), value)
    if value is vars(random) or isinstance(value, random.Random):
        return "random"
    if isinstance(value, dict):
        return (
            "dict",
            *(
                (_frozen(k, met), _frozen(v, met))
                for k, v in value.items()
                if not str(k).startswith("__")
            ),
        )
    if isinstance(value, (list, tuple, set, frozenset)):
        return (type(value).__name__, *(_frozen(item, met) for item in value))
    return (
        (type(value).__name__, _frozen(vars(value), met))
        if hasattr(value, "__dict__")
        else os.urandom(16)
    )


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


_state_when_seeded = random.getstate()


def _seed(*_: Any, **__: Any) -> None:
    """Every outcome is tried, so a seed means nothing."""


def take_over_random() -> None:
    """Call it before the bot is loaded. choice, randint, shuffle and sample all use _randbelow."""
    replacements: dict[str, Callable[..., Any]] = {
        "_randbelow": _draw,
        "random": lambda: Uniform([0, 1]),
        "getrandbits": lambda bits: _draw(1 << bits),
        "choices": _choices,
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
        _current = None


def outcomes(
    attempt: Callable[[Run], T], settled: Sequence[int] = ()
) -> Iterator[tuple[T, list[int]]]:
    """Each result of `attempt` with its choices, over all the choices that follow `settled`."""
    plan = list(settled)
    seen: set[Hashable] = set()
    for _ in range(MOST_RUNS):
        run = Run(plan, seen)
        try:
            result = attempt(run)
            if not run.abandoned:
                yield result, run.choices
        except Repeat:
            pass
        plan = list(run.choices)
        while len(plan) > len(settled) and plan[-1] + 1 == run.widths[len(plan) - 1]:
            plan.pop()
        if len(plan) <= len(settled):
            return
        plan[-1] += 1
    refuse(
        f"one move of the bot has over {MOST_RUNS:,} random outcomes; have it return all its candidates"
    )
