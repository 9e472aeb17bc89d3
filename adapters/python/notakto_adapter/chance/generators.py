"""The `random` module and the system's entropy. A generator that the bot seeds is just run.

Only the sources are replaced, so `choice`, `choices`, `uniform` and the rest are the real ones.
"""

import _thread
import random
from typing import Any, Callable

from ..link import settings
from ..state import caches, contents, guards, scope
from . import decks, numbers, runs

# The generators whose next values follow from a seed that was given in this move (or this script).
seeded: dict[int, Any] = {}
# Those that were seeded earlier. Their draws are listed, but need not all be possible.
once_seeded: dict[int, Any] = {}
# Those behind the functions of a module, which no variable of the bot need lead to.
shared: list[Any] = []
# `scope.touches` when the move began.
touches_before = 0
_seeded_in: dict[int, Any] = {}
_main_thread = _thread.get_ident()


def forget_seeds() -> None:
    global touches_before
    if len(once_seeded) < 1000:
        once_seeded.update(seeded)
    seeded.clear()
    _seeded_in.clear()
    touches_before = scope.touches


def mark(generator: Any, is_seeded: bool) -> None:
    """A seed counts only if nothing unseen, such as the clock, can have gone into it."""
    key = scope.address(generator)
    seeded.pop(key, None)
    once_seeded.pop(key, None)
    if is_seeded and scope.is_watching:
        (seeded if scope.touches == touches_before else once_seeded)[key] = generator
        _seeded_in[key] = caches.running[-1]


def is_listed(generator: Any, name: str) -> bool:
    """Whether the adapter is to make this draw. If it is chance all the same, that is noted."""
    key, run = scope.address(generator), runs.current
    if not scope.is_watching:
        return False
    if key in seeded:
        # To a cached function, a generator that was seeded outside it is state.
        caches.draws[0] += _seeded_in.get(key) is not caches.running[-1]
        return False
    if run is None or _thread.get_ident() != _main_thread:
        runs.unlisted(name, ", in a thread")
        return False
    if settings.plain and run.next_forced() is None:
        return False
    run.can_be_forced &= key not in once_seeded
    return True


class HiddenState(tuple[Any, ...]):
    """The state of a generator that was not seeded. It may be put back, but to read it is chance."""

    def __deepcopy__(self, _: Any) -> "HiddenState":
        return self


def _reading(name: str) -> Callable[..., Any]:
    def method(self: HiddenState, *arguments: Any) -> Any:
        if scope.is_watching:
            runs.unlisted("random.getstate")
        return getattr(tuple(tuple.__iter__(self)), name)(*arguments)

    return method


for _name in "getitem iter hash repr eq ne lt gt contains add reduce_ex".split():
    setattr(HiddenState, f"__{_name}__", _reading(f"__{_name}__"))


def _unwatched(function: Any, *arguments: Any, **keywords: Any) -> Any:
    with scope.Watching(False):
        return function(*arguments, **keywords)


def _replace_sources(cls: Any) -> None:
    fraction, bits = cls.random, cls.getrandbits

    def draw_fraction(self: Any) -> Any:
        if is_listed(self, "random.random"):
            return numbers.fraction("random.random")
        return _unwatched(fraction, self)

    def draw_bits(self: Any, k: Any, /) -> Any:
        if type(k) is int and k > 0 and is_listed(self, "random.getrandbits"):
            return numbers.below(1 << k, "random.getrandbits")
        return _unwatched(bits, self, k) if type(k) is int else draw_bits(self, k.__index__())

    cls.random, cls.getrandbits = draw_fraction, draw_bits


def _has_own_source(generator: Any) -> bool:
    cls = type(generator)
    return not any(
        cls.random is each.random and cls.getrandbits is each.getrandbits
        for each in (random.Random, random.SystemRandom)
    )


def _replace_methods(cls: Any) -> None:
    below, shuffle, seed = cls._randbelow, cls.shuffle, cls.seed
    get_state, set_state, sample = cls.getstate, cls.setstate, cls.sample

    def draw_below(self: Any, n: Any) -> Any:
        if _has_own_source(self):
            return below(self, n)
        if n > 0 and is_listed(self, "random.randrange"):
            return numbers.below(n, "random.randrange")
        return _unwatched(below, self, n)

    def shuffling(self: Any, x: Any, *more: Any, **keywords: Any) -> Any:
        if type(x) not in (list, decks.Deck) or more or keywords or _has_own_source(self):
            return shuffle(self, x, *more, **keywords)
        if len(x) > 1 and is_listed(self, "random.shuffle"):
            return decks.shuffle(x, "random.shuffle")
        return _unwatched(shuffle, self, x)

    def sampling(self: Any, population: Any, k: Any, **keywords: Any) -> Any:
        is_simple = type(population) in (list, tuple, range, str, decks.Deck) and not keywords
        if is_simple and 2 < k <= len(population) <= 256 and not _has_own_source(self):
            if is_listed(self, "random.sample"):
                items = population[:] if type(population) is decks.Deck else [*population]
                decks.shuffle(items, "random.sample")
                return items[:k]
        return sample(self, population, k, **keywords)

    def seeding(self: Any, a: Any = None, version: int = 2) -> None:
        a = a._value() if type(a) is numbers.Open else a
        _unwatched(seed, self, a, version)
        mark(self, isinstance(a, (int, float, str, bytes, bytearray)) and a == a)

    def getting(self: Any) -> Any:
        state = _unwatched(get_state, self)
        is_known = scope.address(self) in seeded or not scope.is_watching
        return state if is_known else HiddenState(state)

    def setting(self: Any, state: Any) -> None:
        _unwatched(set_state, self, state)
        mark(self, type(state) is not HiddenState)
        if type(state) is HiddenState and runs.current is not None:
            once_seeded[scope.address(self)] = self  # it may repeat earlier draws

    cls._randbelow = cls._randbelow_with_getrandbits = draw_below
    cls.shuffle, cls.sample = shuffling, sampling
    cls.seed, cls.getstate, cls.setstate = seeding, getting, setting


def _entropy(name: str) -> Callable[[Any], Callable[..., Any]]:
    def make(original: Any) -> Callable[..., Any]:
        def drawn(size: Any, *more: Any, **keywords: Any) -> Any:
            data = original(size, *more, **keywords)
            if not scope.is_watching or settings.ignore & {name, "os"}:
                return data
            runs.unlisted(name)
            if runs.current is None:
                return data
            runs.current.add_draw(name, None)
            return runs.current.dice.below(1 << 8 * len(data)).to_bytes(len(data), "big")

        return drawn

    return make


def install() -> None:
    for cls in (random.Random, random.SystemRandom):
        _replace_sources(cls)
    _replace_methods(random.Random)
    setattr(random.SystemRandom, "_randbelow", getattr(random.Random, "_randbelow"))
    for name in ("random", "getrandbits", "shuffle", "sample", "seed", "getstate", "setstate"):
        setattr(random, name, getattr(getattr(random, "_inst"), name))
    for name in ("urandom", "getrandom"):
        guards.stand_ins[f"posix.{name}"] = _entropy(f"os.{name}")

    def read(generator: Any) -> Any:
        return generator.getstate() if scope.address(generator) in seeded else None

    shared.append(getattr(random, "_inst"))
    contents.readers[random.Random] = read
    contents.GENERATORS.add(random.Random)
