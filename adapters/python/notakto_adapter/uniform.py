"""A random float that is drawn only as far as the bot looks at it."""

import bisect
import math
import numbers
import operator
from typing import Any, Callable, Optional, Sequence

from . import chance, odds
from .chance import Run
from .sampler import FRACTIONS

# Arithmetic on the cuts is not exact, so a thinner slice of the range may be one that does not exist.
ROUNDING = 1e-14
# The exact chance of an order among more takes too long to find.
MOST_WEIGHED_TOGETHER = 12
Form = tuple[float, float]


class Unknown:
    """A u in [0, 1), of which it is known that low < scale * u + shift < high."""

    def __init__(self, run: Run, what: str) -> None:
        self.run, self.what = run, what
        self.low, self.high = 0.0, 1.0
        self.form: Form = (1.0, 0.0)
        # Others that were compared with it, each in its own form.
        self.above: list[Unknown] = []
        self.below: list[Unknown] = []
        self.value: Optional[float] = None

    def is_untouched(self) -> bool:
        known = (self.low, self.high, self.form, self.above, self.below, self.value)
        return known == (0, 1, (1, 0), [], [], None)

    def from_form(self, number: float, form: Form) -> float:
        if form == self.form:
            return number
        return (number - form[1]) / form[0] * self.form[0] + self.form[1]

    def take_form(self, form: Form) -> bool:
        if form != self.form:
            if self.above or self.below:
                return False
            scale, shift = self.form
            ends = [(end - shift) / scale * form[0] + form[1] for end in (self.low, self.high)]
            self.low, self.high, self.form = min(ends), max(ends), form
        return True

    def narrow(self, low: float, high: float) -> None:
        if low > self.low:
            self.low = low
            for other in self.above:
                other.narrow(low, math.inf)
        if high < self.high:
            self.high = high
            for other in self.below:
                other.narrow(-math.inf, high)

    def is_under(self, other: "Unknown") -> bool:
        pending, met = [self], set()
        while pending:
            for each in pending.pop().above:
                if each not in met:
                    met.add(each)
                    pending.append(each)
        return other in met

    def put_under(self, upper: "Unknown") -> None:
        self.above.append(upper)
        upper.below.append(self)
        upper.narrow(self.low, math.inf)
        self.narrow(-math.inf, upper.high)

    def volume(self, low: float, high: float, lower: Optional["Unknown"] = None) -> float:
        """Of all that is known of it and those compared with it, if it is also within these."""
        group = [self, lower] if lower else [self]
        for each in group:
            group += [e for e in dict.fromkeys(each.above + each.below) if e not in group]
        if len(group) > MOST_WEIGHED_TOGETHER:
            self.run.give_up_on_size()
            return 1.0
        ranges = {each: (each.low, each.high) for each in group} | {self: (low, high)}
        below = {
            each: each.below + [lower] * (each is self) if lower else each.below for each in group
        }
        return odds.volume(ranges, below)

    def settle(self) -> float:
        if self.value is None:
            run = chance.current or self.run
            step = run.sample(FRACTIONS, self.what) if run is chance.current else FRACTIONS // 2
            point = self.low + (self.high - self.low) * step / FRACTIONS
            self.narrow(point, point)
            self.value = (point - self.form[1]) / self.form[0]
        return self.value


def _is_number(value: Any) -> bool:
    return type(value) is not Uniform and isinstance(value, numbers.Real)


def _plain(value: Any) -> Any:
    return float(value) if type(value) is Uniform else value


