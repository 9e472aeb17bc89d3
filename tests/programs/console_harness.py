"""Writes console scripts into a scratch folder, and verifies them."""

import os
import shutil
import sys
import textwrap
from pathlib import Path
from unittest import mock

from harness import BOTS, BUILD, ProgramTest

PYTHON = Path(os.environ.get("NOTAKTO_TEST_PYTHON", sys.executable))

# Seconds for a reply, which even a start on a busy machine does not use up.
PATIENT = "300"

# What the scripts of the tests start with. They play first on one board.
PRELUDE = """\
import random
import console_brain as brain
board = [0] * 9
def good(): return brain.best([board])[1]
def bad(): return brain.worst([board])[1]
def is_on(): return not brain.is_dead(board)
def play(cell):
    board[cell] = 1
    print(f"Player 1: A{cell}")
def ask():
    cell = int(input("Player 2: ")[1])
    board[cell] = 1
    return cell
"""


def use_test_python(test):
    """Bots run under the chosen interpreter, which compiles the adapters only once."""
    variables = {
        "PATH": f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(BUILD / "pycache"),
    }
    patch = mock.patch.dict(os.environ, variables)
    patch.start()
    test.addCleanup(patch.stop)


class ConsoleTest(ProgramTest):
    def setUp(self):
        super().setUp()
        use_test_python(self)
        shutil.copy(BOTS / "console_brain.py", self.folder)

    def write(self, body, prelude=PRELUDE):
        (self.folder / "game.py").write_text(prelude + textwrap.dedent(body), encoding="utf-8")

    def verify(self, body, *flags, code=0):
        self.write(body)
        return self.json(
            "verify", "game.py", "--threads", "1", "--timeout", PATIENT, *flags, code=code
        )

    def moves(self, position, *flags):
        return self.json("move", "game.py", position, "--timeout", PATIENT, *flags)["moves"]
