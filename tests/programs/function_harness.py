"""Runs Python functions through their adapter, under the interpreter in NOTAKTO_TEST_PYTHON."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from typing import NamedTuple

from harness import ADAPTERS, BOTS, NOTAKTO, ProgramTest

PYTHON = os.environ.get("NOTAKTO_TEST_PYTHON", sys.executable)
PRELUDE = """\
import collections, functools, itertools, math, os, random, time
from one_board import best, good, legal_moves, marks, worst
"""
# So that a loaded machine makes no bot seem to hang.
PATIENCE = ["--timeout", "300"]
EMPTY = ".../.../..."
LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
# The kinds of note that stand in the way of a proof.
OBSTACLES = ("unseen", "assumes", "chance", "memory")


class Said(NamedTuple):
    """A reply, and the notes since the one before, as pairs of kind and text."""

    reply: str
    notes: list

    def texts(self, *kinds):
        return [text for kind, text in self.notes if kind in (kinds or OBSTACLES)]

    def cells(self):
        return {int(item.split("=")[0].lstrip("A")) for item in self.reply.split()}


def function(body):
    """The source of `choose`. A lone expression is what it returns."""
    body = textwrap.dedent(body).strip()
    if "def choose(" in body or "choose = " in body:
        return body
    if "return" not in body:
        body = "return " + body
    return "def choose(boards):\n" + textwrap.indent(body, "    ")


class PatientTest(ProgramTest):
    def notakto(self, *arguments, **options):
        return super().notakto(*arguments, *PATIENCE, **options)


class FunctionTest(PatientTest):
    def setUp(self):
        super().setUp()
        shutil.copy(BOTS / "one_board.py", self.folder)
        path = os.path.dirname(PYTHON) + os.pathsep + os.environ["PATH"]
        # NumPy's idle threads would cost more than the tests do.
        self.environment = {**os.environ, "PATH": path, "OPENBLAS_NUM_THREADS": "1"}

    def call(self, *command, **options):
        return super().call(*command, env=self.environment, **options)

    def write(self, body, name="bot.py"):
        imports = "import numpy as np\n" if "np." in body else ""
        (self.folder / name).write_text(PRELUDE + imports + function(body) + "\n")
        return name + ":choose"

    def verify(self, body, *flags):
        """The result, whatever the verdict."""
        done = subprocess.run(
            [NOTAKTO, "verify", self.write(body), "--threads", "1", "--format", "json", *flags]
            + ([] if "--timeout" in flags else PATIENCE),
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        return json.loads(done.stdout)

    def speak(self, body, requests=(EMPTY,), **settings):
        """What the adapter says to each request. The last has the closing notes too."""
        game = {"version": 1, "rows": 3, "columns": 3, "boards": 1, "lines": LINES, "timeout": 300}
        done = subprocess.run(
            [PYTHON, ADAPTERS / "notakto_bot.py", self.write(body)],
            input="".join(request + "\n" for request in requests),
            cwd=self.folder,
            env={**self.environment, "NOTAKTO_ADAPTER": json.dumps({**game, **settings})},
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        said, notes = [], []
        for line in done.stdout.splitlines():
            if line.startswith("!"):
                notes.append(tuple((line.split(" ", 2) + [""])[1:3]))
            else:
                said.append(Said(line, notes))
                notes = []
        self.assertEqual((len(said), notes[-1]), (len(requests), ("end", "")))
        said[-1].notes.extend(notes)
        return said

    def speak_to_each(self, bodies, scripts=None, **settings):
        """Asks many functions in one process, each about an empty board, by way of the token."""
        sources = [function(body).replace("choose", f"f{n}") for n, body in enumerate(bodies)]
        source = "\n".join(sources) + "\ndef choose(boards, last, token):"
        source += "\n    function = globals()['f' + token]\n    return function(boards)"
        ends = [f" @{script}" for script in scripts] if scripts else [""] * len(sources)
        requests = [f"{EMPTY} - {n}{end}" for n, end in enumerate(ends)]
        return list(zip(bodies, self.speak(source, requests, memory="token", **settings)))

    def obstacles(self, body, requests=(EMPTY, "X../.../...", EMPTY), kinds=(), **settings):
        said = self.speak(body, requests, **settings)
        self.assertEqual([text for each in said for text in each.texts("crash")], [], body)
        return [text for each in said for text in each.texts(*kinds)]
