from harness import ADAPTERS, BOTS, ProgramTest, python

CONSOLE = python(ADAPTERS / "notakto_console.py", BOTS / "coursework.py")


def function(name):
    return python(ADAPTERS / "notakto_bot.py", f"{BOTS}/planted.py:{name}")


class FunctionAdapter(ProgramTest):
    def moves(self, name, position):
        return " ".join(self.json("move", "--exec", function(name), position)["moves"])

    def test_a_retry_loop_gives_every_empty_cell(self):
        self.assertEqual(self.moves("retrying", "XX./X.X/.X."), "A2 A4 A6 A8")

    def test_a_for_loop_is_never_cut_short(self):
        self.assertEqual(self.moves("repeated_draws", "........."), "A4 A5")

    def test_every_kind_of_draw(self):
        self.assertEqual(self.moves("every_kind_of_draw", "........."), "A0 A1 A2 A3 A4 A6 A7")

    def test_what_cannot_be_listed_is_refused(self):
        self.refused("use random.choice", "verify", "--exec", function("bell_curve"))
        self.refused("has no function", "verify", "--exec", function("missing"))


class ConsoleAdapter(ProgramTest):
    def test_a_sound_script_is_proved_and_the_assumption_stated(self):
        for memory in ["none", "last-move"]:
            result = self.json("verify", "--exec", CONSOLE, "--seat", "first", "--memory", memory)
            self.assertIn("one game to each position", "".join(result["assumptions"]))
        result = self.json("verify", "--exec", CONSOLE, "--seat", "first", "--memory", "token")
        self.assertNotIn("one game to each position", "".join(result["assumptions"]))

    def test_two_boards(self):
        result = self.json(
            "verify",
            "--exec",
            "BOARDS=2 " + CONSOLE,
            "--seat",
            "first",
            "--boards",
            "2",
            "--max-positions",
            "60",
            code=3,
        )
        self.assert_has(result, positions=60, faults=0)

    def test_a_rare_random_branch(self):
        result = self.json("verify", "--exec", "FAULT=rare " + CONSOLE, "--seat", "first", code=1)
        self.assertEqual(len(result["counterexample"]["moves"]), 4)

    def test_dependence_on_move_order(self):
        result = self.json(
            "verify",
            "--exec",
            "FAULT=order " + CONSOLE,
            "--seat",
            "first",
            "--memory",
            "token",
            code=1,
        )
        first, second = result["counterexample"]["opponent_moves"]
        self.assertGreater(first, second)

    def test_the_wrong_seat_is_explained(self):
        self.refused("--seat", "verify", "--exec", CONSOLE)
