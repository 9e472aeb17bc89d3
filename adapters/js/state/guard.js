// The allow-list for everything outside plain ECMAScript. Each other global and each built-in module is
// behind a guard, which notes every use that is not listed here. The guards stand in the adapter's own
// realm: in a context of its own a bot's globals are slow to read, and `instanceof` changes its meaning.
"use strict";

const { realpathSync } = require("node:fs");
const { URL } = require("node:url");
const { format, types } = require("node:util");
const { isIgnoredFile } = require("../link/channel.js");
const { foreign, isObject, lasting, partsOf, sealed } = require("./heap.js");
const { phase, touch, unwatched } = require("./phase.js");

/** @param {string} names patterns, in which a dot is a dot @returns {RegExp} that matches any of them, whole */
const anyOf = (names) => new RegExp(`^(?:${names.trim().replaceAll(".", "\\.").split(/\s+/).join("|")})$`);

// These stay as they are, and natives.js goes through their functions.
const LANGUAGE = anyOf(`
  globalThis global undefined NaN Infinity Object Function Array Number Boolean String Symbol BigInt Math JSON Reflect
  RegExp Promise Map Set WeakMap WeakSet Iterator ArrayBuffer DataView (Big)?(Int|Uint|Float)\\d+(Clamped)?Array
  (Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error parseInt parseFloat isNaN isFinite (un)?escape
  (de|en)codeURI(Component)? \\$notakto`);
// These only print, and give nothing back.
const PRINTS = anyOf(`
  console.(log|info|warn|error|debug|trace|dir|table|assert|clear|count|countReset|group\\w*|time|timeEnd|timeLog)
  process.std(out|err).write`);
// Their results follow from their arguments, and they keep nothing.
const PURE = anyOf(`
  assert(.strict)?(.(ok|fail|(not)?([dD]eep)?([sS]trict)?[eE]qual))? structuredClone atob btoa (buffer.)?Buffer.isBuffer
  path(.posix)?.(join|resolve|normalize|relative|basename|dirname|extname|parse|format|isAbsolute)
  util.(format|inspect|isDeepStrictEqual|types.is\\w+) url.fileURLToPath process.(exit|cwd)`);
// sources.js has replaced these, and they are listed or sampled.
const DRAWS = anyOf("crypto.(webcrypto.)?(randomInt|randomBytes|randomFillSync|randomUUID|getRandomValues)");
// Values that are the same in every process.
const CONSTANTS = anyOf(`
  [\\w.]+.[A-Z][A-Z_\\d]+ process.(env.\\w+|versions?(.\\w+)?|platform|arch|std(in|out|err).isTTY)
  path.(sep|delimiter)`);
// Free as a file loads: reading its data, and waiting for input that never comes. What they give is guarded.
const AT_LOADING = anyOf(`
  fs.(promises.readFile|readFileSync|existsSync) fs.readFileSync\\(\\).(toString|Symbol\\(Symbol.toPrimitive\\))
  (url.)?URL url.pathToFileURL (URL|url.\\w+)\\(\\).(href|pathname|toString) process.(on|once)(\\(\\).(on|once))?
  process.stdin.(on|once|resume|setEncoding) readline.createInterface(\\(\\).(on|once|question|prompt|setPrompt))*`);

// Taken before they are guarded.
const [RealProxy, { defineProperty }] = [Proxy, Object];
/** @type {Map<string, Function>} what is called in place of a host function */
const overrides = new Map();
/** @type {Map<string, any>} */
const guards = new Map();
/** @type {WeakMap<object, any>} what is behind each guard */
const behind = new WeakMap();

/** @param {any} value */
const unguarded = (value) => behind.get(value) || value;

/** @param {string} name @param {any[]} args */
function isFreeAtLoading(name, [file]) {
  // Such a handler could swallow a stack overflow.
  if (phase.loads === 0 || !AT_LOADING.test(name) || file === "unhandledRejection") return false;
  if (!/^fs\.[\w.]*readFile\w*$/.test(name)) return true;
  return (typeof file === "string" || file instanceof URL) && !/^\/(?:dev|proc|sys)\//.test(realpathSync(file));
}

/** @param {string} name @param {any[]} args @param {(args: any[]) => any} call */
function callHost(name, args, call) {
  const override = overrides.get(name);
  if (override) return override(...args);
  try {
    if (PRINTS.test(name) && !(name.endsWith("write") && args.some((value) => typeof value === "function"))) {
      // Formatting can call the bot's own code, so a repeat does that much.
      if (phase.isRepeat && /\.(?:log|info|warn|error|debug|write)$/.test(name)) format(...args);
      else call(args);
      return name.endsWith("write") || undefined;
    }
    if (DRAWS.test(name) || (PURE.test(name) && !(name === "structuredClone" && args.length > 1)))
      return call(name === "url.fileURLToPath" ? args.map(unguarded) : args);
  } catch (error) {
    // The error is a host object.
    if (name !== "process.exit") touch(name, "gets an error from");
    throw error;
  }
  const real = args.map(unguarded);
  if (isFreeAtLoading(name, real)) {
    if (name === "readline.createInterface" && real[0] && real[0].input) {
      real[0] = { ...real[0], input: unguarded(real[0].input), output: unguarded(real[0].output) };
    }
    const result = call(real);
    // Calls can be chained, so only the first adds to the name.
    const held = (/** @type {any} */ value) =>
      guard(value, `${name.replace(/\(\).*/, "").replace(/promises\.(\w+)/, "$1Sync")}()`);
    return result instanceof Promise ? result.then(held) : held(result);
  }
  if (!(name.startsWith("fs.") && typeof real[0] === "string" && isIgnoredFile(real[0]))) touch(name, "calls");
  return asForeign(call(real));
}

