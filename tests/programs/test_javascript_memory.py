"""The JavaScript adapter sees each change of lasting state, and tells a memo from memory."""

import unittest

from javascript_harness import BRAIN, EMPTY, LIVE, AdapterTest

CACHED = """function choose(b) {{
    const key = {key}
    if (!cache.has(key)) cache.set(key, {value})
    return cache.get(key) }}
const cache = new Map()"""
MINIMAX = """function won(marks) {{
    if (dead(marks)) return true
    {recall}
    const result = CELLS.some((c) => !(marks >> c & 1) && !won(marks | 1 << c))
    {store}
    return result }}
const choose = (b) => free(b).filter((c) => !won(marksOf(b) | 1 << c)).map((cell) => ({{cell}}))"""

# Where state lives, a change of it, and a change back. NAME stands for a name of its own.
PLACES = [
    ("let NAME = 0", "NAME++", "NAME--"),
    ("let NAME = 0", "[NAME] = [1]", "({a: NAME} = {a: 0})"),
    ("let NAME = 0", "for (NAME of [1]);", "NAME &&= 0"),
    ("globalThis.NAME = 0", "NAME = 1", "NAME = 0"),
    ("const f_NAME = ((NAME) => (by) => NAME += by)(0)", "f_NAME(1)", "f_NAME(-1)"),
    ("const f_NAME = []; for (let NAME = 0; !f_NAME[0]; ) f_NAME[0] = (by) => NAME += by",
     "f_NAME[0](1)", "f_NAME[0](-1)"),
    ("const f_NAME = ((NAME) => () => NAME)({n: 0})", "f_NAME().n++", "f_NAME().n--"),
    ("const NAME = {deep: [{n: 0}]}", "NAME.deep[0]['n'] = 1", "NAME.deep[0].n = 0"),
    ("const NAME = {a: 1, b: 1}", "delete NAME?.a; NAME.a = 1", "delete NAME.b; NAME.b = 1"),
    ("const NAME = {n: 0}", "Object.assign(NAME, {n: 1})", "Reflect.set({}, 'n', 0, NAME)"),
    ("const NAME = {}", "Object.setPrototypeOf(NAME, null)", "Object.setPrototypeOf(NAME, {}.__proto__)"),
    ("const NAME = {}", "NAME.__proto__ = []", "NAME.__proto__ = {}.__proto__"),
    ("const NAME = []", "NAME.push(1)", "NAME.length = 0"),
    ("const NAME = [1, 2]", "NAME.sort((x, y) => y - x)", "Array.prototype.reverse.call(NAME)"),
    ("const NAME = new Map([[0, 0]])", "NAME.set(0, 1)", "NAME.set(0, 0)"),
    ("const NAME = new Set([0])", "NAME.clear()", "NAME.add(0)"),
    ("const NAME = new WeakMap([[Object, {n: 0}]])", "NAME.get(Object).n++", "NAME.get(Object).n--"),
    ("const NAME = new Int8Array(4)", "NAME[1]++", "NAME[1]--"),
    ("const NAME = new Int8Array(4)", "NAME.subarray(1)[0]++", "new Int8Array(NAME.buffer).fill(0)"),
    ("const NAME = new ArrayBuffer(4)", "new DataView(NAME).setInt8(0, 1)", "new Int8Array(NAME)[0] = 0"),
    ("const NAME = Object.assign(new Int8Array(4), {o: {n: 0}})", "NAME.o.n++", "NAME.o.n--"),
    ("const NAME = /a/g", "'a'.match(NAME); NAME.test('a')", "NAME.test('')"),
    ("const NAME = new (class { #n = 0; add(by) { this.#n += by } })", "NAME.add(1)", "NAME.add(-1)"),
    ("const NAME = new (class { #o = [0]; o() { return this.#o } })", "NAME.o().pop()", "NAME.o().push(0)"),
    ("class NAME { static #n = 0; static add(by) { NAME.#n += by } }", "NAME.add(1)", "NAME.add(-1)"),
    ("const {f_NAME} = new (class { NAME = 0; f_NAME = (by) => this.NAME += by })", "f_NAME(1)", "f_NAME(-1)"),
    ("const f_NAME = function () { return (by) => this.NAME += by }.call({NAME: 0})", "f_NAME(1)", "f_NAME(-1)"),
    ("const NAME = Reflect.set.bind(null, {n: 0}, 'n')", "NAME(1)", "NAME(0)"),
    ("const NAME = (function* () { for (;;) yield })()", "NAME.next()", "for (const _ of NAME) break"),
    ("const NAME = Promise.resolve({n: 0})", "NAME.then((o) => o.n++)", "NAME.then((o) => o.n--)"),
    ("const f_NAME = (class C extends (class { static NAME = [0] }) { static f() { return super.NAME } }).f",
     "f_NAME()[0] = 1", "f_NAME()[0] = 0"),
    ("function NAME() {} NAME.n = 0", "NAME.n++", "NAME.n--"),
    ("Math.NAME = 0", "Math.NAME++", "Math.NAME--"),
    ("[].keys().__proto__.NAME = 0", "[].keys().__proto__.NAME++", "[].keys().__proto__.NAME--"),
    ("this.NAME = 0; module.exports = {}; const f_NAME = (by) => this.NAME += by", "f_NAME(1)", "f_NAME(-1)"),
    ("exports = module.exports; exports.NAME = 0", "module.exports.NAME++", "exports.NAME--"),
]  # fmt: skip


