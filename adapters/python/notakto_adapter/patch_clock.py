"""Treats the clock as chance, unless the bot only shows or tallies what it reads.

A sample moves the clock forward once. It then runs at its true rate, so a timed search gets its time.
"""

import sys
import time
from typing import Any, Callable, Optional

from . import chance, flow, link, origins, places

BILLION = 10**9
COUNTERS = ["time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime"]
# With the place of the argument that stands for the present when it is left out.
CALENDAR_FUNCTIONS = {"localtime": 0, "gmtime": 0, "ctime": 0, "asctime": 0, "strftime": 1}
# Samples lie in the period after the present one. It is whole days, and a round number of seconds.
PERIOD = 108_000_000

_time_ns, _localtime = time.time_ns, time.localtime


def _shift(what: str, clock: str, now: int) -> Optional[int]:
    """The nanoseconds to add to a reading. None if it is not the bot's chance."""
    frame = sys._getframe(1)
    while frame.f_back and places.kind_of(frame.f_code.co_filename) == "adapter":
        frame = frame.f_back
    if places.kind_of(frame.f_code.co_filename) not in ("own", "generated"):
        return None
    if flow.is_idle_call(frame, what.rpartition(".")[2]):
        return None
    run = chance.current
    if run is None:
        link.note("chance", places.label(what, frame))
        return None
    run.scratch["clock reads"] = run.scratch.get("clock reads", 0) + 1
    if ("clock", clock) not in run.scratch:
        seconds, part = run.sample(PERIOD, what), run.draw(BILLION, what)
        start = (now // BILLION // PERIOD + 1) * PERIOD
        run.scratch["clock", clock] = (start + seconds) * BILLION + part - now
    shift: int = run.scratch["clock", clock]
    return shift


def _counter(name: str, clock: str) -> Callable[..., Any]:
    real, read = getattr(time, name), getattr(time, clock + "_ns")

    def call(*arguments: Any) -> Any:
        now = read(*arguments)
        now += _shift(f"time.{name}", clock, now) or 0
        return now / BILLION if name == clock else now

    return origins.Patch(real, call)


def _seconds(what: str) -> Optional[float]:
    now = _time_ns()
    shift = _shift(what, "time", now)
    return None if shift is None else (now + shift) / BILLION


def _calendar_function(name: str, place: int) -> Callable[..., Any]:
    real = getattr(time, name)

    def call(*arguments: Any) -> Any:
        if len(arguments) >= place and arguments[place:] in ((), (None,)):
            if (seconds := _seconds(f"time.{name}")) is not None:
                takes_fields = name in ("asctime", "strftime")
                return real(*arguments[:place], _localtime(seconds) if takes_fields else seconds)
        return real(*arguments)

    return origins.Patch(real, call)


def calendar(method: Any) -> Any:
    """For any attribute named `now`, `utcnow` or `today`. The types of `datetime` take no patches."""
    module, owner = sys.modules.get("datetime"), getattr(method, "__self__", None)
    if module is None or not isinstance(owner, type) or not issubclass(owner, module.date):
        return method
    kind: Any = owner

    def call(*arguments: Any, **keywords: Any) -> Any:
        seconds = _seconds(f"datetime.{method.__name__}")
        if seconds is None:
            return method(*arguments, **keywords)
        if method.__name__ == "utcnow":
            return kind.utcfromtimestamp(seconds)
        return kind.fromtimestamp(seconds, *arguments, **keywords)

    return origins.Patch(method, call)


def install() -> None:
    for clock in COUNTERS:
        if hasattr(time, clock):
            patches = {name: _counter(name, clock) for name in (clock, clock + "_ns")}
            for name, patch in patches.items():
                origins.replace(time, name, patch)
    for name, place in CALENDAR_FUNCTIONS.items():
        origins.replace(time, name, _calendar_function(name, place))
