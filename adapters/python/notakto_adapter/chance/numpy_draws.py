"""NumPy's generators. A few draws are listed, a seeded generator is run, and the rest is sampled."""

import itertools
import math
import sys
import types
from typing import Any, Callable, Iterator, Optional

from ..link import settings
from ..state import contents, cpython, guards, scope
from . import decks, generators, numbers, runs

MOST_AT_ONCE = 64
HARMLESS = ("bit_generator", "_bit_generator", "lock", "capsule", "__repr__", "__str__", "__init__")
np: Any = None
_seed = 0


class NotListed(Exception):
    pass


def _many(size: Any, draw: Callable[[], Any], dtype: Any = None) -> Any:
    shape = np.zeros(size, bool).shape
    if math.prod(shape) > MOST_AT_ONCE:
        raise NotListed
    return np.array([draw() for _ in range(math.prod(shape))], dtype).reshape(shape)


def _below(count: int) -> int:
    return int(numbers.below(count, "numpy.random", is_narrow=True))


def _integers(
    real: Any,
    low: Any,
    high: Any = None,
    size: Any = None,
    dtype: Any = None,
    endpoint: bool = False,
) -> Any:
    low, high = (0, low) if high is None else (low, high)
    if np.ndim(low) or np.ndim(high):
        raise NotListed
    low, count = int(low), int(high) - int(low) + endpoint
    if size is not None:
        return _many(size, lambda: low + _below(count), real.dtype)
    value = low + numbers.below(count, "numpy.random", is_narrow=count <= numbers.MOST_PARTS)
    return value if type(value) is numbers.Open else type(real)(value)


def _random(real: Any, size: Any = None) -> Any:
    if size is not None:
        raise NotListed
    return numbers.fraction("numpy.random.random")


def _uniform(real: Any, low: Any = 0.0, high: Any = 1.0) -> Any:
    if type(real) is not float:
        raise NotListed
    return float(low) + (float(high) - float(low)) * _random(real)


def _choice(real: Any, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
    items = np.asarray(a)
    left = list(range(int(items) if items.ndim == 0 else len(items)))

    def draw() -> int:
        if p is None:
            place = _below(len(left))
        else:
            sums = list(itertools.accumulate(float(p[index]) for index in left))
            value = numbers.fraction("numpy.random.choice")
            place = next(n for n, total in enumerate(sums) if value < total / sums[-1])
        return left[place] if replace else left.pop(place)

    chosen = draw() if size is None else _many(size, draw, int)
    return chosen if items.ndim == 0 else items[chosen]


def _order(count: int) -> list[int]:
    order = list(range(count))
    decks.shuffle(order, "numpy.random.permutation")
    return order


class Permuted:
    """Stands for a shuffled array, as long as the bot only takes its items one by one."""

    def __init__(self, items: Any, order: list[int]) -> None:
        self._items, self._order = items, order

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Any]:
        return (self._items[index] for index in self._order)

    def __getitem__(self, key: Any) -> Any:
        return self._items[self._order[key]] if type(key) is int else self._real()[key]

    def _real(self) -> Any:
        return self._items[decks.settle(self._order)]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._real(), name)


def _forwarding(name: str) -> Callable[..., Any]:
    return lambda self, *arguments: getattr(self._real(), name)(*arguments)


for _name in "eq ne bool repr str array contains".split():
    setattr(Permuted, f"__{_name}__", _forwarding(f"__{_name}__"))


def _permutation(real: Any, x: Any) -> Any:
    items = np.array(x) if np.ndim(x) else np.arange(x)
    order, listing = _order(len(items)), runs.current and runs.current.listing
    is_open = listing and not listing.is_exact and len(order) > decks.MOST_ITEMS_AT_ONCE
    return Permuted(items, order) if is_open else items[decks.settle(order)]


def _shuffle(real: Any, x: Any) -> None:
    if type(x) in (list, decks.Deck):
        decks.shuffle(x, "numpy.random.shuffle")
    elif type(x) is np.ndarray:
        x[...] = x[_order(len(x))]
    else:
        raise NotListed


