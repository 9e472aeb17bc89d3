// Lasting state is a set of slots: the variables, properties, elements and entries that outlive a move.
"use strict";

const { types } = require("node:util");

// How code treats a slot. An UPDATE, as in `n += 1`, builds on the old value without showing it.
const [READ, REPLACE, UPDATE] = [1, 2, 4];
const ABSENT = Symbol("absent");

/** @type {Map<unknown, {has: Function, get: Function, set: Function}>} given by the bot's classes */
const privateFields = new Map();

/** @param {object} target */
function kindOf(target) {
  if (Array.isArray(target) || types.isTypedArray(target)) return "list";
  if (types.isMap(target) || types.isWeakMap(target)) return "map";
  return types.isSet(target) || types.isWeakSet(target) ? "set" : "object";
}

/** One lasting object, or the variables of one frame. */
class Holder {
  /** @param {any} target @param {string} name the way to it, as in "bot.history"; "" for variables */
  constructor(target, name, areVariables = false) {
    this.target = target;
    this.name = name;
    this.areVariables = areVariables;
    this.kind = areVariables ? "object" : kindOf(target);
    /** @type {Map<unknown, Slot> | null} only those that were ever written */
    this.slots = null;
    this.wasRead = false;
    /** Whether it was read as a whole while it held something from an earlier move. */
    this.wasScanned = false;
    this.changedSlots = 0;
    /** The number of requests that put something new in it, and the last of them. */
    this.growths = 0;
    this.lastGrowth = 0;
    /** How many of the changed slots were replaced in the run `replacedIn`. */
    this.replacedSlots = 0;
    this.replacedIn = 0;
    this.clearedIn = 0;
  }

  /** @param {any} key */
  get(key) {
    const { target, kind } = this;
    if (kind === "map") return target.has(key) ? target.get(key) : ABSENT;
    if (kind === "set") return target.has(key) || ABSENT;
    const field = privateFields.get(key);
    if (field) return field.has(target) ? field.get(target) : ABSENT;
    if (this.areVariables) return key in target ? valueOfVariable(target, key) : ABSENT;
    const property = Object.getOwnPropertyDescriptor(target, key);
    return property && "value" in property ? property.value : ABSENT;
  }

  /** @param {any} key @param {unknown} value */
  set(key, value) {
    const { target, kind } = this;
    const field = privateFields.get(key);
    if (kind === "map" || kind === "set") {
      if (value === ABSENT) target.delete(key);
      else if (kind === "map") target.set(key, value);
      else target.add(key);
    } else if (field) field.set(target, value);
    else if (value === ABSENT) Reflect.deleteProperty(target, key);
    else Reflect.set(target, key, value);
  }

  /** @returns {unknown[]} */
  keys() {
    const { target, kind } = this;
    if (kind === "map" || kind === "set") return target.keys ? [...target.keys()] : [];
    return kind === "list" ? [...target.keys(), "length"] : Reflect.ownKeys(target).map(normalKey);
  }

  /** @param {unknown} key @param {boolean} isNamed whether the code spells the key out */
  nameOf(key, isNamed) {
    if (!isNamed || this.kind !== "object" || typeof key !== "string") return this.name;
    const name = key.replace(/^\{\}| .*/g, "");
    return this.name ? `${this.name}.${name}` : name;
  }
}

class Slot {
  /** @param {Holder} holder @param {unknown} key @param {boolean} isNamed */
  constructor(holder, key, isNamed) {
    this.holder = holder;
    this.key = key;
    this.isNamed = isNamed;
    /** @type {unknown} */
    this.initial = holder.get(key);
    /** @type {unknown} its value at the start of the run `touchedIn` */
    this.before = this.initial;
    /** @type {unknown} the first value that a run left in it */
    this.filling = ABSENT;
    this.touchedIn = 0;
    this.replacedIn = 0;
    this.exposedIn = 0;
    this.hasChanged = false;
    this.wasRead = false;
    /** Whether runs have left different values in it, as they do not in a cache. */
    this.varies = false;
    /** Whether a run found it unfilled and left it so, as with a flag for later moves. */
    this.wasLeftEmpty = false;
  }

  get name() {
    return this.holder.nameOf(this.key, this.isNamed);
  }
}

/** @param {any} variables @param {string} name of one that may not be initialized yet */
function valueOfVariable(variables, name) {
  try {
    return variables[name];
  } catch {
    return ABSENT;
  }
}

/** @param {any} key of a property, which is the same whether written 4 or "4" */
function normalKey(key) {
  if (typeof key === "number" || typeof key === "symbol") return key;
  const text = String(key);
  return text.charCodeAt(0) <= 57 && String(Number(text)) === text ? Number(text) : text;
}

/** @param {unknown} value @returns {value is object} */
const isObject = (value) => (typeof value === "object" ? value !== null : typeof value === "function");

module.exports = { ABSENT, Holder, READ, REPLACE, Slot, UPDATE, isObject, normalKey, privateFields };
