"""Runs a move until every outcome of its draws is known, or else samples it."""

from time import monotonic
from typing import Callable, Hashable, NamedTuple

from ..link import pipe, settings
from .runs import Listing, Run, parse_script

# A run costs 10, a choice 1, and the digest of a state 40.
MOST_WORK = 1_500_000
SAMPLES = 200 if settings.weights else 24
# So many runs with open draws are done again with plain values, as is each with a new outcome.
MOST_REPLAYS = 32


class Found(NamedTuple):
    chance: float
    run: Run


class Explorer:
    """`attempt` does one run, and gives its outcome."""

    def __init__(self) -> None:
        # With no proof left to lose, a long listing is not worth its time.
        self.has_given_up = False

    def outcomes(self, attempt: Callable[[Run], Hashable], request: str) -> dict[Hashable, Found]:
        found: dict[Hashable, Run] = {}
        listing, work, deadline = Listing(), 0, monotonic() + settings.timeout
        while listing.path is not None:
            run = Run(listing, request)
            outcome = attempt(run)
            work += 10 + len(run.choices) + 40 * run.digests
            is_true = self._is_true(attempt, run, outcome, found)
            if (
                run.must_start_again
                or not listing.is_exact
                and (listing.is_spoilt() or not is_true)
            ):
                listing = Listing() if run.must_start_again else listing.more_careful()
                continue
            if run.has_diverged or len(run.choices) < len(run.path) and not run.is_free:
                pipe.find("chance", "a draw that was not the same when the move was run again")
            elif not is_true:
                pipe.find("chance", "a draw in a use that needs its very value")
            elif (
                work > MOST_WORK // (50 if self.has_given_up else 1)
                or monotonic() > deadline
                and listing.ends
            ):
                pipe.find("chance", "a move with too many outcomes to list")
            elif not run.is_unlisted:
                listing.record(run, outcome)
                if run.joined is None:
                    found.setdefault(outcome, run)
                continue
            return self._sample(attempt, request, {} if settings.weights else found)
        chances = listing.chances() if settings.weights else {}
        return {outcome: Found(chances.get(outcome, 1), run) for outcome, run in found.items()}

    @staticmethod
    def _is_true(
        attempt: Callable[[Run], Hashable], run: Run, outcome: Hashable, found: dict[Hashable, Run]
    ) -> bool:
        """Whether plain numbers and lists, in the place of the open ones, give the same."""
        assert run.listing is not None
        if run.is_doubtful and not getattr(outcome, "crash", ""):
            return False
        if not run.has_open_draws or len(run.values) < len(run.draws) or run.is_free:
            return True
        if outcome in found and len(run.listing.ends) > MOST_REPLAYS:
            return True
        return attempt(Run(forced=parse_script(run.script()))) == outcome

    def _sample(
        self, attempt: Callable[[Run], Hashable], request: str, listed: dict[Hashable, Run]
    ) -> dict[Hashable, Found]:
        self.has_given_up = True
        found = {outcome: Found(0, run) for outcome, run in listed.items()}
        deadline, count = monotonic() + settings.timeout / 2, 0
        while count < SAMPLES and (count < 2 or monotonic() < deadline):
            run = Run(seed=f"{request} {count}")
            outcome = attempt(run)
            before = found.get(outcome, Found(0, run))
            found[outcome], count = Found(before.chance + 1, before.run), count + 1
        return {
            outcome: Found(each.chance / count or 1, each.run) for outcome, each in found.items()
        }