/** @param {any} value that the host gave after a note. No proof is `checked` now, so it needs no guard. */
function asForeign(value) {
  const isData = !isObject(value) || Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  if (!isData || types.isProxy(value)) foreign.add(value);
  return value;
}

/** @param {any} real @param {string} name @returns {any} */
function guard(real, name) {
  if (!isObject(real)) return real;
  if (behind.get(guards.get(name)) === real) return guards.get(name);
  const isNamespace = /^(?:[^.(]+|process\.env|\w+\.(?:promises|strict|posix))$/.test(name);
  /** @type {(verb: string, key?: string | symbol) => any} */
  const use = (verb, key) => {
    touch(key === undefined ? name : `${name}.${String(key)}`, verb);
    return real;
  };
  /** @type {(key: string | symbol) => any} */
  function get(key) {
    if (key === Symbol.hasInstance) return (/** @type {unknown} */ value) => unguarded(value) instanceof real;
    const [value, part] = [unwatched(() => real[key]), `${name}.${String(key)}`];
    // What it inherits from the language, such as `bind`, comes back to this guard when it is called.
    if (sealed.has(value) && !Object.getOwnPropertyDescriptor(real, key)) return value;
    if (part === "process.argv" || (value === undefined && !(key in real))) return value;
    if (isObject(value) && key !== "prototype" && (typeof value === "function" || !name.includes("(")))
      return guard(value, part);
    if (!CONSTANTS.test(part) && !isFreeAtLoading(part, [])) use("reads", key);
    return asForeign(value);
  }
  // The target is a blank, as a proxy may not hide the fixed properties of its own target.
  const proxy = new RealProxy(typeof real === "function" ? function () {}.bind(null) : {}, {
    get: (_, key) => get(key),
    apply: (_, self, args) => callHost(name, args, (given) => Reflect.apply(Object(real), unguarded(self), given)),
    construct: (_, args, target) =>
      callHost(name, args, (given) => Reflect.construct(Object(real), given, unguarded(target))),
    has: (_, key) => key in (isNamespace ? real : use("reads")),
    ownKeys: () => (isNamespace ? Object.getOwnPropertyNames(real) : Reflect.ownKeys(use("reads"))),
    getOwnPropertyDescriptor(_, key) {
      const found = Object.getOwnPropertyDescriptor(isNamespace ? real : use("reads"), key);
      const read = () => get(key);
      sealed.add(read);
      return found && { get: read, enumerable: found.enumerable, configurable: true };
    },
    getPrototypeOf: () => (typeof real === "function" ? Function.prototype : Object.prototype),
    set: (_, key, value) => Reflect.set(use("sets", key), key, value),
    defineProperty: (_, key, property) => Reflect.defineProperty(use("sets", key), key, property),
    deleteProperty: (_, key) => Reflect.deleteProperty(use("deletes", key), key),
    setPrototypeOf: (_, prototype) => Reflect.setPrototypeOf(use("changes"), prototype),
    preventExtensions: () => !use("changes"),
  });
  guards.set(name, proxy);
  behind.set(proxy, real);
  foreign.add(proxy);
  return proxy;
}

/** @param {string} name @param {PropertyDescriptor} original Node.js makes many globals only when they are read */
function guardGlobal(name, original) {
  let real = original.value;
  const get = () => {
    if (real === undefined && original.get) {
      real = unwatched(() => Reflect.apply(Object(original.get), globalThis, []));
      // Node's getter has put the value in the guard's place, which is no change of the bot's.
      defineProperty(globalThis, name, guarded);
      Object(lasting.get(globalThis)).parts = partsOf(globalThis);
    }
    // From Node.js 22 on, to list the globals loads `fetch`, which goes on to compile WebAssembly.
    const isForNode = name === "WebAssembly" && /\(node:internal\/deps/.test(String(new Error().stack).split("\n")[2]);
    if (phase.isUnwatched || isForNode) return real;
    // Through a guard, `eval` would lose sight of local variables.
    if (name === "eval" || !isObject(real)) touch(name, "uses");
    return name === "eval" ? real : guard(real, name);
  };
  const set = (/** @type {unknown} */ value) => {
    if (phase.loads === 0) touch(name, "sets");
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  };
  const guarded = { get, set, enumerable: original.enumerable, configurable: true };
  sealed.add(get).add(set);
  Object.defineProperty(globalThis, name, guarded);
}

function guardGlobals() {
  for (const [name, original] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
    if (!LANGUAGE.test(name)) guardGlobal(name, original);
  }
  // Under a symbol, `fetch` keeps its connections.
  for (const key of Object.getOwnPropertySymbols(globalThis)) {
    const value = Reflect.get(globalThis, key);
    if (isObject(value)) Reflect.set(globalThis, key, guard(value, "fetch"));
  }
}

module.exports = { anyOf, guard, guardGlobals, overrides, unguarded };
