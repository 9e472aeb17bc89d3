"""Pattern tables as their authors use them, against a reading of the manual in Python."""

import itertools
import json
import random

from harness import SOURCE, ProgramTest

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
TURNS = [tuple(range(9))]
for _ in range(3):
    TURNS.append(tuple(TURNS[-1][i] for i in (6, 3, 0, 7, 4, 1, 8, 5, 2)))
TURNS += [tuple(turn[i] for i in (2, 1, 0, 5, 4, 3, 8, 7, 6)) for turn in TURNS]


def is_dead(board):
    return any(all(board[cell] == "X" for cell in line) for line in LINES)


def fitting(picture, boards, symmetry):
    """Each orientation of the picture that fits, as one string."""
    seen = "".join("X" * 9 if len(boards) > 1 and is_dead(b) else b for b in boards)
    parts = picture.split("+")
    for order in [parts] if symmetry == "none" else itertools.permutations(parts):
        for turns in itertools.product(TURNS[: 1 if symmetry == "none" else 8], repeat=len(parts)):
            signs = "".join(part[i] for part, turn in zip(order, turns) for i in turn)
            if all(a == "?" or (a == "X") == (b == "X") for a, b in zip(signs, seen)):
                yield signs


def moves_of(table, boards):
    """As flat indices."""
    symmetry = table["symmetry"]
    for rule in table["rules"]:
        if found := list(fitting(rule, boards, symmetry)):
            return {i for signs in found for i, sign in enumerate(signs) if sign == "*"}
    after = {
        9 * b + c: [*boards[:b], board[:c] + "X" + board[c + 1 :], *boards[b + 1 :]]
        for b, board in enumerate(boards)
        for c in range(9)
        if board[c] == "." and not is_dead(board)
    }
    moves = {m for m in after for p in table["leave"] if any(fitting(p, after[m], symmetry))}
    if moves or table["otherwise"] == "resign":
        return moves
    return {move for move in after if not is_dead(after[move][move // 9])} or set(after)


class Patterns(ProgramTest):
    def write(self, **keys):
        keys = {"kind": "patterns", "version": 1, "game": "3x3", **keys}
        text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        (self.folder / "t.toml").write_text(text)
        return "t.toml"

    def test_a_table_is_proved_with_a_certificate(self):
        for table in ["pictures-3x3", SOURCE / "tests/data/v1/patterns.toml"]:
            result = self.json("verify", table, "--claim", "wins", "--certificate", "proof")
            self.assert_has(result, verdict="proved", basis="checked")
            self.assertIn("holds", self.check("proof"))
        self.assert_has(self.json("verify", "pictures-3x3", code=1), verdict="refuted")

    def test_a_table_brings_its_game_and_refuses_another(self):
        for name in ["pictures-4x4", "pictures-two-3x3", "pictures-three-3x3"]:
            self.assert_has(self.json("verify", name, "--claim", "wins"), basis="checked")
        self.refused("is a table for 4x4, not for 3x3", "verify", "pictures-4x4", "--game", "3x3")
        self.refused("2 boards of 3x3, not for 3x3", "verify", "pictures-two-3x3", "--boards", 1)
        self.notakto("verify", "pictures-two-3x3", "--claim", "wins", "--dead-boards", "kept")

    def test_move_names_the_picture_and_its_orientation(self):
        table = self.write(rules=["XX*/.../..."], symmetry="board")
        self.assertIn(
            "A8 by rule 1 (XX*/.../...), turned a quarter clockwise",
            self.notakto("move", table, "..X/..X/...").stdout,
        )

    def test_moves_and_exported_programs_follow_the_manual(self):
        draw = random.Random(1)

        def signs(boards, choices):
            return ["".join(draw.choices(choices, k=9)) for _ in range(boards)]

        for boards, symmetry in itertools.product([1, 2], ["none", "board"]):
            positions = [signs(boards, "X.") for _ in range(30)]
            positions = [each for each in positions if not all(map(is_dead, each))][:12]
            rules = ["+".join(signs(boards, "X.?????")) for _ in range(2)]
            table = {
                "boards": boards,
                "symmetry": symmetry,
                "rules": [rule[:-1] + "*" for rule in rules],
                "leave": ["+".join(signs(boards, "X.????")) for _ in range(2)]
                + ["+".join(each).replace(".", "X", 1) for each in positions[:6]],
                "otherwise": draw.choice(["safe", "resign"]),
            }
            self.write(**table)
            for name in ["p.c", "p.py", "p.js"]:
                self.notakto("export", "t.toml", "-o", name)
            self.call("cc", "-std=c99", "-Wall", "-Werror", "p.c", "-o", "p")
            cells = json.dumps([[[int(c == "X") for c in b] for b in each] for each in positions])
            lines = "".join("+".join(each) + "\n" for each in positions)
            in_c = self.call("./p", input=lines).stdout.replace("resign", "null").split()
            python = f"import json, p; print(json.dumps([p.choose(b) for b in {cells}]))"
            node = f"console.log(JSON.stringify({cells}.map(require('./p.js').choose)))"
            answers = zip(
                map(json.loads, in_c),
                json.loads(self.call("python3", "-B", "-c", python).stdout),
                json.loads(self.call("node", "-e", node).stdout),
                strict=True,
            )
            for position, played in zip(positions, answers, strict=True):
                expected = moves_of(table, position)
                found = self.json("move", "t.toml", "+".join(position))["moves"]
                self.assertEqual({9 * "AB".index(m[0]) + int(m[1]) for m in found}, expected)
                self.assertLessEqual(set(played), expected or {None}, (table, position))

    def test_exported_tables_pass_verify(self):
        for table, claim in [("rev-b", "optimal"), ("pictures-3x3", "wins")]:
            own = self.json("verify", table, "--claim", claim)["positions"]
            for name in ["p.js", "p.ts", "p.py", "p.c"]:
                self.notakto("export", table, "-o", name)
                bot = [f"{name}:choose", "--strict"]
                if name == "p.c":
                    self.call("cc", "-Wall", "-Werror", name, "-o", "p")
                    bot = ["--exec", "./p", "--trust"]
                positions = self.json("verify", *bot, "--claim", claim)["positions"]
                self.assertTrue(positions == own if table == "rev-b" else 0 < positions <= own)

    def test_a_malformed_table_is_refused_with_its_place(self):
        for keys, cause in [
            (
                {"leave": ["X../..../..."]},
                "t.toml:4:10: the picture 'X../..../...' has 4 cells in row 2",
            ),
            ({"leave": ["X../..."]}, "has 2 rows, and 3x3 has 3"),
            ({"leave": ["X../.O./..."]}, "at character 6"),
            ({"leave": ["X../.*./..."]}, "has no *"),
            ({"rules": ["X../.../..."]}, "needs a *"),
            ({"rules": ["*........"], "boards": 2}, "has 1 board, and the table is for 2"),
            ({"symmetry": "some"}, "t.toml:4:12"),
            ({"game": "other.toml"}, "cannot name a file"),
            ({"game": "9x9"}, "t.toml:3:8"),
            ({"game": "1x20", "symmetry": "lines"}, "more than 50,000 symmetries"),
            (
                {"game": "1x8", "symmetry": "lines", "leave": ["X" * 8] * 199},
                "at most 198 pictures",
            ),
        ]:
            self.refused(cause, "verify", self.write(**keys))

    def test_show_draws_boards_and_keeps_names_as_text(self):
        self.assertIn("  X . .     X X .\n", self.notakto("table", "show", "pictures-3x3").stdout)
        table = self.write(name="<script>", rules=["*???????X"])
        page = self.notakto("table", "show", table, "--format", "html").stdout
        self.assertEqual((page.count("<td"), page.count("<script")), (9, 0))
        self.notakto("table", "show", "pictures-3x3", "-o", "copy.toml")
        self.notakto("verify", "copy.toml", "--claim", "wins")

    def test_find_is_small_proved_and_the_same_for_a_seed(self):
        self.assertLessEqual(self.json("table", "find", "-o", "t.toml")["size"], 3)
        fano = SOURCE / "core/game/games/fano.toml"
        for game, claim in [("3x3", "optimal"), (fano, "everywhere"), ("2x2+2x3", "reachable")]:
            found = self.json("table", "find", game, "--claim", claim, "--seed", 5, "-o", "t.toml")
            self.notakto("verify", "t.toml", "--game", game, "--claim", claim)
        again = self.json("table", "find", game, "--claim", claim, "--seed", 5, "--threads", 1)
        self.assertEqual(found, again)
        self.refused("which is lost", "table", "find", "--seat", "second")

    def test_find_writes_its_best_at_the_time_limit(self):
        limits = ["--budget", 10**15, "--time-limit", 1]
        found = self.json("table", "find", "4x4", *limits, "-o", "t.toml")
        self.assertTrue(found["stopped"])
        self.assertLessEqual(found["size"], 16)
        self.notakto("verify", "t.toml", "--claim", "wins", "--seat", "second")

    def test_audit_repair_and_shrink(self):
        idle = "XXX/XXX/XX."
        table = self.write(rules=[".../.*./..."], leave=["X../.XX/...", idle])
        mended = self.json("table", "repair", table, "--claim", "wins", "-o", "mended.toml")
        self.assert_has(mended, size=4, exhaustive=False)
        audit = self.json("table", "audit", "mended.toml")
        self.assertEqual(audit["holds"], ["wins"])
        self.assertEqual([e["entry"] for e in audit["entries"] if not e["breaks"]], [idle])
        shrunk = self.json("table", "shrink", "mended.toml", "--claim", "wins", "--budget", 20)
        self.assertEqual(shrunk["size"], 3)

    def test_shrink_takes_a_picture_that_fires_in_a_lost_position(self):
        self.notakto("table", "find", "3x3", "--claim", "everywhere", "-o", "found.toml")
        found = (self.folder / "found.toml").read_text()
        (self.folder / "mine.toml").write_text(
            found.replace("leave = [", 'leave = ["XXX/X.X/XX.",')
        )
        self.notakto("table", "shrink", "mine.toml", "--claim", "everywhere", "-o", "small.toml")
        self.notakto("verify", "small.toml", "--claim", "everywhere")

    def test_a_seat_with_no_won_position_is_refused(self):
        seat = ["--claim", "reachable", "--seat", "second", "-o", "found.toml"]
        self.refused("nothing to prove", "table", "find", "2x3", *seat)

    def test_a_ring_table_shrinks_for_a_seat_and_under_limits(self):
        self.assertLess(self.json("table", "shrink", "rev-b", "--seat", "first")["patterns"], 7)
        self.notakto("table", "shrink", "rev-b", "--must-move", "-o", "t.toml")
        self.assert_has(self.json("verify", "t.toml"), resignations=0)
        whole = self.json("table", "shrink", "rev-b", "--claim", "wins", "--no-steps")
        self.assertNotRegex(whole["toml"], "odd|even")

    def test_bench_times_every_kind_of_table(self):
        for table, names in [
            ("rev-b", "literal scalar vector lookup"),
            ("quotient", "literal lookup"),
            ("pictures-4x4", "literal scalar vector block"),
        ]:
            matchers = self.json("table", "bench", table)["matchers"]
            self.assertEqual([each["name"] for each in matchers], names.split())
            self.assertTrue(all(each["nanoseconds"] > 0 for each in matchers))
