// Records what each run of the bot reads from and writes to lasting state, and can undo the writes.
// A slot is exposed if a run reads it before replacing it. Exposed and varying, it is memory;
// exposed but only ever filled with one value, it is a cache.
"use strict";

const { isDeepStrictEqual } = require("node:util");
const { note } = require("./channel.js");
const { adopt, holders } = require("./heap.js");
const { isIgnored, reportCache, reportMemory } = require("./memory.js");
const { ABSENT, READ, REPLACE, Slot, isObject } = require("./slots.js");
const { noteEffect, timeline } = require("./timeline.js");

/**
 * @typedef {import("./slots.js").Holder} Holder
 * @typedef {[Slot, unknown][]} Changes
 */

const MAX_SLOTS = 500000;
const FILLS_PER_SIGN_OF_LIFE = 2 ** 17;
const MAX_FILLS = 2 ** 24;
const NO_CHANGES = /** @type {Changes} */ ([]);

/** @param {unknown} one @param {unknown} other */
const areAlike = (one, other) =>
  Object.is(one, other) ||
  (typeof one === "function" ? String(one) === String(other) : isObject(one) && isDeepStrictEqual(one, other));

/** @param {Changes} values */
function assign(values) {
  for (const [{ holder, key }, value] of values) holder.set(key, value);
  // Setting an element can lengthen an array.
  for (const [{ holder, key }, value] of values) if (key === "length") holder.set(key, value);
}

class Journal {
  constructor() {
    /** Reads matter only once something has been written. */
    this.watchesReads = false;
    /** Once there are too many slots, further ones go unrecorded, and nothing can be undone. */
    this.isFull = false;
    this.fills = 0;
    this.request = 0;
    this.run = 1;
    /** A measure of time that is the same on every machine. */
    this.work = 0;
    /** @type {Slot[]} */
    this.slots = [];
    /** @type {Slot[]} */
    this.touched = [];
    /** @type {Slot[]} named slots that this run read while they were unfilled */
    this.missed = [];
    /** @type {Map<Holder, Set<unknown>>} those that built-in code may give new keys, with their old keys */
    this.reworked = new Map();
    /** @type {Map<Holder, number>} arrays that were pushed to, with their old lengths */
    this.appended = new Map();
  }

  /** @param {Holder} holder @param {unknown} key */
  read(holder, key) {
    this.work++;
    const slot = holder.slots && holder.slots.get(key);
    if (!holder.areVariables && (holder.kind !== "object" || !slot || !slot.isNamed)) holder.wasRead = true;
    if (!slot) return;
    slot.wasRead = true;
    if (slot.replacedIn === this.run || slot.exposedIn === this.run || holder.clearedIn === this.run) return;
    const isNews = slot.exposedIn === 0 || !slot.hasChanged;
    slot.exposedIn = this.run;
    if (slot.isNamed && Object.is(holder.get(key), slot.initial)) this.missed.push(slot);
    if (isNews) this.judge(slot);
  }

  /**
   * A read of everything in it.
   * @param {Holder} holder
   */
  scan(holder) {
    this.work++;
    holder.wasRead = true;
    if (holder.changedSlots === 0 || holder.clearedIn === this.run) return;
    if (holder.replacedIn === this.run && holder.replacedSlots >= holder.changedSlots) return;
    holder.wasScanned = true;
    if (holder.growths > 1) reportMemory(holder.name);
    else reportCache(holder.name);
  }

  /**
   * Comes before the write.
   * @param {Holder} holder
   * @param {unknown} key
   * @param {boolean} isNamed
   * @param {number} access
   */
  write(holder, key, isNamed, access) {
    this.watchesReads = true;
    if (!holder.slots) holder.slots = new Map();
    let slot = holder.slots.get(key);
    const isAdded = this.wasAdded(holder, key);
    if (!slot) {
      // Filling a large cache is slower here than for the bot alone. The count is bounded, so a hang still shows.
      if (++this.fills % FILLS_PER_SIGN_OF_LIFE === 0 && this.fills < MAX_FILLS) note("busy");
      if (this.slots.length >= MAX_SLOTS && !isNamed) {
        this.isFull = true;
        reportCache(holder.name);
        return;
      }
      holder.slots.set(key, (slot = new Slot(holder, key, isNamed)));
      if (isAdded) slot.initial = ABSENT;
      this.slots.push(slot);
    }
    if (access & READ) this.read(holder, key);
    const isFirst = slot.touchedIn !== this.run;
    if (isFirst) {
      slot.touchedIn = this.run;
      slot.before = isAdded ? ABSENT : holder.get(key);
      this.touched.push(slot);
    }
    const fillsCache = isFirst && !isNamed && access & REPLACE && holder.clearedIn !== this.run;
    if (!fillsCache) noteEffect(-1);
    if (!(access & REPLACE) || slot.replacedIn === this.run) return;
    slot.replacedIn = this.run;
    if (holder.replacedIn !== this.run) holder.replacedSlots = 0;
    holder.replacedIn = this.run;
    if (slot.hasChanged) holder.replacedSlots++;
  }

