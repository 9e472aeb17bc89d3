#!/usr/bin/env python3
"""Makes a console script that prints `Player 1: A4` and prompts `Player 2: ` a bot, unchanged.

    notakto verify --exec 'python3 notakto_console.py game.py' --boards 3 --seat first --memory last-move

Its games are far too many to replay, but its positions are few. So for each position the adapter
finds one game that leads there, and runs the script afresh on it. Each process picks that game at
random, so notakto's second pass tests whether the choice matters. With --memory token the token is
the whole game, and every game is played.
"""

import argparse
import ast
import builtins
import functools
import importlib.machinery
import io
import os
import re
import sys
import time
import traceback
import types
from dataclasses import dataclass
from typing import Any, Optional

import notakto_draws as draws
import notakto_variables as variables

Position = tuple[int, ...]
State = tuple[Position, str]
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class History:
    """What was typed at the script, and how its random calls came out."""

    typed: tuple[str, ...] = ()
    choices: tuple[int, ...] = ()

    def then(self, move: str) -> "History":
        return History((*self.typed, move), self.choices)

    def place(self) -> str:
        return "after the moves " + " ".join(self.typed) if self.typed else "at the start"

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

    moves: tuple[str, ...]
    error: str
    history: History
    shown: str

    def require_one_move(self) -> None:
        if not self.error and len(self.moves) != 1:
            draws.refuse(
                f"{self.history.place()} the script showed {len(self.moves)} moves, not one: "
                f"{self.shown[-100:]!r}. If it words its moves otherwise, give the adapter --move-pattern"
            )


@functools.cache
def stoppable(path: str) -> types.CodeType:
    """The file's code, with no `except` catching the Stop that ends a run at a prompt."""
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            stop = ast.Name("__notakto_stop__", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(stop, None, [ast.Raise()]))
    code: types.CodeType = compile(ast.fix_missing_locations(tree), path, "exec")
    return code


def prepare_interpreter() -> None:
    loader = importlib.machinery.SourceFileLoader
    usual = loader.get_code

    def get_code(self: Any, name: str) -> Optional[types.CodeType]:
        return stoppable(self.path) if variables.is_own_file(self.path) else usual(self, name)

    setattr(loader, "get_code", get_code)
    setattr(builtins, "__notakto_stop__", draws.Stop)
    setattr(time, "sleep", lambda seconds: None)
    setattr(os, "system", lambda command: 0)  # scripts call it to clear the screen


class Screen(io.StringIO):
    def reconfigure(self, **_: Any) -> None:
        """Scripts call it to set the encoding."""


class Keyboard(io.StringIO):
    """Types a game's moves, and stops the script at the prompt after them."""

    def __init__(self, typed: tuple[str, ...], screen: io.StringIO, run: draws.Run) -> None:
        super().__init__()
        self.to_type, self.screen, self.run = list(typed), screen, run
        self.shown: Optional[str] = None
        self.held: variables.Variables = {}

    def readline(self, size: Any = -1, /) -> Any:
        if self.shown is not None:
            draws.refuse("the script cannot be stopped at its prompt")
        if not self.to_type:
            self.shown = self.screen.getvalue()
            if self.run.draws:
                self.held = variables.of_frames(draws.bot_frames(sys._getframe(1)))
            raise draws.Stop
        self.screen.seek(0)
        self.screen.truncate()
        return self.to_type.pop(0) + "\n"


