// What the code from rewrite.js calls. Each hook hands back the value that the bot's own code gave.
// loader.js adds those that concern loading.
"use strict";

const { basename } = require("node:path");
const { types } = require("node:util");
const { chance } = require("./chance.js");
const { noteOnce } = require("./channel.js");
const draw = require("./draw.js");
const { adopt, found, holders } = require("./heap.js");
const { journal } = require("./journal.js");
const { addReads, reportMemory } = require("./memory.js");
const { noteBuiltIn } = require("./outside.js");
const { again } = require("./retries.js");
const { Holder, READ, REPLACE, UPDATE, isObject, normalKey, privateFields } = require("./slots.js");
const { unwatched } = require("./clocks.js");
const { noteEffect, timeline } = require("./timeline.js");

/** @typedef {{born: number, open: (() => any) | null, holder: Holder | null}} Frame */

const REORDERS = /^(?:shift|unshift|splice|sort|reverse|copyWithin|fill|set)$/;
const CHANGES_INSIDE = /^(?:set[A-Z]|next$|return$|read$)/;

/** @type {Map<string, Frame>} the top level of each of the bot's files */
const modules = new Map();
/** @type {{site: number, entered: number} | null} a tail call that is about to start */
let retrying = null;

/** @param {Frame} frame */
function variablesOf(frame) {
  if (!frame.holder) frame.holder = new Holder(frame.open ? frame.open() : {}, "", true);
  return frame.holder;
}

/** @param {Frame} frame @returns {[unknown, string][]} */
function rootsOf(frame) {
  const holder = variablesOf(frame);
  return Object.keys(holder.target).map((name) => [holder.get(name), name]);
}

/** @param {any} object @param {unknown} key */
function read(object, key) {
  const holder = holders.get(object);
  if (!holder) return;
  if (holder.kind === "map" || holder.kind === "set") journal.scan(holder);
  else journal.read(holder, normalKey(key));
}

/**
 * @param {any} object
 * @param {unknown} rawKey
 * @param {boolean} isNamed
 * @param {number} access
 * @param {unknown} [value]
 */
function write(object, rawKey, isNamed, access, value) {
  const holder = holders.get(object);
  if (!holder || timeline.runStart === 0) return;
  const key = normalKey(rawKey);
  if (holder.kind === "map" || holder.kind === "set") {
    reportMemory(holder.name);
  } else if (Array.isArray(object) && key === "length") {
    if (value === 0) journal.clear(holder);
    else journal.rework(holder, UPDATE);
  } else {
    if (Array.isArray(object) && typeof key === "number" && key >= object.length)
      journal.write(holder, "length", false, REPLACE);
    journal.write(holder, key, isNamed, access);
  }
}

/** @param {Holder} holder @param {string} method @param {number} count of arguments @param {number} access */
function invokeOnList(holder, method, count, access) {
  const { length } = holder.target;
  if (method === "push" || method === "pop") {
    journal.write(holder, "length", true, UPDATE | access);
    if (method === "pop") journal.write(holder, length - 1, false, UPDATE | access);
    // One argument may be a spread of many.
    else journal.expectAppends(holder);
  } else if (method === "fill" && count === 1) {
    journal.clear(holder);
  } else {
    if (access & READ || !REORDERS.test(method)) journal.scan(holder);
    if (REORDERS.test(method)) journal.rework(holder, UPDATE);
  }
}

/** @param {Holder} holder @param {string} method @param {number} count of arguments @param {number} access */
function invoke(holder, method, count, access) {
  const { target, kind } = holder;
  if (kind === "list") return invokeOnList(holder, method, count, access);
  if (kind !== "object") return method === "clear" ? journal.clear(holder) : journal.scan(holder);
  if (types.isRegExp(target) && (target.global || target.sticky))
    return journal.write(holder, "lastIndex", true, UPDATE | READ);
  const isOpaque =
    CHANGES_INSIDE.test(method) && (types.isDate(target) || types.isDataView(target) || isIterator(target));
  return isOpaque ? reportMemory(holder.name) : journal.read(holder, method);
}

