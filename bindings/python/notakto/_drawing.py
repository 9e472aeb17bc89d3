"""Results that are plain dicts to a program, and pictures in a notebook."""

import json
from html import escape
from typing import Any

CELL = 30
KEY = (
    "Numbers give the order of the moves. A ring is a winning move, and a triangle the move played."
)


class Counterexample(dict[str, Any]):
    def _repr_svg_(self) -> str:
        boards = [board.split("/") for board in self["position"].split("+")]
        shapes, left = "", 0
        for index, board in enumerate(boards):
            columns = len(board[0])
            shapes += "".join(
                f'<g transform="translate({(left + cell % columns) * CELL} '
                f'{cell // columns * CELL})">{self._cell(index, cell, sign)}</g>'
                for cell, sign in enumerate("".join(board))
            )
            left += columns + 1
        width, height = (left - 1) * CELL + 2, max(map(len, boards)) * CELL + 2
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="-1 -1 {width} {height}" font-family="sans-serif" role="img">'
            f"<title>{escape(self['position'])}</title>{shapes}</svg>"
        )

    def _repr_html_(self) -> str:
        story = (
            f"After {' '.join(self['moves']) or 'no move'}: {self['fault'].replace('_', ' ')}. "
            f"Played: {self['played'] or 'nothing'}. "
            f"Winning: {' '.join(self['winning_moves']) or 'none'}."
        )
        return f"<p>{escape(story)}</p>{self._repr_svg_()}<p><small>{KEY}</small></p>"

    def _cell(self, board: int, cell: int, sign: str) -> str:
        move = f"{chr(ord('A') + board)}{cell}"
        shapes = f'<rect width="{CELL}" height="{CELL}" fill="white" stroke="gray"/>'
        if sign == "X":
            shapes += '<path d="M10 10l12 12m0-12l-12 12" stroke="black" stroke-width="2.5"/>'
        if move in self["moves"]:
            shapes += f'<text x="2" y="9" font-size="8">{self["moves"].index(move) + 1}</text>'
        if move in self["winning_moves"]:
            shapes += '<circle cx="15" cy="15" r="10" fill="none" stroke="green" stroke-width="2"/>'
        if move == self["played"]:
            shapes += '<path d="M15 8l7 12h-14z" fill="crimson"/>'
        return shapes


class Verification(dict[str, Any]):
    @classmethod
    def of(cls, text: str) -> "Verification":
        """From the JSON of `verify`."""
        result = cls(json.loads(text))
        if result["counterexample"]:
            result["counterexample"] = Counterexample(result["counterexample"])
        return result

    def _repr_html_(self) -> str:
        verdict = f"<p><b>{escape(self['verdict'])}</b>: {escape(self['summary'])}</p>"
        found: Counterexample | None = self["counterexample"]
        return verdict + (found._repr_html_() if found else "")
