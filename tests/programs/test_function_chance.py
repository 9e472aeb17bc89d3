"""Chance is listed with its true outcomes and odds, or else sampled and never proved."""

from function_harness import EMPTY, OBSTACLES, FunctionTest


def even(*cells):
    return {cell: 1 / len(cells) for cell in cells}


# Each function, with the probability of each cell that it returns.
LISTED = {
    "random.choice([1, 1, 2])": {1: 2 / 3, 2: 1 / 3},
    "random.randrange(1, 8, 3)": even(1, 4, 7),
    "random.randint(0, 1) + random.getrandbits(1)": {0: 1 / 4, 1: 1 / 2, 2: 1 / 4},
    "random.choices([3, 4, 5], weights=[1, 0, 3])[0]": {3: 1 / 4, 5: 3 / 4},
    "random.choices([3, 4], cum_weights=[1, 5])[0]": {3: 1 / 5, 4: 4 / 5},
    "sum(random.sample([1, 2, 4], 2))": even(3, 5, 6),
    "random.sample(range(9), 9)[4]": even(*range(9)),
    "random.SystemRandom().choice([1, 2])": even(1, 2),
    "random.Random().randint(2, 3)": even(2, 3),
    "math.floor(random.random() * 3)": even(0, 1, 2),
    "int(random.random() * 2.5)": {0: 0.4, 1: 0.4, 2: 0.2},
    "int(9 * random.random() // 3)": even(0, 1, 2),
    "round(random.uniform(0, 2))": {0: 1 / 4, 1: 1 / 2, 2: 1 / 4},
    "1 if random.random() < 1e-9 else 2": {1: 1e-9, 2: 1 - 1e-9},
    "r = random.random()\nreturn 0 if r < 0.1 else 1 if r < 0.4 else 2": {0: 0.1, 1: 0.3, 2: 0.6},
    "c = d = [1, 2]\nrandom.shuffle(c)\nreturn d[0]": even(1, 2),
    "sorted([0, 1], key=lambda _: random.randint(0, 1))[0]": {0: 3 / 4, 1: 1 / 4},
    "d = collections.deque([1, 2, 3])\nrandom.shuffle(d)\nreturn d.popleft()": even(1, 2, 3),
    """
    cells = list(range(9))
    random.shuffle(cells)
    for cell in cells:
        if cell % 4 == 0:
            return cell
    """: even(
        0, 4, 8
    ),
    """
    cells = list(range(4))
    random.shuffle(cells)
    for cell in cells:
        if cell > 9:
            return cell
    return random.randint(5, 6)
    """: even(
        5, 6
    ),
    """
    cells, top = list(range(6)), -1
    random.shuffle(cells)
    for cell in cells:
        if cell % 3 > top:
            top, move = cell % 3, cell
    return move
    """: even(
        2, 5
    ),
    "cells = [0, 1, 3]\nrandom.shuffle(cells)\nreturn min(cells, key=lambda c: c % 3)": even(0, 3),
    "while (cell := random.randrange(9)) % 4: pass\nreturn cell": even(0, 4, 8),
    """
    cell = random.randint(0, 3)
    while cell < 2:
        cell = random.randint(0, 3) + cell
    return cell
    """: {
        2: 4 / 9,
        3: 4 / 9,
        4: 1 / 9,
    },
    "cell = random.randrange(9)\nreturn choose(boards) if cell % 4 else cell": even(0, 4, 8),
    "list({'A1', 'A2', 'A3'})[1][1]": even(1, 2, 3),
    "int(random.randrange(10**6) == 7)": {0: 1 - 1e-6, 1: 1e-6},
    "random.randint(1, 10**9) % 4": even(0, 1, 2, 3),
    "int(random.getrandbits(64) >= 3 << 62)": {0: 3 / 4, 1: 1 / 4},
    "([5] * 99 + [6])[random.randrange(100)]": {5: 0.99, 6: 0.01},
    "int(__import__('copy').copy(random.random()) < 0.5)": even(0, 1),
    "int(isinstance(random.random(), float))": {1: 1},
    "c = list(range(27))\nrandom.shuffle(c)\nreturn c.pop() % 3": even(0, 1, 2),
    "c = list(range(9))\nrandom.shuffle(c)\nreturn next(x for x in c if x > 6)": even(7, 8),
    "c = list(range(9))\nrandom.shuffle(c)\nreturn sorted(c)[3]": {3: 1},
    "c = [1, 2, 3]\nrandom.shuffle(c)\nfor x in c: pass\nreturn c[0]": even(1, 2, 3),
    "c = [1, 2, 3, 4]\nrandom.shuffle(c)\nfor x in c: pass\nreturn abs(c[0] - c[1])": {
        1: 1 / 2,
        2: 1 / 3,
        3: 1 / 6,
    },
    "c = [1, 2]\nrandom.shuffle(c)\nreturn c[0] if type(c) is list else 8": even(1, 2),
    """
    while True:
        row, column = random.randint(0, 2), random.randint(0, 2)
        if row == column:
            return 3 * row + column
    """: even(
        0, 4, 8
    ),
    """
    for _ in range(3):
        if random.randint(0, 1):
            return 4
    return 5
    """: {
        4: 7 / 8,
        5: 1 / 8,
    },
    """
    def not_three():
        while (cell := random.randint(0, 3)) == 3:
            pass
        return cell
    return not_three() + not_three()
    """: {
        0: 1 / 9,
        1: 2 / 9,
        2: 3 / 9,
        3: 2 / 9,
        4: 1 / 9,
    },
    "[1, 2] if random.random() < 0.5 else 2": {1: 1 / 4, 2: 3 / 4},
}
LISTED_IN_NUMPY = {
    "np.random.choice([2, 4])": even(2, 4),
    "np.random.choice(3, p=[0.25, 0, 0.75])": {0: 1 / 4, 2: 3 / 4},
    "np.random.choice(3, 2, False, [0.5, 0.25, 0.25])[1]": {0: 1 / 3, 1: 1 / 3, 2: 1 / 3},
    "np.random.randint(1, 3)": even(1, 2),
    "np.random.default_rng().integers(2, endpoint=True)": even(0, 1, 2),
    "np.random.default_rng().choice([(0, 1), (0, 2)])[1]": even(1, 2),
    "np.random.RandomState().randint(2, size=2).sum()": {0: 1 / 4, 1: 1 / 2, 2: 1 / 4},
    "np.random.permutation(9)[0]": even(*range(9)),
    "np.random.default_rng().permutation(np.array([5, 6, 7]))[-1]": even(5, 6, 7),
    "a = np.arange(3)\nnp.random.shuffle(a)\nreturn a[0]": even(0, 1, 2),
    "int(np.random.rand() < 0.125)": {0: 7 / 8, 1: 1 / 8},
    "int(np.float64(0.125) > np.random.default_rng().random())": {0: 7 / 8, 1: 1 / 8},
}
# A set of strings, read in each way that there is. Each gives 1 or 2, by its order.
SET_ORDERS = [
    "first, _ = {'1', '2'}\nreturn first",
    "next(iter({'1', '2'}))",
    "list({'1', '2'})[0]",
    "[*{'1', '2'}][0]",
    "tuple(frozenset('12'))[0]",
    "found = []\nfound += {'1', '2'}\nreturn found[0]",
    "found = []\nfound.extend({'1', '2'})\nreturn found[0]",
    "{'1', '2'}.pop()",
    "''.join({'1', '2'})[0]",
    "str({'1', '2'})[2]",
    "next(iter(dict.fromkeys({'1', '2'})))",
    "collections.Counter({'1', '2'}).most_common()[0][0]",
    "collections.deque({'1', '2'})[0]",
    "__import__('heapq').nsmallest(2, {'1', '2'}, key=len)[0]",
    "sorted({'1', '2'}, key=len)[0]",
    "max({'1', '2'}, key=len)",
    "next(map(list, [{'1', '2'}]))[0]",
    "list(dict.fromkeys('123').keys() - {'3'})[0]",
    "list({('1', 0), ('2', 0)})[0][0]",
    "(lambda first, _: first)(*{'1', '2'})",
]
# These give 1 in every process.
NO_CHANCE = [
    "list({1, 2})[0]",
    "min({'1', '2'})",
    "sorted({str(n) for n in range(1, 10)})[0]",
    "int(random.Random(42).random() > 0.5)",
    "random.seed(1)\nreturn int(random.random() < 0.5)",
    "old = random.getstate()\nrandom.seed(1)\nx = random.random()\nrandom.setstate(old)\nreturn int(x < 0.5)",
    "r = random.Random()\nr.setstate(random.Random(42).getstate())\nreturn int(r.random() > 0.5)",
    "int(np.random.Generator(np.random.PCG64(42)).random() > 0.5)",
    "int(np.random.default_rng(42).normal() > 0)",
    "np.random.seed(0)\nreturn int(np.random.rand() > 0.5)",
    "int(np.random.RandomState(0).rand() > 0.5)",
]
# Each with the name that its source goes by.
SAMPLED = {
    "os.urandom(1)[0] % 2": "os.urandom",
    "__import__('secrets').token_bytes(2)[0] % 2": "secrets.token_bytes",
    "__import__('uuid').uuid4().int % 2": "uuid.uuid4",
    "int(random.gauss(0, 1) > 0)": "random.gauss",
    "int(random.random() ** 2 < 1e-12)": "random.random",
    "max(range(2), key=lambda n: random.random() * (n + 1))": "random.random",
    "int(np.random.default_rng().normal() > 0)": "numpy.random.normal",
    "int(np.random.PCG64().random_raw()) % 2": "numpy.random.random_raw",
    "import heapq\nc = [0, 1]\nrandom.shuffle(c)\nheapq.heappush(c, 2)\nreturn c[0]": "random.shuffle",
}


