"""The JavaScript adapter lists a bot's chance exactly, or else samples it and says so."""

import unittest

from javascript_harness import BRAIN, CORNER, EMPTY, FIVE_FREE, LIVE, AdapterTest

FREE = ["A2", "A5", "A6", "A7", "A8"]
EVENLY = dict.fromkeys(FREE, 1 / 5)
SOME = list(LIVE)[::12]
SWAP = "[m[i], m[j]] = [m[j], m[i]]"
SHUFFLE = f"""for (let i = m.length - 1; i > 0; i--) {{
    const j = Math.floor(Math.random() * (i + 1)); {SWAP} }}"""
HELPERS = """const crypto = require('crypto'), rng = Math.random
    const {floor} = Math, scaled = (r, n) => floor(r * n)
    const between = (low, high) => low + rng() * (high - low)"""


class Listed(AdapterTest):
    def assert_lists(self, bodies):
        said = self.ask_each(bodies, HELPERS, weights=True)
        for (body, expected), reply, notes in zip(bodies.items(), said.replies, said.before):
            with self.subTest(body):
                self.assertEqual(notes, {})
                self.assertEqual(set(reply), set(expected))
                for move, weight in reply.items():
                    self.assertAlmostEqual(weight, expected[move])
        self.assertEqual(said.notes, {})

    def test_rounding(self):
        self.assert_lists(
            {
                "return m[Math.floor(Math.random() * n)]": EVENLY,
                "return m[Math.random() * n | 0]": EVENLY,
                "return m[~~(n * Math.random())]": EVENLY,
                "return m[Math.floor(Math.random() * n) + 100 - 100]": EVENLY,
                "return m[Math.trunc(between(0, n))]": EVENLY,
                "return m[crypto.randomInt(n)]": EVENLY,
                "return m[crypto.randomInt(3, 3 + n) - 3]": EVENLY,
                "return m[scaled(Math.random(), n)]": EVENLY,
                "return m[Math.round(Math.random() * 2)]": {"A2": 0.25, "A5": 0.5, "A6": 0.25},
                "return m[Math.ceil(Math.random() * 2)]": {"A2": 0, "A5": 0.5, "A6": 0.5},
                "return m[floor(Math.random() + 1)]": {"A5": 1}
                | ({"A6": 0} if self.steps() > 2**52 else {}),
                "return m[floor(Math.random() + 3)]": {"A7": 1, "A8": 0},
            }
        )

    def steps(self):
        script = "console.log(Array.from({length: 128}, Math.random).some(r => r * 2 ** 52 % 1))"
        return 2**53 if self.call("node", "-e", script).stdout == "true\n" else 2**52

    def test_comparisons_however_rare_and_draws_however_wide(self):
        rarely = {"A2": 0, "A5": 1}
        self.assert_lists(
            {
                "return Math.random() < 1e-300 ? 2 : 5": rarely,
                "return Math.random() > 1 - 1e-15 ? 2 : 5": rarely,
                "return Math.random() === 0.5 ? 2 : 5": rarely,
                "const r = Math.random(); return r > 0.5 && r < 0.5 + 1e-12 ? 2 : 5": rarely,
                "return Math.floor(Math.random() * 1e9) === 77 ? 2 : 5": rarely,
                "return crypto.randomInt(1e12) == 77 ? 2 : 5": rarely,
                "return m[floor(Math.random() * 1e9) % n]": EVENLY,
                "return m[crypto.randomInt(1e6) % n]": EVENLY,
                "const r = Math.random(); return r < 0.3 && r > 0.6 || r >= 1 ? 2 : 5": {"A5": 1},
                "let r = Math.random() * n; for (const c of m) if ((r -= 1) < 0) return c": EVENLY,
            }
        )

    def test_shuffles(self):
        keyed = "m.map(c => ({c, s: c % 2, k: Math.random()}))"
        self.assert_lists(
            {
                f"{SHUFFLE} return m[0]": EVENLY,
                f"{SHUFFLE} return m.find(c => c > 6)": {"A7": 0.5, "A8": 0.5},
                f"{SHUFFLE} m[4] = m[0]; m.shift(); {SHUFFLE} return m.pop()": EVENLY,
                f"let i = n; while (i) {{ const j = ~~(rng() * i--); {SWAP} }} return m[2]": EVENLY,
                "return m.slice(0, 2).sort(() => Math.random() - 0.5)[0]": {"A2": 0.5, "A5": 0.5},
                f"return {keyed}.sort((x, y) => x.k - y.k)[0].c": EVENLY,
                "return m.map(c => [Math.random(), c]).sort((x, y) => y[0] - x[0])[0][1]": EVENLY,
                f"return {keyed}.sort((x, y) => y.s - x.s || x.k - y.k)[0].c": {
                    "A5": 0.5,
                    "A7": 0.5,
                },
                f"return {keyed}.reduce((x, y) => x.k > y.k ? x : y).c": EVENLY,
                """return m.map(c => ({c, k: c % 2 * 9 + Math.random()}))
                .reduce((x, y) => x.k > y.k ? x : y).c""": {
                    "A5": 0.5,
                    "A7": 0.5,
                },
                """let top = -Infinity, pick
                for (const c of m) { const s = 3 + Math.random() / 9; if (s > top) { top = s; pick = c } }
                return pick""": EVENLY,
            }
        )

    def test_a_long_shuffle_is_listed_as_far_as_it_is_looked_at(self):
        rarely = "return m[0] === 7 && m[50] === 8 ? 0 : 2"
        long = "const m = [...Array(60).keys()]"
        bodies = [
            f"{{ {long}; {how}; {rarely} }}"
            for how in [SHUFFLE, "m.sort(() => Math.random() - 0.5)"]
        ]
        said = self.ask_each(bodies, draws=True)
        self.assertEqual((said.replies, list(said.notes)), ([{"A0": 1, "A2": 1}] * 2, ["draws"]))
        scripts = [note.split()[1] for note in said.notes["draws"] if note.startswith("A0")]
        requests = (f"{FIVE_FREE} A{at} @{script}" for at, script in enumerate(scripts))
        plain = self.ask((self.folder / "bot.js").read_text(), *requests, plain=True)
        self.assertEqual(plain.replies, [{"A0": 1}] * 2)

    def test_retry_loops(self):
        draw = "Math.floor(Math.random() * 9)"
        self.assert_lists(
            {
                f"let c; do c = {draw}; while (b[0][c]); return c": EVENLY,
                f"let c = {draw}; while (!m.includes(c)) c = {draw}; return c": EVENLY,
                f"for (;;) {{ var c = {{board: 0, cell: {draw}}}; if (!b[0][c.cell]) return c }}": EVENLY,
                f"const roll = () => {draw}; for (;;) {{ const c = roll(); if (!b[0][c]) return c }}": EVENLY,
                f"const again = () => {{ const c = {draw}; return b[0][c] ? again() : c }}; return again()": EVENLY,
                f"for (let t = 0; t < 50; t++) {{ const c = {draw}; if (!b[0][c]) return c }} return 2": EVENLY,
                "let tries = 0; while (tries++ < 20) if (Math.random() < 0.5) return 5; return 2": {
                    "A2": 2**-20,
                    "A5": 1 - 2**-20,
                },
            }
        )

    def test_one_outcome_may_crash_or_resign(self):
        source = "const choose = (b) => Math.random() > 1e-9 ? 4 : b[0][0] ? b[1][0] : null"
        resigns, crashes = self.ask(source, EMPTY, CORNER).replies
        self.assertEqual(set(resigns), {"A4", "may-resign"})
        self.assertIn("crash", crashes)


