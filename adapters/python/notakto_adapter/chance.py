"""Runs a bot once for every outcome of its chance or, where those cannot be listed, samples it."""

import math
import sys
from _thread import get_ident
from time import monotonic
from types import FrameType
from typing import Any, Callable, Hashable, Iterator, Optional, Sequence, TypeVar

from . import link, odds, places
from .sampler import Sampler, seed_for

T = TypeVar("T")
Choices = tuple[int, ...]
# Gives a weight for each choice of a draw, where they are not equally likely.
Weigher = Optional[Callable[[], Sequence[float]]]
# A choice, the number that it was taken from, the last round of a loop before it, and any weights.
Step = tuple[int, int, Hashable, Sequence[float]]

MOST_RUNS = 1_000_000
# More than a few draws make a simulation, whose runs are slow.
FEW_DRAWS = 6
MOST_SIMULATIONS = 50_000
MOST_DRAWS = 300
SAMPLES_OF_A_SMALL_GAME, SAMPLES_OF_A_LARGE_GAME, FEWEST_SAMPLES = 64, 16, 4
SAMPLED_DRAWS = 20_000
SAMPLING_SECONDS, TIMED_SAMPLING_SECONDS = 2.0, 0.1


class Stop(BaseException):
    """Unwinds the bot, once the rest of its run would tell nothing new."""


class Diverged(Exception):
    """The bot drew differently when it was run again from the same start."""


class Endless(Exception):
    """The bot can enter a loop that no draw ends."""


# The choices of the present run. The bot's loops test it, so it is always the same list.
drawn: list[int] = []
current: Optional["Run"] = None
# Each is called as a run begins, and what it returns as the run ends.
watchers: list[Callable[["Run"], Callable[[], None]]] = []


class Listing:
    """What the runs for one request share."""

    def __init__(self, request: str, settled: Sequence[int]) -> None:
        self.request, self.settled = request, settled
        self.first_draw = "a draw"
        # For each state in which a loop has begun a round, the states that can come before it.
        self.rounds: dict[Hashable, set[Hashable]] = {}
        # Under `weights`, the chance of going from each such state to the next. None is the start.
        self.steps: odds.Steps = {}
        # Shuffles for which a short cut proved wrong. Adding one starts the listing again.
        self.thorough: set[Hashable] = set()


