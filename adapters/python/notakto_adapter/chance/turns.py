"""The draws of one turn of a script. Each outcome runs in a process of its own.

So the listing travels in the SCRIPT, which is MODE/CHOICES/VALUES and, for a next outcome, /LISTING.
MODE is `list`, `forget` (some dealt cards were forgotten), `exact`, or the number of a sample. A
value such as `-2=7` is for a draw of an earlier turn, which was still open.
"""

import binascii
import marshal
import math
from typing import Any, Optional

from ..link import pipe, settings
from . import runs
from .runs import Listing, Run

MOST_OUTCOMES = 2000
SAMPLES = 8
# The draws of the earlier turns, each with the value that was last reported for it.
_earlier: list[tuple[Any, str]] = []


def _forced(script: str, later: list[str]) -> dict[int, str]:
    forced: dict[int, str] = {}
    count = own_count = 0
    for turn, each in enumerate([script, *later]):
        start = count
        for value in filter(None, (each + "//").split("/")[2].split(",")):
            back, is_earlier, amended = value.partition("=")
            forced[start + int(back) if is_earlier else count] = amended or value
            count += not is_earlier
        own_count = own_count if turn else count
    return {index: value for index, value in forced.items() if 0 <= index < own_count}


class Turn:
    def __init__(self, order: dict[str, Any]) -> None:
        script: str = order.get("draws") or "list"
        self.mode, path, _, packed = (script + "///").split("/")[:4]
        seed, self.listing = f"{order.get('seed')} {self.mode}", Listing(self.mode == "exact")
        # How many outcomes have counted, and how many of those were of a listing that was dropped.
        self.counted = self.dropped = self.runs = 0
        if packed:
            *counts, names = marshal.loads(binascii.a2b_hex(packed))
            self.counted, self.dropped, self.runs = counts
            vars(self.listing).update(names)
        self.listing.path = tuple(int(each) for each in path.split(".") if each)
        self.listing.has_forgotten |= self.mode == "forget"
        if settings.plain:
            self.run = Run(forced=_forced(script, order.get("later", [])))
        else:
            self.run = (
                Run(seed=seed) if self.mode.isdigit() else Run(self.listing, str(order.get("seed")))
            )

    def _values(self) -> str:
        amended = []
        for index, (value, reported) in enumerate(_earlier):
            if type(value) is not tuple and (now := runs.script_of(value)) != reported:
                amended.append(f"{index - len(_earlier)}={now}")
                _earlier[index] = value, now
        _earlier.extend((value, runs.script_of(value)) for value in self.run.values)
        return ",".join(filter(None, [self.run.script(), *amended]))

    def _next_mode(self, is_true: bool) -> Optional[str]:
        run, listing = self.run, self.listing
        if self.mode.isdigit():
            return str(int(self.mode) + 1) if int(self.mode) + 1 < SAMPLES else None
        if not listing.is_exact and (listing.is_spoilt() or not is_true):
            self.listing, self.dropped = Listing(is_exact=True), self.counted
            return "exact"
        if not is_true or run.has_diverged:
            pipe.find("chance", "a draw in a use that needs its very value")
        elif self.runs >= MOST_OUTCOMES:
            pipe.find("chance", "a turn with too many outcomes to list")
        elif not run.is_unlisted:
            return None if listing.path is None else self.mode
        self.listing, self.dropped = Listing(), self.counted
        return "0"

    def conclude(self, report: dict[str, Any], is_true: bool) -> None:
        """`is_true` is false if the script failed on an open draw, as it would not on a number."""
        run, listing = self.run, self.listing
        if (
            settings.plain
            or is_true
            and not (run.draws or run.choices or run.is_unlisted or self.runs)
        ):
            return
        if not is_true or run.joined is not None and report["end"] != "hang":
            report["end"] = "retry"
        mode = "forget" if listing.has_forgotten else self.mode
        report["draws"] = f"{mode}/{'.'.join(map(str, run.choices))}/{self._values()}"
        report["words"] = run.words() or "an earlier draw is looked at"
        report["chance"] = math.prod(run.chances)
        listing.record(run, self.counted)
        if not settings.weights:
            listing.ends.clear()
        self.counted, self.runs = self.counted + (report["end"] != "retry"), self.runs + 1
        following = self._next_mode(is_true)
        if following is not None:
            packed = marshal.dumps((self.counted, self.dropped, self.runs, vars(self.listing)))
            path = ".".join(map(str, self.listing.path or ()))
            report["next"] = f"{following}/{path}//{binascii.b2a_hex(packed).decode()}"
        elif settings.weights:
            chances = {} if self.mode.isdigit() else listing.chances()
            report["chances"] = [
                chances.get(n, int(n >= self.dropped)) for n in range(self.counted)
            ]
