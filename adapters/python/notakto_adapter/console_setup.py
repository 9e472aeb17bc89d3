"""Learns a script's seat and dialect from its first turns, and explains mistakes in the set-up."""

import itertools
import re
from dataclasses import dataclass, replace
from typing import NoReturn, Optional, Sequence

from . import link
from .chance import Choices
from .console_dialect import Dialect, Reader, Typing, excerpt
from .console_pictures import STYLES, Pictures
from .console_rules import Move, Position
from .console_script import Ending, Script, Stalled, Wishes

NAMED, NUMBERED = "{letter}{cell}", "{index}"
# A picture shows which cell was marked, so these can be tried without a risk of misreading.
ON_ONE_BOARD = [
    *("{row} {column}", "{row},{column}", "{row}\n{column}", "{row}{column}", "{key}"),
    *("{column} {row}", "{column},{row}", "{column}\n{row}"),
    *("{file}{row}", "{FILE}{row}", "{file}{rank}", "{ROW}{column}"),
]
ON_SEVERAL = [
    *("{letter} {cell}", "{letter}\n{cell}", "{board} {cell}", "{board}\n{cell}"),
    *("{board},{cell}", "{board} {row} {column}", "{board}\n{row}\n{column}"),
]
NONSENSE = "?"
ZERO = r"(?<!\d)0"
MOST_OUTCOMES, MOST_PROBES = 8, 9
MENU_ADVICE = "If it opens with a menu, give --opening once for each prompt before the game"
ROW_ADVICE = (
    ". A pattern cannot read a row and a column: leave it out, and the move is read from the board "
    "that the script draws"
)


@dataclass(frozen=True)
class Start:
    """The script at its first prompt, as one reader sees it."""

    reader: Reader
    choices: Choices
    position: Position

    def probes(self) -> list[Move]:
        rules = self.reader.rules
        moves = rules.legal_moves(self.position)
        return [move for move in moves if not rules.ends_game(self.position, move)][:MOST_PROBES]


