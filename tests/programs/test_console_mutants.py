"""Plants one change in a perfect script. No fault may be proved, and nothing harmless refuted."""

import itertools

from console_harness import ConsoleTest

# Each plays `turn()` until the game is over.
LOOPS = [
    "while is_on(): turn()",
    "def main():\n    for _ in range(9):\n        if is_on(): turn()\nmain()",
    "def main():\n    if is_on():\n        turn()\n        main()\nmain()",
    "class Game:\n    def run(self):\n        while is_on():\n            try: turn()\n"
    "            except ValueError: print('Invalid')\nGame().run()",
]
TURN = """
import collections, functools, itertools, time
{setup}
def turn():
    play({choice})
    reply = ask()
    {after}
"""
# The set-up, a condition that can hold on the third turn, and what follows each reply.
FAULTS = [
    ("level = random.randrange(10**6)", "level == 1", ""),
    ("mood = random.random()", "mood < 1e-9", ""),
    ("", "random.random() > 1 - 1e-9", ""),
    ("plan = iter(random.choice([[0] * 9, [1] * 9]))", "next(plan)", ""),
    ("plan = itertools.repeat(random.getrandbits(1))", "next(plan)", ""),
    ("plan = (k for k in [random.randrange(2)] * 9)", "next(plan)", ""),
    ("theirs = []", "theirs[0] > theirs[1]", "theirs.append(reply)"),
    ("theirs = {}", "list(theirs) != sorted(theirs)", "theirs[reply] = 1"),
    ("theirs = collections.deque(maxlen=2)", "theirs[0] > theirs[1]", "theirs.append(reply)"),
    ("class Tally: n = 0", "Tally.n < 0", "Tally.n = reply - Tally.n"),
    (
        "def first(cell, seen=[]): seen.append(cell); return seen[0]",
        "first(0) == 3",
        "first(reply)",
    ),
    ("memo = {}", "memo['first'] == 3", "memo.setdefault('first', reply)"),
]
# The set-up, the choice, and what follows each reply.
HARMLESS = [
    ("log = []", "good()", "log.append(reply); print('So far:', log)"),
    ("", "good()", "print(random.choice(['Hm.', 'Nice.']))"),
    ("", "random.choice(brain.winning_moves([board]))[1]", ""),
    ("@functools.cache\ndef best(key): return brain.best([key])[1]", "best(tuple(board))", ""),
    ("stats = collections.Counter()", "good()", "stats[reply] += 1"),
]
UNSEEN = [
    ("began = time.time()", "good()", "print(f'{time.time() - began:.1f} s')"),
    ("", "good()", "print(reply, file=open('log.txt', 'a'))"),
]


class Mutants(ConsoleTest):
    def setUp(self):
        super().setUp()
        self.loops = itertools.cycle(LOOPS)

    def expect(self, code, setup, choice, after):
        script = TURN.format(setup=setup, choice=choice, after=after) + next(self.loops)
        with self.subTest(script):
            self.assertEqual(self.verify(script, code=code)["fault_free"], code != 1)

    def test_every_fault_is_refuted(self):
        for setup, condition, after in FAULTS:
            choice = f"bad() if sum(board) == 4 and {condition} else good()"
            self.expect(1, setup, choice, after)

    def test_every_harmless_change_is_proved(self):
        for change in HARMLESS:
            self.expect(0, *change)

    def test_what_cannot_be_seen_is_neither(self):
        for change in UNSEEN:
            self.expect(3, *change)
