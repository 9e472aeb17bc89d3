"""Draws with too many values to try. Each stays open, as a range, and use splits the range.

A value is a chain of operations on a whole number from the range. Each operation keeps or reverses
the order, so a comparison flips at one point. That point is found with the very operations that the
bot would do, rounding included.
"""

import functools
import math
import operator
from typing import Any, Callable, Optional

from ..link import settings
from ..state import contents, cpython, digest, scope
from . import runs

FLOAT_STEPS = 1 << 53
MOST_PARTS = 4096
# Each step is an operation, the other operand's type and value, and whether that comes first.
Chain = tuple[tuple[Callable[..., Any], type, Any, bool], ...]
# Is told when draws are compared with each other.
on_rank: Callable[[], Any] = lambda: None  # noqa: E731


def _apply(chain: Chain, value: Any) -> Any:
    for operation, _, other, is_reflected in chain:
        value = operation(other, value) if is_reflected else operation(value, other)
    return value


def _size(values: range) -> int:
    return (values[-1] - values[0]) // values.step + 1


@functools.lru_cache(maxsize=4096)
def _parts(chain: Chain, values: range) -> Optional[list[range]]:
    """The stretches on which a chain that never turns back has one value, if they are few."""
    parts: list[range] = []
    if (
        abs(int(_apply(chain, values[-1])) - int(_apply(chain, values[0])))
        > MOST_PARTS
        < _size(values)
    ):
        return None
    while values:
        first, low, high = _apply(chain, values[0]), 1, _size(values)
        while low < high:
            middle = (low + high) // 2
            low, high = (
                (middle + 1, high) if _apply(chain, values[middle]) == first else (low, middle)
            )
        parts.append(values[:low])
        values = values[low:]
    return parts