class Uniform:
    """scale * u + shift. A use that cannot be listed fixes u, and the request is then sampled."""

    def __init__(self, unknown: Unknown, scale: float = 1.0, shift: float = 0.0) -> None:
        self.unknown, self.form = unknown, (scale, shift)

    def __getattribute__(self, name: str) -> Any:
        """`isinstance` asks for the class."""
        return float if name == "__class__" else object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(float(self), name)

    def __reduce_ex__(self, protocol: Any) -> Any:
        unknown = self.unknown
        if unknown.above or unknown.below:
            raise TypeError("its order among other draws is no plain data")
        return tuple, ((unknown.low, unknown.high, unknown.form, self.form, unknown.value),)

    def __deepcopy__(self, memo: Any) -> "Uniform":
        return self

    def __float__(self) -> float:
        return self.unknown.settle() * self.form[0] + self.form[1]

    def _is_open(self) -> bool:
        run = self.unknown.run
        return self.unknown.value is None and run is chance.current and not run.is_sampling()

    def _side_of(self, cuts: Sequence[float]) -> int:
        """How many of the rising `cuts` lie at or below the value."""
        unknown = self.unknown
        points = sorted(unknown.from_form(cut, self.form) for cut in cuts)
        low, high = unknown.low, unknown.high
        slack = 0 if self.form == unknown.form == (1, 0) else ROUNDING
        inner = [p for p in points if low + abs(low) * slack < p < high - abs(high) * slack]
        edges = [low, *inner, high]

        def weigh() -> list[float]:
            return list(map(unknown.volume, edges, edges[1:]))

        part = unknown.run.draw(len(edges) - 1, unknown.what, weigh=weigh)
        unknown.narrow(edges[part], edges[part + 1])
        side = bisect.bisect_right(points, edges[part] / 2 + edges[part + 1] / 2)
        return side if (self.form[0] > 0) == (unknown.form[0] > 0) else len(cuts) - side

    def _is_less(self, other: Any) -> Optional[bool]:
        """None where only the real numbers can tell."""
        if not self._is_open():
            return None
        if _is_number(other):
            return None if other != other else self._side_of([float(other)]) == 0
        if type(other) is not Uniform or not other._is_open():
            return None
        mine, theirs = self.unknown, other.unknown
        if mine is theirs or not (mine.take_form(self.form) and theirs.take_form(other.form)):
            return None
        if mine.high <= theirs.low or mine.is_under(theirs):
            return True
        if theirs.high <= mine.low or theirs.is_under(mine):
            return False

        def weigh() -> list[float]:
            return [a.volume(a.low, a.high, b) for a, b in ((theirs, mine), (mine, theirs))]

        is_less = mine.run.draw(2, mine.what, is_comparison=True, weigh=weigh) == 0
        lower, upper = (mine, theirs) if is_less else (theirs, mine)
        lower.put_under(upper)
        return is_less

    def _compare(self, other: Any, real: Callable[[Any, Any], Any], if_less: bool) -> Any:
        if other is self:
            return real(0, 0)
        is_less = self._is_less(other)
        return real(float(self), _plain(other)) if is_less is None else is_less == if_less

    def __lt__(self, other: Any) -> Any:
        return self._compare(other, operator.lt, True)

    def __le__(self, other: Any) -> Any:
        return self._compare(other, operator.le, True)

    def __gt__(self, other: Any) -> Any:
        return self._compare(other, operator.gt, False)

    def __ge__(self, other: Any) -> Any:
        return self._compare(other, operator.ge, False)

    def __eq__(self, other: Any) -> Any:
        if type(other) is Uniform and self._is_open() and other._is_open():
            if self.unknown is not other.unknown or self.form == other.form:
                return self.unknown is other.unknown
        elif self._is_open() and _is_number(other):
            point = self.unknown.from_form(float(other), self.form)
            if not self.unknown.low <= point <= self.unknown.high:
                return False
        elif other is None or isinstance(other, str):
            return False
        return float(self) == _plain(other)

    def __hash__(self) -> int:
        return hash(float(self))

    def __floor__(self) -> int:
        scale, shift = self.form
        lowest, highest = math.floor(shift + min(scale, 0)), math.ceil(shift + max(scale, 0))
        if not self._is_open() or highest - lowest > chance.MOST_SIMULATIONS:
            return math.floor(float(self))
        return lowest + self._side_of(range(lowest + 1, highest))

    def __ceil__(self) -> int:
        return math.floor(self) + 1 if self._is_open() else math.ceil(float(self))

    def __int__(self) -> int:
        if not self._is_open():
            return int(float(self))
        whole = math.floor(self)
        return whole if whole >= 0 else whole + 1

    __trunc__ = __int__

    def __round__(self, digits: Optional[int] = None) -> Any:
        if not self._is_open():
            return round(float(self), digits)
        if digits is None:
            return math.floor(self + 0.5)
        return round(math.floor(self * 10**digits + 0.5) / 10**digits, digits)

    def _takes(self, number: Any) -> bool:
        return self._is_open() and _is_number(number) and math.isfinite(number)

    def __mul__(self, factor: Any) -> Any:
        if not self._takes(factor):
            return float(self) * _plain(factor)
        scale, shift = self.form[0] * float(factor), self.form[1] * float(factor)
        return Uniform(self.unknown, scale, shift) if scale else shift

    def __add__(self, term: Any) -> Any:
        if self._is_open() and _is_number(term) and math.isinf(term):
            return term
        # A draw that is small beside the term is rounded away, and ties are then common.
        if not self._takes(term) or abs(self.form[0]) < abs(term) * 1e-12:
            return float(self) + _plain(term)
        return Uniform(self.unknown, self.form[0], self.form[1] + float(term))

    __rmul__, __radd__ = __mul__, __add__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, term: Any) -> Any:
        return self + -term

    def __rsub__(self, term: Any) -> Any:
        return -self + term

    def __truediv__(self, divisor: Any) -> Any:
        if self._takes(divisor) and divisor:
            return self * (1 / divisor)
        return float(self) / _plain(divisor)

    def __floordiv__(self, divisor: Any) -> Any:
        if self._takes(divisor) and divisor:
            return float(math.floor(self / divisor))
        return float(self) // _plain(divisor)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        """NumPy's scalars come here, when one is the left operand."""
        operation = NUMPY_OPERATIONS.get(ufunc.__name__)
        inputs = tuple(
            e.item() if getattr(type(e), "ndim", 0) and not e.ndim else e for e in inputs
        )
        are_scalars = all(type(each) is Uniform or _is_number(each) for each in inputs)
        if operation and are_scalars and method == "__call__" and not options:
            return operation(*inputs)
        return getattr(ufunc, method)(*map(_plain, inputs), **options)


