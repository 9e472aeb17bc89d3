"""Jobs keep to their limits, say what they will cost, and leave nothing behind."""

import subprocess

from harness import NOTAKTO, ProgramTest


class Limits(ProgramTest):
    def test_a_walk_on_many_boards_keeps_to_its_memory(self):
        verify = [NOTAKTO, "verify", "quotient", "--boards", "26", "--max-memory", "200M"]
        done = self.call("time", "-f", "%M", *verify, code=3)
        self.assertLess(int(done.stderr.split()[-1]), (200 + 100) * 1024)

    def test_a_large_certificate_is_announced_with_its_size(self):
        verify = ["verify", "perfect", "--game", "5x5", "--seat", "first", "--claim", "wins"]
        with subprocess.Popen(
            [NOTAKTO, *verify, "--certificate", "proof"],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as run:
            self.assertRegex(next(line for line in run.stderr if "certificate" in line), "[MG]iB")
            run.kill()

    def test_a_limit_of_positions_bounds_a_whole_report(self):
        (self.folder / "bot.sh").write_text("while read -r p; do echo >>asked; echo any; done")
        flags = ["--boards", "3", "--max-positions", "200", "-o", "out"]
        self.notakto("report", "--exec", "sh bot.sh", *flags)
        self.assertLess((self.folder / "asked").stat().st_size, 30 * 200)

    def test_the_next_run_removes_what_a_killed_one_left(self):
        left = self.folder / "work" / "notakto-search.parts.12345-0.tmp"
        own = self.folder / "work" / "notakto-search.parts.mine.tmp"
        left.parent.mkdir()
        for path in [left, own]:
            path.write_text("half")
        self.notakto("solve", "queens:8", "--engine", "search", "--work-dir", "work")
        self.assertEqual(list(left.parent.iterdir()), [own])


class Inputs(ProgramTest):
    def test_dimacs_descriptors_are_skipped(self):
        lines = ["p edge 3 2", "d 2 L2", "v 1 0.5 0.5", "x seed 4", "e 1 2", "e 2 3"]
        (self.folder / "path.col").write_text("\n".join(lines))
        self.assert_has(self.json("solve", "path.col", "--nim"), nim_value=2)

    def test_a_quoted_field_may_hold_a_line_end(self):
        (self.folder / "set.csv").write_text(
            'note,position\n"two\nlines",X../.../...\n,.X./.../...'
        )
        result = self.json("evaluate", "perfect", "--positions", "set.csv")
        self.assert_has(result["test_set"], positions=2)

    def test_classes_from_a_start_are_written_once(self):
        start = ["--boards", "2", "--from", "XX./X.X/.X.+XX./X.X/..."]
        self.assert_has(self.json("dataset", *start, "--classes", "-o", "set.csv"), positions=11)

    def test_the_checker_takes_no_name_on_trust(self):
        self.notakto("solve", "8x8", "--certificate", "proof")
        proof = self.folder / "proof"
        text = proof.read_text()
        for name in ["Queens:8", "queens:08", "8X8", "chess"]:
            with self.subTest(name):
                proof.write_text(text.replace("game 8x8", f"game {name}"))
                self.check(proof, code=1)
