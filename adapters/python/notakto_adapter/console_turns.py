"""A script's possible answers at the end of one game."""

from dataclasses import dataclass, replace
from typing import Hashable, NamedTuple, Optional

from .chance import Choices
from .console_dialect import Dialect, Reading
from .console_rules import Move, Position
from .console_script import Ending, Script, Stalled, Wishes
from .console_state import Snapshot

# Stands for a script that has ended, and so holds nothing.
ENDED = Snapshot(whole=b"ended", core=b"ended")
# So many turns are played both with and without the drawing of earlier boards.
CHECKS_OF_SKIPPING = 24


class History(NamedTuple):
    """Both players' moves, and how the script's chance came out."""

    moves: tuple[Move, ...] = ()
    choices: Choices = ()

    def then(self, move: Move) -> "History":
        return History((*self.moves, move), self.choices)

    def token(self) -> str:
        return "/".join(".".join(map(str, numbers)) for numbers in self)

    @staticmethod
    def from_token(token: str) -> "History":
        moves, choices = ([int(n) for n in part.split(".") if n] for part in token.split("/"))
        return History(tuple(moves), tuple(choices))


@dataclass
class Turn:
    """With no move and no fault, the script has resigned."""

    move: Optional[Move]
    # It ends with the move.
    history: History
    snapshot: Snapshot
    fault: str = ""
    is_unplayable: bool = False
    # Its probability, if weights are wanted.
    share: float = 0.0


def _gist(turn: Turn) -> Hashable:
    return turn.history, turn.fault, turn.snapshot.core


class Player:
    def __init__(self, script: Script, dialect: Dialect, has_tokens: bool) -> None:
        self.has_tokens = has_tokens
        self._checks_left = CHECKS_OF_SKIPPING
        self.script, self.dialect, self.rules = script, dialect, dialect.reader.rules
        every_move = range(self.rules.boards * self.rules.cells)
        self._lines = [dialect.typing.lines(self.rules, move) for move in every_move]
        self._earlier_lines: list[str] = []

    def after(self, lines: list[str]) -> "Player":
        """For the game that begins once these have been typed."""
        later = Player(self.script, self.dialect, self.has_tokens)
        later._earlier_lines = lines
        return later

    def typed(self, history: History) -> list[str]:
        return self._earlier_lines + [
            line for m in history.moves[self.dialect.moves_first :: 2] for line in self._lines[m]
        ]

    def position_of(self, history: History) -> Position:
        marks = list(self.rules.start)
        for move in history.moves:
            marks[move // self.rules.cells] |= 1 << move % self.rules.cells
        return tuple(marks)

    def turns(self, history: History, is_guarded: bool, wants_parts: bool = False) -> list[Turn]:
        """One for each outcome that differs from the others. Raises Stalled if `is_guarded`."""
        if not self.script.may_skip_drawing or len(history.moves) < 3:
            return self._turns(history, is_guarded, wants_parts, skips_drawing=False)
        turns = self._turns(history, is_guarded, wants_parts, skips_drawing=True)
        if self._checks_left:
            self._checks_left -= 1
            plain = self._turns(history, is_guarded, wants_parts, skips_drawing=False)
            if list(map(_gist, plain)) != list(map(_gist, turns)):
                self.script.may_skip_drawing = False
            return plain
        return turns

    def _turns(
        self, history: History, is_guarded: bool, wants_parts: bool, skips_drawing: bool
    ) -> list[Turn]:
        reader, position = self.dialect.reader, self.position_of(history)
        last = history.moves[-1] if history.moves else None
        wishes = Wishes(
            lambda screen: reader.new_moves(screen, position),
            is_guarded,
            True,
            wants_parts,
            skips_drawing,
        )
        found: dict[tuple[Reading, Hashable], Turn] = {}
        for ending, choices in self.script.endings(self.typed(history), history.choices, wishes):
            reading = reader.read(ending, position, last)
            turn = self._turn(History(history.moves, choices), reading, ending)
            state = turn.snapshot
            is_plain = state.core and not state.small_caches and not self.script.is_exact
            key = state.whole or ((state.core, *state.trusted.items()) if is_plain else choices)
            found.setdefault((reading, turn.move is not None and key), turn).share += ending.share
        turns = list(found.values())
        for index, ((reading, _), turn) in enumerate(found.items()):
            if len(reading.moves) > 1:
                turns[index] = self._told_apart(turn, reading.moves)
        return turns

    def is_certain(self, history: History, turn: Turn) -> bool:
        """Whether the script plays this turn again with no draw. It is quicker than `turns`."""
        if turn.move is None or not history.moves or turn.history != history.then(turn.move):
            return False
        wishes = Wishes(is_guarded=False, skips_drawing=True)
        ending, choices = next(self.script.endings(self.typed(history), history.choices, wishes))
        reading = self.dialect.reader.read(ending, self.position_of(history), history.moves[-1])
        return choices == history.choices and reading == Reading((turn.move,))

    @staticmethod
    def _turn(history: History, reading: Reading, ending: Ending) -> Turn:
        if not reading.moves:
            return Turn(None, history, ENDED, reading.fault, ending.is_unplayable)
        return Turn(reading.moves[0], history.then(reading.moves[0]), ending.snapshot or ENDED)

    def _told_apart(self, turn: Turn, killers: tuple[Move, ...]) -> Turn:
        """One of several equal boards has gone. The script still takes moves on the others."""
        before = History(turn.history.moves[:-1], turn.history.choices)
        for move in killers:
            others = [other for other in killers if other != move]
            if all(self._takes_move_beside(before.then(move), other) for other in others):
                return replace(turn, move=move, history=before.then(move))
        return turn

    def _takes_move_beside(self, history: History, killer: Move) -> bool:
        rules, position = self.rules, self.position_of(history)
        moves = [
            m for m in rules.legal_moves(position) if m // rules.cells == killer // rules.cells
        ]
        after = history.then(min(moves, key=lambda move: rules.ends_game(position, move)))
        try:
            ending, _ = next(self.script.endings(self.typed(after), after.choices, Wishes()))
        except Stalled:
            return True
        return not self.dialect.reader.read(ending, self.position_of(after), None).fault

    def play_to_the_end(self) -> tuple[History, Ending]:
        """One whole game, and what follows it, which no request reaches. Raises Stalled."""
        history = History()
        while moves := self.rules.legal_moves(self.position_of(history)):
            if len(history.moves) % 2 == self.dialect.moves_first:
                history = history.then(moves[0])
                continue
            turn = self.turns(history, is_guarded=True)[0]
            if turn.move not in moves:
                break
            history = turn.history
        wishes = Wishes(snapshot=True, parts=True)
        ending, choices = next(self.script.endings(self.typed(history), history.choices, wishes))
        return History(history.moves, choices), ending
