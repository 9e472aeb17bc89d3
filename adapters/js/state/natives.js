// The allow-list for ECMAScript's own functions. Each is pure, or tells the journal what it is about to
// change, or withholds the proof. So one that a later Node.js adds is not taken to be pure.
"use strict";

const { argv } = require("node:process");
const { anyOf } = require("./guard.js");
const { foreign, intrinsics, isObject, sealed } = require("./heap.js");
const { changeEntry, changeWhole, resume, writeHooks } = require("./journal.js");
const { phase, touch } = require("./phase.js");

// chance/sources.js has replaced Math.random. The journal checks each lasting `lastIndex` after every run.
const PURE = anyOf(
  `
  (Math|Number|BigInt|Boolean|String|Symbol|JSON|Promise|\\w*Iterator\\w*).[^]+ globalThis.[^]+ [^]+.constructor
  [^]+.(toString|toLocaleString|valueOf|@\\w+|get_@\\w+) Error.(isError|prepareStackTrace) (g|s)et_stack
  Object.(keys|values|entries|fromEntries|groupBy|create|hasOwn|is\\w*|get\\w+)
  Object.prototype.(hasOwnProperty|isPrototypeOf|propertyIsEnumerable|get___proto__|__lookup\\w+)
  Reflect.(apply|construct|get\\w*|has|isExtensible|ownKeys) Function.prototype.(apply|bind|call|(g|s)et_\\w+)
  (Typed|Uint8)?Array.(from\\w*|of|isArray) Map.groupBy ArrayBuffer.isView RegExp.escape
  (Typed)?Array.prototype.(at|concat|entries|every|filter|find\\w*|flat|flatMap|forEach|includes|indexOf|join|keys|
    lastIndexOf|map|reduce|reduceRight|slice|some|subarray|to\\w+|values|with|get_\\w+)
  (Weak)?(Map|Set).prototype.(get|has|entries|forEach|keys|values|get_size|union|intersection|\\w*[dD]ifference|is\\w+)
  RegExp.prototype.(exec|test|get_\\w+) ArrayBuffer.prototype.(slice|get_\\w+) DataView.prototype.get\\w+`.replace(
    /\|\n +/g,
    "|"
  )
);
const IMPURE = anyOf("Function.prototype.toString Symbol.for Promise.prototype.then");
const CHANGES_ENTRY = anyOf("(Weak)?(Map|Set).prototype.(set|add|delete)");
const CHANGES_THIS = anyOf(`
  (Typed)?Array.prototype.(copyWithin|fill|pop|push|reverse|set|shift|sort|splice|unshift) (Map|Set).prototype.clear
  DataView.prototype.set\\w+ Object.prototype.(set___proto__|__define\\w+)`);
const CHANGES_FIRST = anyOf(`
  (Object|Reflect).(assign|define\\w+|deleteProperty|freeze|seal|preventExtensions|set|setPrototypeOf)
  Error.captureStackTrace`);
const RESUMES = anyOf("(Async)?Generator.(next|return|throw)");

const RealProxy = Proxy; // taken before it is guarded
const { apply, construct, getPrototypeOf } = Reflect;

/** @param {Function} native @param {string} name @returns {Function} the same, or one that tells of its use first */
function watched(native, name) {
  if (PURE.test(name) && !IMPURE.test(name)) return native;
  /** @type {(this: any, ...args: any[]) => any} */
  let wrapper = function (...args) {
    // The source of the bot's own functions has been rewritten.
    const isFree = name === "Function.prototype.toString" && sealed.has(this);
    // A method under one of Node's symbols would be handed objects of the host, without a guard.
    if (name === "Symbol.for" ? /^nodejs\./.test((args[0] = `${args[0]}`)) : !isFree) touch(name, "calls");
    return apply(native, this, args);
  };
  if (CHANGES_ENTRY.test(name)) {
    const isRemoval = name.endsWith("delete");
    wrapper = function (key, value) {
      changeEntry(this, key, isRemoval);
      return apply(native, this, [key, value]);
    };
  } else if (CHANGES_THIS.test(name) || RESUMES.test(name)) {
    const tell = RESUMES.test(name) ? resume : changeWhole;
    wrapper = function (...args) {
      tell(this);
      return apply(native, this, args);
    };
  } else if (name === "Promise.prototype.then") {
    wrapper = function (onValue, onError) {
      const told = (/** @type {unknown} */ error) => (phase.overflows++, writeHooks.caught(error), onError(error));
      return apply(native, this, [onValue, typeof onError === "function" ? told : onError]);
    };
  } else if (CHANGES_FIRST.test(name)) {
    wrapper = function (...args) {
      changeWhole(name === "Reflect.set" && args.length > 3 ? args[3] : args[0]);
      return apply(native, this, args);
    };
  }
  return Object.defineProperties(wrapper, { name: { value: native.name }, length: { value: native.length } });
}