class Setup:
    def __init__(self, script: Script, reader: Reader, may_draw_only: bool) -> None:
        self.script, self.reader, self.rules = script, reader, reader.rules
        self.may_draw_only = may_draw_only
        self._endings: dict[tuple[tuple[str, ...], Choices], Optional[list[Ending]]] = {}

    def dialect(self) -> Dialect:
        openings = list(itertools.islice(self.script.endings([], (), Wishes(is_guarded=False)), 32))
        self._require_start([ending for ending, _ in openings])
        moving = [each for each in openings if self.reader.words(each[0].screen)]
        if not moving:
            return self._without_opening_move(*next(e for e in openings if not e[0].error))
        for ending, choices in openings:
            if ending.is_waiting and not self.reader.words(ending.screen):
                start = Start(self.reader, choices, self.rules.start)
                if any(self._share(start, each) > 0.5 for each in self._plain_typings()):
                    link.refuse("the script draws lots for who begins; make it keep to one seat")
        return self._after_opening_move(*next((e for e in moving if not e[0].error), moving[0]))

    def _require_start(self, openings: list[Ending]) -> None:
        for ending in openings:
            if ending.is_unplayable:
                link.refuse(unplayable(ending.error))
        if all(each.error and not self.reader.words(each.screen) for each in openings):
            advice = ". Check the answers in --opening" * bool(link.settings.opening)
            link.refuse(f"the script cannot start: {openings[0].error}{advice}")

    def _plain_typings(self) -> list[Typing]:
        return [Typing(template, self.reader.first_cell) for template in (NAMED, NUMBERED)]

    def _after_opening_move(self, ending: Ending, choices: Choices) -> Dialect:
        words, moves = self.reader.words(ending.screen), self.reader.announced(ending.screen)
        typings = self._plain_typings()[:: -1 if words[0].strip().isdigit() else 1]
        self._require_counting(ending, typings[0])
        if len(set(moves)) > 1 or (moves[0] is None and not ending.error):
            link.refuse(
                f"the pattern finds {', '.join(map(repr, words))} on the script's first screen, "
                "where one move is wanted. Check --move-pattern, --first-cell and --game against "
                + excerpt(ending.screen)
                + ROW_ADVICE * (self.reader.pattern.groups > 1)
            )
        if moves[0] is not None and moves[0] >= self.rules.cells * self.rules.boards:
            link.refuse(f"the script opens with {words[0]}; give its number of --boards")
        if moves[0] is None or not ending.is_waiting:
            return Dialect(self.reader, typings[0], True)
        start = Start(self.reader, choices, self.rules.after(self.rules.start, moves[0]))
        for typing in typings:
            if any(self._answers(start, typing, move) is not False for move in start.probes()):
                return self._checked(start, typing)
        self._require_understanding(start, typings[0])
        return Dialect(self.reader, typings[0], True)

    def _without_opening_move(self, ending: Ending, choices: Choices) -> Dialect:
        start = Start(self.reader, choices, self.rules.start)
        for typing in self._plain_typings():
            if self._share(start, typing) > 0.5:
                self._require_no_menu(start, typing, ending)
                typing = self._as_announced(start, typing)
                self._require_counting(ending, typing)
                return self._checked(start, typing)
        best, found = 0.5, None
        starts = self._pictured_starts(ending, choices) if self.may_draw_only else []
        for typing, start in itertools.product(self._all_typings(), starts):
            if best < 1 and (share := self._share(start, typing)) > best:
                best, found = share, (start, typing)
        return self._checked(*found) if found else self._refuse_unread(ending, choices)

    def _pictured_starts(self, ending: Ending, choices: Choices) -> list[Start]:
        starts = []
        for style in STYLES:
            pictures = Pictures(self.rules, style)
            position = self.rules.start
            for move in pictures.moves(ending.screen, position)[:1]:
                position = self.rules.after(position, move)
            starts.append(Start(replace(self.reader, pictures=pictures), choices, position))
        return starts

    def _all_typings(self) -> list[Typing]:
        more = ON_ONE_BOARD if self.rules.boards == 1 else ON_SEVERAL
        bases = (self.reader.first_cell, 1 - self.reader.first_cell)
        return [Typing(template, base) for template in (NAMED, NUMBERED, *more) for base in bases]

    def _type(self, start: Start, lines: Sequence[str]) -> Optional[list[Ending]]:
        """None if the script stalls."""
        key = tuple(lines), start.choices
        if key not in self._endings:
            endings = self.script.endings(lines, start.choices, Wishes())
            try:
                self._endings[key] = [each for each, _ in itertools.islice(endings, MOST_OUTCOMES)]
            except Stalled:
                self._endings[key] = None
        return self._endings[key]

    def _replies(self, start: Start, typing: Typing, move: Move) -> Optional[list[Move]]:
        endings = self._type(start, typing.lines(self.rules, move))
        is_real = move < self.rules.cells * self.rules.boards
        position = self.rules.after(start.position, move) if is_real else start.position
        shown = (start.reader.new_moves(each.screen, position) for each in endings or ())
        return None if endings is None else [m for each in shown for m in each if m is not None]

    def _answers(self, start: Start, typing: Typing, move: Move) -> Optional[bool]:
        replies = self._replies(start, typing, move)
        return None if replies is None else bool(replies)

    def _share(self, start: Start, typing: Typing) -> float:
        """Of the opponent's first moves, those after which the script shows one of its own.

        A menu takes a few of them too. To wait out a script that hangs is slow, so that ends it.
        """
        probes, good, bad = start.probes(), 0, 0
        for move in probes:
            answers = self._answers(start, typing, move)
            if answers is None:
                return (good + 1) / (good + bad + 1) if good or not start.reader.pictures else 0
            good, bad = good + answers, bad + (not answers)
            if 2 * bad >= len(probes) or (2 * good > len(probes) and not start.reader.pictures):
                break
        return good / max(1, len(probes))

    def _as_announced(self, start: Start, typing: Typing) -> Typing:
        """A script that shows cell numbers gets cell numbers, if it takes them."""
        endings = self._type(start, typing.lines(self.rules, start.probes()[0])) or []
        words = [word for ending in endings for word in self.reader.words(ending.screen)]
        numbered = replace(typing, template=NUMBERED)
        if words and words[-1].strip().isdigit() and self._share(start, numbered) > 0.5:
            return numbered
        return typing

    def _checked(self, start: Start, typing: Typing) -> Dialect:
        reader = start.reader
        if not reader.pictures:
            self._require_cells_from_zero(start, typing)
            self._require_boards(start, typing)
            for move in start.probes()[:1]:
                for ending in self._type(start, typing.lines(self.rules, move)) or ():
                    shown = reader.announced(ending.screen)
                    reader = replace(reader, echoes=move in shown and len(shown) > 1)
        return Dialect(reader, typing, start.position != self.rules.start)

    def _require_counting(self, ending: Ending, typing: Typing) -> None:
        offered = rf"\b1 ?(?:-|–|to|\.\.) ?{self.rules.cells}\b"
        if typing == Typing(NUMBERED, 0) and re.search(offered, ending.screen):
            link.refuse(f"the script asks for cells 1 to {self.rules.cells}; give --first-cell 1")

    def _require_cells_from_zero(self, start: Start, typing: Typing) -> None:
        """One that counts from 1 takes a cell too many, and refuses 0 or reads it as that cell."""
        cells, board = self.rules.cells, self.rules.boards - 1
        if typing.first or (board and typing.template != NAMED) or start.position[board] & 1:
            return
        zero, beyond = (
            self._type(start, replace(typing, first=shift).lines(self.rules, board * cells)) or []
            for shift in (0, cells)
        )
        words = [word for each in beyond for word in self.reader.words(each.screen)]
        if not words or any(each.error or not each.is_waiting for each in beyond):
            return
        if zero and not any(self.reader.words(each.screen) or each.error for each in zero):
            if _screens(zero) == _screens(self._type(start, [NONSENSE])):
                link.refuse(f"the script takes cells 1 to {cells}; give --first-cell 1")
        elif _screens(zero) == _screens(beyond) and not any(re.search(ZERO, w) for w in words):
            others = (self._type(start, typing.lines(self.rules, m)) for m in start.probes())
            if any(_screens(each) != _screens(zero) for each in others):
                hint = f"The script takes cell {cells}. If it counts from 1, give --first-cell 1."
                link.note("limit", hint)

    def _require_no_menu(self, start: Start, typing: Typing, first: Ending) -> None:
        """After a prompt for a name, say, it plays the same whatever was typed, even that cell."""
        for ending in self._type(start, [NONSENSE]) or ():
            for move in self.reader.announced(ending.screen)[:1]:
                after = None if move is None else self._type(start, typing.lines(self.rules, move))
                if any(self.reader.announced(each.screen) == [move] for each in after or ()):
                    link.refuse(
                        f"the script's first prompt takes any text, so it is not for a move: "
                        f"{excerpt(first.screen)}. {MENU_ADVICE}"
                    )

    def _require_understanding(self, start: Start, typing: Typing) -> None:
        """A script that treats every move as it treats nonsense has not been given a move."""
        lines = [typing.lines(self.rules, move) for move in start.probes()]
        reactions = set()
        for typed in ([NONSENSE], *lines):
            for ending in (self._type(start, typed) or [Ending()])[:1]:
                failure = ending.error.partition(":")[0] + ending.error.rpartition(" ")[2]
                reactions.add(
                    failure or (ending.screen.replace(typed[0], "") + "\n") * ending.is_waiting
                )
        if lines and len(reactions) == 1 and all(reactions):
            ending = (self._type(start, lines[0]) or [Ending()])[0]
            link.refuse(
                f"the script does not take {lines[0][0]!r} as a move: "
                f"{ending.error or excerpt(ending.screen)}. It must read moves in the form in which "
                f"it shows them; check --first-cell too. {MENU_ADVICE}"
            )

    def _require_boards(self, start: Start, typing: Typing) -> None:
        cells, boards = self.rules.cells, self.rules.boards
        free = [move for move in start.probes() if move < cells]
        taken = (
            [move for move in free if self._answers(start, typing, move)] if boards > 1 else free
        )
        if not taken:
            return
        beyond, far = (count * cells + taken[-1] for count in (boards, 25))
        if self._answers(start, typing, beyond) and not self._answers(start, typing, far):
            link.refuse(
                f"the script takes the move {typing.lines(self.rules, beyond)[0]}, so it plays on "
                f"more than {boards} board{'s' * (boards > 1)}; give its number of --boards"
            )
        if boards == 1:
            return
        pairs = [(move, (boards - 1) * cells + move) for move in taken]
        pairs = [pair for pair in pairs if self.rules.is_legal(start.position, pair[1])]
        is_refused = all(self._answers(start, typing, last) is False for _, last in pairs)
        if pairs and (is_refused or self._ignores_board(start, typing, pairs)):
            link.refuse(
                f"the script does not play on board {chr(ord('A') + boards - 1)}; "
                "give its number of --boards"
            )

    def _ignores_board(self, start: Start, typing: Typing, pairs: list[tuple[Move, Move]]) -> bool:
        far = 25 * self.rules.cells + pairs[0][0]
        return bool(self._answers(start, typing, far)) and all(
            (replies := self._replies(start, typing, first) or [])
            == self._replies(start, typing, last)
            and max(replies) < self.rules.cells
            for first, last in pairs
        )

    def _refuse_unread(self, ending: Ending, choices: Choices) -> NoReturn:
        cause = f"no move was found on the script's first screen, {excerpt(ending.screen)}"
        if ending.is_waiting:
            start = Start(self.reader, choices, self.rules.start)
            for typing in self._plain_typings():
                lines = typing.lines(self.rules, 0)
                for after in (self._type(start, lines) or [])[:1]:
                    cause += f", nor after {lines[0]!r}: {after.error or excerpt(after.screen)}"
        link.refuse(
            f"{cause}. {MENU_ADVICE}. If it words its moves otherwise than 'Player 1: A4', give "
            "--move-pattern with a group for the move or the cell's number. Check --first-cell, "
            "--boards and --game too" + ROW_ADVICE * (self.reader.pattern.groups > 1)
        )


def _screens(endings: Optional[list[Ending]]) -> list[str]:
    return [each.screen for each in endings or ()]


def unplayable(error: str) -> str:
    if error.startswith(("ModuleNotFoundError", "ImportError")):
        error += ". Install it for the python3 on the PATH, or activate its virtual environment"
    return f"the script cannot run: {error}"
