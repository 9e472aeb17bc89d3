import json
import resource
import xml.etree.ElementTree as xml

import jsonschema

from harness import BOTS, SOURCE, ProgramTest

GENERATED = SOURCE / "reports" / "generated"
HOSTILE = "<script>alert(1)</script> \x1b[2J ]]> | `x` *y* [z](w) & '\""


class Reports(ProgramTest):
    def validate(self, folder):
        report = json.loads((folder / "report.json").read_text())
        jsonschema.validate(
            report, json.loads((SOURCE / "docs" / "report.schema.json").read_text())
        )
        return report

    def test_the_committed_reports_are_fresh(self):
        self.notakto("report", "-o", "out", "--threads", "3")
        for name in ["report.md", "report.json", "report.html", "report.xml"]:
            self.assertTrue(
                (self.folder / "out" / name).read_bytes() == (GENERATED / name).read_bytes(),
                f"{name} is stale: run ./run report -o reports/generated",
            )
        self.assertEqual(
            [each["name"] for each in self.validate(GENERATED)["strategies"]],
            ["rev-b", "rev-a", "ungolfed", "quotient"],
        )

    def test_junit_counts_add_up(self):
        root = xml.parse(GENERATED / "report.xml").getroot()
        for attribute, tag in [("tests", "testcase"), ("failures", "failure")]:
            self.assertEqual(int(root.get(attribute)), len(root.findall(f".//{tag}")))
        for suite in root:
            self.assertEqual(int(suite.get("skipped")), len(suite.findall(".//skipped")))
        unfinished = self.notakto(
            "verify", "rev-b", "--max-positions", "3", "--format", "junit", code=3
        ).stdout
        self.assertEqual(xml.fromstring(unfinished).get("errors"), "2")

    def test_users_text_stays_text(self):
        (self.folder / "reply").write_bytes(HOSTILE.encode() + b"\xff\xef\xbf\xbf\n")
        bot = f"while read -r p; do cat reply >&2; echo '```' >&2; cat reply; done # {HOSTILE}"
        self.assertNotIn("\x1b", self.notakto("report", "--exec", bot, "-o", "out").stdout)
        out = self.folder / "out"
        self.assertEqual(self.validate(out)["strategies"][0]["name"], bot)
        self.assertIn("<script>alert", xml.parse(out / "report.xml").find(".//failure").text)
        self.assertNotIn("<script>alert", (out / "report.html").read_text())
        markdown = (out / "report.md").read_text()
        self.assertNotIn("<script>", markdown.partition("```")[0])
        self.assertIn("````text", markdown)
        self.assertFalse(any("\x1b" in path.read_text() for path in out.iterdir()))

    def test_each_kind_of_fault_has_its_count_and_its_evidence(self):
        bot = f"{BOTS}/many_faults.py:choose"
        result = self.json("verify", bot, "--claim", "everywhere", code=1)
        kinds = {"blunder": 1, "resigned": 1, "illegal_move": 1, "crash": 1}
        self.assert_has(result, faults=4, faults_by_kind=kinds)
        self.assertIn("throws 2 won positions and answers illegally in 1", result["summary"])
        others = {each["fault"]: each for each in result["other_kinds"]}
        self.assertEqual({*others, result["counterexample"]["fault"]}, {*kinds})
        self.assertIn("KeyError", others["crash"]["detail"])
        self.assertEqual(others["crash"]["stderr"][0], "[earlier output is cut]")
        self.assertTrue(any(line.endswith("[line is cut]") for line in others["crash"]["stderr"]))

    def test_a_crash_after_thousands_of_blunders_keeps_its_error(self):
        (self.folder / "bot.py").write_text(
            "def choose(boards):\n"
            "    if sum(boards[0]) == 10:\n"
            "        raise ValueError('too late')\n"
            "    return boards[0].index(0)\n"
        )
        result = self.json(
            "verify", "bot.py:choose", "--game", "4x4", "--claim", "everywhere", code=1
        )
        self.assertEqual(result["classified_faults"], 5000)
        (crash,) = result["other_kinds"]
        self.assertIn("too late", crash["detail"])
        self.assertEqual(crash["position"].count("X"), 10)

    def test_the_kinds_add_up_in_blocks_as_in_single_positions(self):
        for strategy in ["random", "pairing"]:
            for claim in ["optimal", "everywhere"]:
                result = self.json("verify", strategy, "--game", "4x4", "--claim", claim, code=1)
                kinds = result["faults_by_kind"]
                self.assertEqual(sum(kinds.values()), result["faults"])
                self.assertEqual(
                    kinds.get("blunder", 0) + kinds.get("resigned", 0), result["thrown"]
                )

    def test_a_conclusion_carries_its_condition_under_a_short_title(self):
        bot = f"python3 -B {BOTS}/unruly.py well"
        self.notakto("report", "--exec", bot, "--trust", "--seat", "first", "-o", "out")
        self.assertRegex(
            (self.folder / "out" / "report.md").read_text().splitlines()[2],
            r"^- \*\*unruly.py\*\*: Never loses .* moves first were checked.* provided that ",
        )

    def test_the_win_rates_are_those_of_evaluate(self):
        seats = self.json("evaluate", "ungolfed")["seats"]
        self.assertEqual(self.validate(GENERATED)["strategies"][2]["win_rates"]["seats"], seats)
        for name in ["report.md", "report.html"]:
            self.assertIn(f"{seats['second']['random']:.1%}", (GENERATED / name).read_text())

    def test_a_million_faults_stay_small(self):
        self.notakto(
            "verify",
            "random",
            "--game",
            "5x5",
            "--claim",
            "everywhere",
            "--max-positions",
            "2000000",
            "--format",
            "html",
            "-o",
            "page.html",
            code=1,
        )
        page = (self.folder / "page.html").read_text()
        self.assertLess(len(page), 2_000_000)
        self.assertRegex(page, r"The earliest 5,000 of 1,\d\d\d,\d\d\d faults")

    def test_a_full_disk_leaves_the_earlier_report_whole(self):
        self.notakto("report", "rev-b", "-o", "out")
        before = {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}
        self.refused(
            "cannot write out/report.html",
            "report",
            "-o",
            "out",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        )
        self.assertEqual(
            {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}, before
        )

    def test_the_7x7_results_agree_with_each_other(self):
        centre, whole = (
            json.loads((GENERATED / name).read_text()) for name in ["7x7-centre.json", "7x7.json"]
        )
        for result, live in [(centre, 242_053_777_061_583), (whole, 498_796_316_611_184)]:
            self.assert_has(result, live=live, lost=sum(result["lost_by_marks"]))
            self.assert_has(
                result["evidence"],
                live_by_inclusion_exclusion=live,
                slabs_sampled=result["evidence"]["slabs_with_live_positions"],
            )
        self.assertEqual("A24" in whole["winning_moves"], centre["winner"] == "second")
        self.assertTrue(
            all(half <= both for half, both in zip(centre["lost_by_marks"], whole["lost_by_marks"]))
        )
