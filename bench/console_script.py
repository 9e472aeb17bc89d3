"""A console game on three boards, in the first seat: `perfect` or `random`.

With `allowance` it takes as long as a verdict on it may: it plays each of its distinct turns three
times, and sleeps a millisecond for each.
"""

import contextlib
import functools
import io
import random
import sys
import time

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


@functools.cache
def boards_after(board: int) -> frozenset[int]:
    """Each is the least of its turns and reflections."""
    found = set()
    for move in moves_in((board, DEAD, DEAD)):
        images = [after((board,), move)[0]]
        for order in ["630741852"] * 3 + ["210543876"] + ["630741852"] * 3:
            images.append(sum((images[-1] >> int(c) & 1) << i for i, c in enumerate(order)))
        found.add(min(images))
    return frozenset(found)


@functools.cache
def is_won(boards: Position) -> bool:
    return boards[0] == DEAD or any(
        not is_won(tuple(sorted((*boards[:index], option, *boards[index + 1 :]))))
        for index, board in enumerate(boards)
        for option in boards_after(board)
    )


@functools.cache
def winning_move(position: Position) -> int:
    return next(m for m in moves_in(position) if not is_won(tuple(sorted(after(position, m)))))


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
    for cached in (boards_after, is_won, winning_move):
        cached.cache_clear()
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
