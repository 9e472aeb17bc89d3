"""Samples what the system gives at random: its bytes, with `secrets` and `uuid`, and process ids."""

import os
import sys
from types import ModuleType
from typing import Any, Callable

from . import origins, places


def public_name(what: str) -> str:
    """The function of `uuid` or `secrets` that the bot called, if it was one of those."""
    frame = sys._getframe(1)
    while frame.f_back and places.kind_of(frame.f_code.co_filename) in ("adapter", "drawing"):
        if frame.f_globals["__name__"] in ("uuid", "secrets"):
            what = f"{frame.f_globals['__name__']}.{frame.f_code.co_name}"
        frame = frame.f_back
    return what


def _bytes(real: Callable[..., bytes]) -> Callable[..., bytes]:
    def call(size: int, *arguments: Any, **keywords: Any) -> bytes:
        data, what = real(size, *arguments, **keywords), public_name(f"os.{real.__name__}")
        run = origins.run_for(what, may_be_idle=True)
        if run is None:
            return data
        number = run.sample(256 ** len(data), what)
        # A bot may read the bytes as a number in either order.
        return number.to_bytes(len(data), "big" if run.draw(2, what) else "little")

    return origins.Patch(real, call)


def _unseeded(real: Callable[..., Any], what: str, make: Callable[[int], Any], width: int) -> Any:
    """Only for the bot's own calls, since libraries tell processes apart by such values."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        is_direct = places.is_own_file(sys._getframe(2).f_code.co_filename)
        run = origins.run_for(what, may_be_idle=True) if is_direct else None
        return make(run.sample(width, what)) if run else real(*arguments, **keywords)

    return origins.Patch(real, call)


def install() -> None:
    for name in ("urandom", "getrandom"):
        if hasattr(os, name):
            origins.replace(os, name, _bytes(getattr(os, name)))
    real = os.getpid

    def getpid() -> int:
        """The true id, which the bot may hand to the system."""
        if places.is_own_file(sys._getframe(2).f_code.co_filename):
            if run := origins.run_for("os.getpid", may_be_idle=True):
                run.give_up("os.getpid")
        return real()

    setattr(os, "getpid", origins.Patch(real, getpid))


def install_in_uuid(uuid: ModuleType) -> None:
    """These take the time, by ways that the other patches do not see."""
    for version in (1, 6, 7):
        real = getattr(uuid, f"uuid{version}", None)
        if real:

            def make(number: int, version: int = version) -> Any:
                return uuid.UUID(int=number & ~(0xF << 76 | 3 << 62) | version << 76 | 2 << 62)

            setattr(uuid, real.__name__, _unseeded(real, f"uuid.uuid{version}", make, 1 << 128))
