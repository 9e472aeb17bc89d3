"""Console programs in other languages, in the styles that students use."""

import re
import shlex
import subprocess

from harness import BOTS, ProgramTest

PROGRAMS = BOTS / "console"


class Languages(ProgramTest):
    def judge(self, command, typed, shown, *flags, opening=()):
        """The program is sound. With an argument it errs after A3 and then A0, by playing A6."""
        flags = [*flags, *(word for line in opening for word in ("--opening", line))]
        verify = ["verify", "--timeout", "100", *flags, "--console"]
        result = self.json(*verify, shlex.join(command), "--trust")
        self.assert_has(result, verdict="proved", basis="assumed", positions=38)

        found = self.json(*verify, shlex.join([*command, "errs"]), code=1)["counterexample"]
        self.assert_has(found, opponent_moves=["A3", "A0"], played="A6", fault="blunder")
        lines = [*opening, *(typed(int(move[1])) for move in found["opponent_moves"])]
        replay = subprocess.run(
            [*command, "errs"],
            cwd=self.folder,
            input="".join(f"{line}\n" for line in lines),
            capture_output=True,
            encoding="utf-8",
        )
        self.assertRegex(re.sub(r"\x1b\[\d*\w", "", replay.stdout), shown)

    def test_c_with_a_menu_colours_and_cells_from_one(self):
        self.call("cc", PROGRAMS / "menu.c", "-o", "game")
        self.judge(["./game"], lambda cell: cell + 1, r" X \| 8 \| 9", opening=["1"])
        self.refused("--opening", "verify", "--console", "./game")
        self.refused("--console", "verify", "--exec", "./game")
        play = ["--console", "./game", "--opening", "1"]
        self.assert_has(self.json("verify", *play, code=3), fault_free=True)
        self.assertEqual(self.json("move", *play, "A4 A0")["moves"], ["A2"])
        self.assertEqual(self.json("evaluate", *play)["seats"]["first"]["best"], 1)
        self.assertIn("NO FAULT FOUND", self.notakto("report", *play, "-o", "out").stdout)
        self.refused("always moves first", "verify", *play, "--seat", "second")

    def test_cpp_with_two_prompts(self):
        self.call("c++", "-std=c++20", PROGRAMS / "two_prompts.cpp", "-o", "game")
        self.judge(["./game"], lambda cell: "%d\n%d" % divmod(cell, 3), r"plays \(2, 0\)")

    def test_java_with_two_numbers_on_a_line(self):
        self.call("javac", "-d", ".", PROGRAMS / "Rows.java")
        command = ["java", "-Xshare:auto", "-XX:TieredStopAtLevel=1", "Rows"]
        self.judge(command, lambda cell: f"{cell // 3 + 1} {cell % 3 + 1}", "row 3, column 1")

    def test_ruby_that_only_draws(self):
        command = ["ruby", "--disable-gems", str(PROGRAMS / "squares.rb")]
        self.judge(command, lambda cell: "abc"[cell % 3] + str(cell // 3 + 1), r"3 X \. \.")

    def test_node_with_readline_and_a_timer(self):
        command = ["node", str(PROGRAMS / "questions.js")]
        result = self.json("verify", command[1], "--timeout", "100", code=3)
        self.assert_has(result, fault_free=True, positions=38)
        line = shlex.join([*command, "errs"])
        found = self.json("verify", "--console", line, "--timeout", "100", code=1)["counterexample"]
        with subprocess.Popen(
            [*command, "errs"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        ) as game:
            for move in [*found["moves"], found["played"]][::2]:
                self.assertIn(f"My move: {move[1]}", game.stdout.readline())
                if found["opponent_moves"]:
                    print(found["opponent_moves"].pop(0)[1], file=game.stdin, flush=True)
        self.assertEqual(found["played"], "A6")

    def test_a_random_program_is_refuted_and_its_rates_are_sampled(self):
        self.call("cc", PROGRAMS / "three_boards.c", "-o", "game")
        play = ["--console", "./game", "--boards", "3"]
        found = self.json("verify", *play, "--trust", code=1)["counterexample"]
        self.assertNotIn(found["played"], found["winning_moves"])
        result = self.json("evaluate", *play, "--max-positions", "400")
        self.assertFalse(result["exact"])
        self.assertLess(result["seats"]["first"]["perfect"], 0.5)