  /**
   * Built-in code is about to change it in any way.
   * @param {Holder} holder
   * @param {number} access
   */
  rework(holder, access) {
    if (this.reworked.has(holder) && !(access & REPLACE)) return;
    const keys = holder.keys();
    this.watchesReads = true;
    if (!holder.slots) holder.slots = new Map();
    for (const key of keys) this.write(holder, key, key === "length", access);
    if (!this.reworked.has(holder)) this.reworked.set(holder, new Set(keys));
  }

  /** @param {Holder} holder */
  clear(holder) {
    this.rework(holder, REPLACE);
    holder.clearedIn = this.run;
  }

  /** @param {Slot} slot */
  judge(slot) {
    if (!slot.hasChanged || slot.exposedIn === 0) return;
    if (slot.varies || slot.wasLeftEmpty) reportMemory(slot.name);
    else reportCache(slot.name);
  }

  /** @param {Slot} slot @param {unknown} value */
  noteChange(slot, value) {
    const { holder } = slot;
    const isEviction = value === ABSENT && slot.initial === ABSENT && !slot.isNamed;
    if (isEviction) return;
    if (slot.hasChanged && areAlike(slot.filling, value)) return;
    if (slot.hasChanged) {
      slot.varies = true;
      holder.growths++;
    } else {
      holder.changedSlots++;
      if (holder.lastGrowth !== this.request) holder.growths++;
      slot.hasChanged = true;
      slot.filling = value;
    }
    holder.lastGrowth = this.request;
    this.judge(slot);
    if (holder.wasScanned && holder.growths > 1) reportMemory(holder.name);
  }

  /** @param {Holder} holder an array */
  expectAppends(holder) {
    if (!this.appended.has(holder)) this.appended.set(holder, holder.target.length);
  }

  /** @param {Holder} holder @param {any} key whether built-in code may have put it there in this run */
  wasAdded(holder, key) {
    if (this.appended.size + this.reworked.size === 0) return false;
    const known = this.reworked.get(holder);
    return (
      (typeof key === "number" && key >= Number(this.appended.get(holder))) || (known !== undefined && !known.has(key))
    );
  }

  noteAllAdded() {
    for (const [holder, known] of this.reworked) {
      for (const key of holder.keys()) if (!known.has(key)) this.write(holder, key, false, 0);
    }
    for (const [holder, length] of this.appended) {
      for (let index = length; index < holder.target.length; index++) this.write(holder, index, false, 0);
    }
    this.reworked.clear();
    this.appended.clear();
  }

  /** @returns {Changes} what the run that has just ended left behind */
  endRun() {
    let changes = NO_CHANGES;
    if (this.reworked.size + this.appended.size > 0) this.noteAllAdded();
    if (this.touched.length > 0) {
      changes = [];
      for (const slot of this.touched) {
        const value = slot.holder.get(slot.key);
        if (Object.is(value, slot.before)) continue;
        changes.push([slot, value]);
        this.noteChange(slot, value);
        if (isObject(value) && !holders.has(value)) adopt([[value, slot.name]], false);
      }
      this.work += this.touched.length;
      this.touched = [];
    }
    for (let slot; (slot = this.missed.pop());) {
      if (timeline.wasCutShort || !Object.is(slot.holder.get(slot.key), slot.initial)) continue;
      slot.wasLeftEmpty = true;
      this.judge(slot);
    }
    this.run++;
    return changes;
  }

  /** @param {Changes} changes of the last run */
  undo(changes) {
    if (!this.isFull) assign(changes.map(([slot]) => [slot, slot.before]));
  }

  /** @param {Changes} changes */
  redo(changes) {
    if (!this.isFull) assign(changes);
  }

  /**
   * Puts the state back as it was after loading.
   * @returns {Changes} the way back to the present
   */
  makeCold() {
    const slots = this.slots.filter(({ hasChanged, name }) => hasChanged && !isIgnored(name));
    /** @type {Changes} */
    const present = slots.map((slot) => [slot, slot.holder.get(slot.key)]);
    assign(slots.map((slot) => [slot, slot.initial]));
    this.work += 4 * this.slots.length;
    return present;
  }

  /** @returns {Map<string, boolean>} the name of all that has changed, and whether a run read it */
  changedNames() {
    const changed = new Map();
    for (const { hasChanged, name, wasRead, holder } of this.slots) {
      if (hasChanged) changed.set(name, changed.get(name) || wasRead || (name === holder.name && holder.wasRead));
    }
    return changed;
  }
}

module.exports = { journal: new Journal() };