class Run:
    """One run of the bot: it replays earlier turns, follows `plan`, and then takes first choices."""

    # What the run has done that its variables do not show.
    effects: Callable[[], Hashable] = tuple
    before_first_draw: Callable[[], object] = tuple
    # The state outside the bot's frames, and the ids of the objects that it covers. By default
    # every global of the bot's is digested.
    lasting: Optional[Callable[[], tuple[Hashable, Any]]] = None
    # Whether a generator that is given a constant seed during the run yields its real numbers.
    honours_seeds = False

    is_repeat = False
    gave_up = False
    has_diverged = False
    has_lazy_floats = False
    last_round: Hashable = None
    # Set if the run stands for a fresh start from this round, and not for its own result.
    goes_back_to: Hashable = None
    base: Optional[FrameType] = None

    def __init__(
        self, listing: Listing, plan: list[Step], sampler: Optional[Sampler] = None
    ) -> None:
        self.listing, self.plan, self.sampler = listing, plan, sampler
        self.path: list[Step] = []
        # An estimate of the number of outcomes, and the number of the bot's calls that drew.
        self.size, self.calls = 1.0, 0
        self.thread = get_ident()
        # What the patches and hooks have to remember until the run ends.
        self.scratch: dict[Hashable, Any] = {}
        self._settled = list(reversed(listing.settled))
        self._replayed: Optional[tuple[Sampler, int]] = None

    def call(self, bot: Callable[[], T]) -> T:
        global current
        outer, current = current, self
        self.base = sys._getframe()
        checks = [watcher(self) for watcher in watchers] if watchers else ()
        try:
            return bot()
        finally:
            for check in checks:
                check()
            current, self.base = outer, None
            drawn.clear()

    def frames(self, frame: Optional[FrameType]) -> list[FrameType]:
        """The bot's frames, from `frame` outwards."""
        found = []
        while frame is not None and frame is not self.base:
            if places.kind_of(frame.f_code.co_filename) != "adapter":
                found.append(frame)
            frame = frame.f_back
        return found

    def is_sampling(self) -> bool:
        if self._replayed or self._settled:
            return self._replayed is not None or self._settled[-1] < 0
        return self.sampler is not None

    def is_exploring(self) -> bool:
        """Whether the run is listed, and has come to where no earlier run has been."""
        if self.sampler or self._settled or self._replayed:
            return False
        return len(self.path) >= len(self.plan)

    def give_up(self, what: str) -> None:
        """The request is to be sampled. The run goes on to its end, and is then discarded."""
        link.note("chance", places.label(what, places.caller()))
        self.abandon()

    def abandon(self) -> None:
        if not self.is_sampling():
            self.gave_up = self.scratch["gave up"] = True
            self.sampler = Sampler.numbered(0, link.settings.seed, self.listing.request)

    def sample(self, width: int, what: str) -> int:
        """A draw that cannot be listed."""
        self.give_up(what)
        return self.draw(width, what)

    def fair_seed(self) -> int:
        """For a generator that is to make a sample's draws itself."""
        return seed_for(self.draw(1 << 64, "a seed"), self.draw(1 << 64, "a seed"))

    def draw(
        self, width: int, what: str, is_comparison: bool = False, weigh: Weigher = None
    ) -> int:
        """A number below `width`. Only a listed draw heeds `weigh`."""
        if width <= 1:
            return 0
        if self.is_repeat:
            raise Stop
        if self._settled or self._replayed:
            return self._replay(width)
        if self.sampler:
            return self.sampler.below(width)
        step = len(self.path)
        if not step:
            self.before_first_draw()
        self.calls += not is_comparison
        self.size *= min(width, MOST_RUNS + 1)
        choice = 0
        weights: Sequence[float] = ()
        if step < len(self.plan):
            choice, planned_width, self.last_round, weights = self.plan[step]
            if planned_width != width:
                self.has_diverged, choice = True, 0
                self.abandon()
        elif get_ident() != self.thread:
            return self.sample(width, f"{what} in a thread")
        else:
            if not step:
                self.listing.first_draw = places.label(what, places.caller())
            if self.size > self.most_runs() or step > MOST_DRAWS:
                self.give_up_on_size()
                return self.draw(width, what)
            if weigh and link.settings.weights:
                weights = weigh()
        self.path.append((choice, width, self.last_round, weights))
        drawn.append(choice)
        return choice

    def share(self) -> float:
        """The chance of the choices made since the last round began."""
        return math.prod(
            weights[choice] / sum(weights) if any(weights) else 1 / width
            for choice, width, since, weights in self.path
            if since == self.last_round
        )

    def step_to(self, state: Hashable) -> None:
        if link.settings.weights:
            onward = self.listing.steps.setdefault(self.last_round, {})
            onward[state] = onward.get(state, 0) + self.share()

    def most_runs(self) -> int:
        return MOST_RUNS if self.calls <= FEW_DRAWS else MOST_SIMULATIONS

    def give_up_on_size(self) -> None:
        link.note("chance", f"{self.listing.first_draw}, with too many outcomes to list")
        self.abandon()

    def _replay(self, width: int) -> int:
        """A negative choice holds a sampler's seed, and the next the number of its draws."""
        if self._replayed is None and self._settled[-1] < 0:
            self._replayed = Sampler(~self._settled.pop()), self._settled.pop()
        if self._replayed is None:
            drawn.append(self._settled.pop() % width)
            return drawn[-1]
        sampler, count = self._replayed
        if sampler.count + 1 == count:
            self._replayed = None
        return sampler.below(width)

    def choices(self) -> Choices:
        if self.sampler is None:
            return (*self.listing.settled, *[step[0] for step in self.path])
        sampled = (~self.sampler.seed, self.sampler.count) if self.sampler.count else ()
        return (*self.listing.settled, *sampled)


