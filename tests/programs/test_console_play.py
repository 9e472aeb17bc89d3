"""Verdicts on console scripts: their chance, their games and rounds, and their faults."""

import json
import subprocess
import sys

from console_harness import PATIENT, ConsoleTest
from harness import ADAPTERS, BOTS, without_timing

ROUNDS = """
    def game(number):
        board[:] = [0] * 9
        while is_on():
            play(bad() if {errs} else good())
            if is_on(): ask()
        print("Game over")
    {loop}
"""
AGAIN = """
    def main():
        wins = 0
        while True:
            game(wins)
            wins += {step}
            if input("Play again (y/n)? ") != "y": break
    main()
"""
# A pairing for the second seat on 4x4, which errs if our second cell is below our first.
BY_ORDER = """
    marks, theirs = set(), []
    while True:
        theirs.append(int(input("You: ")[1:]))
        row, column = divmod(theirs[-1], 4)
        marks.add(theirs[-1])
        mine = (row ^ 1) * 4 + 3 - (column ^ 1)
        if len(theirs) == 3 and theirs[1] < theirs[0] and {errs} or mine in marks:
            mine = min(set(range(16)) - marks)
        marks.add(mine)
        print(f"Player 2: A{{mine}}")
"""


class Replaying(ConsoleTest):
    def replay(self, found):
        """The unchanged script plays the printed game, and then the printed move."""
        done = subprocess.run(
            [sys.executable, "game.py"],
            cwd=self.folder,
            input="".join(f"{move}\n" for move in found["opponent_moves"]),
            capture_output=True,
            encoding="utf-8",
        )
        own = [*found["moves"], found["played"]][len(found["moves"]) % 2 :: 2]
        self.assertEqual([line.split()[-1] for line in done.stdout.splitlines()][: len(own)], own)


class Chance(ConsoleTest):
    def test_listed_chance_is_proved_strictly(self):
        script = """
            while is_on():
                play(random.choice(brain.winning_moves([board]))[1])
                print(random.choice(["Ha!", "Hm."]))
                ask()
        """
        self.assert_has(self.verify(script, "--strict"), verdict="proved", basis="checked")

    def test_chance_that_cannot_be_listed_gives_no_proof(self):
        script = """
            import os
            while is_on():
                play(bad() if os.urandom(4) == b"oops" else good())
                ask()
        """
        self.assertIn("urandom", self.verify(script, "--trust", code=3)["reason"])

    def test_rates_are_true_probabilities(self):
        self.write(
            "play(4 if random.random() < 0.75 else 0)\nwhile ask() + 1 and is_on(): play(good())"
        )
        result = self.json("evaluate", "game.py", "--timeout", PATIENT)
        self.assertTrue(result["exact"])
        self.assertAlmostEqual(result["seats"]["first"]["best"], 0.75)


class Games(Replaying):
    def test_on_one_board_every_game_is_played_even_on_trust(self):
        self.write(
            """
            theirs = []
            while is_on():
                play(bad() if theirs == [3, 0] else good())
                theirs.append(ask())
            """
        )
        flags = ["verify", "game.py", "--trust", "--timeout", PATIENT, "--threads"]
        one, two = (without_timing(self.json(*flags, count, code=1)) for count in "12")
        self.assertEqual(one, two)
        self.assertEqual(one["counterexample"]["opponent_moves"], ["A3", "A0"])
        self.replay(one["counterexample"])

    def test_where_games_are_merged_the_one_shown_was_played(self):
        for flags in [[], ["--trust"]]:
            with self.subTest(flags):
                result = self.verify(BY_ORDER.format(errs=True), "--game", "4x4", *flags, code=1)
                self.replay(result["counterexample"])

    def test_merged_games_need_trust(self):
        script = BY_ORDER.format(errs=False)
        start = ["--game", "4x4", "--from", "A0 A6 A1 A7"]
        result = self.verify(script, *start, code=3)
        self.assertTrue(result["fault_free"])
        self.assertIn("--trust", result["reason"])
        self.assertIn("taken as one", self.verify(script, *start, "--trust")["conditions"][0])

    def test_it_ends_at_its_shortest_fault_unless_all_are_asked_for(self):
        script = "play(4); ask()\nwhile is_on(): play(bad()); is_on() and ask()"
        self.assertLess(self.verify(script, code=1)["faults"], 8)
        result = self.verify(script, "--faults", "all.jsonl", code=1)
        faults = list(map(json.loads, (self.folder / "all.jsonl").read_text().splitlines()))
        self.assertEqual(len(faults), result["faults"])
        self.assertGreaterEqual(len(faults), 8)
        self.replay(faults[-1])


class Rounds(ConsoleTest):
    def rounds(self, loop, *flags, errs="False", code=0):
        return self.verify(ROUNDS.format(errs=errs, loop=loop), *flags, code=code)

    def test_a_round_that_starts_as_the_last_did_is_proved(self):
        self.assert_has(self.rounds(AGAIN.format(step=0)), basis="checked")

    def test_a_move_or_a_crash_after_the_last_prompt_gives_no_proof(self):
        for ending in ["play(0)", "1 / 0"]:
            with self.subTest(ending):
                script = f"while is_on(): play(good()); ask()\nask(); {ending}"
                self.assertIn("not followed", self.verify(script, code=3)["reason"])

    def test_a_tally_is_named(self):
        self.assertIn("wins", self.rounds(AGAIN.format(step=1), code=3)["reason"])

    def test_a_fault_in_a_later_round_comes_with_the_earlier_games(self):
        result = self.rounds("for number in range(5): game(number)", errs="number == 2", code=1)
        self.assertEqual(len(result["counterexample"]["earlier_games"]), 2)

    def test_a_fault_too_late_to_meet_gives_no_proof(self):
        result = self.rounds(AGAIN.format(step=1), errs="number == 10**6", code=3)
        self.assertEqual(result["verdict"], "inconclusive")


class Faults(ConsoleTest):
    def test_a_crash_and_a_resignation(self):
        for fault, ending in [("crash", "1 / 0"), ("resigned", "print('I give up')")]:
            with self.subTest(fault):
                script = f"play(4); ask(); play(good()); ask(); {ending}"
                self.assertEqual(self.verify(script, code=1)["counterexample"]["fault"], fault)

    def test_endless_output_shows_its_game_and_its_lines(self):
        script = """
            while is_on():
                play(good())
                if ask() == 7 and sum(board) == 2:
                    while True: print("That square is taken" + " " * 200)
        """
        result = self.verify(script, code=3)
        self.assertEqual(result["stalled"]["moves"], ["A4", "A7"])
        self.assertIn("That square is taken", result["reason"])

    def test_a_hang_hides_no_blunder(self):
        self.write(
            """
            play(4)
            theirs = ask()
            while theirs == 2: pass
            play(bad() if theirs == 7 else good())
            while ask() + 1 and is_on(): play(good())
            """
        )
        result = self.json("verify", "game.py", "--timeout", "2", code=1)
        self.assertEqual(result["counterexample"]["moves"], ["A4", "A7"])


class OtherWaysToNameAScript(ConsoleTest):
    def test_its_adapter_or_its_own_command_line(self):
        script = f"'{BOTS}/coursework.py'"
        for flag, line in [
            ("--exec", f"python3 '{ADAPTERS}/notakto_console.py' {script}"),
            ("--console", f"BOARDS=1 python3 -u {script} an-argument"),
        ]:
            with self.subTest(flag):
                self.notakto("verify", flag, line, "--timeout", PATIENT, "--strict")
                self.notakto("verify", flag, f"FAULT=level {line}", "--timeout", PATIENT, code=1)
