"""Speaks with the JavaScript adapter as notakto does, and judges its replies on one 3x3 board."""

import functools
import json
import os
import re
import subprocess
from collections import defaultdict

from harness import ADAPTERS, ProgramTest

FLAGS = ["--experimental-vm-modules", "--experimental-import-meta-resolve"]
ADAPTER = ["node", *FLAGS, ADAPTERS / "notakto_bot.js"]
LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
EMPTY = ".../.../..."
CORNER = "X../.../..."
FIVE_FREE = "XX./XX./..."

# Perfect play on one board. Its table is filled as it loads, so that it is no lasting state.
BRAIN = """
const LINES = [7, 56, 448, 73, 146, 292, 273, 84];
const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const dead = (marks) => LINES.some((line) => (marks & line) === line);
const marksOf = (boards) => boards[0].reduce((sum, mark, cell) => sum | (mark << cell), 0);
const WON = [];
for (let marks = 511; marks >= 0; marks--) {
  WON[marks] = dead(marks) || CELLS.some((cell) => !((marks >> cell) & 1) && !WON[marks | (1 << cell)]);
}
const free = (boards) => CELLS.filter((cell) => !boards[0][cell]);
const wins = (boards, cell) => !WON[marksOf(boards) | (1 << cell)];
function good(boards) {
  const winning = free(boards).filter((cell) => wins(boards, cell));
  return winning.length > 0 ? winning : free(boards);
}
const best = (boards) => good(boards)[0];
const bad = (boards) => free(boards).find((cell) => !wins(boards, cell)) ?? best(boards);
"""


def is_dead(marks):
    return any(all(marks >> cell & 1 for cell in line) for line in LINES)


def free_cells(marks):
    return [cell for cell in range(9) if not marks >> cell & 1]


@functools.cache
def is_won(marks):
    return is_dead(marks) or any(not is_won(marks | 1 << cell) for cell in free_cells(marks))


def drawn(marks):
    signs = "".join("X" if marks >> cell & 1 else "." for cell in range(9))
    return f"{signs[:3]}/{signs[3:6]}/{signs[6:]}"


LIVE = {drawn(marks): marks for marks in range(512) if not is_dead(marks)}


def settings(**changes):
    usual = dict(version=1, rows=3, columns=3, boards=1, lines=LINES, dead_boards="filled")
    usual.update(memory="none", seed="1", timeout=10, first_cell=0, ignore=[])
    return {**os.environ, "NOTAKTO_ADAPTER": json.dumps({**usual, **changes})}


class Transcript:
    """What one process of the adapter wrote. A reply maps each move to its weight."""

    def __init__(self, output):
        self.output = output
        self.notes = defaultdict(list)
        self.replies = []
        self.before = []  # for each reply, the notes since the one before it
        before = defaultdict(list)
        for line in output.splitlines():
            if line.startswith("!notakto "):
                kind, _, text = line[len("!notakto ") :].partition(" ")
                if kind not in ("adapter", "busy", "end"):
                    self.notes[kind].append(text)
                    before[kind].append(text)
                continue
            items = (re.fullmatch(r"([^=]*)=?([^:]*)(.*)", item).groups() for item in line.split())
            reply = {move + token: float(weight or 1) for move, weight, token in items}
            self.replies.append({**reply, **{k: 1 for k in ("crash", "may-resign") if k in before}})
            self.before.append(dict(before))
            before = defaultdict(list)

    def says(self, kind):
        return "\n".join(self.notes.get(kind, []))


def is_fault(marks, reply):
    if "crash" in reply:
        return True
    sound = {"resign", "may-resign"} if not is_won(marks) else set()
    sound |= {f"A{c}" for c in free_cells(marks) if not is_won(marks) or not is_won(marks | 1 << c)}
    return not set(reply) <= sound


class AdapterTest(ProgramTest):
    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def ask(self, source, *requests, bot="bot.js:choose", **changes):
        self.write({bot.split(":")[0]: source})
        memory = ["none", "last-move", "token"][len(requests[0].split(" @")[0].split()) - 1]
        done = subprocess.run(
            [*ADAPTER, bot],
            input="".join(f"{request}\n" for request in requests),
            cwd=self.folder,
            env=settings(memory=memory, **changes),
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        return Transcript(done.stdout)

    def ask_each(self, bodies, above="", position=FIVE_FREE, **changes):
        """One process plays them all, each on a line of its own: the last move picks the body.

        In a body `b` is the boards, `m` the free cells and `n` their number."""
        functions = "".join(
            f"function (b) {{ const m = free(b), n = m.length; {body}\n}},\n" for body in bodies
        )
        source = f"{BRAIN}{above}\n;const bodies = [\n{functions}]\n"
        source += "const choose = (b, last) => bodies[last[1]](b)"
        said = self.ask(source, *(f"{position} A{at}" for at in range(len(bodies))), **changes)
        self.assertEqual(len(said.replies), len(bodies), said.output)
        return said

    def judge(self, source, positions=LIVE, **options):
        """The result of the claim `everywhere`, by the rules of the protocol, and the transcript."""
        said = self.ask(BRAIN + source, *positions, **options)
        if "error" in said.notes:
            return "error", said
        self.assertEqual(len(said.replies), len(positions), said.output)
        self.assertEqual(said.output.splitlines()[-1], "!notakto end")
        if any(is_fault(LIVE[at], reply) for at, reply in zip(positions, said.replies)):
            return "refuted", said
        kinds = (kind for kind in ("memory", "chance", "unseen", "assumes") if kind in said.notes)
        return next(kinds, "checked"), said

    def assert_all(self, expected, sources, **options):
        for source in sources:
            with self.subTest(source):
                result, said = self.judge(source, **options)
                notes = {kind: texts[:3] for kind, texts in said.notes.items()}
                self.assertEqual(result, expected, notes)
