"""How a script shows its moves, and how it wants the opponent's typed."""

import re
from dataclasses import dataclass
from typing import Optional

from .console_pictures import Pictures
from .console_rules import Move, Position, Rules
from .console_script import Ending

USUAL_PATTERN = r"Player ?\d: *([A-Za-z]\d+)\b"
CONCEDES = re.compile(
    r"\b(?:resigns?|gives? up|concedes?|surrenders?|forfeits?|I lose|you win|you won)\b", re.I
)
OFFERS_ANOTHER_GAME = re.compile(
    r"play (?:again|another)|again\s*[?(\[]|another (?:game|round)|new game|rematch", re.I
)


@dataclass(frozen=True)
class Typing:
    """A template for a move. A line break in it parts the answers to two prompts.

    As in chess, a file is a column's letter and a rank counts rows from the bottom. So does a key
    of the number pad.
    """

    template: str
    first: int

    def lines(self, rules: Rules, move: Move) -> list[str]:
        board, cell = divmod(move, rules.cells)
        row, column = divmod(cell, rules.columns)
        numbers = {"board": board, "cell": cell, "index": move, "row": row, "column": column}
        numbers["rank"] = rank = rules.rows - 1 - row
        numbers["key"] = rank * rules.columns + column
        shifted = {name: number + self.first for name, number in numbers.items()}
        letters = {"letter": chr(ord("A") + board), "file": chr(ord("a") + column)}
        letters.update(FILE=chr(ord("A") + column), ROW=chr(ord("A") + row))
        return self.template.format(**letters, **shifted).split("\n")


@dataclass(frozen=True)
class Reading:
    """With no move and no fault, the script has resigned."""

    # Several only where a picture leaves open which was played.
    moves: tuple[Move, ...] = ()
    fault: str = ""


@dataclass(frozen=True)
class Reader:
    rules: Rules
    pattern: "re.Pattern[str]"
    first_cell: int
    # Used in place of the pattern.
    pictures: Optional[Pictures] = None
    # The script repeats the opponent's move in the form of its own.
    echoes: bool = False

    def words(self, screen: str) -> list[str]:
        """Several groups make one word, so that a row is never taken for a cell."""
        return [
            " ".join(group for group in match.groups() if group is not None) or match[0]
            for match in self.pattern.finditer(screen)
        ]

    def announced(self, screen: str) -> list[Optional[Move]]:
        return [self.rules.read_move(word, self.first_cell) for word in self.words(screen)]

    def new_moves(self, screen: str, position: Position) -> tuple[Optional[Move], ...]:
        """Those on marked cells are an echo or a log. None stands for what is no move."""
        if self.pictures:
            return tuple(self.pictures.moves(screen, position))
        shown = dict.fromkeys(self.announced(screen))
        return tuple(m for m in shown if m is None or not self.rules.is_marked(position, m))

    def read(self, ending: Ending, position: Position, last: Optional[Move]) -> Reading:
        if ending.error:
            return Reading(fault=ending.error)
        shown = self.new_moves(ending.screen, position)
        moves = tuple(move for move in shown if move is not None)
        if moves and len(moves) == len(shown) and (self.pictures or len(moves) == 1):
            return Reading(moves)
        if moves and shown[0] is not None and self.rules.ends_game(position, moves[0]):
            return Reading(moves[:1])  # the rest belongs to the next game
        if not shown:
            if self._has_resigned(ending, position):
                return Reading()
            old = [] if self.pictures else self.announced(ending.screen)
            if self.echoes and last in old:
                old.remove(last)
            if len(old) == 1 and old[0] is not None:
                return Reading((old[0],))
        what = f"{len(moves)} moves" if len(moves) > 1 else "no move"
        then = "asked for input" if ending.is_waiting else "ended"
        return Reading(fault=f"the script showed {what}, and {then}: {excerpt(ending.screen)}")

    def _has_resigned(self, ending: Ending, position: Position) -> bool:
        if ending.is_waiting and not OFFERS_ANOTHER_GAME.search(ending.screen):
            return False
        # Many scripts do not draw the board again after the move that loses.
        return bool(CONCEDES.search(ending.screen)) or bool(
            self.pictures
            and any(self.rules.ends_game(position, m) for m in self.rules.legal_moves(position))
        )


@dataclass(frozen=True)
class Dialect:
    reader: Reader
    typing: Typing
    moves_first: bool


def excerpt(screen: str) -> str:
    return repr(screen[-200:])
