#!/usr/bin/env python3
"""Runs a console script for notakto, which reads its screens and types its moves.

    notakto verify game.py

notakto starts this as `notakto_console.py game.py [ARGUMENTS]`. It pauses the script at each prompt,
goes on from there in copies, lists their chance, and reports their state.
"""

import os
import sys

sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "python"))
from notakto_adapter.link import console, pipe, settings  # noqa: E402


def main(arguments: list[str]) -> None:
    if arguments[:1] in ([], ["-h"], ["--help"]):
        print(__doc__)
        return
    if settings.console is None:
        pipe.refuse(f"notakto starts this adapter itself. Run: notakto verify {arguments[0]}")
    sys.argv = arguments
    console.Console(settings.console).run_script(arguments[0])


if __name__ == "__main__":
    main(sys.argv[1:])
