"""The arithmetic of true probabilities, for the `weights` setting."""

from typing import Collection, Hashable, Mapping, TypeVar

T = TypeVar("T", bound=Hashable)
# For each state, the chance that each other one comes next.
Steps = dict[Hashable, dict[Hashable, float]]

NEGLIGIBLE = 1e-16
MOST_SWEEPS = 100_000


def visits(steps: Steps, start: Hashable) -> dict[Hashable, float]:
    """How often a walk is expected to be in each state. It ends by the chance that is left over."""
    found: dict[Hashable, float] = {}
    waiting = {start: 1.0}
    for _ in range(MOST_SWEEPS):
        arrived, waiting = waiting, {}
        for state, mass in arrived.items():
            onward = steps.get(state, {})
            mass /= max(1 - onward.get(state, 0), NEGLIGIBLE)
            found[state] = found.get(state, 0) + mass
            for other, share in onward.items():
                if other != state:
                    waiting[other] = waiting.get(other, 0) + mass * share
        if waiting.keys() <= found.keys() and sum(waiting.values()) < NEGLIGIBLE:
            break
    return found


def volume(ranges: Mapping[T, tuple[float, float]], below: Mapping[T, Collection[T]]) -> float:
    """Of the points at which each unknown lies in its range, and above those that are `below` it.

    The line is swept from left to right: k unknowns in one order fill 1/k! of a stretch's cube.
    """
    ends = sorted({end for both in ranges.values() for end in both})
    passed: dict[frozenset[T], float] = {frozenset(): 1.0}
    for left, right in zip(ends, ends[1:]):
        inside = [each for each, (low, high) in ranges.items() if low <= left and right <= high]
        layer = dict(passed)
        for count in range(1, len(inside) + 1):
            earlier, layer = layer, {}
            for placed, size in earlier.items():
                for each in inside:
                    if each not in placed and placed.issuperset(below[each]):
                        more = placed | {each}
                        layer[more] = layer.get(more, 0) + size * (right - left) / count
            for placed, size in layer.items():
                passed[placed] = passed.get(placed, 0) + size
    return passed.get(frozenset(ranges), 0.0)