def outcomes(
    attempt: Callable[[Run], T], request: str, settled: Sequence[int] = ()
) -> Iterator[tuple[T, Choices]]:
    """Each result of `attempt` with its choices, over all the draws that follow `settled`.

    A result may come more than once. An attempt that lets Stop through has none. Raises Diverged
    and Endless.
    """
    for result, run in _runs(attempt, Listing(request, settled)):
        yield result, run.choices()


def weighed(
    attempt: Callable[[Run], T], request: str, settled: Sequence[int] = ()
) -> list[tuple[T, Choices, float]]:
    """As `outcomes`, each with its probability or its share of the sample. Needs `weights`."""
    listing = Listing(request, settled)
    found: list[tuple[T, Choices, Hashable, float]] = []
    sampled, restarts = [], 0
    for result, run in _runs(attempt, listing):
        if len(listing.thorough) > restarts:
            found, restarts = [], len(listing.thorough)
        if run.sampler:
            sampled.append((result, run.choices()))
        elif run.goes_back_to:
            run.step_to(run.goes_back_to)
        else:
            found.append((result, run.choices(), run.last_round, run.share()))
    if sampled:
        return [(result, choices, 1 / len(sampled)) for result, choices in sampled]
    visits = odds.visits(listing.steps, None)
    masses = [visits.get(state, 0) * share for _, _, state, share in found]
    total = math.fsum(masses)
    return [(each[0], each[1], mass / total) for each, mass in zip(found, masses)]


def _runs(attempt: Callable[[Run], T], listing: Listing) -> Iterator[tuple[T, Run]]:
    plan: list[Step] = []
    finishing: set[Hashable] = set()
    runs = thorough = 0
    while True:
        run = Run(listing, plan)
        try:
            results = [attempt(run)]
        except Stop:
            results = []
        runs += 1
        if len(listing.thorough) > thorough:
            thorough, plan = len(listing.thorough), []
            listing.rounds.clear()
            listing.steps.clear()
            continue
        if run.has_diverged or (len(run.path) < len(plan) and not run.gave_up):
            raise Diverged
        if runs > run.most_runs():
            run.give_up_on_size()
        if run.gave_up:
            yield from _sampled_runs(attempt, Listing(listing.request, listing.settled))
            return
        if not run.is_repeat:
            finishing.add(run.last_round)
            for result in results:
                yield result, run
        plan = run.path
        while plan and plan[-1][0] + 1 == plan[-1][1]:
            plan.pop()
        if not plan:
            break
        choice, width, last_round, weights = plan[-1]
        plan[-1] = (choice + 1, width, last_round, weights)
        link.busy()
    pending = list(finishing)
    while pending:
        pending += listing.rounds.pop(pending.pop(), ())
    if listing.rounds:
        raise Endless("the bot can draw for ever, in a loop that no draw ends")


def samples(
    attempt: Callable[[Run], T], request: str, settled: Sequence[int] = ()
) -> Iterator[tuple[T, Choices]]:
    for result, run in _sampled_runs(attempt, Listing(request, settled)):
        yield result, run.choices()


def _sampled_runs(attempt: Callable[[Run], T], listing: Listing) -> Iterator[tuple[T, Run]]:
    """Their number is set by the draws that they take, unless the bot is slow."""
    settings = link.settings
    is_small = settings.rows * settings.columns * settings.boards <= 9
    began, draws = monotonic(), 0
    for number in range(SAMPLES_OF_A_SMALL_GAME if is_small else SAMPLES_OF_A_LARGE_GAME):
        link.busy()
        sampler = Sampler.numbered(number, settings.seed, listing.request)
        run = Run(listing, [], sampler)
        try:
            result = attempt(run)
        except Stop:
            continue
        yield result, run
        draws += sampler.count
        if draws > SAMPLED_DRAWS and number + 1 >= FEWEST_SAMPLES:
            return
        is_timed = run.scratch.get("clock reads", 0) > 2
        if monotonic() - began > (TIMED_SAMPLING_SECONDS if is_timed else SAMPLING_SECONDS):
            return
