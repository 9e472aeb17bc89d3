// Knows which objects last from one move to the next: those that a lasting variable leads to.
"use strict";

const { createHash } = require("node:crypto");
const { EventEmitter } = require("node:events");
const { types } = require("node:util");
const { Holder, isObject, privateFields } = require("./slots.js");

const MAX_COPIES = 200000;
const MAX_NAME_PARTS = 3;

/** @type {WeakMap<object, Holder>} */
const holders = new WeakMap();
/** @type {WeakMap<object, unknown[]>} what bound functions and proxies hide */
const hiddenParts = new WeakMap();
/** @type {[Holder, unknown[]][]} for finding writes that no hook saw */
const copies = [];
const found = { weakMap: false };

/**
 * Writes to a part of Node.js are seen, but what it holds is not the bot's.
 * @param {unknown} value
 */
function adoptBuiltIn(value, name = "") {
  if (isObject(value) && !holders.has(value)) holders.set(value, new Holder(value, name));
}

/** @param {Holder} holder @param {(value: unknown, key?: unknown) => void} visit */
function forEachPart({ target, kind }, visit) {
  if (types.isProxy(target)) return;
  if (ArrayBuffer.isView(target) || types.isAnyArrayBuffer(target)) {
    const bytes = ArrayBuffer.isView(target) ? target : new Uint8Array(target);
    visit(createHash("sha1").update(bytes).digest("hex"));
  } else if (kind === "list") {
    target.forEach((/** @type {unknown} */ value) => visit(value));
  } else if (kind === "object") {
    for (const key of Reflect.ownKeys(target)) {
      if (typeof target === "function" && (key === "arguments" || key === "caller")) continue;
      visit((Object.getOwnPropertyDescriptor(target, key) || {}).value, key);
    }
    for (const [key, field] of privateFields) if (field.has(target)) visit(field.get(target), key);
    if (types.isDate(target)) visit(target.getTime());
  } else if (target.entries) {
    for (const entry of target.entries()) entry.forEach((/** @type {unknown} */ part) => visit(part));
  }
}

/** @param {Holder} holder */
function partsOf(holder) {
  /** @type {unknown[]} */
  const parts = [];
  forEachPart(holder, (value) => parts.push(value));
  return parts;
}

/** @param {object} value whether Node.js may change it with no help from the bot */
const changesByItself = (value) => value instanceof EventEmitter || "hasRef" in value;

/** @param {[unknown, string][]} roots values with their names; an object takes the nearest name */
function adopt(roots, keepsCopies = true) {
  /** @type {[Holder, boolean][]} */
  const queue = [];
  /** @param {unknown} value @param {string} name @param {boolean} isCopied */
  const enqueue = (value, name, isCopied) => {
    if (!isObject(value) || holders.has(value) || types.isModuleNamespaceObject(value)) return;
    const holder = new Holder(value, name);
    holders.set(value, holder);
    queue.push([holder, isCopied && !types.isProxy(value) && !changesByItself(value)]);
  };
  for (const [value, name] of roots) enqueue(value, name, keepsCopies);
  for (const [holder, isCopied] of queue) {
    const { target, name } = holder;
    const namesParts = holder.kind === "object" && name.split(".").length < MAX_NAME_PARTS;
    const parts = /** @type {unknown[]} */ ([]);
    forEachPart(holder, (value, key) => {
      if (isCopied) parts.push(value);
      if (!isObject(value)) return;
      const isNamed = namesParts && typeof key === "string" && /^#|^[a-z_$][\w$]*$/i.test(key);
      enqueue(value, holder.nameOf(key, isNamed), isCopied);
    });
    if (isCopied && copies.length < MAX_COPIES) copies.push([holder, parts]);
    for (const part of hiddenParts.get(target) || []) enqueue(part, name, isCopied);
    if (types.isWeakMap(target)) found.weakMap = true;
    if (types.isPromise(target)) {
      target.then(
        (/** @type {unknown} */ value) => adopt([[value, name]]),
        () => undefined
      );
    } else if (!types.isProxy(target)) {
      enqueue(Object.getPrototypeOf(target), name, isCopied);
    }
  }
}

/** @returns {Holder[]} those that have changed although no hook saw a write */
function changedUnseen() {
  return copies
    .filter(([holder, parts]) => {
      if (holder.slots) return false;
      const now = partsOf(holder);
      return now.length !== parts.length || now.some((part, index) => !Object.is(part, parts[index]));
    })
    .map(([holder]) => holder);
}

module.exports = { adopt, adoptBuiltIn, changedUnseen, found, hiddenParts, holders };
