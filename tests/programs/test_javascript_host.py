"""Whatever a JavaScript bot touches is on the allow-list, is listed as chance, or withholds the proof."""

import json
import re
import unittest

from harness import ADAPTERS
from javascript_harness import CORNER, EMPTY, AdapterTest, Transcript, settings

# Prints each global and built-in module, with each of its members and that member's type.
SURVEY = """
const members = (value) => Object(value) !== value ? [] : [value, Object.getPrototypeOf(value) ?? {}]
  .filter((part) => part !== Object.prototype && part !== Function.prototype)
  .flatMap((part) => Object.getOwnPropertyNames(part))
  .filter((key) => !['arguments', 'caller', 'constructor'].includes(key))
  .flatMap((key) => { try { return [[key, value[key] === null ? 'null' : typeof value[key]]] } catch { return [] } })
const globals = Object.getOwnPropertyNames(globalThis).map((name) => [name, globalThis[name]])
const modules = require('module').builtinModules.concat('node:test')
  .map((name) => [`require('${name}')`, require(name)])
const all = [...globals, ...modules].filter(([, value]) => value !== globalThis)
const rows = all.map(([name, value]) => [name, typeof value, members(value)])
require('fs').writeFileSync('all.json', JSON.stringify(rows))
"""
LANGUAGE = re.compile(
    r"undefined|NaN|Infinity|Object|Function|Array|Number|Boolean|String|Symbol|BigInt|Math|JSON|Reflect|RegExp"
    r"|Promise|(Weak)?(Map|Set)|Iterator|ArrayBuffer|DataView|\w+\d\w*Array|parse(Int|Float)|is(NaN|Finite)"
    r"|(Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error|(un)?escape|(de|en)codeURI(Component)?"
)
# What may be called without a note. A change of the allow-list must be made here too.
PURE = re.compile(
    r"console\.(log|info|warn|error|debug|trace|dir|table|assert|clear|count\w*|group\w*|time(End|Log)?)"
    r"|assert(\.strict)?(\.(strict|ok|fail|\w*[eE]qual))?|structuredClone|atob|btoa|(buffer\.)?Buffer\.isBuffer"
    r"|path(\.posix)?\.(join|resolve|normalize|relative|\w+name|parse|format|isAbsolute)"
    r"|util\.(format|inspect|isDeepStrictEqual)|util\.types\.is\w+|url\.fileURLToPath|process\.(exit|cwd)"
    r"|crypto\.(random(Int|Bytes|FillSync|UUID)|getRandomValues)"
)
CONSTANT = re.compile(r".*\.[A-Z][A-Z_\d]+|process\.(version|platform|arch)|path\.(sep|delimiter)")

# Uses each of them through a guard of its name. Behind the guard is a mock, so that nothing is really called.
PROBE = """
const load = (file) => require(`${process.argv[2]}/js/${file}.js`)
const {guard} = load('state/guard'), {phase, startRequest} = load('state/phase'), {send} = load('link/outbox')
const mockOf = (kind) => kind === 'function' ? () => {} : kind === 'object' ? {} : 1
phase.loads = 0
for (const [name, key, kind] of require('./uses.json')) {
  startRequest()
  const used = key ? guard({[key]: mockOf(kind)}, name)[key] : guard(mockOf(kind), name)
  if (kind === 'function') used()
  if (kind === 'object') delete used.part
  send('used')
}
"""


