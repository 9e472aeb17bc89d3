#!/usr/bin/env python3
"""Makes a console script that prints `Player 1: A4` and prompts `Player 2: ` a bot, unchanged.

    notakto verify --exec 'python3 notakto_console.py game.py' --boards 3 --seat first --memory last-move

Its games are far too many to replay, but its positions are few. So for each position the adapter
finds one game that leads there, and plays that in a fork of itself. Each process picks that game at
random, so notakto's second pass tests whether the choice matters. With --memory token the token is
the whole game, and nothing is assumed of the script's memory.
"""

import argparse
import importlib
import io
import os
import pickle
import re
import sys
import time
import traceback
from dataclasses import dataclass
from typing import NoReturn, Optional

import notakto_draws as draws

Position = tuple[int, ...]
State = tuple[Position, str]


@dataclass(frozen=True)
class History:
    """What was typed at the script, and how its random calls came out."""

    typed: tuple[str, ...] = ()
    choices: tuple[int, ...] = ()

    def then(self, move: str) -> "History":
        return History((*self.typed, move), self.choices)

    def token(self) -> str:
        return ".".join(self.typed) + "/" + ".".join(map(str, self.choices))

    @staticmethod
    def from_token(token: str) -> "History":
        typed, _, choices = token.strip("-").partition("/")
        return History(
            tuple(filter(None, typed.split("."))), tuple(map(int, filter(None, choices.split("."))))
        )


@dataclass
class Turn:
    """One way in which the script can answer."""

    moves: list[str]
    error: str
    history: History


class Script:
    def __init__(self, path: str, move_pattern: str) -> None:
        self.path = path
        self.pattern = re.compile(move_pattern)
        with open(path, "rb") as source:
            self.code = compile(source.read(), path, "exec")
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
        for name in set(self.code.co_names) & {
            "collections",
            "copy",
            "functools",
            "itertools",
            "string",
            "typing",
        }:
            importlib.import_module(name)  # once here, not in every fork

    def turns(self, history: History) -> list[Turn]:
        return [
            Turn(moves, error, History(history.typed, tuple(choices)))
            for (moves, error), choices in draws.outcomes(
                lambda run: self._fork(history, run), history.choices
            )
        ]

    def _fork(self, history: History, run: draws.Run) -> tuple[list[str], str]:
        reader, writer = os.pipe()
        child = os.fork()
        if child == 0:
            self._play(history, run, writer)
        os.close(writer)
        with open(reader, "rb") as pipe:
            report = pipe.read()
        os.waitpid(child, 0)
        if not report:
            os._exit(2)  # the fork has said why
        moves, error, run.choices, run.widths, run.abandoned, found = pickle.loads(report)
        run.seen.update(found)
        return moves, error

    def _play(self, history: History, run: draws.Run, writer: int) -> NoReturn:
        """Runs in the fork, and leaves by _exit, since a script may catch any exception."""
        screen = io.StringIO()
        to_type = list(history.typed)

        def report(error: str = "") -> NoReturn:
            moves = (
                []
                if to_type
                else [move.upper() for move in self.pattern.findall(screen.getvalue())]
            )
            with open(writer, "wb") as pipe:
                pickle.dump((moves, error, run.choices, run.widths, run.abandoned, run.found), pipe)
            os._exit(0)

        class Keyboard(io.StringIO):
            def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
                if not to_type:
                    report()
                screen.seek(0)
                screen.truncate()
                run.sites.clear()
                return to_type.pop(0) + "\n"

        run.abandon = report
        sys.stdin, sys.stdout, sys.argv = Keyboard(), screen, [self.path]
        setattr(time, "sleep", lambda seconds: None)
        setattr(os, "system", lambda command: 0)  # scripts call it to clear the screen
        try:
            draws.call_bot(
                run, lambda: exec(self.code, {"__name__": "__main__", "__file__": self.path})
            )
        except SystemExit:
            pass
        except BaseException:
            report(traceback.format_exc())
        report()


