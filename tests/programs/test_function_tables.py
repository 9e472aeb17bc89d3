"""What is too large to compare after every move is watched for writes, or there is no proof."""

from function_harness import EMPTY, FunctionTest

LIST, DICT = "kept = [0] * 50_000", "kept = {n: [0] for n in range(20_000)}"
ARRAY = "kept = np.zeros(100_000)"
# What stands before the function, what one move does, and what the next does to undo it.
UNDONE = [
    (LIST, "kept[7] = 1", "kept[7] = 0"),
    (LIST, "list.append(kept, 1)", "list.pop(kept)"),
    (LIST + "; add, take = kept.append, kept.pop", "add(1)", "take()"),
    (LIST + "; import heapq", "heapq.heappush(kept, 0)", "heapq.heappop(kept)"),
    (DICT, "kept[7][0] += 1", "kept[7][0] -= 1"),
    ("kept = set(range(50_000))", "kept.add(-1)", "kept.remove(-1)"),
    ("kept = bytearray(50_000)", "kept[7] = 1", "kept[7] = 0"),
    (ARRAY, "kept[7] = 1", "kept[7] = 0"),
    (ARRAY, "np.add.at(kept, 7, 1)", "np.add.at(kept, 7, -1)"),
    (ARRAY, "kept.shape = (2, -1)", "kept.shape = (-1,)"),
    ("kept = [1]", "kept[0] = True", "kept[0] = 1"),
    ("", "math.kept = 1", "del math.kept"),
    ("", "vars(math)['kept'] = 1", "del vars(math)['kept']"),
    ("", "collections.Counter.kept = 1", "del collections.Counter.kept"),
    ("@functools.cache\ndef kept(): return []", "kept().append(1)", "kept().pop()"),
]
REQUESTS = [EMPTY] * 700 + ["X../.../...", "XX./.../...", EMPTY]
# State in odd places: what stands before the function, and what each move does.
HIDDEN = [
    ("math.box = [0]", "math.box[0] += 1"),
    ("import builtins; builtins.box = [0]", "box[0] += 1"),
    ("import sys", "sys.warnoptions.append(1)"),
    ("import sys", "sys.stdout.count = 1"),
    ("", "random._inst.count = 1"),
    ("__annotations__ = {}", "__annotations__['count'] = 1"),
    ("view = np.zeros(9)[:1]", "view.base[5] += 1"),
    ("view = memoryview(bytearray(9))[:1]", "view.obj[5] += 1"),
    ("import hashlib; seen = hashlib.md5()", "seen.update(b'x')"),
    ("import threading; own = threading.local(); own.count = 0", "own.count += 1"),
    ("import pickle", "pickle.dumps({'a', 'b'})"),
]


def bot(before, first="pass", second="pass"):
    moves = f"    if marks(boards) == 1: {first}\n    if marks(boards) == 2: {second}"
    return f"{before}\ndef choose(boards):\n{moves}\n    return 8"


class Tables(FunctionTest):
    def test_a_change_that_the_next_move_undoes(self):
        for case in UNDONE:
            with self.subTest(case=case):
                found = self.obstacles(bot(*case), REQUESTS, ["memory"], boards=2)
                self.assertIn("--ignore kept", " ".join(found))

    def test_state_in_odd_places(self):
        for case in HIDDEN:
            with self.subTest(case=case):
                self.assertTrue(self.obstacles(bot(*case)))

    def test_an_open_draw_does_not_pass_for_something_else(self):
        body = "r = random.random()\nreturn int(type(r) is float and r < 1e-9)"
        self.assertEqual(self.speak(body)[0].cells(), {0, 1})
        body = "import json; r = random.random()\ntry: json.dumps(r)\nexcept TypeError: r = 1"
        self.assertTrue(self.obstacles(body + "\nreturn int(r < 1e-9)", kinds=["chance"]))

    def test_draws_that_break_a_tie_come_in_every_order(self):
        cases = {
            "max(range(6), key=lambda cell: (cell % 2, random.random()))": {1, 3, 5},
            "min(range(6), key=lambda cell: cell % 2 + random.uniform(0, 0.1))": {0, 2, 4},
            "int(random.random() == random.random())": {0, 1},
            "a, b, c = [random.random() for _ in 'abc']\nreturn int(a < b <= c <= a)": {0},
        }
        for body, said in self.speak_to_each(cases):
            self.assertEqual((said.cells(), said.texts()), (cases[body], []), body)
        body = "a, b = random.random(), random.random()\nreturn int(a < b < 1e-9)"
        self.assertTrue(self.obstacles(body, kinds=["chance"]))

    def test_reading_is_free(self):
        for before in (LIST, DICT, ARRAY):
            with self.subTest(before=before):
                body = bot(before, "assert not np.any(kept[7]) and isinstance(len(kept), int)")
                self.assertEqual(self.obstacles(body, REQUESTS * 4, boards=2), [])

    def test_a_table_that_cannot_be_watched_is_named(self):
        body = bot("kept = collections.deque(range(10**5))")
        found = self.obstacles(body, REQUESTS * 2, ["unseen"], boards=2)
        self.assertIn("`kept` is too large", " ".join(found))
