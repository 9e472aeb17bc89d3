"""What a verdict on a bot behind a plain pipe says, and what it rests on."""

import json
import signal
import subprocess
import textwrap
import time
import xml.etree.ElementTree as xml

from harness import BOTS, NOTAKTO, ProgramTest, python

LOOP = """
import random, sys, time
sys.path.insert(0, {bots!r})
from brains import *
asked = 0
for request in sys.stdin:
    asked += 1
    texts = request.strip().replace("/", "").split("+")
    boards = [[int(sign == "X") for sign in text] for text in texts]
    first_cell = 0
    moves = good(boards)
{body}
    print(*(9 * board + cell + first_cell for board, cell in moves), flush=True)
"""


class PipeBots(ProgramTest):
    def bot(self, body="pass"):
        indented = textwrap.indent(textwrap.dedent(body), "    ")
        (self.folder / "bot.py").write_text(LOOP.format(bots=str(BOTS), body=indented))
        return ["verify", "--exec", python("bot.py")]

    def test_a_clean_walk_is_good_news_but_no_proof(self):
        verify = self.bot() + ["--seat", "first"]
        result = self.json(*verify, "--certificate", "proof", code=3)
        self.assert_has(result, verdict="inconclusive", fault_free=True)
        self.assertIn("--trust", result["reason"])
        self.assertFalse((self.folder / "proof").exists())
        self.assertRegex(self.notakto(*verify, code=3).stdout, "^NO FAULT FOUND")
        for form in ["markdown", "html", "junit"]:
            text = self.notakto(*verify, "--format", form, code=3).stdout
            self.assertIn("no fault found", text.lower())

    def test_rates_are_exact_only_on_trust(self):
        evaluate = ["evaluate", *self.bot()[1:], "--seat", "first"]
        result = self.json(*evaluate)
        self.assert_has(result, exact=False, exploitability=0)
        self.assertIn("--trust", result["reason"])
        self.assert_has(self.json(*evaluate, "--trust"), exact=True)

    def test_a_proof_is_assumed_and_says_so_in_every_format(self):
        verify = self.bot() + ["--seat", "first", "--threads", "1", "--trust"]
        result = self.json(*verify, "--certificate", "proof")
        self.assert_has(result, verdict="proved", basis="assumed")
        condition = "each reply lists every move"
        self.assertIn(condition, self.check("proof"))
        self.assertIn(condition, result["summary"])
        self.assertIn(condition, self.notakto(*verify).stdout.splitlines()[0])
        for form in ["markdown", "html", "junit"]:
            self.assertIn(condition, self.notakto(*verify, "--format", form).stdout)
        self.assert_has(self.json(*verify, "--strict", code=3), verdict="inconclusive")

    def test_data_is_checked(self):
        self.assert_has(self.json("verify", "rev-b", "--strict"), basis="checked", conditions=[])
        self.assertNotIn("basis", self.json("verify", "ungolfed", code=1))

    def test_a_fresh_process_for_each_move_is_a_condition(self):
        verify = ["verify", "--exec", "read -r p; echo A8", "--per-move", "--from", "XX./X.X/.X."]
        text = self.notakto(*verify, "--seat", "first", "--trust").stdout
        self.assertIn("fresh process on each move", text.splitlines()[0])

    def test_a_bot_that_errs_now_and_then_is_refuted(self):
        verify = self.bot("if asked > 1 and random.random() < 0.02: moves = [worst(boards)]")
        self.assertEqual(self.json(*verify, code=1)["counterexample"]["fault"], "blunder")

    def test_a_sound_random_bot_is_sampled_and_not_proved(self):
        verify = self.bot("moves = [random.choice(moves)]")
        reason = self.json(*verify, "--from", "A0 A1 A5", code=3)["reason"]
        self.assertRegex(reason, "differently when asked again.* clean")

    def test_real_dead_boards_are_tried_before_a_proof(self):
        verify = (
            self.bot(
                """
            if is_dead(tuple(boards[0])) and 0 in boards[0]:
                moves = [(0, boards[0].index(0))]
            """
            )
            + ["--boards", "2", "--from", "A0 A1 A3 A5 B0 B1 B3 B5"]
        )
        found = self.json(*verify, code=1)["counterexample"]
        self.assertEqual(found["fault"], "illegal_move")
        self.assertIn("dead board", found["detail"])
        self.assert_has(self.json(*verify, "--dead-boards", "filled", code=3), fault_free=True)
        self.assertIn("dead board", self.json(*verify, "--trust")["conditions"][-1])

    def test_counting_from_one_gets_a_hint(self):
        verify = self.bot("first_cell = 1") + ["--seat", "first"]
        self.assertIn("--first-cell 1", self.json(*verify, code=1)["hints"][0])
        self.notakto(*verify, "--first-cell", "1", "--trust")
        self.assertNotIn("hints", self.json(*self.bot("moves = [worst(boards)]"), code=1))

    def test_a_hang_shows_its_game(self):
        verify = self.bot("if request.strip() == '.X./.X./...': time.sleep(60)")
        result = self.json(*verify, "--seat", "first", "--timeout", "1.5", code=3)
        self.assertEqual(result["stalled"], {"moves": ["A4", "A1"], "position": ".X./.X./..."})

    def test_weights_of_zero_are_not_played(self):
        bot = "while read -r p; do echo A8=0.7 A2=0; done"
        self.notakto("verify", "--exec", bot, "--from", "XX./X.X/.X.", "--seat", "first", "--trust")

    def test_the_first_fault_is_the_same_and_comes_sooner(self):
        verify = ["verify", "random", "--boards", "2"]
        whole, first = self.json(*verify, code=1), self.json(*verify, "--first-fault", code=1)
        self.assertEqual(first["counterexample"], whole["counterexample"])
        self.assertLess(first["positions"], whole["positions"] / 100)

    def test_a_fault_is_told_at_once_and_outlives_a_signal(self):
        verify = self.bot(
            """
            if marks(boards) == 1:
                moves = [worst(boards)]
            elif asked > 150:
                open("deep", "w").close()
                time.sleep(60)
            """
        )
        for stop in [signal.SIGINT, signal.SIGTERM]:
            (self.folder / "deep").unlink(missing_ok=True)
            with self.subTest(stop), subprocess.Popen(
                [NOTAKTO, *verify, "--boards", "2", "--format", "json"],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as verifier:
                self.assertIn(b"a fault was found", verifier.stderr.readline())
                while not (self.folder / "deep").exists() and verifier.poll() is None:
                    time.sleep(0.02)
                verifier.send_signal(stop)
                result = json.loads(verifier.stdout.read())
                self.assertEqual(verifier.wait(), 1)
                self.assertIn("interrupted", result["reason"])
                self.assertEqual(result["counterexample"]["fault"], "blunder")

    def test_a_time_limit_says_how_far_it_is_clean(self):
        bot = self.bot("if marks(boards) > 4: time.sleep(0.2)")[1:] + ["--time-limit", "4"]
        result = self.json("verify", *bot, "--boards", "2", code=3)
        self.assert_has(result, verdict="inconclusive", fault_free=False)
        self.assertIn("--time-limit", result["reason"])
        self.assertLessEqual(result["clean_moves"], 6)
        bot[-1] = "0.5"
        self.assertIn("--time-limit", self.json("evaluate", *bot, code=3)["reason"])
        self.assertIn("INCONCLUSIVE", self.notakto("report", *bot, "-o", "out").stdout)

    def test_a_hang_hides_no_blunder(self):
        verify = self.bot(
            """
            if boards[0][0] and marks(boards) == 2:
                time.sleep(60)
            if request.strip() == "..X/.X./...":
                moves = [worst(boards)]
            """
        )
        result = self.json(*verify, "--seat", "first", "--timeout", "1.5", code=1)
        self.assertEqual(result["counterexample"]["moves"], ["A4", "A2"])

    def test_a_slow_opening_does_not_hold_up_a_fault_in_the_other_seat(self):
        verify = self.bot("if marks(boards) == 0: time.sleep(600)\nmoves = [worst(boards)]")
        result = self.json(*verify, "--first-fault", "--timeout", "500", code=1)
        self.assertIn("slow opening", result["reason"])

    def test_a_program_with_prompts_is_sent_to_the_console(self):
        self.refused("--console", "verify", "--exec", "echo 'Your name?'; read -r name")

    def test_a_report_takes_several_bots(self):
        for name, move in [("good", "best"), ("bad", "worst")]:
            (self.folder / f"{name}.py").write_text(
                f"import sys\nsys.path.insert(0, {str(BOTS)!r})\nimport brains\n"
                f"def choose(boards):\n    return brains.{move}(boards)\n"
            )
        self.notakto("report", "good.py:choose", "bad.py:choose", "--from", "A0 A1", "-o", "out")
        report = json.loads((self.folder / "out" / "report.json").read_text())
        verdicts = [each["claims"][1]["verdict"] for each in report["strategies"]]
        self.assertEqual(verdicts, ["proved", "refuted"])
        self.assertIsNone(xml.parse(self.folder / "out" / "report.xml").getroot().get("skipped"))

    def test_a_mention_in_markdown_is_broken(self):
        bot = "while read -r p; do echo @octocat; done # @octocat"
        text = self.notakto("verify", "--exec", bot, "--format", "markdown", code=1).stdout
        prose = "".join(text.split("```")[::2])
        self.assertIn("octocat", prose)
        self.assertNotIn("@octocat", prose)

    def test_a_count_above_2_to_the_53_has_an_exact_string(self):
        result = self.json("solve", "--boards", "8")
        self.assertEqual(result["live_exact"], str(231**8 - 1))
        self.assertNotIn("live_exact", self.json("solve", "--boards", "2"))
