"""What users stored with format version 1 must always open. Never rewrite these files."""

import shutil

from harness import SOURCE, ProgramTest

STORED = SOURCE / "tests" / "data" / "v1"


class Version1(ProgramTest):
    def test_game_and_strategy_files(self):
        self.assert_has(self.json("solve", STORED / "game.toml", "--nim"), nim_value=0)
        self.assert_has(
            self.json("verify", STORED / "ring.toml", "--claim", "optimal"), positions=83
        )
        self.assert_has(
            self.json("verify", STORED / "quotient.toml", "--boards", "any"), verdict="proved"
        )
        self.assert_has(self.json("verify", STORED / "moves.csv", "--seat", "first"), positions=29)

    def test_saved_solution(self):
        self.assert_has(
            self.json("solve", "4x4", "--table", STORED / "4x4.table"), live=38_154, lost=11_310
        )
        self.assertIn("38154 live", self.check(STORED / "4x4.table"))

    def test_certificates(self):
        for name, finding in [
            ("proof", "holds"),
            ("refutation", "fails"),
            ("induction", "any number"),
        ]:
            self.assertIn(finding, self.check(STORED / f"{name}.certificate"))

    def test_checkpoint(self):
        shutil.copytree(STORED / "work", self.folder / "work")
        result = self.json("solve", "4x5", "--work-dir", "work")
        self.assertGreater(result["timing"]["resumed_at_step"], 0)
        self.assertEqual(result["lost_by_marks"], self.json("solve", "4x5")["lost_by_marks"])