class Script:
    def __init__(self, path: str, move_pattern: str, with_tokens: bool) -> None:
        self.path, self.with_tokens = path, with_tokens
        self.pattern = re.compile(move_pattern)
        try:
            self.code = stoppable(path)
        except (OSError, SyntaxError) as error:
            draws.refuse(f"the script cannot start: {error}")
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
        sys.argv = [path]

    def turns(self, history: History) -> list[Turn]:
        """Without tokens, play goes on from only one turn with each move. So draws that the move
        does not show must leave no trace in the script's variables."""
        found: dict[tuple[tuple[str, ...], str], list[tuple[Turn, variables.Variables]]] = {}
        attempt = functools.partial(self._play, history)
        for (shown, error, held), drawn in draws.outcomes(
            attempt, history.place(), history.choices
        ):
            choices = tuple(each.choice for each in drawn)
            moves = self._moves_in(shown)
            if len(moves) > 1 and moves[:1] == history.typed[-1:]:  # an echo
                moves = moves[1:]
            turn = Turn(moves, error, History(history.typed, choices), shown)
            if history.typed:
                turn.require_one_move()
            alike = found.setdefault((moves, error), [])
            if any(variables.are_equal(held, other) for _, other in alike):
                continue
            if alike and not self.with_tokens:
                names = variables.differing(
                    [variables.by_name(held), variables.by_name(alike[0][1])]
                )
                draws.refuse(
                    f"{history.place()} the script's random draws can leave values in {names} that "
                    "its move does not show. Use --memory token; or, if later moves do not depend on "
                    f"them, give the adapter --ignore {names}"
                )
            alike.append((turn, held))
        return [turn for alike in found.values() for turn, _ in alike]

    def _moves_in(self, text: str) -> tuple[str, ...]:
        return tuple(move.upper() for move in self.pattern.findall(COLOUR.sub("", text)))

    def _play(self, history: History, run: draws.Run) -> tuple[str, str, variables.Variables]:
        screen = Screen()
        keyboard = Keyboard(history.typed, screen, run)
        run.effects = lambda: (len(keyboard.to_type), self._moves_in(screen.getvalue()))
        loaded, error = len(sys.modules), ""
        sys.stdin, sys.stdout = keyboard, screen
        try:
            scope = {"__name__": "__main__", "__file__": self.path}
            draws.call_bot(run, functools.partial(exec, self.code, scope))
        except (SystemExit, draws.Stop):
            pass
        except BaseException:
            error = traceback.format_exc() if keyboard.shown is None else ""
        finally:
            sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
        if len(sys.modules) != loaded:  # its own modules must start afresh too
            for name, module in list(sys.modules.items())[loaded:]:
                if variables.is_own_file(getattr(module, "__file__", None)):
                    del sys.modules[name]
        shown = screen.getvalue() if keyboard.shown is None else keyboard.shown
        return "" if keyboard.to_type else shown, error, keyboard.held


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
        opening = script.turns(History())
        self.first_screen = opening[0].shown
        if all(turn.error and not turn.moves for turn in opening):
            draws.refuse(f"the script cannot start: {opening[0].error.splitlines()[-1]}")
        if any(turn.moves for turn in opening):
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
                    "--seat and --boards, give both the same --dead-boards, and check --move-pattern "
                    f"against its first screen, {self.first_screen[-60:]!r}"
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
        if turn.error:
            sys.exit(turn.error)
        turn.require_one_move()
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
    parser.add_argument(
        "--ignore", default="", metavar="NAMES", help="variables that later moves do not depend on"
    )
    options = parser.parse_args()
    prepare_interpreter()
    draws.take_over_random()
    draws.declare(draws.ASSUMPTION)
    draws.ignore(options.ignore)
    replies = draws.replies()
    games: Optional[Games] = None
    for request in sys.stdin:
        drawing, last, token = (*request.split(), "", "")[:3]
        if games is None:
            if not token:
                draws.declare(
                    "The script was played through one game to each position, and is taken "
                    "to play the same after any other."
                )
            script = Script(options.script, options.move_pattern, with_tokens=bool(token))
            games = Games(
                script, drawing, keeps_last=bool(last), fills_dead=options.dead_boards == "filled"
            )
        if token and token != "-":
            turns = script.turns(History.from_token(token).then(last))
        else:
            turns = games.turns_at(drawing, last or "-")
        print(reply_of(turns, bool(token)), file=replies)


if __name__ == "__main__":
    main()
