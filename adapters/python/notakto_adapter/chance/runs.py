"""One run of a move, and the listing that leads a move through every outcome of its draws."""

import _random
from bisect import bisect
from collections import defaultdict
from itertools import accumulate
from typing import Any, Callable, Hashable, Optional, Sequence, Union

from ..link import pipe, settings
from ..state import caches, digest, guards, scope

MOST_CHOICES = 2000
MOST_KEPT = 1
# A run that has met no other in so many draws stops looking for one.
MOST_DIGESTS = 40
# A sample takes the ends of a draw far more often than chance would, one time in so many.
ENDS_ONE_IN = 2
Path = tuple[int, ...]

_random_start, _random_seed = _random.Random.__new__, _random.Random.seed
_random_bits = _random.Random.getrandbits


class Dice:
    """The adapter's own generator, for what is sampled."""

    def __init__(self, seed: str) -> None:
        self._generator = _random_start(_random.Random)
        _random_seed(self._generator, int.from_bytes(seed.encode(), "big"))
        self.likes_ends = False

    def below(self, count: int) -> int:
        bits = _random_bits(self._generator, count.bit_length() + 64)
        if self.likes_ends and bits % ENDS_ONE_IN == 0:
            return (count - 1) * (bits >> 8 & 1)
        return bits * count >> count.bit_length() + 64


class Listing:
    """A search through the tree of choices. Two runs that reach the same state go on as one."""

    def __init__(self, is_exact: bool = False, kept: frozenset[int] = frozenset()) -> None:
        # An exact listing leaves less open, and forgets no card that was dealt. Others forget all
        # but the cards in the `kept` places.
        self.is_exact, self.kept = is_exact, kept
        self.path: Optional[Path] = ()
        self.states: dict[str, Path] = {}
        self.has_forgotten = False
        self.reread: set[int] = set()
        # For each run: its choices, their chances, and its outcome or the path that it joined.
        self.ends: list[tuple[Path, list[float], Hashable, Optional[Path]]] = []

    def record(self, run: "Run", outcome: Hashable) -> None:
        self.ends.append((tuple(run.choices), run.chances, outcome, run.joined))
        last = len(run.choices) - 1
        while last >= 0 and run.choices[last] + 1 == run.counts[last]:
            last -= 1
        self.path = (*run.choices[:last], run.choices[last] + 1) if last >= 0 else None

    def is_spoilt(self) -> bool:
        return self.has_forgotten and not self.reread <= self.kept

    def more_careful(self) -> "Listing":
        """The one to start again with."""
        is_enough = self.is_spoilt() and len(self.reread | self.kept) <= MOST_KEPT
        return Listing(kept=self.kept | self.reread) if is_enough else Listing(is_exact=True)

    def chances(self) -> dict[Hashable, float]:
        """Of each outcome. The places that runs have joined are taken out one by one."""
        places = {(), *(joined for *_, joined in self.ends if joined is not None)}
        exits: dict[Any, dict[Any, float]] = {place: {} for place in places}
        entries: dict[Any, set[Path]] = defaultdict(set)
        ways: set[tuple[Path, Path]] = set()
        for path, chances, outcome, joined in self.ends:
            target: Any = ("outcome", outcome) if joined is None else joined
            chance, is_end = 1.0, True
            for length in range(len(path), -1, -1):
                place = path[:length]
                if place in places:
                    # Many runs share the way from one place to the next, which counts once.
                    if is_end or (place, target) not in ways:
                        exits[place][target] = exits[place].get(target, 0) + chance
                        entries[target].add(place)
                    if not is_end:
                        ways.add((place, target))
                    target, chance, is_end = place, 1.0, False
                chance *= chances[length - 1] if length else 1
        for place in sorted(places - {()}, key=len, reverse=True):
            onward = exits.pop(place)
            onward.pop(place, None)
            total = sum(onward.values())
            for source in entries[place] & exits.keys():
                share = exits[source].pop(place)
                for target, chance in onward.items():
                    exits[source][target] = exits[source].get(target, 0) + share * chance / total
                    entries[target].add(source)
        return {outcome: chance for (_, outcome), chance in exits[()].items()}


