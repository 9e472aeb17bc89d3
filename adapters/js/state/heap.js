// The lasting state: every object that the bot can reach between moves. The inspector reads what the
// language hides: closures, private fields, bound arguments, weak collections and promises.
"use strict";

const { Buffer } = require("node:buffer");
const { Session } = require("node:inspector");
const { types } = require("node:util");
const { sourceOf } = require("../link/bot.js");
const { isIgnored, note, noteOnce } = require("../link/channel.js");

/**
 * @typedef {object} Lasting
 * @property {string} name by which the bot reaches it
 * @property {string} path the same in every game that makes it
 * @property {boolean} isGained whether a move made it, for a memo
 * @property {unknown[] | null} parts as they were at first; null once it is known to have changed
 * @property {Set<unknown> | null} touched the keys that are in this run's journal
 * @property {Set<unknown> | null} filled the elements that it has gained
 */

/** @type {Map<unknown, Lasting>} */
const lasting = new Map();
/** @type {WeakSet<object>} the language's functions and the adapter's, which hide nothing of the bot's */
const sealed = new WeakSet();
/** @type {WeakSet<object>} guards, and what a note or the user's word already covers */
const foreign = new WeakSet();
/** @type {{pattern: RegExp, place: number, name: string}[]} the lasting regular expressions that keep their place */
const patterns = [];
const heap = { hasPrivateFields: false, hasBuffers: false, hasMemory: false };
/** @type {Map<unknown, string>} the objects of the language, in which a bot can keep state too */
const intrinsics = new Map();