def weights_in(reply):
    pairs = (item.split("=") for item in reply.split())
    return {int(move.lstrip("A")): float(weight) for move, weight in pairs}


class ListedChance(FunctionTest):
    def test_true_outcomes_and_probabilities(self):
        table = {**LISTED, **LISTED_IN_NUMPY}
        for body, said in self.speak_to_each(table, weights=True):
            with self.subTest(body):
                self.assertEqual(said.texts(*OBSTACLES, "crash"), [])
                found = weights_in(said.reply)
                self.assertEqual(found.keys(), table[body].keys())
                for cell, weight in found.items():
                    self.assertAlmostEqual(weight / table[body][cell], 1, places=6)

    def test_the_unchanged_bot_gives_each_answer_for_its_draws(self):
        table = {**LISTED, **LISTED_IN_NUMPY}
        cases = []
        for body, said in self.speak_to_each(table, draws=True):
            self.assertEqual(said.cells(), table[body].keys(), body)
            notes = [text.split() for text in said.texts("draws")]
            cases += [(body, answer, script) for answer, script, *_ in notes if script != "-"]
        self.assertGreater(len(cases), 2 * len(table))
        bodies, answers, scripts = zip(*cases)
        for answer, (body, said) in zip(answers, self.speak_to_each(bodies, scripts, plain=True)):
            self.assertIn(int(answer[1:]), said.cells(), body)

    def test_the_order_of_a_set_whatever_reads_it(self):
        for body, said in self.speak_to_each(SET_ORDERS):
            with self.subTest(body):
                self.assertEqual((said.reply, said.texts()), ("1 2", []))

    def test_what_is_the_same_in_every_process_is_no_chance(self):
        for body, said in self.speak_to_each(NO_CHANCE):
            with self.subTest(body):
                self.assertEqual((said.reply, said.texts()), ("1", []))

    def test_the_errors_are_the_real_ones(self):
        calls = [
            "random.choice([])",
            "random.choice({1, 2})",
            "random.choices([1, 2], [0, 0])",
            "random.sample([1], 2)",
            "random.randint(2, 1)",
            "random.shuffle((1, 2))",
            "random.getrandbits(-1)",
            "[1, 2][random.random()]",
        ]
        script = "import random"
        for call in calls:
            script += f"\ntry: {call}\nexcept Exception as e: print(type(e).__name__ + ':', e)"
        real = self.call("python3", "-c", script).stdout.splitlines()
        for error, (body, said) in zip(real, self.speak_to_each(calls)):
            self.assertEqual(said.texts("crash"), [error], body)

    def test_rounding_is_the_real_rounding(self):
        body = "int(np.float16(random.random() * 1) == 1)"
        self.assertIn(1, self.speak(body)[0].cells())
        self.assertEqual(self.speak("int(0.1 + random.random() * 0.2 >= 0.3)")[0].cells(), {0, 1})


