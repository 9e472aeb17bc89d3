"""Makes the calls of `random` and `secrets` into choices, with the real functions' errors."""

import functools
import itertools
import operator
import random
import sys
from typing import Any, Callable

from . import decks, origins, uniform
from .chance import Run
from .patch_entropy import public_name
from .sampler import FRACTIONS

# Answers the calls that only check arguments. Its numbers go nowhere.
_rehearsal = random.Random(0)
_shared: Any = getattr(random.random, "__self__")

CONTINUOUS = (
    "betavariate binomialvariate expovariate gammavariate gauss lognormvariate normalvariate "
    "paretovariate triangular vonmisesvariate weibullvariate"
).split()


class _Steered(random.Random):
    """The real algorithms, on numbers that a run chooses."""

    def __new__(cls, run: Run, what: str) -> "_Steered":
        return super().__new__(cls)

    def __init__(self, run: Run, what: str) -> None:
        self.run, self.what, self.gauss_next = run, what, None

    def _randbelow(self, width: int) -> int:
        return self.run.draw(width, self.what)

    def random(self) -> float:
        return self.run.sample(FRACTIONS, self.what) / FRACTIONS


def _choices(
    run: Run, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
) -> list[Any]:
    if weights is not None and cum_weights is None:
        cum_weights = weights if isinstance(weights, int) else list(itertools.accumulate(weights))
        weights = cum_weights if isinstance(weights, int) else None
    if cum_weights is not None and not isinstance(cum_weights, int):
        cum_weights = [
            float(each) if type(each) is uniform.Uniform else each for each in cum_weights
        ]
    if isinstance(weights, int):
        cum_weights = None
    _real["choices"](_rehearsal, population, weights, cum_weights=cum_weights, k=min(k, 1))
    possible: Any = range(len(population))
    shares: list[float] = []
    if cum_weights is not None:
        sums = [0, *cum_weights]
        if run.is_sampling() or sums[-1] <= 0 or any(map(operator.gt, sums, sums[1:])):
            steered = _Steered(run, "random.choices")
            return list(_real["choices"](steered, population, cum_weights=cum_weights, k=k))
        possible = [index for index in possible if sums[index] < sums[index + 1]]
        shares = [float(sums[index + 1] - sums[index]) for index in possible]
    picks = [run.draw(len(possible), "random.choices", weigh=shares.copy) for _ in range(k)]
    return [population[possible[pick]] for pick in picks]


def _shuffle(run: Run, items: Any, *more: Any) -> Any:
    if more or not hasattr(items, "__setitem__") or hasattr(items, "shape") or len(items) < 2:
        # On the rows of an array, the real swaps do not give a permutation.
        return _real["shuffle"](_Steered(run, "random.shuffle"), items, *more)
    return decks.shuffle_in_place(run, items, "random.shuffle")


def _sample(run: Run, population: Any, k: int, **options: Any) -> Any:
    if options or not isinstance(population, (list, tuple, range, str)):
        return _real["sample"](_Steered(run, "random.sample"), population, k, **options)
    _real["sample"](_rehearsal, population, k)
    if k == len(population):
        if (deck := decks.offered(run, population, "random.sample")) is not None:
            return deck
    return [population[index] for index in decks.order(run, len(population), k, "random.sample")]


def _getrandbits(run: Run, k: int) -> int:
    _real["getrandbits"](_rehearsal, k)
    return run.draw(1 << k, "random.getrandbits")


def _randbytes(run: Run, n: int) -> bytes:
    return run.sample(256**n, public_name("random.randbytes")).to_bytes(n, "little")


def _steered(name: str) -> Callable[..., Any]:
    def call(run: Run, *arguments: Any, **keywords: Any) -> Any:
        return _real[name](_Steered(run, f"random.{name}"), *arguments, **keywords)

    return call


def _choice(run: Run, seq: Any) -> Any:
    if type(seq) in (list, tuple) and seq:
        return seq[run.draw(len(seq), "random.choice")]
    return _real["choice"](_Steered(run, "random.choice"), seq)


def _randint(run: Run, a: Any, b: Any) -> Any:
    if type(a) is type(b) is int and a <= b:
        return a + run.draw(b - a + 1, "random.randint")
    return _real["randint"](_Steered(run, "random.randint"), a, b)


LISTED: dict[str, Callable[..., Any]] = {
    "random": lambda run: uniform.fraction(run, "random.random"),
    "uniform": lambda run, a, b: a + (b - a) * uniform.fraction(run, "random.uniform"),
    "_randbelow": lambda run, n: run.draw(n, "secrets.randbelow"),
    "choice": _choice,
    "choices": _choices,
    "getrandbits": _getrandbits,
    "randbytes": _randbytes,
    "randint": _randint,
    "randrange": _steered("randrange"),
    "sample": _sample,
    "shuffle": _shuffle,
    **{name: _steered(name) for name in CONTINUOUS if hasattr(random.Random, name)},
}
_real = {name: getattr(random.Random, name) for name in LISTED}


def _patched(name: str, real: Callable[..., Any]) -> Callable[..., Any]:
    listed, what = LISTED[name], f"random.{name}"
    may_be_idle = name in ("random", "uniform", "getrandbits", "randbytes", *CONTINUOUS)

    @functools.wraps(real)
    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        is_ours = self is _rehearsal or type(self) is _Steered
        # The real methods call each other, and the outer call has settled whose they are.
        is_inner = sys._getframe(1).f_globals is vars(random) and self is not _shared
        run = None if is_ours or is_inner else origins.run_for(what, self, may_be_idle)
        if run is None:
            return real(self, *arguments, **keywords)
        return listed(run, *arguments, **keywords)

    return method


def _seed(real: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(real)
    def seed(self: Any, /, a: Any = None, *arguments: Any, **keywords: Any) -> None:
        real(self, 0 if type(a) is uniform.Uniform else a, *arguments, **keywords)
        origins.note_seeding(self)

    return seed


def install() -> None:
    for name in LISTED:
        setattr(random.Random, name, _patched(name, _real[name]))
        if name in vars(random.SystemRandom):
            setattr(random.SystemRandom, name, _patched(name, vars(random.SystemRandom)[name]))
    setattr(random.Random, "seed", _seed(random.Random.seed))
    generator = random.Random()
    for name in [*LISTED, "seed", "getstate", "setstate"]:
        if hasattr(random, name):
            origins.replace(random, name, getattr(generator, name))
    origins.watch("random", _shared.getstate)
    if secrets := sys.modules.get("secrets"):
        origins.replace(secrets, "choice", random.SystemRandom().choice)
        origins.replace(secrets, "randbits", random.SystemRandom().getrandbits)