class RareFaults(AdapterTest):
    def test_each_is_listed_or_withholds_the_proof(self):
        """Each body plays the occupied cell 0, too rarely to be met by playing."""
        late = "while (Math.random() < 0.5) count(); return {} > 60 ? 0 : 2"
        bodies = [
            f"let k = 0; const count = () => k++; {late.format('k')}",
            f"const seen = []; const count = () => seen.push(0); {late.format('seen.length')}",
            f"const count = ((k) => () => ++k)(0); {late.format('count()')}",
            f"const it = Array(99).keys(), count = () => it.next(); {late.format('it.next().value')}",
            "const go = (k) => Math.random() < 0.5 ? go(k + 1) : k > 60 ? 0 : 2; return go(0)",
            "const go = () => Math.random() < 0.5 ? 1 + go() : 0; return go() > 60 ? 0 : 2",
            "const x = Math.random(), y = Math.random(); return x < y || y < x ? 2 : 0",
            "const x = Math.random(), y = Math.random(); return x === y ? 0 : 2",
            "const r = Math.random(); return r ? 2 : 0",
            "const r = Math.random(); return typeof r === 'number' && r < 1e-12 ? 0 : 2",
            "const r = Math.random(); switch (r) { case 0.25: return 0 } return 2",
            "return Number.isInteger(Math.random()) ? 0 : 2",
            "return [Math.random()].includes(0.25) ? 0 : 2",
            "return new Set([floor(Math.random() * 1e9)]).has(7) ? 0 : 2",
            "return JSON.parse(JSON.stringify({r: Math.random()})).r === 0.25 ? 0 : 2",
            "return new Float32Array([Math.random()])[0] === 1 ? 0 : 2",
            "const k = floor(Math.random() * 1e9); return k % 7 === 3 && k === 700003 ? 0 : 2",
            "return Array.from({length: 1}, Math.random)[0] === 0.25 ? 0 : 2",
            "return [1].map(() => Math.random())[0] === 0.25 ? 0 : 2",
            "return crypto.randomBytes(4).readUInt32LE() === 77 ? 0 : 2",
            "return parseInt(Math.random() * 2) > 1 ? 0 : 2",
        ]
        said = self.ask_each(bodies, HELPERS)
        for body, reply, notes in zip(bodies, said.replies, said.before):
            with self.subTest(body):
                self.assertTrue("A0" in reply or "chance" in notes, notes)


