import json
import operator
import os
from collections.abc import Iterable


class Rules:
    """A board of your own: `Rules(cells=7, lines=[[0, 1, 3], [1, 2, 4]])`.

    It is one row of `cells`, or has `shape=(rows, columns)`. It may stand wherever a game's name
    does, and `str(rules)` is such a name, which the command takes too.
    """

    def __init__(
        self,
        cells: int | None = None,
        lines: Iterable[Iterable[int]] = (),
        *,
        shape: tuple[int, int] | None = None,
        name: str = "custom",
    ):
        keys = {
            "name": name,
            "cells": None if cells is None else operator.index(cells),
            "shape": None if shape is None else [*map(operator.index, shape)],
            "lines": [[*map(operator.index, line)] for line in lines],
        }
        # These values are the same in JSON and TOML. A bare + would join two games.
        text = ", ".join(
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in keys.items()
            if value is not None
        )
        self._text = "{" + text.replace("+", "\\u002B") + "}"

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<notakto.Rules {self}>"


GameName = str | os.PathLike[str] | Rules


def name_of(game: GameName) -> str:
    return str(game) if isinstance(game, Rules) else os.fspath(game)
