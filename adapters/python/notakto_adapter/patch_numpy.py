"""Lists the everyday draws of NumPy's generators, and samples the others."""

import bisect
import itertools
import numbers
import statistics
import sys
from types import ModuleType
from typing import Any, Callable

from . import decks, origins, uniform
from .chance import Run
from .sampler import FRACTIONS

# Larger arrays come from the real generator, with no favour for rare values.
MOST_STEERED_ITEMS = 128
NOT_DRAWS = {"bit_generator", "get_state", "set_state", "seed", "spawn"}
ALIASES = {"ranf": "random_sample", "sample": "random_sample"}


class Unlisted(Exception):
    """The call has a form that only the real generator knows."""


class _Call:
    """One call of a generator. `real` is what the real one returned, which gives type and shape."""

    def __init__(self, run: Run, what: str, real: Any) -> None:
        self.run, self.what, self.real = run, what, real
        self.numpy: Any = sys.modules["numpy"]

    def _filled(self, item: Callable[[], Any], *parameters: Any) -> Any:
        size = self.numpy.size(self.real)
        if size > MOST_STEERED_ITEMS or not all(isinstance(e, numbers.Real) for e in parameters):
            raise Unlisted
        if not isinstance(self.real, self.numpy.ndarray):
            return type(self.real)(item())
        items = [item() for _ in range(size)]
        return self.numpy.array(items, dtype=self.real.dtype).reshape(self.real.shape)

    def _fraction(self) -> float:
        steps = 1 << 24 if getattr(self.real, "itemsize", 8) == 4 else FRACTIONS
        return self.run.sample(steps, self.what) / steps

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = None, endpoint: Any = False
    ) -> Any:
        low, high = (0, low) if high is None else (low, high)

        def item() -> int:
            return int(low) + self.run.draw(int(high) - int(low) + bool(endpoint), self.what)

        return self._filled(item, low, high)

    randint = integers

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        if type(self.real) is float:
            return float(low) + float(high - low) * uniform.fraction(self.run, self.what)
        return self._filled(lambda: low + (high - low) * self._fraction(), low, high)

    def random(self, *_: Any, out: Any = None, **__: Any) -> Any:
        if out is not None:
            raise Unlisted
        return self.uniform()

    rand = random_sample = random

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        def item() -> Any:
            return loc + scale * statistics.NormalDist().inv_cdf(self._fraction() or 1 / FRACTIONS)

        return self._filled(item, loc, scale)

    def standard_normal(self, *_: Any, out: Any = None, **__: Any) -> Any:
        if out is not None:
            raise Unlisted
        return self.normal()

    randn = standard_normal

    def choice(
        self,
        a: Any,
        size: Any = None,
        replace: Any = True,
        p: Any = None,
        axis: int = 0,
        **more: Any,
    ) -> Any:
        is_range = self.numpy.ndim(a) == 0
        length = int(a) if is_range else self.numpy.shape(a)[axis]
        count = 1 if size is None else int(self.numpy.prod(size))
        if more or count > MOST_STEERED_ITEMS:
            raise Unlisted
        if p is not None:
            picks = self._weighted(self.numpy.asarray(p, dtype=float).tolist(), count, replace)
        elif replace:
            picks = [self.run.draw(length, self.what) for _ in range(count)]
        else:
            picks = decks.order(self.run, length, count, self.what)
        taken = self.numpy.array(picks, dtype=int)
        taken = taken[0] if size is None else taken.reshape(size)
        if is_range:
            return type(self.real)(taken) if size is None else taken
        return self.numpy.asarray(a).take(taken, axis=axis)

    def _weighted(self, weights: list[float], count: int, replace: bool) -> list[int]:
        left = {index: weight for index, weight in enumerate(weights) if weight}
        picks = []
        for _ in range(count):
            if self.run.is_sampling():
                cuts = list(itertools.accumulate(left.values()))
                place = bisect.bisect(cuts[:-1], self._fraction() * cuts[-1])
            else:
                place = self.run.draw(len(left), self.what, weigh=lambda: list(left.values()))
            picks.append(list(left)[place])
            if not replace:
                del left[picks[-1]]
        return picks

    def permutation(self, x: Any, axis: int = 0) -> Any:
        items = self.numpy.arange(x) if self.numpy.ndim(x) == 0 else self.numpy.asarray(x)
        if axis == 0 and (deck := decks.offered(self.run, items.copy(), self.what)) is not None:
            deck.as_sequence = self.numpy.array
            return deck
        size = items.shape[axis]
        return items.take(decks.order(self.run, size, size, self.what), axis=axis)