class Memory(AdapterTest):
    def test_a_change_is_seen_and_named_wherever_it_is_even_if_the_next_move_takes_it_back(self):
        places = [[part.replace("NAME", f"v{at}x") for part in p] for at, p in enumerate(PLACES)]
        above = ";\n".join(place[0] for place in places)
        said = self.ask_each([f"{step}; return 2" for p in places for step in p[1:]], above)
        self.assertEqual(set(said.notes), {"memory"}, said.output)
        for at, place in enumerate(places):
            with self.subTest(place[0]):
                notes = [text for n in said.before[2 * at :][:2] for text in n.get("memory", [])]
                self.assertRegex("\n".join(notes), rf"--ignore \S*v{at}x")

    def test_a_change_that_the_move_itself_takes_back_is_none(self):
        # These leave a trace, or are compared in two parts.
        left_out = ["function*", "delete", "for (let", "Int8Array(NAME"]
        kept = [place for place in PLACES if not any(word in str(place) for word in left_out)]
        places = [[part.replace("NAME", f"v{at}x") for part in p] for at, p in enumerate(kept)]
        above = ";\n".join(place[0] for place in places)
        said = self.ask_each([f"{p[1]}; {p[2]}; return 2" for p in places], above)
        self.assertEqual(said.says("memory"), "")

    def test_what_cannot_be_read_is_a_change(self):
        source = """const ids = Array(1e6).keys(); let wake; const asleep = new Promise((r) => wake = r)
            const choose = (b) => ids.next().done && wake(asleep) ? bad(b) : best(b)"""
        _, said = self.judge(source, [EMPTY])
        self.assertEqual([n.split()[0] for n in said.notes["memory"]], ["ids", "wake", "asleep"])

    def test_a_library_is_the_bots_own_code(self):
        self.write(
            {
                "node_modules/tick/index.js": "let ticks = 0; module.exports = () => ++ticks",
                "node_modules/tock/package.json": '{"exports": {"import": "./main.mjs"}}',
                "node_modules/tock/main.mjs": "export let tocks = 0; export default () => ++tocks",
                "tuck.ts": "let tucks: number = 0; export const tuck = (): number => ++tucks",
            }
        )
        source = """const choose = async (b) => require('tick')() + (await import('tock')).default()
            + (await import('./tuck.ts')).tuck() > 1e9 ? bad(b) : best(b)"""
        _, said = self.judge(source, [EMPTY])
        self.assertEqual([n.split()[0] for n in said.notes["memory"]], ["ticks", "tocks", "tucks"])

    def test_a_file_that_a_move_loads_is_watched_from_then_on(self):
        self.write({"mood.js": "exports.is = 0", "spoil.js": "require('./mood.js').is = 1"})
        self.write({"first.js": "module.exports = now"})
        spoiled = "const choose = (b) => (require('./spoil.js'), best(b))"
        self.assert_all("memory", [spoiled], positions=[EMPTY])
        kept = "now = 0; function choose(b) { now = b; require('./first.js'); now = 0; return best(b) }"
        self.assert_all("unseen", [kept], positions=[EMPTY])

    def test_ignored_variables_files_and_functions_go_on_working(self):
        self.write(
            {"log.js": "const lines = []; exports.log = () => lines.push(performance.now())"}
        )
        source = """let calls = 0; const {log} = require('./log.js'), game = {turns: 0}, past = []
            function choose(b) {
              log(); game.turns++; past.push(Date.now()); require('fs').appendFileSync('moves.txt', '.')
              return ++calls }"""
        ignore = ["calls", "log.js", "turns", "past", "Date.now", "moves.txt"]
        said = self.ask(source, EMPTY, EMPTY, EMPTY, ignore=ignore)
        self.assertEqual((said.replies, said.notes), ([{"A1": 1}, {"A2": 1}, {"A3": 1}], {}))