/**
 * Code that is made from text would not be rewritten.
 * @param {Function} sample @returns {any}
 */
function guardConstructor(sample) {
  /** @type {any} */
  const real = sample.constructor;
  const make = (/** @type {unknown} */ _, /** @type {any[]} */ args) => {
    touch("Function", "makes code with");
    return construct(real, args);
  };
  const guarded = new RealProxy(real, { construct: make, apply: (target, _, args) => make(target, args) });
  Object.defineProperty(real.prototype, "constructor", { value: guarded });
  if (real.name !== "Function") Object.setPrototypeOf(real, Function);
  return guarded;
}

/** @returns {object} a frame of the stack, as Error.prepareStackTrace gets it */
function callSite() {
  const { prepareStackTrace } = Object(Error);
  Object.assign(Error, { prepareStackTrace: (/** @type {unknown} */ _, /** @type {object[]} */ [site]) => site });
  const site = Object(new Error().stack);
  Object.assign(Error, { prepareStackTrace });
  return site;
}

/** @returns {[any, string][]} the objects of the language, those that no global names included */
function languageObjects() {
  const makers = [function* () {}, async function* () {}, async () => {}];
  const iterators = [[].keys(), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/^/g)];
  if ("map" in iterators[0]) iterators.push(Object(iterators[0]).map(Number), Object(globalThis).Iterator.from({}));
  const [generator, asyncGenerator] = makers.map((maker) => Object(getPrototypeOf(maker)).prototype);
  const named = Object.entries(Object.getOwnPropertyDescriptors(globalThis))
    .filter(([name, { value }]) => isObject(value) && !/^(?:global|\$notakto)/.test(name))
    .map(([name, { value }]) => [value, name])
    .concat([[getPrototypeOf(Int8Array), "TypedArray"]]);
  return /** @type {[any, string][]} */ ([
    ...named.flatMap(([value, name]) => [
      [value, name],
      [value.prototype, `${name}.prototype`],
    ]),
    ...[generator, asyncGenerator, ...iterators.map(getPrototypeOf)].map((value, index) => [
      value,
      ["Generator", "AsyncGenerator"][index] || "Iterator",
    ]),
    ...[generator, asyncGenerator].map((value) => [getPrototypeOf(value), "Iterator"]),
    ...makers.flatMap((maker) => [
      [getPrototypeOf(maker), "Function"],
      [guardConstructor(maker), "Function"],
    ]),
    [argv, "process.argv"],
    [getPrototypeOf(callSite()), "CallSite"],
  ]).filter(([value]) => isObject(value));
}

function watchNatives() {
  sealed.add(Function);
  Object.defineProperty(globalThis, "Function", { value: guardConstructor(() => {}) });
  const objects = languageObjects();
  // From Node.js 22 on, every error has these accessors.
  for (const part of Object.values(Object(Object.getOwnPropertyDescriptor(new Error(), "stack"))))
    sealed.add(Object(part));
  for (const [object, owner] of new Map(objects)) {
    sealed.add(object);
    for (const key of Reflect.ownKeys(object)) {
      const property = /** @type {Record<string, any>} */ (Object.getOwnPropertyDescriptor(object, key));
      const name = typeof key === "symbol" ? `@${String(key.description).replace(/.*\./, "")}` : key;
      for (const role of ["value", "get", "set"].filter((role) => typeof property[role] === "function")) {
        const native = property[role];
        sealed.add(native);
        if (key === "prototype") continue;
        sealed.add((property[role] = watched(native, `${owner}.${role === "value" ? "" : `${role}_`}${name}`)));
        if (property[role] !== native) Reflect.defineProperty(object, key, property);
      }
    }
  }
  for (const [object, name] of objects) intrinsics.set(object, name);
  intrinsics.set(globalThis, "globalThis");
  foreign.add(Object(globalThis).$notakto);
}

module.exports = { watchNatives };