def _shuffle(run: Run, what: str, x: Any, axis: int = 0) -> Any:
    if not hasattr(x, "shape"):
        return decks.shuffle_in_place(run, x, what)
    x[...] = x.take(decks.order(run, x.shape[axis], x.shape[axis], what), axis=axis)
    return None


def _method(kind: Any, name: str, fresh: Callable[[int], Any]) -> Callable[..., Any]:
    real, what, rehearsal = getattr(kind, name), f"numpy.random.{name}", fresh(0)

    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        is_in_place = name in ("shuffle", "permuted") or "out" in keywords
        is_inner = self is rehearsal
        run = None if is_inner else origins.run_for(what, self, may_be_idle=not is_in_place)
        if run is None:
            return _really(real, self, arguments, keywords)
        if name == "shuffle":
            return _shuffle(run, what, *arguments, **keywords)
        if hasattr(_Call, name):
            call = _Call(run, what, real(rehearsal, *arguments, **keywords))
            try:
                return getattr(call, name)(*arguments, **keywords)
            except Unlisted:
                pass
        run.give_up(what)
        return real(fresh(run.fair_seed()), *arguments, **keywords)

    method.__name__ = name
    return method


def _really(real: Any, generator: Any, arguments: Any, keywords: Any) -> Any:
    """The real methods call each other, and those calls are not the bot's."""
    with origins.left_alone(generator):
        return real(generator, *arguments, **keywords)


def _steered(kind: Any, fresh: Callable[[int], Any]) -> Any:
    def __init__(self: Any, *arguments: Any, **keywords: Any) -> None:
        kind.__init__(self, *arguments, **keywords)
        origins.note_seeding(self)

    def seed(self: Any, *arguments: Any, **keywords: Any) -> None:
        kind.seed(self, *arguments, **keywords)
        origins.note_seeding(self)

    names = [name for name in dir(kind) if not name.startswith("_") and name not in NOT_DRAWS]
    members: dict[str, Any] = {name: _method(kind, name, fresh) for name in names}
    members.update(__init__=__init__, __deepcopy__=lambda self, memo: self, __module__=__name__)
    if hasattr(kind, "seed"):
        members["seed"] = seed
    return type(kind.__name__, (kind,), members)


def install(random: ModuleType) -> None:
    generator, legacy, default_rng = random.Generator, random.RandomState, random.default_rng
    # The seed of a new generator is not chance in itself, since all its draws are seen.
    seeds = sys.modules["numpy.random.bit_generator"]
    setattr(seeds, "randbits", origins.true_bits)
    new_generator = _steered(generator, default_rng)
    new_legacy = _steered(legacy, lambda seed: legacy(random.PCG64(seed)))

    def new_default_rng(seed: Any = None) -> Any:
        made = default_rng(seed)
        return made if isinstance(made, new_generator) else new_generator(made.bit_generator)

    shared, old_shared = new_legacy(), random.mtrand._rand
    for name in dir(random):
        if hasattr(shared, ALIASES.get(name, name)) and not name.startswith("_"):
            if callable(getattr(random, name)):
                origins.replace(random, name, getattr(shared, ALIASES.get(name, name)))
    # SciPy and others fall back on this one.
    random.mtrand._rand = shared
    origins.replace(random, "Generator", new_generator)
    origins.replace(random, "RandomState", new_legacy)
    origins.replace(random, "default_rng", new_default_rng)
    origins.watch("numpy.random", lambda: [str(each) for each in old_shared.get_state()[1:]])
