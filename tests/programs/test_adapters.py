"""The adapter for scripts, spoken to as notakto speaks to it."""

import json
import os
import socket
import subprocess
import textwrap

from function_harness import PYTHON
from harness import ADAPTERS, ProgramTest


class Paused:
    """A copy of the script, with the report that it gave."""

    def __init__(self, test, channel, report=None):
        self.test, self.channel, self.report = test, channel, report
        test.addCleanup(channel.close)

    def order(self, line=None, **keys):
        ours, theirs = socket.socketpair()
        order = {"timeout": 300, "seed": 1, "state": True, **keys}
        order.update({} if line is None else {"line": line})
        with theirs:
            data = json.dumps(order).encode() + b"\n"
            self.channel.sendall(data[socket.send_fds(self.channel, [data], [theirs.fileno()]) :])
        with ours.makefile() as reports:
            return Paused(self.test, ours, json.loads(reports.readline()))

    def outcomes(self, line=None):
        found = [self.order(line)]
        while "next" in found[-1].report:
            found.append(self.order(line, draws=found[-1].report["next"]))
        return found

    def __getitem__(self, key):
        return self.report[key]


class ScriptAdapter(ProgramTest):
    def start(self, source, *arguments, **settings):
        (self.folder / "game.py").write_text(
            "import os, random, sys, time\n" + textwrap.dedent(source)
        )
        ours, theirs = socket.socketpair()
        with theirs:
            settings = json.dumps({"console": theirs.fileno(), **settings})
            process = subprocess.Popen(
                [PYTHON, ADAPTERS / "notakto_console.py", "game.py", *arguments],
                cwd=self.folder,
                env={**os.environ, "NOTAKTO_ADAPTER": settings},
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )
        self.addCleanup(process.wait)
        return Paused(self, ours)

    def test_each_copy_goes_on_from_the_prompt(self):
        first = self.start(
            """
            os.system("cls" if os.name == "nt" else "clear"); time.sleep(999)
            print(__name__, sys.argv[1:], file=sys.stderr)
            word = input("? ")
            print(word + sys.stdin.readline(), end="")
            1 / len(word)
            """,
            "-n",
        ).order()
        self.assert_has(first.report, screen="__main__ ['-n']\n? ", end="prompt", notes=[])
        self.assert_has(first.order("a").order("b").report, screen="ab\n", end="exit")
        self.assertIn("ZeroDivisionError", first.order("").order("b")["error"])

    def test_hangs_and_floods(self):
        first = self.start("text = input()\nwhile True:\n  print(end=text)").order()
        self.assert_has(first.order("", timeout=0.1).report, end="hang")
        self.assert_has(first.order("again").report, end="flood")

    def test_a_retry_loop_has_its_true_chances(self):
        source = "while (cell := random.choice([0, 1, 2, 2, 2])) == 0: pass\ninput(cell)"
        found = self.start(source, weights=True).outcomes()
        screens = [each["screen"] for each in found if each["end"] != "retry"]
        chances = found[-1]["chances"]
        self.assertAlmostEqual(sum(c for s, c in zip(screens, chances) if s == "2"), 3 / 4)
        self.assertAlmostEqual(sum(chances), 1)

    def test_a_draw_is_decided_in_the_turn_that_looks_at_it(self):
        source = "mood = random.random()\ninput()\ninput('rare' if mood < 1e-9 else 'usual')"
        (first,) = self.start(source).outcomes()
        later = {each["screen"]: each["draws"] for each in first.outcomes("")}
        self.assertEqual(later.keys(), {"rare", "usual"})
        plain = self.start(source, plain=True).order(draws=first["draws"], later=[later["rare"]])
        self.assertEqual(plain.order("", draws=later["rare"])["screen"], "rare")

    def test_a_seeded_generator_runs_on_across_prompts(self):
        source = "random.seed(5)\nwhile True: input(random.random())"
        real = self.call(
            PYTHON, "-c", "import random; random.seed(5); random.random(); print(random.random())"
        )
        first = self.start(source).order()
        second = first.order("")
        self.assertEqual(second["screen"], real.stdout.strip())
        self.assertNotEqual(first["state"], second["state"])

    def test_the_state_is_all_of_it(self):
        for source in [
            "for _ in iter([0, 0, 0]): input()",
            "def f(): return [len(input()), input()]\nf()",
            "def g():\n  for _ in (0, 0, 0): yield\nturns = g()\nwhile True: input(); next(turns)",
            "import math\nwhile True: math.kept = input()",
            "def f(seen=[]): seen.append(1)\nwhile True: input(); f()",
            "rows = [[0], [0]]\nwhile True: input(); rows[1] = rows[0]",
        ]:
            with self.subTest(source):
                first = self.start(source).order()
                states = [each["state"] for each in (first, first.order("a"))]
                self.assertNotIn(None, states)
                self.assertNotEqual(*states)
        pending = self.start("print(len(input()), input())").order()
        self.assertNotEqual(pending.order("a")["state"], pending.order("ab")["state"])
        self.assertEqual(pending.order("a")["state"], pending.order("b")["state"])

    def test_a_state_that_native_code_holds_is_not_claimed(self):
        self.assertIsNone(self.start("sum(len(input()) for _ in 'ab')").order()["state"])

    def test_a_round_that_leaves_nothing_is_equal_to_the_first(self):
        source = """
            import functools
            @functools.cache
            def double(text): return text * 2
            class Game:
                def play(self):
                    try:
                        print(double(input()))
                    except ValueError:
                        pass
            score = 0
            while True:
                Game().play()
                score += 1
        """
        first = self.start(source, ignore=["score"]).order()
        self.assertTrue(first["state"])
        self.assert_has(first.order("a").report, state=first["state"], notes=[])

    def test_what_is_unseen_is_reported(self):
        first = self.start("input()\ntime.time(); os.urandom(1)\ninput()").order()
        self.assertEqual([kind for kind, _ in first.order("")["notes"]], ["unseen", "chance"])

    def test_mistakes_in_the_set_up(self):
        self.assertIn("--console 'python2 game.py'", self.start("print 'A4'").order()["error"])
        done = self.call(PYTHON, ADAPTERS / "notakto_console.py", "game.py", code=2)
        self.assertIn("notakto verify game.py", done.stderr)
