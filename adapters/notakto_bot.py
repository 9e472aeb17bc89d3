#!/usr/bin/env python3
"""Makes a Python function a bot. `notakto verify my_bot.py:choose` runs it.

    notakto_bot.py FILE:FUNCTION [--ignore NAMES]
    notakto_bot.py FILE:OBJECT.METHOD [--ignore NAMES]

The function gets a list of boards, each a list of cells row by row: 1 for X and 0 for empty. With
--memory it also gets the last move as (board, cell) or None, and then its token. It returns a move
as (board, cell), a flat index or "A4"; or a list of moves; or a floating-point weight for each cell;
or None to resign. With --memory token it returns {move: token}. Every outcome of its chance goes
into the one reply. NAMES are variables, files or functions that no move depends on, with commas.

A program can instead import this module, before anything else, and call `serve(choose)`.
"""

import os
import sys
from typing import Any, Callable

sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "python"))
from notakto_adapter.link import loader, pipe, settings, watcher  # noqa: E402

__all__ = ["serve"]


def serve(choose: Callable[..., Any]) -> None:
    if not settings.are_given:
        pipe.connect()
        loader.prepare()
    watcher.serve(choose)


def main(arguments: list[str]) -> None:
    """Without argparse, which takes longer to import than a small game takes to verify."""
    if {"-h", "--help"} & set(arguments):
        print(__doc__)
        return
    bots, ignored, words = [], [], iter(arguments)
    for word in words:
        flag, has_value, value = word.partition("=")
        if flag == "--ignore":
            ignored += (value if has_value else next(words, "")).split(",")
        else:
            bots.append(word)
    pipe.connect()
    if len(bots) != 1 or ":" not in bots[0]:
        pipe.refuse("name one file and its function, as in my_bot.py:choose; --help says more")
    for name in filter(None, ignored):
        settings.ignore.add(name)
        pipe.find("ignored", name)
    path, name = bots[0].rsplit(":", 1)
    loader.prepare()
    watcher.serve(loader.load(path, name), path, name)


if __name__ == "__main__":
    main(sys.argv[1:])
elif settings.are_given:
    pipe.connect()
    loader.start_program_again()