class Draw:
    """The values that a draw may still have."""

    # The draws that it has been ranked among, those of them that are at most it, and by what value.
    peers: list["Draw"] = []
    under: list["Draw"] = []
    chain: Chain = ()

    def __init__(self, count: int, name: str, run: runs.Run) -> None:
        self.values, self.count, self.name = range(count), count, name
        self.is_over = False
        run.has_open_draws = True
        if settings.console is None:
            run.at_the_end.append(lambda: setattr(self, "is_over", True))

    def rank(self, other: "Draw", chain: Chain, run: runs.Run) -> int:
        """The sign of their difference. What does not follow from earlier ones is drawn."""
        on_rank()
        peers = [*dict.fromkeys([self, other, *self.peers, *other.peers])]
        for each in peers:
            each.peers, each.chain, each.under = peers, chain, each.under or [each]
        if self not in other.under and other not in self.under:
            sign = run.choose([FLOAT_STEPS, 1, FLOAT_STEPS]) - 1
            for low, high in [(self, other)] * (sign <= 0) + [(other, self)] * (sign >= 0):
                for each in [each for each in peers if high in each.under]:
                    each.under = [*dict.fromkeys(each.under + low.under)]
        return (other in self.under) - (self in other.under)

    def split(self, parts: Optional[list[range]]) -> None:
        run = runs.current
        if self.peers:
            if parts is None or len(parts) > 1:
                runs.unlisted(self.name, ", in a use that needs its very value")
                for each, value in [(each, each.script()) for each in self.peers]:
                    each.values, each.peers = range(value, value + 1), []
            return
        if self.is_over or run is None:  # it was kept, which is noted as state
            self.values = self.values[_size(self.values) // 2 :][:1]
        elif parts is not None:
            self.values = parts[run.choose([_size(part) for part in parts])]
        else:
            size = _size(self.values)
            if size > MOST_PARTS:
                runs.unlisted(self.name, ", in a use that needs its very value")
            self.values = self.values[run.choose(size) :][:1]

    def script(self) -> int:
        if self.peers:
            return self.count * len(self.under) // (len(self.peers) + 1)
        return self.values[_size(self.values) // 2]

    def words(self) -> str:
        return runs.words_of((self.script(), self.count))


class Open:
    """Stands for a number. It is no float or int, since native code would read one unseen."""

    __slots__ = ("_draw", "_chain")
    __array_ufunc__ = None  # so that NumPy's scalars leave operators to this class

    def __init__(self, draw: Draw, chain: Chain = ()) -> None:
        self._draw, self._chain = draw, chain

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(_apply(self._chain, self._draw.values[0]))

    def _value(self) -> Any:
        self._draw.split(None)
        return _apply(self._chain, self._draw.values[0])

    def _decide(self, operation: Callable[..., Any], other: Any = None) -> Any:
        """For an operation with few results, which come in order."""
        chain = (*self._chain, (operation, type(other), other, False))
        self._draw.split(_parts(chain, self._draw.values))
        return _apply(chain, self._draw.values[0])

    def _ends(self) -> list[Any]:
        return sorted(_apply(self._chain, self._draw.values[end]) for end in (0, -1))

    def __getattr__(self, name: str) -> Any:
        getattr(self.__class__, name)
        return getattr(self._value(), name)

    def __copy__(self, *_: Any) -> "Open":
        return self

    __deepcopy__ = __copy__

    def __bool__(self) -> bool:
        return bool(operator.ne(self, 0))

    def __neg__(self) -> Any:
        return operator.mul(self, -1)

    def __round__(self, digits: Optional[int] = None) -> Any:
        return self._decide(round) if digits is None else round(self._value(), digits)

    def __index__(self) -> int:
        operator.index(self._ends()[0])
        return operator.index(self._value())


def _is_number(value: Any) -> bool:
    cls = type(value)
    is_real = (
        cls in (int, bool, float)
        or cls.__module__ == "numpy"
        and cls.__name__.startswith(("float", "int"))
    )
    return is_real and (cls is int or not math.isnan(value))


def _arithmetic(operation: Callable[..., Any], is_reflected: bool) -> Callable[..., Any]:
    keeps_order = operation in (operator.add, operator.sub, operator.mul)
    keeps_order |= operation in (operator.truediv, operator.floordiv) and not is_reflected

    def method(self: Open, other: Any) -> Any:
        is_whole = self.__class__ is int
        if (
            keeps_order
            and _is_number(other)
            and not (is_whole and type(other).__module__ == "numpy")
        ):
            result = Open(self._draw, (*self._chain, (operation, type(other), other, is_reflected)))
            if all(abs(end) < math.inf for end in result._ends()):
                return result
        if operation is operator.mod and is_whole and type(other) is int and not is_reflected:
            values, steps = self._draw.values, {step[0] for step in self._chain}
            if 0 < other <= MOST_PARTS and operator.floordiv not in steps:
                self._draw.split([values[n::other] for n in range(other) if values[n:]])
                return _apply(self._chain, self._draw.values[0]) % other
        return operation(other, self._value()) if is_reflected else operation(self._value(), other)

    return method


def _sign(value: Any, other: Any) -> int:
    return int(value > other) - int(value < other)


def _can_rank(first: Open, second: Open) -> bool:
    """Two whole draws of `random()` that were scaled alike can come in any order."""
    chain, draws = first._chain, (first._draw, second._draw)
    is_rising = _apply(chain, 0) < _apply(chain, FLOAT_STEPS - 1)
    are_whole = all(each.values == range(FLOAT_STEPS) and not each.is_over for each in draws)
    are_alike = chain == second._chain and all(each.chain in ((), chain) for each in draws)
    return is_rising and are_whole and are_alike and not settings.weights


def _comparison(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: Open, other: Any) -> Any:
        if type(other) is Open:
            (low, high), (others_low, others_high) = self._ends(), other._ends()
            if high < others_low or others_high < low:
                return operation(low, others_low)
            if _can_rank(self, other) and runs.current is not None:
                return operation(self._draw.rank(other._draw, self._chain, runs.current), 0)
            other = other._value()
        if other is None or type(other) is str:
            return operation(self._ends()[0], other)
        if not _is_number(other):
            return operation(self._value(), other)
        test: Any = _sign if operation in (operator.eq, operator.ne) else operation
        self._decide(test, other)
        return operation(self._ends()[0], other)

    return method


def _with_value(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *more: function(self._value(), *more)


def _rounding(function: Callable[[Any], int]) -> Callable[[Open], Any]:
    def step(value: Any, _: None) -> int:
        return function(value)

    return lambda self: self._decide(step)


def _define() -> None:
    for name in "add sub mul truediv floordiv mod pow lshift rshift and or xor divmod".split():
        operation = getattr(operator, f"__{name}__", divmod)
        setattr(Open, f"__{name}__", _arithmetic(operation, False))
        setattr(Open, f"__r{name}__", _arithmetic(operation, True))
    for name in "lt le gt ge eq ne".split():
        setattr(Open, f"__{name}__", _comparison(getattr(operator, name)))
    rounding: Any
    function: Any
    for rounding in (int, math.floor, math.ceil, math.trunc):
        setattr(Open, f"__{rounding.__name__}__", _rounding(rounding))
    for function in (float, repr, str, format, hash, abs, operator.pos, operator.invert):
        setattr(Open, f"__{function.__name__}__", _with_value(function))
    setattr(Open, "__reduce_ex__", lambda self, _: (self.__class__, (self._value(),)))


def _describe(value: Any, digester: digest.Digester) -> Any:
    if digester.purpose == "memo":
        raise contents.Unreadable
    if type(value) is Draw:
        ranked = [each for each in digester.kept if type(each) is Draw and each.peers]
        order = tuple((each in value.under, value in each.under) for each in ranked)
        return value.values, value.peers and (order, _steps(value.chain))
    return value._draw, _steps(value._chain)


def _steps(chain: Chain) -> list[Any]:
    return [(step[0].__name__, scope.address(step[0]), *step[2:]) for step in chain]


_define()
digest.describers.update({Open: _describe, Draw: _describe})


def watch_errors() -> None:
    start = TypeError.__init__

    def starting(error: TypeError, *arguments: Any, **keywords: Any) -> None:
        if scope.is_watching and (run := runs.current) is not None and not run.is_free:
            run.is_doubtful |= any(type(each) is Draw and each.values[1:] for each in run.values)
        start(error, *arguments, **keywords)

    cpython.set_attribute(TypeError, "__init__", starting)


def _draw(count: int, name: str, is_wide: bool) -> Any:
    run = runs.current
    assert run is not None
    forced = run.next_forced()
    if forced is not None and forced.isdigit() and int(forced) < count:
        value = int(forced)
    elif is_wide and not run.is_free:
        draw = Draw(count, name, run)
        run.add_draw(name, draw)
        return Open(draw)
    else:
        value = run.choose(count)
    run.add_draw(name, (value, count))
    return value


def checkpoint() -> None:
    if runs.current is not None:
        runs.current.checkpoint()


def below(count: int, name: str, is_narrow: bool = False) -> Any:
    """A whole number from 0 to `count` - 1. `is_narrow` is for one that is needed at once."""
    checkpoint()
    listing = runs.current and runs.current.listing
    return _draw(
        count, name, count > (MOST_PARTS if is_narrow or listing and listing.is_exact else 64)
    )


def fraction(name: str) -> Any:
    """As `random.random`."""
    checkpoint()
    return _draw(FLOAT_STEPS, name, True) / FLOAT_STEPS
