"""The rules of the game, as far as they are needed to play against a script."""

import re
from typing import Optional, Sequence

# For each board, bit i is cell i.
Position = tuple[int, ...]
# board * cells + cell
Move = int


def full_lines(rows: int, columns: int) -> list[list[int]]:
    cells = rows * columns
    lines = [range(row * columns, (row + 1) * columns) for row in range(rows)]
    lines += [range(column, cells, columns) for column in range(columns)]
    if rows == columns > 1:
        lines += [range(0, cells, rows + 1), range(rows - 1, cells - 1, rows - 1)]
    return [list(line) for line in lines]


def read_position(drawing: str) -> Position:
    digits = drawing.replace("/", "").replace("X", "1").replace(".", "0")
    return tuple(int(board[::-1], 2) for board in digits.split("+"))


class Rules:
    def __init__(
        self, rows: int, columns: int, boards: int, lines: Sequence[Sequence[int]], fills_dead: bool
    ) -> None:
        self.rows, self.columns, self.boards, self.fills_dead = rows, columns, boards, fills_dead
        self.cells = rows * columns
        self.start: Position = (0,) * boards
        self._lines = [sum(1 << cell for cell in line) for line in lines]
        self._free: dict[int, Optional[list[int]]] = {}

    def _free_cells(self, marks: int) -> Optional[list[int]]:
        """None on a dead board."""
        if marks not in self._free:
            is_dead = any(marks & line == line for line in self._lines)
            free = [cell for cell in range(self.cells) if not marks >> cell & 1]
            self._free[marks] = None if is_dead else free
        return self._free[marks]

    def is_dead(self, marks: int) -> bool:
        return self._free_cells(marks) is None

    def legal_moves(self, position: Position) -> list[Move]:
        return [
            board * self.cells + cell
            for board, marks in enumerate(position)
            for cell in self._free_cells(marks) or ()
        ]

    def is_marked(self, position: Position, move: Move) -> bool:
        board, cell = divmod(move, self.cells)
        return board < self.boards and bool(position[board] >> cell & 1)

    def is_legal(self, position: Position, move: Move) -> bool:
        board, cell = divmod(move, self.cells)
        return board < self.boards and cell in (self._free_cells(position[board]) or ())

    def after(self, position: Position, move: Move) -> Position:
        board, cell = divmod(move, self.cells)
        return (*position[:board], position[board] | 1 << cell, *position[board + 1 :])

    def is_over(self, position: Position) -> bool:
        return all(map(self.is_dead, position))

    def ends_game(self, position: Position, move: Move) -> bool:
        return self.is_legal(position, move) and self.is_over(self.after(position, move))

    def as_asked(self, position: Position) -> Position:
        """The position as a request shows it."""
        if not self.fills_dead:
            return position
        full = (1 << self.cells) - 1
        return tuple([full if self._free_cells(marks) is None else marks for marks in position])

    def name(self, move: Move, first_cell: int = 0) -> str:
        board, cell = divmod(move, self.cells)
        return f"{chr(ord('A') + board)}{cell + first_cell}"

    def read_move(self, text: str, first_cell: int = 0) -> Optional[Move]:
        """From `A4` or a number. The board need not exist."""
        parts = re.fullmatch(r"\s*([A-Za-z]?)[ ,:-]*([0-9]{1,9})\s*", text)
        if not parts:
            return None
        letter, cell = parts[1].upper(), int(parts[2]) - first_cell
        if not 0 <= cell < self.cells * (1 if letter else self.boards):
            return None
        return cell + (ord(letter) - ord("A")) * self.cells if letter else cell