/** @param {object} target */
const isIterator = (target) => /Iterator|Generator\]/.test(Object.prototype.toString.call(target));

/** @param {Holder} holder @param {string} method @param {number} access @param {unknown[]} args */
function invokeWithKey(holder, method, access, args) {
  const [key] = args;
  if (holder.kind !== "map" && holder.kind !== "set") return invoke(holder, method, args.length, access);
  if (method === "set" || method === "add") return journal.write(holder, key, false, access & UPDATE || REPLACE);
  if (method === "delete") return journal.write(holder, key, false, REPLACE | (access & READ));
  if (found.weakMap && types.isWeakMap(holder.target)) adoptLasting(holder, key, holder.get(key), holder.name);
  return journal.read(holder, key);
}

/**
 * Some objects are first met when the bot fetches them.
 * @param {Holder} holder
 * @param {unknown} key
 * @param {unknown} value
 * @param {string} name
 */
function adoptLasting(holder, key, value, name) {
  if (!isObject(value) || holders.has(value)) return;
  const slot = holder.slots && holder.slots.get(key);
  if (!slot || slot.touchedIn !== journal.run) adopt([[value, name]]);
}

const hooks = {
  /** @type {any} the object, and the key, of the member that is being reached */
  held: null,
  /** @type {unknown} */
  key: null,
  /** @type {Frame} */
  globals: { born: -1, open: () => globalThis, holder: null },

  get lastDraw() {
    return timeline.lastDraw;
  },

  /** @param {import("./rewrite.js").Facts} facts @returns {Frame} */
  module({ file, reads, unseen, builtIns }) {
    const frame = { born: Infinity, open: null, holder: null };
    modules.set(file, frame);
    addReads(reads);
    builtIns.forEach(noteBuiltIn);
    for (const what of unseen)
      noteOnce("assumes", `the code that ${basename(file)} runs through ${what} keeps no state`);
    return frame;
  },

  /** @param {Frame} frame */
  loaded(frame) {
    frame.born = 0;
    if (timeline.runStart > 0) adopt(rootsOf(frame));
  },

  /** @param {(() => object) | null} open @returns {Frame} */
  frame: (open) => ({ born: timeline.now, open, holder: null }),

  /** @param {string} key @param {Function} has @param {Function} get @param {Function} set */
  privateField(key, has, get, set) {
    privateFields.set(key, { has, get, set });
  },

  /** @param {unknown} _ @param {unknown} value */
  second: (_, value) => value,

  unwatched,

  // Variables

  /** @param {Frame} frame @param {string} name @param {unknown} value of a variable that is never reassigned */
  captured(frame, name, value) {
    if (frame.born < timeline.runStart && isObject(value) && !holders.has(value))
      adopt([[value, name.replace("{}", "")]]);
    return value;
  },

  /** @param {Frame} frame @param {string} name @param {unknown} value */
  load(frame, name, value) {
    if (frame.born >= timeline.runStart || timeline.runStart === 0) return value;
    const holder = variablesOf(frame);
    journal.read(holder, name);
    if (isObject(value) && !holders.has(value)) adoptLasting(holder, name, value, holder.nameOf(name, true));
    return value;
  },

  /** @param {Frame} frame @param {string} name @param {number} access @param {unknown} value */
  store(frame, name, access, value) {
    if (frame.born >= timeline.runStart || timeline.runStart === 0) noteEffect(frame.born);
    else if (name.startsWith("{}")) reportMemory(name.slice(2));
    else journal.write(variablesOf(frame), name, true, access);
    return value;
  },

  // Members

  /** @param {unknown} object */
  hold: (object) => (hooks.held = object),

  /** @param {unknown} object */
  isNullish: (object) => (hooks.held = object) === undefined || object === null,

  /** @param {unknown} object @param {string} name */
  get(object, name) {
    if (journal.watchesReads) read(object, name);
    return object;
  },

  /** @param {unknown} object @param {unknown} key */
  getAt(object, key) {
    if (journal.watchesReads) read(object, key);
    return key;
  },

  /** @param {any} key @param {any} object */
  isIn: (key, object) => /** @type {any} */ (hooks.getAt(object, key)) in object,

  /**
   * The target of an assignment.
   * @param {unknown} object
   * @param {string} name
   * @param {boolean} isRead
   */
  aim: (object, name, isRead) => (hooks.held = isRead ? hooks.get(object, name) : object),

  /** @param {unknown} object @param {unknown} key @param {boolean} isRead */
  aimAt(object, key, isRead) {
    if (isRead) hooks.getAt(object, key);
    hooks.held = object;
    return (hooks.key = key);
  },

  /**
   * @param {unknown} object
   * @param {unknown} key
   * @param {boolean} isNamed
   * @param {number} access
   * @param {unknown} value
   */
  put(object, key, isNamed, access, value) {
    write(object, key, isNamed, access, value);
    return value;
  },

  /**
   * The target of `++`, `delete` or a pattern.
   * @param {unknown} object
   * @param {string} name
   * @param {number} access
   */
  edit(object, name, access) {
    write(object, name, true, access);
    return object;
  },

  /** @param {unknown} object @param {unknown} key @param {number} access */
  editAt(object, key, access) {
    write(object, key, false, access);
    return key;
  },

  /** @param {any} object */
  scan(object) {
    const holder = holders.get(object);
    if (holder && holder.kind === "object" && isIterator(object)) reportMemory(holder.name);
    else if (holder) journal.scan(holder);
    return object;
  },

  /** @param {any} object */
  rework(object) {
    const holder = timeline.runStart > 0 && holders.get(object);
    if (holder) journal.rework(holder, UPDATE);
    return object;
  },

  /** @param {any} object @param {string} method @param {number} count @param {number} access */
  invoke(object, method, count, access) {
    const holder = holders.get(object);
    if (holder && timeline.runStart > 0) invoke(holder, method, count, access);
    return object;
  },

  /** @param {any} object @param {string} method @param {number} access @param {unknown[]} args */
  entry(object, method, access, args) {
    const holder = holders.get(object);
    if (holder && timeline.runStart > 0) invokeWithKey(holder, method, access, args);
    return args;
  },

  /** @param {any} object @param {string} method @param {number} access @param {unknown} key */
  lookUp: (object, method, access, key) => hooks.entry(object, method, access, [key])[0],

  // Chance

  calculate: draw.calculate,
  claim: draw.claim,
  example: draw.example,
  negate: draw.negate,
  offer: draw.offer,
  plain: draw.plain,
  round: draw.round,
  again,

  /** @param {any} compare */
  comparator(compare) {
    if (typeof compare !== "function" || !chance.isListing) return compare;
    return (/** @type {unknown[]} */ ...pair) => draw.signForSort(draw.claim(compare(...pair), compare));
  },

  /** @param {number} site of a function that may retry, or -1 for a loop @returns {number} when the tries began */
  enter(site) {
    const entered = retrying && retrying.site === site ? retrying.entered : ++timeline.now;
    retrying = null;
    return entered;
  },

  /** @param {number} entered @param {number} site @param {false | (() => unknown[])} state @param {unknown[]} args */
  recur(entered, site, state, args) {
    if (state) again(entered, site, initialized(state, args));
    retrying = { site, entered };
    return args;
  },
};

/**
 * @param {() => unknown[]} state
 * @param {unknown[]} args
 * @returns {unknown[] | undefined} unless a variable is not yet set
 */
function initialized(state, args) {
  try {
    return [...state(), ...args];
  } catch {
    return undefined;
  }
}

module.exports = { hooks, modules, rootsOf, variablesOf };