class AllowList(AdapterTest):
    def hosts(self):
        self.write({"survey.js": SURVEY})
        self.call("node", "survey.js")
        found = json.loads((self.folder / "all.json").read_text())
        return [host for host in found if not LANGUAGE.fullmatch(host[0])]

    def test_every_global_and_built_in_module_is_behind_a_guard(self):
        hosts = [host for host, _, _ in self.hosts()]
        self.assertGreater(len(hosts), 100)
        said = self.ask_each([f"delete {host}.noSuchPart; return 2" for host in hosts])
        self.assertEqual([h for h, notes in zip(hosts, said.before) if "unseen" not in notes], [])

    def test_a_guard_lets_nothing_pass_but_the_allow_list(self):
        uses = {}
        for host, kind, members in self.hosts():
            name = re.sub(r"require\('(?:node:)?(.*)'\)", r"\1", host).replace("/", ".")
            uses.update({name: (name, "", kind)} if kind == "function" else {})
            uses.update({f"{name}.{key}": (name, key, part) for key, part in members})
        self.assertGreater(len(uses), 1500)
        self.write({"probe.js": PROBE, "uses.json": json.dumps(list(uses.values()))})
        said = Transcript(self.call("node", "probe.js", ADAPTERS, env=settings()).stdout)
        self.assertEqual(len(said.replies), len(uses))
        passed = [use for use, notes in zip(uses, said.before) if "unseen" not in notes]
        allowed = {"function": PURE, "object": re.compile("process.argv")}
        self.assertEqual(
            [u for u in passed if not allowed.get(uses[u][2], CONSTANT).fullmatch(u)], []
        )
        self.assertIn("console.log", passed)

    def test_ways_round_the_guards(self):
        escapes = [
            "eval('1')",
            "globalThis['ev' + 'al']('1')",
            "Function('return 1')()",
            "(() => {}).constructor('return 1')",
            "(async () => {}).constructor('return 1')",
            "(function* () {}).constructor.__proto__('return 1')",
            "console.log.constructor('return 1')",
            "Object.getOwnPropertyDescriptor(globalThis, 'Date').get().now()",
            "Object.getOwnPropertyDescriptor(process, 'pid').get()",
            "(({pid}) => pid)(process)",
            "({...require('os')}).EOL",
            "Date.now.call(null)",
            "Reflect.construct(Date, [])",
            "new (class extends Date {})",
            "await import('node:vm').then((vm) => vm.runInNewContext('1'))",
            "require('module').createRequire(__filename)('os').uptime()",
            "module.require('perf_hooks').performance.now()",
            "process.getBuiltinModule?.('os') ?? process.uptime()",
            "require('crypto').subtle.digest('SHA-1', new Uint8Array(1))",
            "AbortSignal.timeout(1)",
            "new WeakRef({})",
            "new Proxy({}, {})",
            "new Intl.DateTimeFormat().format()",
            "RegExp.$1",
            "String(best)",
            "process.env.TURNS = 1",
            "require.cache.turns = 1",
            "require('fs').readFileSync(__filename)",
            "process.stdout.write('', () => {})",
            "structuredClone(0, {transfer: []})",
            "try { console.table([], 1) } catch (error) { error.toString.turns = 1 }",
            "console.log({[Symbol.for('nodejs.util.inspect.custom')]: (_, __, inspect) => inspect.turns = 1})",
            "try { require('assert')(false) } catch (error) { error.constructor.turns = 1 }",
        ]
        said = self.ask_each([f"return (async () => {{ {e}; return 2 }})()" for e in escapes])
        for escape, reply, notes in zip(escapes, said.replies, said.before):
            with self.subTest(escape):
                self.assertEqual((reply, "unseen" in notes), ({"A2": 1}, True), notes)

    def test_what_is_taken_from_the_host_as_it_loads(self):
        taken = {
            "new URLSearchParams()": "URLSearchParams",
            "Date.now()": "Date.now",
            "process.pid": "process.pid",
            "setTimeout(() => {}, 1e6)": "setTimeout",
            "Buffer.alloc(1)": "Buffer.alloc",
            "require('fs').readFileSync('/proc/uptime', 'utf8')": "fs.readFileSync",
            "require('fs').readFileSync(__filename).buffer": "fs.readFileSync().buffer",
        }
        result, said = self.judge(f"const kept = [{','.join(taken)}], choose = best", [EMPTY])
        self.assertEqual([note.split()[0] for note in said.notes["unseen"]], list(taken.values()))

    def test_state_and_chance_that_the_engine_hides(self):
        counters = [
            "const count = (n = 0) => { try { return count(n + 1) } catch { return n } }",
            "const count = (n = 0) => { try { return count(n + 1) } catch ({}) { return n } }",
            "const count = (n = 0) => { try { return count(n + 1) } finally { return n } }",
            "const count = (n = 0) => { try { throw 1 } catch { count(n + 1) } finally { return n } }",
            "const deep = () => deep(), count = () => Promise.allSettled([(async () => deep())()])",
            "process.on('unhandledRejection', () => {}); const count = () => 0",
            "const count = {__proto__: {o: {n: 0}}, m() { return super.o.n++ }}.m",
            "class A { #m() {} m() { return this.#m.n = -~this.#m.n } }; const count = () => new A().m()",
            "const count = new (function () { return () => new.target.n = -~new.target.n })()",
        ]
        choose = "; const choose = async (b) => (await count()) === 77 ? bad(b) : best(b)"
        self.assert_all("unseen", [count + choose for count in counters], positions=[EMPTY])

    def test_state_on_the_frames_of_a_stack(self):
        source = """function choose(b) {
              const usual = Error.prepareStackTrace
              Error.prepareStackTrace = (_, [site]) => site.constructor.n = -~site.constructor.n
              const count = new Error().stack
              Error.prepareStackTrace = usual
              return count > 1e9 ? bad(b) : best(b) }"""
        self.assert_all("memory", [source], positions=[EMPTY, CORNER])

    def test_ordinary_errors_and_private_methods_are_free(self):
        source = """class Bot {
              #pick(b) { try { throw new RangeError('no') } catch ({}) { return best(b) } finally { Symbol.for('a') } }
              move(b) { return Promise.reject(b).catch(this.#pick.bind(this)) } }
            const choose = (b) => new Bot().move(b)"""
        self.assert_all("checked", [source], positions=[EMPTY])

    def test_a_draw_that_is_kept_is_no_cache(self):
        source = (
            "let isCalm; const choose = (b) => (isCalm ??= Math.random() < 1 - 1e-9) ? 'A4' : 'A0'"
        )
        said = self.ask(source, f"{EMPTY}+{EMPTY}", boards=2)
        self.assertIn("isCalm may keep the result of a draw", said.says("memory"))

    def test_an_imported_value_is_read(self):
        source = "import {pid} from 'node:process'; export const choose = (b) => pid === 7 ? 0 : 4"
        self.assertIn("process.pid", self.ask(source, EMPTY).says("unseen"))

    def test_everyday_uses_are_free(self):
        self.write({"book.json": '{"opening": 4}'})
        source = """const fs = require('fs'), path = require('path'), assert = require('assert')
            const book = JSON.parse(fs.readFileSync(path.join(__dirname, 'book.json')))
            require('readline').createInterface({input: process.stdin}).on('line', () => {}).on('close', () => {})
            function choose(b) {
              assert.strictEqual(b.length, 1); console.time('move'); console.table(b); console.timeEnd('move')
              if (process.env.DEBUG || process.argv.includes('-v') || b instanceof Date) return 9
              process.stdout.write('A0\\n')
              return marksOf(b) ? best(structuredClone(b)) : book.opening }"""
        self.assert_all("checked", [source])


if __name__ == "__main__":
    unittest.main()
