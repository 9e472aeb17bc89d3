"""What a function keeps between moves is accounted for, or else there is no proof."""

from function_harness import EMPTY, FunctionTest

# What stands before the function, and what each move does. The state is always called `kept`.
STATE = [
    ("kept = 0", "global kept; kept += 1"),
    ("kept = 1", "global kept; kept = True"),
    ("kept = [[0]]", "kept[0][0] ^= 1"),
    ("kept = ([1], [])", "kept[0] and kept[1].append(kept[0].pop())"),
    ("kept = {'n': 0}", "kept['n'] += 1"),
    ("kept = {'a': 0}", "kept['b'] = kept.pop('a', 0)"),
    ("kept = set()", "kept.add(marks(boards))"),
    ("kept = collections.deque([1, 2])", "kept.rotate()"),
    ("kept = collections.OrderedDict(a=1, b=1)", "kept.move_to_end('a')"),
    ("kept = bytearray(1)", "kept[0] += 1"),
    ("import array; kept = array.array('i', [0])", "kept[0] += 1"),
    ("import io; kept = io.StringIO()", "kept.write('x')"),
    ("kept = np.zeros(3)", "kept[1] += 1"),
    ("kept = itertools.count()", "next(kept)"),
    ("kept = itertools.count().__next__", "kept()"),
    ("kept = iter(range(99))", "next(kept)"),
    ("kept = (0 for _ in range(99))", "next(kept)"),
    ("kept = functools.partial(list.append, [])", "kept(1)"),
    ("kept = open(__file__)", "kept.read(1)"),
    ("kept = [1, 2, 3]", "random.shuffle(kept)"),
    ("class Box: kept = 0", "Box.kept += 1"),
    ("class Box: pass\nbox = Box()", "box.kept = 1"),
    ("class Box: __slots__ = 'n'\nkept = Box()", "kept.n = marks(boards)"),
    ("def bump(kept=[]): kept.append(1)", "bump()"),
    ("def bump(): pass", "bump.kept = 1"),
    (
        "def make(kept=0):\n def bump():\n  nonlocal kept; kept += 1\n return bump\nbump = make()",
        "bump()",
    ),
    ("", "math.kept = 1"),
    ("", "import operator; operator.kept = 1"),
    ("", "collections.Counter.kept = 1"),
    ("import one_board", "one_board.kept = 1"),
    ("", "import late; late.kept += 1"),
    ("kept = {}", "kept.setdefault(0, random.randrange(2))"),
    ("kept = {}", "kept.setdefault(0, random.random())"),
    ("kept = {}", "kept.setdefault(0, marks(boards))"),
    ("kept = {}", "kept.setdefault(0, []).append(1)"),
    ("@functools.cache\ndef kept(): return random.randrange(2)", "kept()"),
    ("@functools.cache\ndef kept(): return []", "kept().append(1)"),
]


def bot(before, move, answer="best(boards)"):
    return f"{before}\ndef choose(boards):\n    {move}\n    return {answer}"


class State(FunctionTest):
    def test_each_kind_is_named(self):
        (self.folder / "late.py").write_text("kept = 0\n")
        for before, move in STATE:
            with self.subTest(before=before, move=move):
                found = self.obstacles(bot(before, move), kinds=["memory"])
                self.assertIn("--ignore kept", " ".join(found))

    def test_the_flag_that_is_named_vouches_for_it(self):
        for before, move in STATE[::7]:
            with self.subTest(before=before, move=move):
                self.assertEqual(self.obstacles(bot(before, move), ignore=["kept"]), [])

    def test_a_change_that_the_next_move_undoes(self):
        body = bot("kept = False", "global kept; kept = marks(boards) == 2", "8")
        requests = [EMPTY] * 700 + ["XX./.../...", EMPTY]
        self.assertIn("`kept`", " ".join(self.obstacles(body, requests, boards=2)))

    def test_a_change_deep_in_a_large_table(self):
        before = "kept = {n: [n] for n in range(20_000)}"
        body = bot(before, "kept[777][0] += marks(boards) == 2", "8")
        requests = [EMPTY] * 50 + ["XX./.../...", EMPTY]
        self.assertIn("`kept`", " ".join(self.obstacles(body, requests, boards=2)))

    def test_a_cache_that_reads_more_than_its_arguments(self):
        before = "level = 0\n@functools.cache\ndef kept(n): return level"
        body = bot(before, "global level; level = marks(boards); kept(level); kept(0); level = 0")
        self.assertIn("the cache of kept", " ".join(self.obstacles(body)))


class Memos(FunctionTest):
    MEMO = "key = tuple(boards[0])\n    if key not in memo: memo[key] = good(boards)"

    def test_a_memo_on_one_board_is_checked(self):
        result = self.verify(bot("memo = {}", self.MEMO, "memo[key][0]"))
        self.assert_has(result, verdict="proved", basis="checked")

    def test_one_that_matters_only_half_full_is_not(self):
        answer = "worst(boards) if len(memo) == 3 else memo[key][0]"
        requests = [EMPTY, "X../.X./...", ".X./.X./...", "..X/.X./..."]
        found = self.obstacles(bot("memo = {}", self.MEMO, answer), requests)
        self.assertIn("depend on what `memo` holds", " ".join(found))

    def test_on_a_larger_game_it_needs_the_users_word(self):
        body = bot("memo = {}", self.MEMO)
        self.assertIn("`memo`", " ".join(self.obstacles(body, kinds=["unseen"], boards=2)))
        self.assertEqual(self.obstacles(body, boards=2, ignore=["memo"]), [])
