#!/usr/bin/env python3
"""Makes a Python function a bot for `notakto verify --exec`.

    notakto verify --exec 'python3 notakto_bot.py my_bot.py:choose'

The function gets a list of boards, each a list of cells row by row: 1 for X and 0 for empty. With
--memory it also gets the last move as (board, cell) or None, and then its token. It returns a move
as (board, cell), a flat index or "A4"; or a list of moves; or None to resign. With --memory token it
returns {move: token}. Every outcome of its calls to `random` goes into the one reply.

A program can instead import this module, before anything else, and call `serve(choose)`.
"""

import os
import runpy
import sys
from functools import partial
from typing import Any, Callable, Iterator

import notakto_draws as draws

draws.take_over_random()


def items_of(answer: Any) -> Iterator[str]:
    if isinstance(answer, dict):
        for moves, token in answer.items():
            yield from (f"{item}:{token}" for item in items_of(moves))
    elif isinstance(answer, tuple) and len(answer) == 2:
        yield f"{chr(ord('A') + answer[0])}{answer[1]}"
    elif isinstance(answer, (list, set, frozenset, range)):
        for move in answer:
            yield from items_of(move)
    elif answer is not None:
        yield " ".join(str(answer).split())


def reply_to(request: str, choose: Callable[..., Any]) -> str:
    position, *memory = request.split()
    if position.isdigit():
        draws.refuse("this adapter reads drawn positions, so leave out --bit-order")
    recalled: list[Any] = list(memory)
    if memory:
        recalled[0] = (
            None if memory[0] == "-" else (ord(memory[0][0]) - ord("A"), int(memory[0][1:]))
        )
    drawn = position.replace("/", "").split("+")

    def attempt(run: draws.Run) -> frozenset[str]:
        boards = [[int(sign == "X") for sign in board] for board in drawn]
        return frozenset(items_of(draws.call_bot(run, partial(choose, boards, *recalled))))

    answers = {answer for answer, _ in draws.outcomes(attempt, f"at {position}")}
    draws.require_no_unseen_draw()
    moves = frozenset().union(*answers)
    if moves and frozenset() in answers:
        draws.refuse(
            f"at {position} the bot may move or resign by chance, which one reply cannot say"
        )
    return " ".join(sorted(moves)) or "resign"


def serve(choose: Callable[..., Any]) -> None:
    draws.declare(draws.ASSUMPTION)
    replies, sys.stdout = sys.__stdout__, sys.stderr  # the bot's own prints are not replies
    for request in sys.stdin:
        print(reply_to(request, choose), file=replies, flush=True)


def main() -> None:
    if len(sys.argv) != 2 or ":" not in sys.argv[1]:
        sys.exit(__doc__)
    path, name = sys.argv[1].rsplit(":", 1)
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    sys.stdout = sys.stderr
    defined = runpy.run_path(path)
    if name not in defined:
        sys.exit(f"{path} has no function {name}")
    serve(defined[name])


if __name__ == "__main__":
    main()
