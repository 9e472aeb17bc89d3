"""Reads a script's move from the boards that it draws."""

import functools
import itertools
import re
from dataclasses import dataclass
from typing import Optional

from .console_rules import Move, Position, Rules

MARKS = "XxOo#*@✕✖✗✘×❌⭕●■█⬛"
BLANKS = "._·•□◻⬜○"
BARS = re.compile(r"[|│┃║¦]")
RULE = re.compile(r"[\s+|│┃║]*(?:[-=_—─━═┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╋][\s+|│┃║]*)+")
EMPTY_BRACKETS = re.compile(r"""' ?'|" ?"|\[ +\]|\( +\)|\bNone\b|\bFalse\b""")
DECORATION = re.compile(r"""[\[\](){},'"/:+\ufe0f]""")
LABEL = re.compile(r"\s*(?:(?:[Rr]ow|[Bb]oard) ?\w+|[A-Za-z]|\d+)[\s:.)]*?(?=[\s|│┃║\[])")
CAPTION = re.compile(r"\s*[A-Za-z][\w ]+:")


@dataclass(frozen=True)
class Style:
    """What no single picture can tell. The style that reads the first turns is kept."""

    ones_are_marks: bool = False
    dashes_are_cells: bool = False  # `---` is an empty row, and not a rule between rows
    labels_rows: bool = False
    labels_columns: bool = False


STYLES = [Style(*flags) for flags in sorted(itertools.product([False, True], repeat=4), key=sum)]


def _is_mark(word: str, style: Style) -> Optional[bool]:
    if word == "True" or (len(word) == 1 and word in MARKS):
        return True
    if re.fullmatch(r"[A-Za-z]?[0-9]+\.?", word):
        return style.ones_are_marks and word.rstrip(".") in ("1", "2")
    return False if not word.strip(BLANKS + "-") else None


def _cells_in(text: str, style: Style, is_compact: bool) -> Optional[list[bool]]:
    words = DECORATION.sub(" ", EMPTY_BRACKETS.sub(" . ", text)).split()
    cells = [_is_mark(word, style) for word in ("".join(words) if is_compact else words)]
    return None if None in cells else [bool(cell) for cell in cells]


def _between_bars(line: str, style: Style, columns: int) -> Optional[list[bool]]:
    """Here a cell may be blank, so the bars must be counted."""
    pieces = [_cells_in(piece, style, False) for piece in BARS.split(line)]
    found = [piece for piece in pieces if piece is not None]
    if len(found) != len(pieces):
        return None
    is_framed = not any(found[:: columns + 1]) and len(found) % (columns + 1) == 1
    if is_framed:
        del found[:: columns + 1]
    elif len(found) == columns + 1 and style.labels_rows and not found[0]:
        del found[0]
    elif len(found) == columns + 1 and not found[-1]:  # a bar after each cell
        found.pop()
    elif len(found) > columns > 1 and len(found) % (columns - 1) == 1 % (columns - 1):
        found = _parted(line, found, columns) or found
    if len(found) % columns or any(len(piece) > 1 for piece in found):
        return None
    return [any(piece) for piece in found]


def _parted(line: str, found: list[list[bool]], columns: int) -> Optional[list[list[bool]]]:
    """Unframed boards side by side, where one piece holds the edges of two boards."""
    parted = []
    for index, (text, cells) in enumerate(zip(BARS.split(line), found)):
        if index % (columns - 1) or index in (0, len(found) - 1):
            parted.append(cells)
        elif len(cells) == 1:
            is_left = len(text) - len(text.lstrip()) < len(text) - len(text.rstrip())
            parted += [cells, []] if is_left else [[], cells]
        else:
            parted += [cells[:1], cells[1:]]
    return parted


@functools.lru_cache(maxsize=1 << 16)
def _row(line: str, style: Style, columns: int) -> Optional[list[bool]]:
    """The cells of a line. Empty for a rule between rows, and None for other text."""
    if RULE.fullmatch(line):
        is_spaced = not re.search(r"[-_]{2}|[^-_\s|]", line)
        if not is_spaced and not (style.dashes_are_cells and re.fullmatch(r"[-_\s|/]+", line)):
            return []
    prefix = LABEL.match(line) if style.labels_rows else CAPTION.match(line)
    line = line[prefix.end() :] if prefix else line
    if BARS.search(line) and (cells := _between_bars(line, style, columns)):
        return cells
    for is_compact in (False, True):
        cells = _cells_in(BARS.sub(" ", line), style, is_compact)
        if cells and len(cells) % columns == 0:
            return cells
    return None