class Run:
    """It follows a listing, or samples with `dice`, or gives its draws the `forced` values."""

    def __init__(
        self,
        listing: Optional[Listing] = None,
        seed: str = "",
        forced: Optional[dict[int, str]] = None,
    ) -> None:
        self.listing, self.seed, self.forced = listing, seed, forced
        self.path: Path = listing.path or () if listing else ()
        self.choices: list[int] = []
        self.counts: list[int] = []
        self.chances: list[float] = []
        # Of each draw: what drew, and its value, or something that will have one, or None.
        self.draws: list[tuple[str, Any]] = []
        self.values: list[Any] = []
        self.joined: Optional[Path] = None
        self.is_free = listing is None
        self.is_unlisted = self.has_diverged = self.has_open_draws = self.must_start_again = False
        self.can_be_forced = True
        # Whether a TypeError arose while a number was open, perhaps only because it was.
        self.is_doubtful = False
        self.digests = 0
        self.at_the_end: list[Callable[[], None]] = []
        self.shuffled: list[list[Any]] = []
        self._dice: Optional[Dice] = None

    @property
    def dice(self) -> Dice:
        if self._dice is None:
            self._dice = Dice(f"{settings.seed} {self.seed} {self.choices}")
            self._dice.likes_ends = (
                not settings.weights and self._dice.below(2) == 0 and self.joined is None
            )
        return self._dice

    def choose(self, options: Union[int, Sequence[int]]) -> int:
        """One of so many options that are equally likely, or of options with these weights."""
        caches.draws[0] += 1
        count = options if isinstance(options, int) else len(options)
        if count == 1:
            return 0
        depth = len(self.choices)
        if depth == MOST_CHOICES and not self.is_free:
            unlisted("a draw", ", with too many outcomes to list")
        if self.is_free:
            if isinstance(options, int):
                return self.dice.below(count)
            return bisect([*accumulate(options)], self.dice.below(sum(options)))
        choice = self.path[depth] if depth < len(self.path) else 0
        if choice >= count:
            choice, self.has_diverged = 0, True
        self.choices.append(choice)
        self.counts.append(count)
        self.chances.append(
            1 / count if isinstance(options, int) else options[choice] / sum(options)
        )
        return choice

    def checkpoint(self) -> None:
        """Before a draw. If another run has been here, this one plays on, but does not count."""
        listing = self.listing
        if (
            listing is None
            or self.is_free
            or not self.choices
            or len(self.choices) < len(self.path)
        ):
            return
        if self.digests == MOST_DIGESTS:
            return
        self.digests += 1
        with scope.Watching(False):
            state = digest_of_run(scope.frame_at(1))
        if state is not None:
            here = tuple(self.choices)
            if listing.states.setdefault(state, here) != here:
                self.joined, self.is_free = listing.states[state], True

    def add_draw(self, name: str, value: Any) -> None:
        caches.draws[0] += 1
        self.draws.append((scope.describe(name) if needs_words else name, value))
        if value is None:
            self.can_be_forced = False
        else:
            self.values.append(value)

    def next_forced(self) -> Optional[str]:
        return self.forced.get(len(self.values)) if self.forced else None

    def script(self) -> str:
        return ",".join(map(script_of, self.values))

    def words(self) -> str:
        said = [f"{name} gives {words_of(value)}" for name, value in self.draws[:12]]
        return "; ".join(said + ["and so on"] * (len(self.draws) > 12))

    def close(self) -> None:
        for step in self.at_the_end:
            step()


def script_of(value: Any) -> str:
    return str(value[0]) if type(value) is tuple else str(value.script())


def words_of(value: Any) -> str:
    if type(value) is not tuple:
        return "a value that cannot be forced" if value is None else str(value.words())
    number, count = value
    return repr(number / count) if count == 1 << 53 else f"outcome {number + 1} of {count}"


def parse_script(script: str) -> dict[int, str]:
    return dict(enumerate(script.split(","))) if script not in ("", "-") else {}


digest.describers[Run] = lambda *_: None  # it is in the adapter's frames, and no part of the state
current: Optional[Run] = None
needs_words = settings.draws or settings.console is not None
# Set by whoever runs the bot: the digest of its whole state, from this frame down, if it can be read.
digest_of_run: Callable[[Any], Optional[str]] = lambda frame: None  # noqa: E731


def unlisted(name: str, why: str = "") -> None:
    """Chance was drawn that no listing covers. The run goes on as a sample."""
    caches.draws[0] += 1
    if current is None and scope.installed_package():
        guards.unseen(name, "")
    elif current is None or current.joined is None:
        pipe.find("chance", scope.describe(name) + (why if current else ", as the bot loads"))
    if current is not None:
        current.is_unlisted = current.joined is None
        current.is_free = True