class Replays(AdapterTest):
    def test_the_unchanged_bot_gives_each_answer_with_its_draws(self):
        bodies = [
            "return Math.floor(Math.random() * 1e9) === 77 ? 0 : Math.random() < 1e-9 ? null : 2",
            "return crypto.randomInt(5, 1e12) === 77 ? b[1][0] : 2",
            f"{SHUFFLE} return m[0]",
            "return m.sort(() => 0.5 - Math.random())[1]",
            "return m.map(c => ({c, k: -Math.random()})).sort((x, y) => x.k - y.k)[0].c",
            "let c; do c = floor(Math.random() * 9); while (b[0][c]); return c",
            "return m[floor(Math.random() * 1e9) % n]",
            "return m[floor(Math.sqrt(Math.random() * Math.random()) * n)]",
            "return m[crypto.randomBytes(3)[2] % n]",
        ]
        watched = self.ask_each(bodies, HELPERS, draws=True)
        requests, expected = [], []
        for index, notes in enumerate(watched.before):
            for answer, script, words in (text.split(" ", 2) for text in notes["draws"]):
                self.assertRegex(words, r"^(Math|crypto)\.\w+ gives ")
                requests.append(f"{FIVE_FREE} A{index} @{script}")
                expected.append(answer)
        self.assertEqual(expected[:3], ["resign", "A2", "A0"])
        self.assertGreater(len(expected), 4 * len(bodies))
        plain = self.ask((self.folder / "bot.js").read_text(), *requests, plain=True)
        played = ["crash" if "crash" in reply else next(iter(reply)) for reply in plain.replies]
        self.assertEqual(played, expected)