NUMPY_OPERATIONS: dict[str, Callable[..., Any]] = {
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "floor": lambda value: float(math.floor(value)),
}


def _by_value(name: str) -> Callable[..., Any]:
    return lambda self, *others: getattr(float(self), name)(*map(_plain, others))


for (
    _name
) in "abs bool divmod format mod pos pow rdivmod repr rfloordiv rmod rpow rtruediv str".split():
    setattr(Uniform, f"__{_name}__", _by_value(f"__{_name}__"))


def ties(keys: list[Any], best: Callable[..., Any]) -> dict[int, Unknown]:
    """The keys of which each is as likely to be the `best`, by their places. Empty if unknown.

    A key may be a fresh draw, scaled and shifted, or a tuple of numbers that ends in one.
    """
    parts = [key if type(key) is tuple and key else (key,) for key in keys]
    if not parts or len({(type(key), len(part)) for key, part in zip(keys, parts)}) > 1:
        return {}
    for *scores, last in parts:
        is_fresh = type(last) is Uniform and last._is_open() and last.unknown.is_untouched()
        if not is_fresh or not all(_is_number(each) and each == each for each in scores):
            return {}
    top = best(part[:-1] for part in parts)
    draws = {index: part[-1] for index, part in enumerate(parts) if part[:-1] == top}
    scale, shift = form = best((each.form for each in draws.values()), key=lambda form: form[1])
    if len({part[-1].unknown for part in parts}) < len(parts) or any(
        each.form[0] != scale or 0 < abs(each.form[1] - shift) < abs(scale)
        for each in draws.values()
    ):
        return {}
    found = {index: each.unknown for index, each in draws.items() if each.form == form}
    for unknown in found.values():
        unknown.take_form(form)
    return found


def fraction(run: Run, what: str) -> Any:
    """A float in [0, 1)."""
    if run.is_sampling():
        return run.draw(FRACTIONS, what) / FRACTIONS
    run.has_lazy_floats = run.scratch["lazy floats"] = True
    return Uniform(Unknown(run, what))