// To list the keys of a longer typed array takes longer than to ask the inspector for those that are no index.
const MAX_KEYS = 1024;
const ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
const GENERATOR = Object.getPrototypeOf(function* () {}).prototype;
const HIDDEN = /^(?:#|\[\[(?:Scopes|TargetFunction|BoundThis|BoundArgs|Entries|Promise\w+)\]\])/;
const session = new Session();
// What passes to and from the inspector.
const box = { value: /** @type {any} */ (null) };

/** @param {unknown} value @returns {value is object} */
const isObject = (value) => (typeof value === "object" && value !== null) || typeof value === "function";

/** @param {string} method @param {object} parameters @returns {any} */
function post(method, parameters) {
  let reply;
  session.post(
    `Runtime.${method}`,
    parameters,
    (/** @type {unknown} */ error, /** @type {any} */ got) => (reply = got)
  );
  return reply;
}

session.connect();
Reflect.set(globalThis, "$box", box);
const boxId = post("evaluate", { expression: "$box" }).result.objectId;
Reflect.deleteProperty(globalThis, "$box");

/** @param {object} object @returns {Map<string, any>} its hidden slots, and for a typed array its named properties */
function inspect(object) {
  box.value = object;
  const call = { objectId: boxId, objectGroup: "notakto" };
  const { objectId } = post("callFunctionOn", {
    ...call,
    functionDeclaration: "function () { return this.value }",
  }).result;
  const found = post("getProperties", { objectId, ownProperties: true, nonIndexedPropertiesOnly: true });
  const hidden = [...(found.internalProperties || []), ...(found.privateProperties || [])].filter(({ name }) =>
    HIDDEN.test(name)
  );
  const slots = hidden.concat(types.isTypedArray(object) ? found.result : []).filter(({ value }) => value);
  const functionDeclaration = "function (...values) { this.value = values }";
  post("callFunctionOn", { ...call, functionDeclaration, arguments: slots.map(({ value }) => value) });
  post("releaseObjectGroup", call);
  // A class and its parent may each have a field of one name.
  return new Map(slots.map(({ name }, at) => [name[0] === "#" ? name + " ".repeat(at) : name, box.value[at]]));
}

/**
 * @param {any} object
 * @param {boolean} [isNew] false for a lasting one, whose kind is known to be readable
 * @returns {any[] | null} a label and a value for all that it holds, closures aside; null if that cannot be read
 */
function partsOf(object, isNew = true) {
  if (types.isProxy(object) && !sealed.has(object)) return null;
  const prototype = Object.getPrototypeOf(object);
  const parts = ["[[Prototype]]", prototype, "[[Extensible]]", Object.isExtensible(object)];
  const isPlain = prototype === Object.prototype || prototype === Array.prototype;
  const elements = types.isTypedArray(object) ? object.length : 0;
  for (const key of elements > MAX_KEYS ? [] : Reflect.ownKeys(object).slice(elements)) {
    const { value, get, set, writable, enumerable, configurable } = Object(
      Object.getOwnPropertyDescriptor(object, key)
    );
    parts.push(key, get || value);
    if (!writable || !enumerable)
      parts.push("[[Flags]]", `${writable} ${enumerable} ${configurable}`, "[[Setter]]", set);
  }
  if (types.isMap(object)) Map.prototype.forEach.call(object, (value, key) => parts.push(key, value));
  else if (types.isSet(object)) Set.prototype.forEach.call(object, (key) => parts.push(key, true));
  else if (types.isArrayBuffer(object)) parts.push("[[Bytes]]", Buffer.from(object).toString("latin1"));
  else if (ArrayBuffer.isView(object))
    parts.push("[[Buffer]]", object.buffer, "[[At]]", `${object.byteOffset}+${object.byteLength}`);
  else if (types.isRegExp(object)) parts.push("[[Source]]", `${object.source}/${object.flags}`);
  else if (types.isBoxedPrimitive(object)) parts.push("[[Value]]", object.valueOf());
  else if (!isPlain && isNew && isIterator(object)) return null;
  const isWeak = types.isWeakMap(object) || types.isWeakSet(object);
  const mayHide = isWeak || types.isPromise(object) || elements > MAX_KEYS || (heap.hasPrivateFields && !isPlain);
  for (const [name, value] of mayHide && !sealed.has(object) ? inspect(object) : []) {
    if (name === "[[PromiseState]]" && value === "pending") return null;
    if (name === "[[Entries]]") for (const entry of isWeak ? Array.from(value) : []) parts.push(entry.key, entry.value);
    else if (!/^\[\[(?:Scopes|Bound|Target)/.test(name)) parts.push(name.trimEnd(), value);
  }
  return parts;
}

/** @param {object} object @returns {boolean} whether it has a place that cannot be read. A generator's is watched. */
function isIterator(object) {
  const isPrototype = sealed.has(object) || Object.getPrototypeOf(object) === GENERATOR;
  return !isPrototype && !types.isGeneratorObject(object) && Object.prototype.isPrototypeOf.call(ITERATOR, object);
}

/** @param {Function} closure @returns {[unknown, string][] | null} what it has captured; null if it is the host's */
function capturedBy(closure) {
  const slots = inspect(closure);
  if (slots.has("[[TargetFunction]]")) {
    const bound = [slots.get("[[TargetFunction]]"), slots.get("[[BoundThis]]"), ...slots.get("[[BoundArgs]]")];
    return bound.map((value) => [value, ""]);
  }
  if (!slots.has("[[Scopes]]") || /\{ \[native code\] \}$/.test(sourceOf(closure))) return null;
  const scopes = Array.from(slots.get("[[Scopes]]")).filter(({ description }) => description !== "Global");
  const variables = scopes.flatMap(({ object }) => Object.keys(object).map((name) => [object[name], name]));
  // The inspector leaves out the `this` of an arrow function, so rewrite_writes.js adds $this to fetch it.
  return variables.map(([value, name]) => (name === "$this" && value ? [value(), "this"] : [value, name]));
}

/** @param {string} name */
function reportMemory(name, how = "changes from one move to the next") {
  heap.hasMemory = true;
  const flag = name.replace(/^this\.(?=.)|#/g, "");
  noteOnce(
    "memory",
    `${name} ${how}. Keep it in a token, with --memory token; or, if no move depends on it, give --ignore ${flag}`
  );
}

/** @param {string} name of an object @param {unknown} key @returns {string} that of its part */
const partName = (name, key) =>
  typeof key !== "string" || !/^#?[A-Za-z_$][\w$]*$/.test(key) ? name : name === "globalThis" ? key : `${name}.${key}`;

/**
 * Makes lasting state of these values, and of all that they lead to.
 * @param {[unknown, string][]} roots each with its name @param {string} [path] of the memo's entry that holds them
 */
function adopt(roots, path) {
  // The nearest name for a thing is the one that is used.
  const queue = roots.map(([value, name]) => ({ value, name, path }));
  for (let next = 0; next < queue.length; next++) {
    if (next % 4096 === 4095) note("busy");
    const { value, name, path } = queue[next];
    if (!isObject(value) || lasting.has(value) || foreign.has(value)) continue;
    const known = intrinsics.get(value);
    if (!known && isIgnored(name)) continue;
    const parts = partsOf(value);
    const captured = typeof value === "function" && !sealed.has(value) ? capturedBy(value) : [];
    const own = known || name;
    // What a module exports are its variables, which are watched as such.
    const first = types.isModuleNamespaceObject(value) ? null : parts;
    lasting.set(value, {
      name: own,
      path: path || `@${lasting.size}`,
      isGained: Boolean(path),
      parts: first,
      touched: null,
      filled: null,
    });
    if (!parts || !captured) reportMemory(own, "lasts from one move to the next, and cannot be read");
    const pattern = types.isRegExp(value) && /** @type {RegExp} */ (value);
    if (pattern && /[gy]/.test(pattern.flags)) patterns.push({ pattern, place: pattern.lastIndex, name: own });
    if (types.isArrayBuffer(value)) heap.hasBuffers = true;
    for (const [part, label] of captured || [])
      if (isObject(part)) queue.push({ value: part, name: label || own, path });
    for (let at = 0; parts && at < parts.length; at++) {
      const [part, key] = [parts[at], parts[at - (at % 2)]];
      if (!isObject(part) || lasting.has(part)) continue;
      const inside = path && `${path}/${isObject(key) ? at : String(key)}`;
      queue.push({ value: part, name: types.isMap(value) || path ? own : partName(own, key), path: inside });
    }
  }
}

module.exports = {
  adopt,
  foreign,
  heap,
  intrinsics,
  isObject,
  lasting,
  partName,
  partsOf,
  patterns,
  reportMemory,
  sealed,
};
