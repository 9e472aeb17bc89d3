// Compares the lasting state before and after each run. To compare all of it would cost more than most
// moves do, so every write first records what it is about to change, and only that is compared.
// A change is a memo's gain, which memo.js goes on to check, or else it is memory.
"use strict";

const { types } = require("node:util");
const { isIgnored, settings } = require("../link/channel.js");
const { adopt, heap, isObject, lasting, partName, partsOf, patterns, reportMemory } = require("./heap.js");
const { phase, touch } = require("./phase.js");

/**
 * @typedef {import("./heap.js").Lasting} Lasting
 * @typedef {object} Slot a variable, a property or an entry
 * @property {string} name
 * @property {string} path the same in every game
 * @property {() => unknown} get
 * @property {(value: unknown) => void} set
 * @property {unknown} old its value as the run began
 * @property {unknown} [value] that which it gained
 * @property {Lasting} [holder]
 * @property {unknown} [element] its index, in an array
 * @property {boolean} [isSpoilt] whether the run changed it in a way that its value does not show
 */

const ABSENT = Symbol("absent");
const MAX_GAINS = 1 << 18;
/** @type {Slot[]} those that this run has touched */
const slots = [];
/** @type {Map<object, unknown[] | null>} what this run may have changed anywhere, as it was */
const wholes = new Map();
/** @type {{gains: Slot[], count: number, names: Set<string>}} */
const memos = { gains: [], count: 0, names: new Set() };
const { defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;

/** @param {unknown[] | null} one @param {unknown[] | null} other */
const areSame = (one, other) =>
  one && other && one.length === other.length && one.every((part, at) => Object.is(part, other[at]));

/** @param {any} object is about to change in any way */
function changeWhole(object) {
  const whole = heap.hasBuffers && ArrayBuffer.isView(object) && lasting.has(object.buffer) ? object.buffer : object;
  if (lasting.has(whole) && !wholes.has(whole)) wholes.set(whole, partsOf(whole, false));
  if (whole !== object && lasting.has(object) && !wholes.has(object)) wholes.set(object, partsOf(object, false));
}

/** @param {Lasting} holder @param {unknown} key @returns {boolean} whether this is the run's first write there */
function isFirstTouch(holder, key) {
  if (!holder.touched) holder.touched = new Set();
  return holder.touched.size < holder.touched.add(key).size;
}

/**
 * @param {Lasting} holder @param {unknown} key @param {string} name @param {Slot["get"]} get
 * @param {Slot["set"]} set
 */
function record(holder, key, name, get, set) {
  const known = lasting.get(key);
  const path = `${holder.path}/${typeof key} ${known ? known.path : isObject(key) ? "" : String(key)}`;
  /** @type {Slot} */
  const slot = { name, path, holder, get, set, old: get(), isSpoilt: isObject(key) && !known };
  slots.push(slot);
  return slot;
}

/** @param {any} object @param {Lasting} holder @param {string | symbol} key @param {boolean} isRemoval */
function changeProperty(object, holder, key, isRemoval) {
  const isElement =
    (Array.isArray(object) || ArrayBuffer.isView(object)) && typeof key === "string" && /^\d+$/.test(key);
  if (wholes.has(object)) return undefined;
  if (Array.isArray(object) && (key === "length" || isRemoval)) return changeWhole(object);
  if (settings.ignore.length > 0 && isIgnored(partName(holder.name, key))) return void (holder.parts = null);
  const property = getOwnPropertyDescriptor(object, key);
  if (isRemoval && property) spoil(holder, key);
  if (!isFirstTouch(holder, key)) return undefined;
  const length = Array.isArray(object) ? object.length : 0;
  const get = () => {
    const now = getOwnPropertyDescriptor(object, key);
    return now ? now.get || now.value : ABSENT;
  };
  const set = (/** @type {unknown} */ value) => {
    if (value === ABSENT) deleteProperty(object, key);
    else
      defineProperty(object, key, { ...(property || { writable: true, enumerable: true, configurable: true }), value });
    if (value === ABSENT && isElement && Array.isArray(object)) object.length = length;
  };
  const isNamed = property || holder.name === "globalThis";
  const slot = record(holder, key, isNamed && !holder.isGained ? partName(holder.name, key) : holder.name, get, set);
  slot.isSpoilt = isRemoval && Boolean(property);
  if (isElement) slot.element = key;
  if (ArrayBuffer.isView(object)) Object(lasting.get(object.buffer)).parts = null;
  return undefined;
}

/**
 * To remove an old entry and add it again changes the order.
 * @param {Lasting} holder @param {unknown} key
 */
function spoil(holder, key) {
  if (!holder.touched || !holder.touched.has(key)) return;
  for (const slot of slots) if (slot.holder === holder && slot.old !== ABSENT) slot.isSpoilt = true;
}

/** @param {any} collection a Map or a Set, perhaps weak @param {unknown} key @param {boolean} isRemoval */
function changeEntry(collection, key, isRemoval) {
  const holder = lasting.get(collection);
  if (!holder || wholes.has(collection)) return;
  if (isRemoval) spoil(holder, key);
  if (!isFirstTouch(holder, key)) return;
  // A subclass may have methods of its own.
  const kind = /** @type {any} */ ([Map, Set, WeakMap, WeakSet].find(({ name }) => types[`is${name}`](collection)))
    .prototype;
  const get = () => (!kind.has.call(collection, key) ? ABSENT : kind.get ? kind.get.call(collection, key) : true);
  const set = (/** @type {unknown} */ value) =>
    (value === ABSENT ? kind.delete : kind.set || kind.add).call(collection, key, value);
  const slot = record(holder, key, holder.name, get, set);
  if (isRemoval && slot.old !== ABSENT) slot.isSpoilt = true;
}

/** @param {unknown} generator */
function resume(generator) {
  const holder = lasting.get(generator);
  if (holder) reportMemory(holder.name);
}

/** What rewrite_writes.js makes the bot call. */
const writeHooks = {
  phase,
  /** @type {any} the key that `at` was given, as it is to be used */
  key: "",
  /**
   * `object[key]` is about to be written.
   * @param {any} object @param {any} key
   */
  at(object, key, isRemoval = false) {
    const holder = lasting.get(object);
    if (holder) {
      key = typeof key === "symbol" ? key : isObject(key) ? Reflect.ownKeys({ [Object(key)]: 0 })[0] : String(key);
      changeProperty(object, holder, key, isRemoval);
    } else if (heap.hasBuffers && ArrayBuffer.isView(object)) changeWhole(object);
    this.key = key;
    return object;
  },
  /** @param {any} object @param {string} key @param {(object: any) => unknown} get @param {Function} set */
  atPrivate(object, key, get, set) {
    const holder = lasting.get(object);
    if (holder && isIgnored(partName(holder.name, key))) holder.parts = null;
    else if (holder && isFirstTouch(holder, key)) {
      record(
        holder,
        key,
        partName(holder.name, key.replace(/ .*/, "")),
        () => get(object),
        (value) => set(object, value)
      );
    }
    return object;
  },
  /**
   * A captured variable is about to be written.
   * @param {string} name @param {Slot["get"]} get @param {Slot["set"]} set
   */
  variable(name, get, set) {
    if (phase.isPlaying) slots.push({ name, path: name, get, set, old: get() });
    return phase.stamp;
  },
  /** @param {unknown} error */
  caught(error) {
    if (!(error instanceof RangeError && /call stack/.test(error.message))) phase.overflows--;
  },
  /** @param {unknown} _ @param {unknown} value */
  second: (_, value) => value,
};

/** @param {Slot} slot @returns {boolean} whether it held no entry. In an array, any first value may stand for none. */
function wasEmpty({ old, element, holder }) {
  if (element !== undefined && holder) return !holder.filled || !holder.filled.has(element);
  return old === ABSENT || old === undefined || old === null;
}

/** @param {Slot} slot @param {boolean} isFilled */
function markElement({ holder, element }, isFilled) {
  if (!holder || element === undefined) return;
  if (!holder.filled) holder.filled = new Set();
  if (!isFilled) holder.filled.delete(element);
  else if (holder.filled.size < MAX_GAINS) holder.filled.add(element);
}

/** @param {Slot} slot */
function compare(slot) {
  if (slot.holder) slot.holder.touched = null;
  slot.value = slot.get();
  if (Object.is(slot.value, slot.old) && !slot.isSpoilt) return;
  if (slot.holder) slot.holder.parts = null;
  if (slot.isSpoilt || !wasEmpty(slot)) return reportMemory(slot.name);
  markElement(slot, true);
  memos.names.add(slot.name);
  memos.count++;
  if (memos.gains.length < MAX_GAINS) memos.gains.push(slot);
  if (isObject(slot.value)) adopt([[slot.value, slot.name]], slot.path);
}

function endRun() {
  // Where it was caught there may be no room on the stack to write a note.
  if (phase.overflows > 0) touch("RangeError", "catches a stack overflow, which is a");
  phase.stamp = ++phase.stamps;
  for (const { pattern, place, name } of patterns) if (pattern.lastIndex !== place) reportMemory(name);
  if (slots.length > 0) slots.splice(0).forEach(compare);
  if (wholes.size === 0) return;
  for (const [object, before] of wholes) {
    if (areSame(before, partsOf(object, false))) continue;
    reportMemory(Object(lasting.get(object)).name);
    // There is nothing more to learn from it.
    lasting.delete(object);
  }
  wholes.clear();
}

/** @param {Slot[]} gains @param {boolean} isRedo */
function replay(gains, isRedo) {
  for (const slot of isRedo ? gains : [...gains].reverse()) {
    slot.set(isRedo ? slot.value : slot.old);
    markElement(slot, isRedo);
  }
  for (const { holder } of slots.splice(0)) if (holder) holder.touched = null;
}

const hasWritten = () => slots.length + wholes.size > 0;

/** @returns {unknown[]} all the lasting state that this run may have changed so far */
const touchedSoFar = () => [
  ...slots.flatMap((slot) => [slot.path, slot.get()]),
  ...[...wholes.keys()].flatMap((object) => partsOf(object, false)),
  ...patterns.map(({ pattern }) => pattern.lastIndex),
];

/** Compares everything, once, in case a write went past the journal. */
function reportMissedChanges() {
  for (const [object, { name, parts }] of lasting)
    if (parts && !areSame(parts, partsOf(object, false))) reportMemory(name);
}

module.exports = {
  changeEntry,
  changeWhole,
  endRun,
  hasWritten,
  memos,
  replay,
  reportMissedChanges,
  resume,
  touchedSoFar,
  writeHooks,
};
