"""Perfect players of one 3x3 board, each with a habit that an adapter must see through."""

import random

LINES = (7, 56, 448, 73, 146, 292, 273, 84)
Boards = list[list[int]]
answers: dict[tuple[int, ...], int] = {}


def is_won(marks: int) -> bool:
    return any(marks & line == line for line in LINES) or any(
        not WON[marks | 1 << cell] for cell in range(9) if not marks >> cell & 1
    )


WON = [False] * 512
for each in reversed(range(512)):
    WON[each] = is_won(each)


def good_cells(boards: Boards) -> list[int]:
    marks = sum(mark << cell for cell, mark in enumerate(boards[0]))
    free = [cell for cell in range(9) if not boards[0][cell]]
    return [cell for cell in free if not WON[marks | 1 << cell]] or free


def memo(boards: Boards) -> int:
    return answers.setdefault(tuple(boards[0]), good_cells(boards)[0])


def wide_draw(boards: Boards) -> int:
    return good_cells(boards)[-1 if random.randrange(10**6) == 0 else 0]
