import shlex

from console_harness import PATIENT, use_test_python
from harness import ADAPTERS, BOTS, ProgramTest, without_timing


class PatientTest(ProgramTest):
    def notakto(self, *arguments, **options):
        return super().notakto(*arguments, "--timeout", PATIENT, **options)


class PlantedFaults(PatientTest):
    def caught(self, name, *arguments):
        use_test_python(self)
        bot = shlex.join(["python3", f"{ADAPTERS}/notakto_bot.py", f"{BOTS}/planted.py:{name}"])
        self.notakto(
            "verify",
            "--exec",
            bot.replace(f":{name}", f":{name}_mended"),
            *arguments,
            "--certificate",
            "proof",
        )
        self.assertIn("holds", self.check("proof"))
        result = self.json(
            "verify", "--exec", bot, *arguments, "--certificate", "refutation", code=1
        )
        self.assertIn("fails", self.check("refutation"))
        self.bot = bot
        return result

    def test_one_orientation_mistyped(self):
        result = self.caught("mistyped")
        self.assert_has(result["counterexample"], moves=["A8"], played="A1")
        self.assert_has(result["fault_classes"][0], orientations=4, wrong_orientations=1)
        self.assertIn(
            "right in three orientations, wrong in this one",
            self.notakto("verify", "--exec", self.bot, code=1).stdout,
        )
        for threads in ["1", "5"]:
            self.assertEqual(
                without_timing(
                    self.json("verify", "--exec", self.bot, "--threads", threads, code=1)
                ),
                without_timing(result),
            )

    def test_right_in_the_first_seat_only(self):
        result = self.caught("first_seat_only")
        self.assertEqual([seat["verdict"] for seat in result["seats"]], ["proved", "refuted"])
        self.assertEqual(len(result["counterexample"]["moves"]), 1)

    def test_a_fault_after_ten_moves(self):
        result = self.caught("late", "--boards", "2")
        self.assertIn(len(result["counterexample"]["moves"]), [10, 11])
        self.assertEqual(result["throws_by_move"][:10], [0] * 10)

    def test_a_rare_random_branch(self):
        result = self.caught("rare")
        self.assert_has(result["counterexample"], moves=[], played="A0")
        self.assertIn("random", result["counterexample"]["draws"][0])

    def test_dependence_on_move_order(self):
        found = self.caught("order", "--memory", "token", "--seat", "first")["counterexample"]
        first, second = found["opponent_moves"]
        self.assertGreater(first, second)


class OtherLanguages(PatientTest):
    def test_a_one_shot_ruby_script(self):
        bot = shlex.join(["ruby", "--disable-gems", str(BOTS / "one_shot.rb")])
        self.assert_has(
            self.json(
                "verify", "--exec", bot, "--per-move", "--bit-order", "7,6,5,8,0,4,1,2,3", "--trust"
            ),
            verdict="proved",
        )
        self.notakto(
            "verify",
            "--exec",
            bot,
            "--per-move",
            "--bit-order",
            "0,1,2,3,4,5,6,7,8",
            "--seat",
            "first",
            code=1,
        )

    def test_the_templates_speak_the_protocol(self):
        self.call("cc", "-Wall", "-Wextra", "-Werror", ADAPTERS / "bot.c", "-o", "bot")
        for bot in ["./bot", shlex.join(["node", str(ADAPTERS / "bot.js")])]:
            self.assert_has(
                self.json("move", "--exec", bot, "--boards", "2", "XXX/.../...+X../.../..."),
                moves=["B1"],
            )
            self.assert_has(
                self.json("verify", "--exec", bot, "--memory", "last-move", code=1)[
                    "counterexample"
                ],
                fault="blunder",
            )