class Weights(AdapterTest):
    def assert_weights(self, reply, expected, delta=1e-9):
        self.assertEqual(set(reply), set(expected))
        for move, weight in expected.items():
            self.assertAlmostEqual(reply[move], weight, delta=delta)

    def test_crashes_and_resignations_take_their_share(self):
        source = """function choose(b) {
            const r = Math.random()
            if (r < 0.1) throw new Error('early')
            return r < 0.3 ? null : r < 0.6 ? 4 : b[0].map((_, c) => c === 4 ? 0.5 : c === 8 ? 1.5 : 0) }"""
        (reply,) = self.ask(source, EMPTY, weights=True).replies
        self.assert_weights(reply, {"A4": 0.4, "A8": 0.3, "crash": 1})

    def test_the_weight_comes_before_the_token(self):
        source = "const choose = (b, last, t) => Math.random() < 0.25 ? {A4: 'x'} : {A4: 'y'}"
        said = self.ask(source, f"{EMPTY} - -", weights=True)
        self.assertIn("A4=0.25:x A4=0.75:y\n", said.output)

    def test_a_sample_does_not_lean_to_the_rare_ends(self):
        source = """function choose(b) {
            const r = Math.sqrt(Math.random()); return r < 1e-5 ? 0 : r < 0.5 ? 4 : 8 }"""
        said = self.ask(source, EMPTY, weights=True)
        self.assertIn("Math.random (bot.js:2)", said.says("chance"))
        self.assert_weights(said.replies[0], {"A4": 0.25, "A8": 0.75}, delta=0.15)


class Sampled(AdapterTest):
    def test_the_note_names_what_drew(self):
        draws = {
            "Math.sin(Math.random())": "Math.random (bot.js:",
            "Array.from({length: 99}, () => Math.random() < 0.5)": "too many outcomes of Math.random (",
            "crypto.randomBytes(4)": "crypto.randomBytes (",
            "crypto.getRandomValues(new Uint32Array(1))": "crypto.getRandomValues (",
            "crypto.randomUUID()": "crypto.randomUUID (",
        }
        said = self.ask_each([f"{draw}; return 2" for draw in draws], HELPERS)
        for name, notes in zip(draws.values(), said.before):
            self.assertIn(name, notes["chance"][0])
        self.assertEqual(said.replies, [{"A2": 1}] * len(draws))

    def test_a_sampled_sort_key_keeps_its_value(self):
        source = """function choose(b) {
            const scored = good(b).map((cell) => ({cell, score: Math.random()})).sort((x, y) => y.score - x.score)
            return Math.max(...scored.map((item) => item.score)) === scored[0].score ? scored[0].cell : 9 }"""
        self.assert_all("chance", [source], positions=SOME)

    def test_draws_as_it_loads_count(self):
        source = "const mood = Math.random(); const choose = (b) => mood < 1e-9 ? bad(b) : best(b)"
        self.assert_all("chance", [source], positions=[EMPTY])

    def test_rare_ends_are_sampled(self):
        conditions = [
            "Math.sqrt(Math.random()) > 1 - 1e-9",
            "require('crypto').randomBytes(4).readUInt32LE() < 5",
        ]
        sources = [f"const choose = (b) => {rare} ? bad(b) : best(b)" for rare in conditions]
        self.assert_all("refuted", sources, positions=[EMPTY])

    def test_a_sample_depends_only_on_the_seed_and_the_request(self):
        source = BRAIN + "const choose = (b) => free(b)[Math.random() ** 99 * free(b).length | 0]"
        forth = self.ask(source, *SOME).replies
        self.assertEqual(forth, self.ask(source, *reversed(SOME)).replies[::-1])
        self.assertNotEqual(forth, self.ask(source, *SOME, seed="2").replies)

    def test_a_source_that_is_vouched_for_leaves_the_others_listed(self):
        body = "console.log(crypto.randomUUID()); return floor(Math.random() * 1e9) === 77 ? 0 : 2"
        said = self.ask_each([body], HELPERS, ignore=["crypto.randomUUID"])
        self.assertEqual((said.replies, said.notes), ([{"A0": 1, "A2": 1}], {}))


if __name__ == "__main__":
    unittest.main()
