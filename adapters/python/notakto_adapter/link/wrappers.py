"""For a function that expects or answers something else, finds a wrapper that fits, by trying them."""

import inspect
import itertools
import re
import signal
from time import monotonic
from typing import Any, Callable, Iterator, NamedTuple, Optional

from ..state import imports
from . import answers, pipe, settings

# Of the 8 positions that a wrapper is tried on, those in which the bot itself must fail.
LEAST_FAILURES = 3
# Values for further parameters, by their names.
GUESSES = {
    r"alpha": '-float("inf")',
    r"beta": 'float("inf")',
    r".*(depth|level|ply|limit).*": "{cells}",
    r".*(max|is_|turn).*": "True",
    r".*(player|seat|side).*": "1",
    r".*(mark|symbol|letter|sign|piece).*": '"X"',
    r".*(memo|cache|table).*": "{{}}",
    r"n|size|rows|width|height|col.*": "{columns}",
    r".*last.*|.*token.*|.*": "None",
}


class Fit(NamedTuple):
    """Code for the argument, in terms of `boards`, and for the result, in terms of `move`."""

    argument: str = "boards"
    result: str = "move"


class _TooSlow(BaseException):
    pass


def _too_slow(*_: Any) -> None:
    raise _TooSlow


def _arguments() -> Iterator[str]:
    columns, cells = settings.columns, settings.cells
    signs = ["mark"]
    marks = [each for each in ("X", "x") if each in imports.texts] or ["X"]
    blanks = [each for each in (" ", ".", "-", "_", "") if each in imports.texts]
    signs += [f'"{mark}" if mark else "{blank}"' for mark in marks for blank in blanks]
    if marks[0] in imports.texts:
        signs += [
            f'"{marks[0]}" if mark else {blank}' for blank in ('" "', "None", "str(cell)", "cell")
        ]
    for sign in signs:
        each = "cell, mark in enumerate(BOARD)" if "cell" in sign else "mark in BOARD"
        flat = "BOARD" if sign == "mark" else f"[{sign} for {each}]"
        shapes = [flat, f"[{flat}[at : at + {columns}] for at in range(0, {cells}, {columns})]"]
        for shape in shapes + [f'"".join({flat})'] * sign.endswith('"'):
            yield "boards" if shape == "BOARD" else f"[{shape} for board in boards]".replace(
                "BOARD", "board"
            )
            if settings.boards == 1:
                yield shape.replace("BOARD", "boards[0]")


def _results() -> list[str]:
    columns, shift = settings.columns, " + 1" * settings.first_cell
    found = ["move", f"move[0], move[1] * {columns} + move[2]{shift}"]
    if settings.boards == 1:
        found += [f"move[0] * {columns} + move[1]{shift}", "move[1]"]
        found += [f"(move[0] - 1) * {columns} + move[1] - 1{shift}"]
    return found


