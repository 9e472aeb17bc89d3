"""Runs the built programs as a user would, in a scratch folder."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["NOTAKTO_BUILD"])
NOTAKTO = str(BUILD / "bin" / "notakto")
BOTS = SOURCE / "tests" / "bots"
ADAPTERS = SOURCE / "adapters"


def python(*words):
    """A shell command that runs a Python script."""
    return shlex.join([sys.executable, "-B", *map(str, words)])


def without_timing(result):
    return {key: value for key, value in result.items() if key != "timing"}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *command, code=0, **options):
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        self.assertEqual(done.returncode, code, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def notakto(self, *arguments, **options):
        return self.call(NOTAKTO, *arguments, **options)

    def json(self, *arguments, **options):
        result = json.loads(self.notakto(*arguments, "--format", "json", **options).stdout)
        self.assertEqual(result["schema"], 1)
        return result

    def refused(self, cause, *arguments, **options):
        done = self.notakto(*arguments, code=2, **options)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stdout, "")

    def check(self, path, code=0):
        return self.call(BUILD / "bin" / "notakto-check", path, code=code).stdout

    def assert_has(self, result, /, **expected):
        self.assertEqual({key: result[key] for key in expected}, expected)