def _marks(cells: list[bool]) -> int:
    return sum(1 << index for index, is_marked in enumerate(cells) if is_marked)


class Pictures:
    def __init__(self, rules: Rules, style: Style) -> None:
        self.rules, self.style = rules, style

    def _strips(self, screen: str) -> list[Position]:
        """Each group of boards that are drawn side by side."""
        strips: list[Position] = []
        block: list[list[bool]] = []
        for line in (*screen.splitlines(), ""):
            row = _row(line, self.style, self.rules.columns)
            if row is None or (row and block and len(row) != len(block[0])):
                strips += self._strips_of(block)
                block = []
            if row:
                block.append(row)
        return strips

    def _strips_of(self, block: list[list[bool]]) -> list[Position]:
        rows, columns, cells = self.rules.rows, self.rules.columns, self.rules.cells
        if not block:
            return []
        width, height = len(block[0]), rows + self.style.labels_columns
        if width % cells == 0 and (len(block) % height or width > columns * self.rules.boards):
            return [
                tuple(_marks(row[left : left + cells]) for left in range(0, width, cells))
                for row in block
            ]
        return [
            tuple(
                _marks([c for row in block[end - rows : end] for c in row[left : left + columns]])
                for left in range(0, width, columns)
            )
            for end in range(len(block) % height + height, len(block) + 1, height)
        ]

    def _one_more(self, position: Position, shown: list[int], picture: Position) -> Optional[Move]:
        """The move that turns the `shown` boards of the position into the picture."""
        if len(picture) != len(shown):
            return None
        changed = [
            (board, marks)
            for board, marks in zip(shown, picture)
            if marks != position[board]
            # A dead board may be crossed out or wiped, but one more mark on it is a move.
            and not (self.rules.is_dead(position[board]) and marks in self._wiped())
        ]
        if len(changed) != 1:
            return None
        board, marks = changed[0]
        added = marks ^ position[board]
        if added & position[board] == 0 and added & (added - 1) == 0:
            return board * self.rules.cells + added.bit_length() - 1
        return self._killer(position, board) if marks in self._wiped() else None

    def _wiped(self) -> tuple[int, int]:
        return 0, (1 << self.rules.cells) - 1

    def _killer(self, position: Position, board: int) -> Optional[Move]:
        """Which one makes no difference to the game."""
        for move in self.rules.legal_moves(position):
            is_there = move // self.rules.cells == board
            if is_there and self.rules.is_dead(self.rules.after(position, move)[board]):
                return move
        return None

    def _vanished(self, position: Position, live: list[int], picture: Position) -> list[Move]:
        """Scripts leave out dead boards, so a board that has gone was killed."""
        killers = (
            self._killer(position, gone)
            for gone in live
            if picture == tuple(position[board] for board in live if board != gone)
        )
        return [move for move in killers if move is not None]

    def moves(self, screen: str, position: Position) -> list[Move]:
        """The move shown. There are several only if equal boards leave open which has gone."""
        strips = self._strips(screen)
        every = list(range(self.rules.boards))
        live = [board for board in every if not self.rules.is_dead(position[board])]
        if self.rules.boards == 1 or any(len(strip) > 1 for strip in strips):
            # An empty picture is a key to the cells, or the next game.
            pictures = [strip for strip in strips if any(strip)][-1:] or strips[-1:]
            if self.rules.boards > 1:
                pictures = strips[-1:] + pictures
        else:
            stacked = tuple(marks for (marks,) in strips)
            counts = [len(every), len(live)]
            if all(len(stacked) % count for count in counts) or all(
                stacked[-len(shown) :] != tuple(position[board] for board in shown)
                for shown in (every, live)
            ):
                counts.append(len(live) - 1)
            pictures = [stacked[-count:] for count in counts if 0 < count <= len(stacked)]
        for picture in pictures:
            for shown in (every, live):
                move = self._one_more(position, shown, picture)
                if move is not None and (any(picture) or len(live) > 1):
                    return [move]
            if killers := self._vanished(position, live, picture):
                return killers
        return []