class Fitter:
    def __init__(self, choose: Callable[..., Any], path: str, name: str) -> None:
        self.choose, self.path, self.name = choose, path, name
        self.given = ["boards", "last_move", "token"][: len(answers.request_for([[0]]).split())]
        self.callee, self.extras = name, self.given[1:]
        self.complaint, self.deadline = "", monotonic() + settings.timeout
        signal.signal(signal.SIGALRM, _too_slow)
        try:
            signature = inspect.signature(choose)
            signature.bind(*self.given)
        except ValueError:
            pass
        except TypeError:
            wanted = ", ".join(self.given)
            self.complaint = f"with this --memory the bot must be a function of ({wanted}), but it takes {signature}"
            self._guess_extras(signature)

    def _guess_extras(self, signature: inspect.Signature) -> None:
        needed = [
            each
            for each in signature.parameters.values()
            if each.default is each.empty
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
        if needed and needed[0].name == "self" and "." in self.name:
            self.callee = "().".join(self.name.rsplit(".", 1))
            needed.pop(0)
        is_board = [
            bool(re.search("board|grid|state|pos|cells|field", each.name)) for each in needed
        ]
        place = is_board.index(True) if any(is_board) else 0
        self.extras = []
        for index, each in enumerate(needed):
            guess = next(
                code for pattern, code in GUESSES.items() if re.fullmatch(pattern, each.name)
            )
            value = guess.format(cells=settings.cells * settings.boards, columns=settings.columns)
            value = (
                "position" if index == place else each.name if each.name in self.given else value
            )
            self.extras.append(
                value
                if each.kind is each.POSITIONAL_ONLY or index == place == 0
                else f"{each.name}={value}"
            )

    def source(self, fit: Fit) -> str:
        arguments = self.extras if self.complaint else ["position", *self.extras]
        lines = [f"def notakto_move({', '.join(self.given)}):", f"    position = {fit.argument}"]
        if "position" not in " ".join(arguments):
            lines[-1] += "  # copy this to where the function reads the board"
        call = f"{self.callee}({', '.join(arguments)})"
        if fit.result == "move":
            return "\n".join([*lines, f"    return {call}"])
        result = f"({fit.result})" if "," in fit.result else fit.result
        return "\n".join(
            [*lines, f"    move = {call}", f"    return None if move is None else {result}"]
        )

    def _legal_answer(self, fit: Optional[Fit], boards: list[list[int]]) -> Optional[str]:
        request, function = answers.request_for(boards), self.choose
        signal.setitimer(signal.ITIMER_REAL, settings.timeout / 2)
        try:
            if fit is not None:
                names = {**getattr(inspect.unwrap(self.choose), "__globals__", {})}
                exec(self.source(fit), names)
                function = names["notakto_move"]
            moves = answers.moves_of(function(*answers.arguments_of(request)), request)
            cells = [answers.cell_of(move) for move in moves]
            return cells[0] if cells and set(cells) <= set(answers.legal_moves(request)) else None
        except (Exception, SystemExit, answers.Misfit, _TooSlow):
            return None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            pipe.busy()

    def _games(self, fit: Fit) -> Optional[list[list[list[int]]]]:
        """Positions in which the wrapper plays legally, each after one of its own moves."""
        found = []
        for first in (0, 1, 2, settings.columns + 1):
            boards = [[0] * size for size in settings.sizes]
            boards[0][first % settings.cells] = 1
            for _ in range(2):
                found.append([board[:] for board in boards])
                move = self._legal_answer(fit, boards)
                if move is None:
                    return None
                boards[ord(move[0]) - ord("A")][int(move[1:])] = 1
        return found

    def ever_moves(self) -> bool:
        """A bot may resign where it has lost, but hardly everywhere."""
        for marks in ((), (0,), (1,), (0, 1)):
            boards = [[0] * size for size in settings.sizes]
            boards[0] = [int(cell in marks) for cell in range(settings.cells)]
            if self._legal_answer(None, boards):
                return True
        return False

    def refuse_if_one_fits(self, complaint: str = "") -> None:
        """With no complaint, it takes a wrapper that always plays where the bot mostly cannot."""
        complaint = self.complaint or complaint
        if not complaint and self._games(Fit()):
            return
        for fit in itertools.starmap(Fit, itertools.product(_arguments(), _results())):
            if monotonic() > self.deadline:
                break
            games = self._games(fit) if complaint or fit != Fit() else None
            if games and complaint:
                self._refuse(complaint, fit)
            if (
                games
                and sum(not self._legal_answer(None, each) for each in games) >= LEAST_FAILURES
            ):
                self._refuse(_difference(fit), fit)
        if self.complaint:
            self._refuse(complaint, Fit("boards[0]" if settings.boards == 1 else "boards"))

    def _refuse(self, complaint: str, fit: Fit) -> None:
        wrapper = self.source(fit)
        pipe.refuse(
            f"{complaint}.\nAdd this to {self.path}, and verify {self.path}:notakto_move\n\n{wrapper}"
        )


def _difference(fit: Fit) -> str:
    if fit.argument == "boards":
        return (
            "the bot seems to answer with a row and a column, but a pair is read as (board, cell)"
        )
    wanted = (
        "its cells as text"
        if '"' in fit.argument
        else "one board"
        if "boards[0]" in fit.argument
        else "rows"
    )
    return (
        f"the bot seems to expect {wanted}, but it is given a list of boards: the board is "
        f"boards[0], a flat list of {settings.cells} cells, 1 for X and 0 for empty"
    )
