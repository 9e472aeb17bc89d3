#!/usr/bin/env python3
"""Makes a Python function a bot for `notakto verify --exec`.

    notakto verify --exec 'python3 notakto_bot.py my_bot.py:choose'

The function gets a list of boards, each a list of cells row by row: 1 for X and 0 for empty. With
--memory it also gets the last move as (board, cell) or None, and then its token. It returns a move
as (board, cell), a flat index or "A4"; or a list of moves; or None to resign. With --memory token it
returns {move: token}. Every outcome of its calls to `random` goes into the one reply.

A program can instead import this module, before anything else, and call `serve(choose)`.
"""

import argparse
import inspect
import io
import numbers
import operator
import os
import runpy
import sys
import types
from functools import partial
from typing import Any, Callable, Iterator, NoReturn, Optional

import notakto_draws as draws
import notakto_variables as variables

draws.take_over_random()


def items_of(answer: Any) -> Iterator[str]:
    if isinstance(answer, dict):
        for moves, token in answer.items():
            yield from (f"{item}:{token}" for item in items_of(moves))
    elif isinstance(answer, tuple):
        if len(answer) != 2 or not all(isinstance(part, numbers.Integral) for part in answer):
            draws.refuse(f"the bot returned {answer!r}; a tuple must be (board, cell), both from 0")
        yield f"{chr(ord('A') + answer[0])}{answer[1]}"
    elif isinstance(answer, (list, set, frozenset, range)):
        for move in answer:
            yield from items_of(move)
    elif answer is not None:
        yield " ".join(str(answer).split())


def answers_of(
    call: Callable[[], Callable[[], Any]], choose: Any, position: str
) -> set[frozenset[str]]:
    """Every run must leave the variables as the first draw found them, or it would change the
    runs and the replies that follow."""
    met: dict[Optional[bytes], variables.Digests] = {}

    def note_variables() -> None:
        held = variables.of_function(choose)
        if (frozen := variables.digest(held)) not in met:
            met[frozen] = variables.by_name(held)
        if len(met) > 1 or frozen is None:
            names = variables.differing(list(met.values()))
            draws.refuse(
                f"at {position} the bot's random draws may leave values in {names} for its next call. "
                "Keep them in a token; or, if later moves do not depend on them, as with a cache, "
                f"give the adapter --ignore {names}"
            )

    def attempt(run: draws.Run) -> frozenset[str]:
        if not met:
            run.before_first_draw = note_variables
        try:
            answer = frozenset(items_of(draws.call_bot(run, call())))
            if run.draws:
                note_variables()
            return answer
        finally:
            for items, before in reversed(run.shuffled):
                items[:] = before

    return {answer for answer, _ in draws.outcomes(attempt, f"at {position}")}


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

    def call() -> Callable[[], Any]:
        return partial(choose, [[int(sign == "X") for sign in board] for board in drawn], *recalled)

    answers = answers_of(call, choose, position)
    draws.require_no_unseen_draw()
    moves = frozenset().union(*answers)
    if moves and frozenset() in answers:
        draws.refuse(
            f"at {position} the bot may move or resign by chance, which one reply cannot say"
        )
    return " ".join(sorted(moves)) or "resign"


def require_signature(choose: Callable[..., Any], arguments: int) -> None:
    try:
        inspect.signature(choose).bind(*range(arguments))
    except TypeError:
        wanted = ", ".join(["boards", "last_move", "token"][:arguments])
        draws.refuse(f"with this --memory the bot must be a function of ({wanted})")


def serve(choose: Callable[..., Any]) -> None:
    draws.declare(draws.ASSUMPTION)
    replies = draws.replies()
    for number, request in enumerate(sys.stdin):
        if number == 0:
            require_signature(choose, len(request.split()))
        print(reply_to(request, choose), file=replies)


class NoKeyboard(io.StringIO):
    def readline(self, size: Any = -1, /) -> NoReturn:
        draws.refuse(
            "the file asks for input as it loads; put its game under `if __name__ == '__main__':`, "
            "or use notakto_console.py"
        )


def load(path: str, name: str) -> Any:
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    sys.stdin = NoKeyboard()
    try:
        defined = types.SimpleNamespace(**runpy.run_path(path))
    except Exception as error:
        draws.refuse(f"{path} cannot be loaded: {type(error).__name__}: {error}")
    sys.stdin = sys.__stdin__
    try:
        function = operator.attrgetter(name)(defined)
    except AttributeError:
        function = None
    if not callable(function) or isinstance(function, type):
        draws.refuse(f"{path} has no function {name}")
    return function


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bot", metavar="FILE:FUNCTION", help="or FILE:OBJECT.METHOD")
    parser.add_argument(
        "--ignore", default="", metavar="NAMES", help="variables that later moves do not depend on"
    )
    options = parser.parse_args()
    if ":" not in options.bot:
        parser.error("name the function too, as in my_bot.py:choose")
    # Before the bot can print anything, which would push these out of notakto's sight.
    draws.declare(draws.ASSUMPTION)
    draws.ignore(options.ignore)
    draws.replies()
    serve(load(*options.bot.rsplit(":", 1)))


if __name__ == "__main__":
    main()
