// Cuts a run short when a loop that draws comes round to a state that another run has been in. This
// is what makes "draw until the cell is free" finite.
"use strict";

const { types } = require("node:util");
const { chance } = require("./chance.js");
const { holders } = require("./heap.js");
const { isObject, privateFields } = require("./slots.js");
const { hasEffectSince, timeline } = require("./timeline.js");

/**
 * @typedef {object} Round a state in which a loop starts its body
 * @property {string} trail the decisions that first led to it
 * @property {import("./chance.js").Decision[]} path the same, to follow again
 * @property {number} probability of those decisions
 * @property {number} inflow the probability of the runs that were cut short on reaching it
 * @property {boolean} ends whether the bot can get from it to an answer
 * @typedef {{rounds: Round[], probability: number, target: Round}} Cut
 */

const MAX_PARTS = 2000;
const MAX_PASSES = 1000;
const CUT_SHORT = Symbol("this run repeats another");

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let identityCount = 0;

/** @param {unknown[]} values @returns {string | null} equal for values that no code can tell apart */
function fingerprint(values) {
  const queue = [...values];
  const met = new Map();
  let text = "";
  for (const value of /** @type {any[]} */ (queue)) {
    if (queue.length > MAX_PARTS || typeof value === "symbol") return null;
    if (!isObject(value)) {
      text += typeof value === "string" ? JSON.stringify(value) : `${typeof value}${value},`;
    } else if (holders.has(value)) {
      if (!identities.has(value)) identities.set(value, ++identityCount);
      text += `@${identities.get(value)},`;
    } else if (met.has(value)) {
      text += `^${met.get(value)},`;
    } else {
      const parts = visibleParts(value);
      if (!parts) return null;
      met.set(value, met.size);
      text += `[${parts.length},`;
      for (const part of parts) queue.push(part);
    }
  }
  return text;
}

/** @param {any} value @returns {unknown[] | null} null if it may hide some, as a closure or an iterator does */
function visibleParts(value) {
  if (Array.isArray(value) || types.isTypedArray(value) || types.isMap(value) || types.isSet(value)) return [...value];
  if (Object.prototype.toString.call(value) !== "[object Object]") return null;
  const parts = Object.entries(Object.getOwnPropertyDescriptors(value)).flatMap(([key, { value, get }]) => [
    key,
    get || value,
  ]);
  for (const field of privateFields.values()) if (field.has(value)) parts.push(field.get(value));
  return parts;
}

/** The rounds of one request's listing. */
class Retries {
  constructor() {
    /** @type {Map<string, Round>} */
    this.rounds = new Map();
    /** @type {Cut[]} */
    this.cuts = [];
    /** @type {Round[]} those of the present run */
    this.passed = [];
  }

  /**
   * @param {string} entry tells this start of this loop from others
   * @param {number} entered its time
   * @param {unknown[]} values
   */
  comeRound(entry, entered, values) {
    const state = !hasEffectSince(entered) && fingerprint(values);
    if (typeof state !== "string") return;
    const [key, trail] = [`${entry} ${state}`, chance.trail()];
    let round = this.rounds.get(key);
    if (!round) {
      const path = chance.path.slice(0, chance.depth).map((decision) => ({ ...decision }));
      this.rounds.set(key, (round = { trail, path, probability: chance.probability, inflow: 0, ends: false }));
    }
    if (round.trail === trail) {
      if (!this.passed.includes(round)) this.passed.push(round);
      return;
    }
    this.cuts.push({ rounds: this.passed, probability: chance.probability, target: round });
    timeline.wasCutShort = true;
    chance.isListing = false;
    throw CUT_SHORT;
  }

  /** @returns {Round[]} those that the run passed */
  endRun() {
    const { passed } = this;
    this.passed = [];
    if (!timeline.wasCutShort) for (const round of passed) round.ends = true;
    return passed;
  }

  /** @returns {Round | undefined} one from which the bot draws for ever */
  endless() {
    for (let grew = true; grew;) {
      const ending = this.cuts.filter(({ rounds, target }) => target.ends && rounds.some(({ ends }) => !ends));
      for (const { rounds } of ending) for (const round of rounds) round.ends = true;
      grew = ending.length > 0;
    }
    return [...this.rounds.values()].find(({ ends }) => !ends);
  }

  /** A run that was cut short would have gone on like those that passed its last round. */
  shareOutCuts() {
    /** @type {Map<Round, Cut[]>} */
    const arrivals = new Map();
    for (const cut of this.cuts) arrivals.set(cut.target, [...(arrivals.get(cut.target) || []), cut]);
    for (let pass = 0, moved = 1; moved > 1e-15 && pass < MAX_PASSES; pass++) {
      moved = 0;
      for (const [round, cuts] of arrivals) {
        const before = round.inflow;
        let [arriving, returning] = [0, 0];
        round.inflow = 0;
        for (const { rounds, probability } of cuts) {
          arriving += probability * Retries.gain(rounds);
          if (rounds.includes(round)) returning += probability / round.probability;
        }
        round.inflow = arriving / Math.max(1 - returning, Number.EPSILON);
        moved += Math.abs(round.inflow - before);
      }
    }
  }

  /** @param {Round[]} rounds @returns {number} how much likelier the cut runs make a run that passed these */
  static gain(rounds) {
    return rounds.reduce((sum, { inflow, probability }) => sum + inflow / probability, 1);
  }
}

/** @type {{retries: Retries | null}} made when a loop first comes round */
const current = { retries: null };

/** @type {number[]} the time of each listed draw of this run, and the number of decisions before it */
let drawTimes = [];

function noteDraw() {
  if (drawTimes.length > 0 && drawTimes[0] < timeline.runStart) drawTimes = [];
  drawTimes.push(timeline.lastDraw, chance.depth);
}

/** @param {number} entered when the loop started @param {number} site @param {unknown[] | undefined} values */
function again(entered, site, values) {
  if (!chance.isListing || chance.listsOnlyPath || !values || entered < timeline.runStart) return;
  let first = 0;
  while (drawTimes[first] < entered) first += 2;
  if (!current.retries) current.retries = new Retries();
  current.retries.comeRound(`${site} ${first} ${chance.trail(drawTimes[first + 1])}`, entered, values);
}

module.exports = { Retries, again, current, noteDraw };
