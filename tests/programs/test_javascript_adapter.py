"""The JavaScript adapter: loading a bot, reading its answers, and mistakes in the set-up."""

import json
import re
import select
import subprocess
import unittest

from harness import ADAPTERS
from javascript_harness import (
    ADAPTER,
    BRAIN,
    CORNER,
    EMPTY,
    LINES,
    LIVE,
    AdapterTest,
    Transcript,
    settings,
)


PAGE = """const status = document.getElementById('status')
    for (const cell of document.querySelectorAll('.cell')) cell.addEventListener('click', () => {})
    window.onload = () => {}; status.textContent = 'Your move'
"""


class Loading(AdapterTest):
    def test_every_kind_of_module(self):
        self.write(
            {
                "book.json": '{"opening": 4}',
                "common.js": "exports.opening = require('./book.json').opening",
                "modern.mjs": "export const opening = await Promise.resolve(4)",
                "cells.ts": "export enum Cell { Centre = 4 }",
                "node_modules/only/package.json": '{"exports": {"import": "./main.mjs"}}',
                "node_modules/only/main.mjs": "export const opening = 4",
            }
        )
        for bot, source in [
            ("bot.js:choose", "#!/usr/bin/env node\n'use strict'\nconst choose = b => 4"),
            ("bot.js:choose", "module.exports = (b) => require('./common').opening"),
            (
                "bot.cjs:choose",
                "exports.choose = async b => (await import('./modern.mjs')).opening",
            ),
            ("bot.js:ai.move", "const ai = new (class { #at = 4; move(b) { return this.#at } })()"),
            ("bot.js:choose", "import c from './common.js'\nexport const choose = b => c.opening"),
            (
                "bot.mjs:default",
                "import {opening} from './modern.mjs'\nexport default b => opening",
            ),
            ("bot.js:choose", "const choose = b => 4; if (require.main === module) throw 1"),
            ("bot.js:choose", "import {equal} from 'assert'; function choose(b) { return 4 }"),
            (
                "bot.mjs:choose",
                """import {createRequire} from 'module'; import {readFileSync} from 'fs'
                const one = createRequire(import.meta.url)('./book.json')
                const two = JSON.parse(readFileSync(new URL('./book.json', import.meta.url), 'utf8'))
                export const choose = b => (one.opening + two.opening) / 2""",
            ),
            ("bot.cjs:choose", "exports.choose = async b => (await import('only')).opening"),
            (
                "bot.ts:choose",
                "import {Cell} from './cells'\nexport const choose = (b: number[][]): Cell => Cell.Centre",
            ),
            ("bot.ts:choose", "function choose(b: number[][]): number { return 4 }"),
            ("page.js:choose", PAGE + "function choose(b) { return 4 }"),
            ("page.mjs:choose", PAGE + "export const choose = (b) => 4"),
        ]:
            for plain in [False, True]:
                with self.subTest(source, plain=plain):
                    said = self.ask(source, EMPTY, bot=bot, plain=plain)
                    self.assertEqual(said.replies, [{"A4": 1}], said.output)
                    self.assertEqual(set(said.notes) - {"limit"}, set())

    def test_a_move_that_rests_on_the_page_is_not_proved(self):
        for rest in [
            "function choose(b) { status.textContent = 'thinking'; return 4 }",
            "const hard = status.value === 'hard', choose = (b) => hard ? 0 : 4",
        ]:
            said = self.ask(PAGE + rest, EMPTY)
            self.assertEqual(said.replies, [{"A4": 1}])
            self.assertIn("document", said.says("unseen"))

    def test_a_file_that_never_finishes_loading(self):
        for plain in [False, True]:
            said = self.ask("const choose = (b) => 4\n\nfor (;;);", EMPTY, plain=plain, timeout=2)
            self.assertRegex(said.says("error"), "never finished loading.* line 3")

    def test_syntax_that_cannot_be_followed_withholds_the_proof(self):
        said = self.ask("const o = {}; function choose(b) { with (o) return 4 }", EMPTY)
        self.assertEqual((said.replies, list(said.notes)), ([{"A4": 1}], ["unseen"]))

    def test_rewriting_keeps_the_meaning(self):
        program = r"""
            let count = 0, log = []
            const tag = (parts, ...values) => parts.raw.join('|') + values
            class Base { static made = 0; constructor() { Base.made++ } get twice() { return 2 } }
            class Box extends Base {
              #items = new Map; static #limit = 3; size = () => this.#items.size
              add(key, value = key) { this.#items.set(key, value); return this }
              has(other) { return #items in other && Box.#limit > super.twice }
              *[Symbol.iterator]() { yield* this.#items.keys() }
            }
            function compute() {
              const box = new Box().add(1).add('a', 2), none = null, spaces = {inner: {Box}}
              let {a = 1, b: [c, , d = 5], ...rest} = {b: [2, 3], e: 6}
              ;[a, c] = [c, a]
              count++
              ;(() => log.push(count, a, c, d, rest))()
              outer: for (;;) { do { if (log.push(a--) > 7) break outer; continue outer } while (1) }
              log.push(none?.x.y.z, none?.[count++], box?.size(), box.no?.().x, delete none?.x)
              log.push([...box], box.has(box), new spaces.inner.Box().size(), typeof nowhere, Base.made)
              log.push(tag`a${1}b${`c${2}`}`, 4 / 2 / 1, /[/]}/.test('/}'), 2 ** 3 ** 2, 1_0n + '')
              const order = [], at = (n) => (order.push(n), n), cells = {}
              cells[at(1)] = cells[at(2)] ??= at(3); cells[at(1)] += at(4); cells.z ||= cells[1]--
              switch (count) { case 1: let late = 7; log.push((() => late++)(), late); default: }
              try { ({}).x?.y.z; (none?.x).y } catch { log.push('threw') }
              let X, random = (n) => n, r = random(3) /* - */ - 1, Random = () => Box
              X = class {}; r += random(0.5); const R = Random(), made = new R(), pair = {r, k: -r}
              const field = new (class { f = () => this; g = [() => this] })(), twice = (x) => (x, 2 * x)
              for (const key in {a: 1}) for ([cells.y, count] of [[key, 1]]) ;
              log.push(X.name, r, ~r, typeof r, pair.k, pair['r'], made.size(), field.f.name, twice(r))
              log.push(Math.floor(r), (0, random)(r) % 2, r ? random(r) : 0, `${r}`, delete cells?.['no'])
              log.push([3, 1].sort((x, y) => random(x) - y), structuredClone(Math.random() < 2))
              return JSON.stringify([log, order, cells, count])
            }
        """
        self.write({"plain.js": program + "console.log(compute())"})
        expected = self.call("node", "plain.js").stdout.strip()
        source = f"{program} const choose = (b) => compute() === {json.dumps(expected)} ? 4 : 0"
        said = self.ask(source, EMPTY)
        self.assertEqual(said.replies, [{"A4": 1}], said.output)
        self.assertNotIn("unseen", said.notes)

    def test_printing_stays_off_the_pipe(self):
        source = """console.log('hello')
            function choose(boards) {
              console.table(boards); process.stdout.write('A0\\n'); require('fs').writeSync(1, 'A1\\n')
              return 4
            }"""
        self.assertEqual(self.ask(source, EMPTY, EMPTY).replies, [{"A4": 1}] * 2)

    def test_replies_get_out_before_a_hang(self):
        for hang in ["for (;;);", "if (Math.random() < 1e-9) while (Math.random() < 2);"]:
            self.write({"bot.js": f"function choose(b) {{ if (b[0][0]) {{ {hang} }} return 4 }}"})
            with subprocess.Popen(
                [*ADAPTER, "bot.js:choose"],
                cwd=self.folder,
                env=settings(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            ) as adapter:
                try:
                    adapter.stdin.write(f"{EMPTY}\n{CORNER}\n".encode())
                    output = b""
                    while select.select([adapter.stdout], [], [], 0.3 if b"A4" in output else 30)[
                        0
                    ]:
                        output += adapter.stdout.read(4096) or self.fail(output)
                finally:
                    adapter.kill()
            self.assertEqual(Transcript(output.decode()).replies, [{"A4": 1}])


class Answers(AdapterTest):
    def test_forms(self):
        both = {"A4": 0.5, "B8": 0.5}
        forms = {
            "17": {"B8": 1},
            "'b8'": {"B8": 1},
            "({board: 1, cell: 8})": {"B8": 1},
            "({board: 1, row: 2, col: 2})": {"B8": 1},
            "[[0, 4], [1, 8]]": both,
            "['A4', {board: 1, cell: 8}]": both,
            "new Set([4, 17])": both,
            "null": {"resign": 1},
            "[]": {"resign": 1},
            "zeros(18).fill(1, 4, 5).fill(1, 17)": both,
            "zeros(18).fill(30, 4, 5).fill(10, 17)": {"A4": 0.75, "B8": 0.25},
            "new Float32Array(18).fill(3, 4, 5).fill(1, 17)": {"A4": 0.75, "B8": 0.25},
            "[zeros(9).fill(0.5, 4, 5), zeros(9).fill(0.5, 8)]": both,
            "[...zeros(18).keys()]": {f"{b}{c}": 1 / 18 for b in "AB" for c in range(9)},
            "zeros(18).fill(2, 4, 5)": {"A4": 1},
        }
        source = f"""const zeros = (n) => Array(n).fill(0), forms = [{",".join(forms)}]
            const choose = (boards, [board, cell]) => forms[9 * board + cell]"""
        requests = [f"{EMPTY}+{EMPTY} {'AB'[n // 9]}{n % 9}" for n in range(len(forms))]
        self.assertEqual(self.ask(source, *requests, weights=True).replies, list(forms.values()))

    def test_a_pair_is_told_from_a_list_by_the_other_answers(self):
        self.assert_all("checked", ["const choose = (b) => [0, best(b)]", "const choose = good"])
        self.assert_all("refuted", ["const choose = (b) => free(b).slice(0, 2)"])
        self.assert_all(
            "error",
            [
                "const choose = (b) => [Math.floor(best(b) / 3), best(b) % 3]",
                "const choose = (b) => marksOf(b) === 0 ? [0, 4] : best(b)",
                "const choose = (b) => [4, 4, 4, 4, 4, 4, 4, 4, 4]",
            ],
        )

    def test_whole_weights_are_told_from_a_list_by_the_other_answers(self):
        source = "const choose = (b) => CELLS.map((c) => good(b).includes(c) ? 2 : 0)"
        self.assert_all("checked", [source], positions=[".../.X./..."])

    def test_cells_counted_from_one(self):
        source = "const choose = (b, last) => last ? {board: 0, cell: last[1] + 1} : [5, 'A9']"
        said = self.ask(source, f"{EMPTY} -", f"{CORNER} A0", first_cell=1)
        self.assertEqual(said.replies, [{"A4": 1, "A8": 1}, {"A1": 1}])

    def test_boards_that_differ(self):
        source = "const choose = (b) => b[0][0] ? 12 : {board: 1, row: b[1].length - 3, column: 0}"
        shapes = [dict(lines=LINES), dict(lines=[[0, 3]])]
        said = self.ask(source, f"{EMPTY}+../..", f"{CORNER}+../..", shapes=shapes)
        self.assertEqual(said.replies, [{"B2": 1}, {"B3": 1}])

    def test_tokens(self):
        source = (
            "const choose = (b, last, t) => last ? new Map([[[0, 1], t + '!']]) : {A4: 7, 5: t}"
        )
        said = self.ask(source, f"{EMPTY} - -", f"{CORNER} A0 plan")
        self.assertEqual(said.replies, [{"A4:7": 1, "A5:-": 1}, {"A1:plan!": 1}])

    def test_a_crash_names_its_line_and_the_run_goes_on(self):
        source = "async function choose(b) {\n  if (b[0][0]) b[1].length\n  return 4\n}"
        said = self.ask(source, CORNER, EMPTY)
        self.assertRegex(said.says("crash"), r"TypeError.*\(bot.js:2\)")
        self.assertEqual(said.replies[1], {"A4": 1})

    def test_other_ways_to_fail_in_play(self):
        sources = [
            "const choose = b => process.exit(0)",
            "const choose = b => new Promise(() => 0)",
        ]
        self.assert_all("refuted", sources, positions=[EMPTY])


class Command(AdapterTest):
    def verify(self, source, code, *flags):
        self.write({"bot.js": BRAIN + source})
        return self.json("verify", "bot.js:choose", *flags, code=code)

    def test_a_proof(self):
        source = "const choose = (b) => good(b)[Math.floor(Math.random() * good(b).length)]"
        self.assertEqual(self.verify(source, 0)["basis"], "checked")

    def test_a_rare_blunder(self):
        result = self.verify("const choose = (b) => Math.random() < 1e-9 ? bad(b) : best(b)", 1)
        self.assertEqual(result["counterexample"]["fault"], "blunder")

    def test_a_clock_needs_the_users_word(self):
        source = "function choose(b) { console.log(Date.now()); return best(b) }"
        self.assertTrue(self.verify(source, 3)["fault_free"])
        self.assertEqual(self.verify(source, 0, "--ignore", "Date.now")["basis"], "assumed")

    def test_the_exported_players(self):
        for name in ["player.js", "player.mjs"]:
            self.notakto("export", "-o", name)
            self.assertEqual(self.json("verify", f"{name}:choose")["basis"], "checked")

    def test_it_starts_without_the_flags_for_node(self):
        options = dict(input=f"{CORNER}\n", env=settings())
        done = self.call(
            "node", ADAPTERS / "notakto_bot.js", f"{ADAPTERS}/bot.js:choose", **options
        )
        self.assertEqual((Transcript(done.stdout).replies, done.stderr), ([{"A1": 1}], ""))
        self.assertEqual(Transcript(done.stdout).notes, {})


class SetUp(AdapterTest):
    def test_mistakes_say_what_to_change(self):
        for source, advice in [
            ("const choose = (b) => require('no-such-package').best(b)", "npm install"),
            ("import 'no-such-package'; export const choose = (b) => 4", "npm install"),
            ("function choose(b) { b[0][4] = 1 }", "must return its move"),
            ("function choose(b) { console.log(4) }", "returns nothing"),
            ("function choose(b) { b[0][4] = 1; return b }", "marks the board"),
            ("function pick(b) { return 4 }", "no function choose; it has pick"),
            ("let board = []; const choose = () => board.indexOf(0)", "takes nothing"),
            ("const choose = (b) => document.title", "runs in Node.js"),
            ("const choose = (b) => require('fs').readFileSync('book')", "ENOENT"),
            ("const choose = (b) => b[0].map(() => -0.5)", "scores"),
            ("\nconst choose = (b) => { return 4", "SyntaxError"),
            ("require('fs').readFileSync(0); const choose = (b) => 4", "reads stdin"),
        ]:
            with self.subTest(source):
                said = self.ask(source, EMPTY)
                self.assertIn(advice, said.says("error"), said.output)
                self.assertEqual(said.replies, [])

    def test_the_wrapper_that_is_offered_works_as_it_is_pasted(self):
        for source in [
            "const choose = (board) => best([board])",
            "const choose = (b, player) => best([b[0].map((mark) => mark && player === 'X')])",
            "const choose = (b) => b[0].includes('') ? best([b[0].map((c) => +(c === 'X'))]) : null",
            "const choose = (b) => [Math.floor(best(b) / 3), best(b) % 3]",
            "const choose = async (b) => ({index: best(b), score: 1})",
            """function choose(rows) {
              const cell = best([rows.flatMap((row) => row.map((sign) => +(sign !== ' ')))])
              return rows[2][2].length && {x: cell % 3, y: Math.floor(cell / 3)} }""",
        ]:
            with self.subTest(source):
                advice = self.ask(BRAIN + source, *LIVE, plain=True).says("error")
                wrapper = re.search(r"bot\.js:notakto(.*)", advice)[1].replace("\\n", "\n")
                self.assertEqual(self.judge(source + wrapper, bot="bot.js:notakto")[0], "checked")

    def test_a_bot_that_only_plays_badly_is_offered_none(self):
        sources = [
            "const choose = (b) => 4",
            "const choose = (b) => Math.random() < 0.2 ? 9 : free(b)[0]",
            "const choose = (b, depth) => { depth = depth || 9; return marksOf(b) === 16 ? 4 : best(b) }",
        ]
        self.assert_all("refuted", sources)


if __name__ == "__main__":
    unittest.main()