LISTED: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("random", "random_sample"), _random),
    **dict.fromkeys(("integers", "randint"), _integers),
    "rand": _random,
    "uniform": _uniform,
    "choice": _choice,
    "permutation": _permutation,
    "shuffle": _shuffle,
}


def _source(generator: Any) -> Any:
    """The bit generator, whose state is all the state."""
    is_source = isinstance(generator, np.random.BitGenerator)
    return generator if is_source else generator._bit_generator


def _settled(value: Any) -> Any:
    """NumPy reads its arguments more than once, and out of the adapter's sight."""
    if type(value) is numbers.Open:
        return value._value()
    return decks.settle(value) if type(value) is decks.Deck else value


def _drawing(name: str, original: Any) -> Callable[..., Any]:
    title = f"numpy.random.{name}"

    def draw(self: Any, *arguments: Any, **keywords: Any) -> Any:
        if name != "shuffle" and scope.is_watching:
            arguments = tuple(map(_settled, arguments))
        if not generators.is_listed(_source(self), title):
            with scope.Watching(False):
                return original(self, *arguments, **keywords)
        run, listed = runs.current, LISTED.get(name)
        assert run is not None
        if listed is not None:
            with scope.Watching(False):  # for its errors, and the type of its result
                real = None if name == "shuffle" else original(self, *arguments, **keywords)
            takes = listed.__code__.co_varnames[1 : listed.__code__.co_argcount]
            if len(arguments) <= len(takes) and keywords.keys() <= {*takes}:
                try:
                    return listed(real, *arguments, **keywords)
                except NotListed:
                    pass
        runs.unlisted(title)
        run.add_draw(title, None)
        with scope.Watching(False):
            source = _source(self)
            if not settings.plain and type(source).__module__.startswith("numpy"):
                source.state = type(source)(run.dice.below(1 << 64)).state
            return original(self, *arguments, **keywords)

    return draw


def _seeding(original: Any) -> Callable[..., None]:
    def seed(self: Any, *arguments: Any, **keywords: Any) -> None:
        arguments = tuple(map(_settled, arguments))
        with scope.Watching(False):
            original(self, *arguments, **keywords)
        given = next((each for each in (*arguments, *keywords.values()) if each is not None), None)
        if not isinstance(given, np.random.BitGenerator):
            # A sequence that has spawned others has changed, which is noted as state.
            generators.mark(_source(self), given is not None)

    return seed


def _replace(cls: Any) -> None:
    for name, member in list(vars(cls).items()):
        if name in ("__init__", "seed") and cls is not np.random.Generator:
            replacement: Optional[Any] = _seeding(member)
        elif name in HARMLESS or name in guards.SPARED or name.startswith("__pyx"):
            continue
        elif isinstance(member, (types.GetSetDescriptorType, types.MemberDescriptorType)):
            replacement = property(_drawing(name, member.__get__), _drawing(name, member.__set__))
        elif callable(member):
            replacement = _drawing(name, member)
        else:
            continue
        cpython.set_attribute(cls, name, replacement)


def _read(generator: Any) -> Any:
    source = _source(generator)
    return source.state if scope.address(source) in generators.seeded else None


def on_import(name: str, module: Any) -> None:
    global np
    if name != "numpy.random":
        return
    np = sys.modules["numpy"]
    np.random = module
    kinds = [module.Generator, module.RandomState, module.BitGenerator]
    for cls in kinds + module.BitGenerator.__subclasses__():
        _replace(cls)
        contents.readers[cls] = _read
        contents.GENERATORS.add(cls)
    contents.readers[module.SeedSequence] = lambda each: (each.entropy, each.n_children_spawned)
    shared = module.mtrand._rand
    generators.shared.append(shared)
    for space in (vars(module), vars(module.mtrand)):
        for key, value in list(space.items()):
            if getattr(value, "__self__", None) is shared:
                space[key] = getattr(shared, value.__name__)
    seed_shared(_seed)


def seed_shared(seed: int) -> None:
    global _seed
    _seed = seed
    if np is not None and scope.address(_source(np.random.mtrand._rand)) not in generators.seeded:
        np.random.seed(seed % (1 << 32))
