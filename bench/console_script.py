"""A console game on three boards, in the first seat: `perfect` or `random`.

With `allowance` it takes as long as a verdict on it may: it plays each of its distinct turns three
times, and sleeps a millisecond for each.
"""

import contextlib
import importlib
import io
import os
import random
import sys
import time

sys.path.append(os.path.join(os.path.dirname(__file__), "..", "tests", "bots"))
brain = importlib.import_module("console_brain")

Position = tuple[int, ...]
LINES = (7, 56, 448, 73, 146, 292, 273, 84)
DEAD = 511


def moves_in(position: Position) -> list[int]:
    return [move for move in range(27) if not position[move // 9] >> move % 9 & 1]


def after(position: Position, move: int) -> Position:
    board = position[move // 9] | 1 << move % 9
    boards = list(position)
    boards[move // 9] = DEAD if any(board & line == line for line in LINES) else board
    return tuple(boards)


def winning_move(position: Position) -> int:
    """It kills a board if it can, and else plays on the fullest, which keeps its games few."""
    wins = brain.winning_moves([[board >> cell & 1 for cell in range(9)] for board in position])
    moves = [int(9 * board + cell) for board, cell in wins]
    return max(moves, key=lambda move: bin(after(position, move)[move // 9]).count("1"))


def take_turn(position: Position, move: int) -> Position:
    position = after(position, move)
    print(f"Player 1: {'ABC'[move // 9]}{move % 9}")
    for row in range(0, 9, 3):
        print("  ".join(" ".join(".X"[b >> row + c & 1] for c in range(3)) for b in position))
    return position


def play(is_random: bool) -> None:
    position: Position = (0, 0, 0)
    while moves_in(position):
        move = random.choice(moves_in(position)) if is_random else winning_move(position)
        position = take_turn(position, move)
        if moves_in(position):
            typed = input("Player 2: ")
            position = after(position, 9 * "ABC".index(typed[0]) + int(typed[1]))


def play_every_turn() -> int:
    turns: list[tuple[Position, int]] = [((0, 0, 0), -1)]
    seen = set(turns)
    for position, _ in turns:
        position = take_turn(position, winning_move(position))
        later = {(after(position, move), move) for move in moves_in(position)} - seen
        seen |= later
        turns += [turn for turn in later if moves_in(turn[0])]
    return len(turns)


if sys.argv[1] == "allowance":
    with contextlib.redirect_stdout(io.StringIO()):
        counts = [play_every_turn() for _ in range(3)]
    time.sleep(counts[0] / 1000)
else:
    play(sys.argv[1] == "random")