class Games:
    """The script's games as far as they are known: one history for each state."""

    def __init__(self, script: Script, drawing: str, keeps_last: bool, fills_dead: bool) -> None:
        self.script, self.keeps_last, self.fills_dead = script, keeps_last, fills_dead
        boards = drawing.split("+")
        rows = boards[0].count("/") + 1
        self.cells = len(boards[0].replace("/", ""))
        columns = self.cells // rows
        lines = [range(r * columns, (r + 1) * columns) for r in range(rows)]
        lines += [range(c, self.cells, columns) for c in range(columns)]
        if rows == columns > 1:
            lines += [range(0, self.cells, rows + 1), range(rows - 1, self.cells - 1, rows - 1)]
        masks = [sum(1 << cell for cell in line) for line in lines]
        self.dead = [
            any(board & mask == mask for mask in masks) for board in range(1 << self.cells)
        ]
        self.moves = {
            f"{chr(ord('A') + board)}{cell}": (board, 1 << cell)
            for board in range(len(boards))
            for cell in range(self.cells)
        }
        self.order = sorted(self.moves, key=lambda _: os.urandom(4))
        self.histories: dict[State, History] = {}
        self.turns: dict[State, list[Turn]] = {}
        self.followed: dict[State, list[State]] = {}
        start = (0,) * len(boards)
        if script.turns(History())[0].moves:
            self.histories[start, "-"] = History()
        else:
            self._add_replies(start, History())
        self.roots = list(self.histories)

    def _after(self, position: Position, move: str) -> Optional[Position]:
        board, mark = self.moves.get(move, (0, 0))
        if mark == 0 or position[board] & mark or self.dead[position[board]]:
            return None
        marks = position[board] | mark
        if self.fills_dead and self.dead[marks]:
            marks = (1 << self.cells) - 1
        return (*position[:board], marks, *position[board + 1 :])

    def _add_replies(self, position: Position, history: History) -> list[State]:
        states = []
        for move in self.order:
            if after := self._after(position, move):
                states.append((after, move if self.keeps_last else "-"))
                if states[-1] not in self.histories:
                    self.histories[states[-1]] = history.then(move)
        return states

    def _turns_at(self, state: State) -> list[Turn]:
        if state not in self.turns:
            self.turns[state] = self.script.turns(self.histories[state])
        return self.turns[state]

    def _follow(self, state: State) -> list[State]:
        if state not in self.followed:
            played = {
                turn.moves[0]: turn.history
                for turn in self._turns_at(state)
                if len(turn.moves) == 1
            }
            afters = ((self._after(state[0], move), history) for move, history in played.items())
            self.followed[state] = [
                reply
                for after, history in afters
                if after
                for reply in self._add_replies(after, history)
            ]
        return self.followed[state]

    def turns_at(self, drawing: str, last: str) -> list[Turn]:
        """Searches depth first, through positions whose marks the wanted one has too."""
        marks = [
            board[::-1].replace("/", "").replace("X", "1").replace(".", "0")
            for board in drawing.split("+")
        ]
        wanted = (tuple(int(board, 2) for board in marks), last)
        pending, visited = list(self.roots), set()
        while wanted not in self.histories:
            if not pending:
                draws.refuse(
                    f"{drawing} cannot arise in the script's own games. Give notakto the script's "
                    "--seat and --boards, and give both the same --dead-boards"
                )
            state = pending.pop()
            if state not in visited and all(
                have & ~want == 0 for have, want in zip(state[0], wanted[0])
            ):
                visited.add(state)
                pending += self._follow(state)
        return self._turns_at(wanted)


def reply_of(turns: list[Turn], with_tokens: bool) -> str:
    for turn in turns:
        if turn.error and not turn.moves:
            sys.exit(turn.error)
        if len(turn.moves) != 1:
            return f"<printed-{len(turn.moves)}-moves>"
    return " ".join(
        sorted(
            {turn.moves[0] + (f":{turn.history.token()}" if with_tokens else "") for turn in turns}
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("script")
    parser.add_argument(
        "--move-pattern",
        default=r"Player ?\d: *([A-Za-z]\d+)\b",
        help="a regex whose group is the move",
    )
    parser.add_argument("--dead-boards", choices=["filled", "kept"], default="filled")
    options = parser.parse_args()
    draws.take_over_random()
    draws.declare(draws.ASSUMPTION)
    script = Script(options.script, options.move_pattern)
    games: Optional[Games] = None
    for request in sys.stdin:
        drawing, last, token = (*request.split(), "", "")[:3]
        if games is None:
            games = Games(
                script, drawing, keeps_last=bool(last), fills_dead=options.dead_boards == "filled"
            )
            if not token:
                draws.declare(
                    "The script was played through one game to each position, and is taken "
                    "to play the same after any other."
                )
        if token and token != "-":
            turns = script.turns(History.from_token(token).then(last))
        else:
            turns = games.turns_at(drawing, last or "-")
        print(reply_of(turns, bool(token)), flush=True)


if __name__ == "__main__":
    main()
