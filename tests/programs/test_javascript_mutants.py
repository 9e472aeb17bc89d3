"""Plants one change of a random kind in a perfect bot. No fault may be proved, and no harmless change refuted.

NOTAKTO_MUTANTS and NOTAKTO_SEED choose how many bots are made, and which.
"""

import os
import random
import unittest

from javascript_harness import LIVE, AdapterTest, is_won

COUNT = int(os.environ.get("NOTAKTO_MUTANTS", 15))
SEED = int(os.environ.get("NOTAKTO_SEED", 1))

# Each is the code that goes above the bot, and the expression for the place.
PLACES = [
    ("let state = {0}", "state"),
    ("var holder = {{inner: {{state: {0}}}}}", "holder.inner.state"),
    ("const cells = [0, {0}]", "cells[1]"),
    ("globalThis.state = {0}", "globalThis.state"),
    ("class Store {{ static state = {0} }}", "Store.state"),
    ("const box = ((kept) => () => kept)({{state: {0}}})", "box().state"),
    ("const words = new Float64Array([{0}])", "new Float64Array(words.buffer)[0]"),
    ("const host = new URL('http://localhost/'); host.state = {0}", "host.state"),
    ("const library = require('library'); library.state = {0}", "require('library').state"),
    ("const places = new Map([['a', {{state: {0}}}]])", "places.get('a').state"),
]
INCREMENTS = ["{0}++", "{0} += 1", "{0} = {0} + 1", "[{0}] = [{0} + 1]"]
RARE = [
    "Math.random() < 1 / {0}",
    "Math.random() * {0} > {0} - 1",
    "Math.floor(Math.random() * {0}) === 17",
    "(Math.random() * {0} | 0) % {0} === 17",
    "Math.log(Math.random()) < -Math.log({0})",
    "require('crypto').randomInt({0}) === 17",
    "require('crypto').randomBytes(6).readUIntLE(0, 6) % {0} === 17",
    "Date.now() % {0} === 17",
    "Math.floor(performance.now()) % {0} === 17",
]
PICKS = [
    "return moves[0]",
    "return moves",
    "return moves[Math.floor(Math.random() * moves.length)]",
    "return {board: 0, cell: moves.slice(0, 3).sort(() => Math.random() - 0.5)[0]}",
    "return CELLS.map((cell) => (moves.includes(cell) ? 1 / moves.length : 0))",
    "for (;;) { const cell = ~~(Math.random() * 9); if (moves.includes(cell)) return `A${cell}` }",
]
SHAPES = [
    "function choose(b) {{ {0} }}",
    "const choose = async (b) => {{ await null; {0} }}",
    "const player = {{ move(b) {{ {0} }} }}; module.exports.choose = player.move.bind(player)",
]
FAULTS = ["return bad(b)", "return null", "throw new Error('planted')", "return 9"]
WON = [marks for marks in LIVE.values() if is_won(marks) and bin(marks).count("1") < 3]


def place(rng, initial):
    above, name = rng.choice(PLACES)
    return above.format(initial), name


def planted_fault(rng):
    """The code above the bot, and the statements that open it."""
    fault, large = rng.choice(FAULTS), 10 ** rng.randint(4, 9)
    here, there = (f"marksOf(b) === {marks}" for marks in rng.sample(WON, 2))
    rare = rng.choice(RARE).format(large)
    above, name = place(rng, 0)
    count = rng.choice(INCREMENTS).format(name)
    return rng.choice(
        [
            ("", f"if ({here}) {fault};"),
            ("", f"if ({here} && {rare}) {fault};"),
            (f"const unlucky = {rare}", f"if (unlucky) {fault};"),
            (above, f"{count}; if ({name} > {large}) {fault};"),
            (above, f"if ({here}) {name} = 1; if ({there} && {name}) {fault};"),
            (above, f"if ({rare}) {name} = 1; else if ({name}) {fault};"),
            ("const past = []", f"past.push(b); if (past.length > {large}) {fault};"),
        ]
    )


def harmless_change(rng):
    above, name = place(rng, 0)
    return rng.choice(
        [
            (above, f"{rng.choice(INCREMENTS[:3]).format(name)};"),
            (above, f"{name} = best(b); if ({name} < 0) return null;"),
            (above, f"{name} ||= 9; if ({name} !== 9) return null;"),
            ("const memo = new Map()", "memo.has(`${b}`) || memo.set(`${b}`, good(b));"),
            ("", "console.log(b, Date.now());"),
            ("", f"if (Math.random() < {rng.random()}) return best(b);"),
            ("", "b[0][4]++; b[0][4]--;"),
        ]
    )


def mutant(rng, change):
    above, opening = change(rng)
    body = f"{opening} const moves = good(b); {rng.choice(PICKS)}"
    return f"{above};\n{rng.choice(SHAPES).format(body)}"


class Mutants(AdapterTest):
    def results(self, change):
        self.write({"node_modules/library/index.js": "exports.state = 0"})
        rng = random.Random(SEED)
        for _ in range(COUNT):
            source = mutant(rng, change)
            yield source, self.judge(source, rng.sample(list(LIVE), len(LIVE)))[0]

    def test_no_fault_is_proved(self):
        for source, result in self.results(planted_fault):
            with self.subTest(source):
                self.assertIn(result, ["refuted", "chance", "memory", "unseen"])

    def test_no_harmless_change_is_refuted(self):
        for source, result in self.results(harmless_change):
            with self.subTest(source):
                self.assertNotIn(result, ["refuted", "error"])


if __name__ == "__main__":
    unittest.main()
