"""Whatever a release offered to a script must keep working. tests/consumer has the C++ half.

Each data file was recorded from its release, and from no later one. With a script on each line:

    NOTAKTO_BUILD=ITS_BUILD python3 test_promise.py ITS_ADAPTERS <SCRIPTS >../data/offered-by-IT.json
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ADAPTERS, BUILD, NOTAKTO, SOURCE, ProgramTest

DATA = SOURCE / "tests" / "data"
# The keys whose values are facts of the game. Of the others, only the type is promised.
FACTS = """schema verdict claim fault winner outcome winning_moves live lost lost_by_marks nim_value
    positions won thrown position position_bits result least holds complete elements""".split()

FILES = {
    "bots.py": """import random
def first_free(boards): return (0, boards[0].index(0))
def any_free(boards): return random.choice([cell for cell in range(9) if not boards[0][cell]])
def resigns(boards): return None
def after(boards, last): return "A4" if last is None else [(0, boards[0].index(0))]
def counts(boards, last, token): return {(0, boards[0].index(0)): "t"}
seen = []
def notes(boards):
    seen.append(random.choice([4, 4]))
    return seen[-1]
""",
    "game.py": """board = [0] * 9
while True:
    cell = board.index(0)
    board[cell] = 1
    print(f"Player 1: A{cell}")
    board[int(input("Player 2: ")[1])] = 1
""",
}
# The breaks that CHANGELOG.md lists, each with its upgrade step: a part of a script, and its flags.
UPGRADES = {"game.py": "--faults all.jsonl", "--exec ./player": "--trust"}
# Two keys that are gone, and a list that is now empty where nothing is assumed.
DROPPED = re.compile(r"askings|chance_bound|assumptions\[\]")
# Of a script without `--memory`, each game now counts, and not each position.
RECOUNTED = "notakto_console.py game.py --dead-boards"


def facts_of(value, path=""):
    """Each key's path, with its type or its value. The items of a list share a path."""
    kind = "number" if type(value) in (int, float) else type(value).__name__
    if path.rpartition(".")[2] in FACTS and "[]" not in path and kind != "dict":
        kind = json.dumps(value)
    found = {f"{path}: {kind}"}
    if isinstance(value, dict):
        found.update(*(facts_of(item, f"{path}.{key}") for key, item in value.items()))
    elif isinstance(value, list):
        found.update(*(facts_of(item, f"{path}[]") for item in value))
    return found


def documents_in(text):
    text = text.strip()
    while text.startswith("{"):
        document, end = json.JSONDecoder().raw_decode(text)
        yield document
        text = text[end:].strip()


def observe(script, adapters):
    path = os.pathsep.join(
        [str(BUILD / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]]
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(DATA / "v1", Path(scratch, "v1"), ignore=lambda *_: ["work"])
        for name, text in FILES.items():
            (folder / name).write_text(text)
        done = subprocess.run(
            ["bash", "-c", script],
            cwd=folder,
            env={**os.environ, "PATH": path, "ADAPTERS": str(adapters)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
    facts = set().union(*map(facts_of, documents_in(done.stdout)))
    return done.returncode, facts, done.stderr


def flags_of(command):
    """Each flag, and each flag with each of its choices."""
    text = subprocess.check_output([NOTAKTO, *command.split(), "--help"], encoding="utf-8")
    flags = set()
    for short, name, choices in re.findall(r"^ +(-\w)?,? *(--[\w-]+)( \S+\|\S+)?", text, re.M):
        flags |= {short or name, name}
        flags |= {f"{name} {choice}" for choice in choices.strip().split("|") if choice}
    return flags


class Releases(ProgramTest):
    def setUp(self):
        super().setUp()
        self.offers = [json.loads(path.read_text()) for path in DATA.glob("offered-by-*.json")]
        self.assertGreater(len(self.offers), 1)

    def test_every_flag_remains(self):
        for command, flags in (item for offer in self.offers for item in offer["flags"].items()):
            with self.subTest(command):
                self.assertEqual(set(flags) - flags_of(command), set())

    def test_every_exit_code_and_json_key_remains(self):
        for script, promised in (item for each in self.offers for item in each["scripts"].items()):
            with self.subTest(script):
                for part, flags in UPGRADES.items() if "verify" in script else ():
                    script += f" {flags}" * (part in script)
                code, facts, errors = observe(script, ADAPTERS)
                self.assertEqual(code, promised["exit"], errors)
                kept = {fact for fact in promised["json"] if not DROPPED.search(fact)}
                if RECOUNTED in script:
                    kept = {fact for fact in kept if not fact[-1].isdigit()}
                self.assertEqual(kept - facts, set())


def record(adapters):
    scripts, flags = {}, {}
    for script in sys.stdin.read().splitlines():
        code, facts, _ = observe(script, adapters)
        scripts[script] = {"exit": code, "json": sorted(facts)}
        if command := re.match(r"notakto ((table )?[a-z]+)", script):
            flags[command[1]] = sorted(flags_of(command[1]))
    print(json.dumps({"flags": flags, "scripts": scripts}, indent=1))


if __name__ == "__main__":
    record(sys.argv[1])