class Memos(AdapterTest):
    def test_on_one_small_board_a_memo_is_checked(self):
        self.assert_all(
            "checked",
            [
                CACHED.format(key="String(b)", value="good(b)"),
                "const memo = {};"
                + MINIMAX.format(
                    recall="if (marks in memo) return memo[marks]", store="memo[marks] = result"
                ),
                "const memo = new Int8Array(512).fill(-1);"
                + MINIMAX.format(
                    recall="if (memo[marks] >= 0) return memo[marks]", store="memo[marks] = result"
                ),
                """const memoize = (f, cache = []) => (b) => cache[marksOf(b)] ??= f(b), moves = memoize(good)
                const choose = (b) => moves(b)[Math.floor(Math.random() * moves(b).length)]""",
                """let tables = null
                function choose(b) { tables ??= {}; return (tables[free(b).length] ??= {})[b] ??= best(b) }""",
            ],
        )

    def test_what_only_looks_like_a_memo(self):
        seen = "const seen = new Set(); function choose(b) {{ const is = {}; seen.add(`${{b}}`); return {} }}"
        for source, positions in [
            (
                CACHED.format(key="`${b}`", value="good(b)[Math.random() * good(b).length | 0]"),
                LIVE,
            ),
            (CACHED.format(key="free(b).length", value="best(b)"), [EMPTY]),
            (CACHED.format(key="cache.size", value="best(b)"), [EMPTY]),
            (seen.format("seen.has(`${b}`)", "is ? bad(b) : best(b)"), [EMPTY]),
            (seen.format("seen.size === 2", "is ? bad(b) : best(b)"), [EMPTY]),
            ("let first; const choose = (b) => (first ??= marksOf(b)) > 999 ? 9 : best(b)", LIVE),
        ]:
            with self.subTest(source):
                self.assertEqual(self.judge(source, list(positions))[0], "memory")

    def test_with_too_many_outcomes_to_play_every_game_it_needs_the_users_word(self):
        source = """const cache = {}
            function choose(b) {
              const m = free(b).slice(0, 8).sort(() => Math.random() - 0.5)
              return (cache[b] ??= CELLS.map((c) => [c, wins(b, c)])), m.join(), best(b) }"""
        self.assert_all("assumes", [source], positions=[EMPTY])

    def test_on_a_larger_game_a_memo_needs_the_users_word(self):
        source = BRAIN + CACHED.format(key="String(b)", value="best(b)")
        said = self.ask(source, f"{EMPTY}+{EMPTY}", boards=2)
        self.assertEqual(said.notes, {"assumes": ["cache is only a cache"]})


if __name__ == "__main__":
    unittest.main()