class Weights(FunctionTest):
    def weigh(self, body, request=EMPTY, **settings):
        return self.speak(body, [request], weights=True, **settings)[0]

    def test_own_weights_are_scaled_and_blended_with_chance(self):
        said = self.weigh("random.choice([[3.0, 1.0] + [0.0] * 7, 'A1=2 A2=2'])")
        self.assertEqual(weights_in(said.reply), {0: 0.375, 1: 0.375, 2: 0.25})

    def test_resigning_and_crashing_take_their_share(self):
        said = self.weigh("[4, 4, None][random.randrange(4)]")
        self.assertEqual(said.reply, "4=0.5")
        self.assertIn("IndexError", said.texts("crash")[0])
        self.assertEqual(said.texts("may-resign"), [""])

    def test_any_and_tokens(self):
        self.assertEqual(weights_in(self.weigh("'any'", "XX./X.X/.XX").reply), even(2, 4, 6))
        body = "def choose(boards, last, token): return {4: random.choice('ab')}"
        self.assertEqual(self.weigh(body, EMPTY + " - -", memory="token").reply, "4=0.5:a 4=0.5:b")

    def test_a_sample_is_fair(self):
        self.assertEqual(self.weigh("int(random.gauss(0, 1) > 5)").reply, "0=1.0")


class SampledChance(FunctionTest):
    def test_the_source_is_named_and_sampled(self):
        for body, said in self.speak_to_each(SAMPLED):
            with self.subTest(body):
                self.assertIn(SAMPLED[body], " ".join(said.texts("chance")))
                self.assertEqual(said.reply, "0 1")

    def test_a_seed_replays_the_sample(self):
        body = "[os.urandom(1)[0] * 256 + os.urandom(1)[0]]"
        first, again, other = (self.speak(body, seed=seed)[0].reply for seed in "778")
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_draws_that_no_listing_can_follow(self):
        for source, body in {
            "as the bot loads": "LEVEL = random.randrange(99)\ndef choose(b): return min(LEVEL, 4)",
            "the order of a set": "ORDER = list({'4', '5'})\ndef choose(b): return ORDER[0]",
            "too many outcomes": "sum(random.randint(0, 1) for _ in range(3000)) % 9",
            "random.getstate": "random.getstate()[1][5] % 9",
            "in a thread": """
                from concurrent.futures import ThreadPoolExecutor
                with ThreadPoolExecutor() as pool:
                    return pool.submit(lambda: random.randrange(2)).result()
            """,
        }.items():
            with self.subTest(source):
                self.assertIn(source, " ".join(self.obstacles(body, [EMPTY], ["chance"])))
