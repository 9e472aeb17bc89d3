"""Lets the copies of the adapter tell each other the turns that they have played.

Each copy needs every earlier turn to compare states, and would otherwise play them all itself.
"""

import contextlib
import marshal
from typing import Any, Optional

from . import link
from .console_state import Snapshot
from .console_turns import History, Turn
from .shared_file import SharedFile


class SharedTurns:
    def __init__(self, path: Optional[str]) -> None:
        self._file = SharedFile(path)
        self._turns: dict[tuple[Any, ...], bytes] = {}

    def publish(self, history: History, turns: list[Turn]) -> None:
        is_certain = not link.was_noted("chance") and not link.was_noted("memory")
        if history in self._turns or not is_certain:
            return
        with contextlib.suppress(ValueError):  # a cache holds the script's own objects
            self._file.append((tuple(history), marshal.dumps(list(map(_flat, turns)))))

    def catch_up(self) -> None:
        self._turns.update(self._file.news())

    def find(self, history: History) -> Optional[list[Turn]]:
        if history not in self._turns:
            return None
        return [
            Turn(move, History(*played), Snapshot(*state))
            for move, played, state in marshal.loads(self._turns[history])
        ]


def _flat(turn: Turn) -> tuple[Any, ...]:
    """Enough to play on from it."""
    state = turn.snapshot
    fields = state.whole, state.core, state.trusted, state.small_caches
    return turn.move, tuple(turn.history), fields
