// Cuts a run's listing short when a loop that draws comes round to a state that another run has been
// in. This is what makes "draw until the cell is free" finite. The run itself goes on, by sampling.
"use strict";

const { types } = require("node:util");
const { foreign, isObject, lasting, partsOf } = require("../state/heap.js");
const { touchedSoFar } = require("../state/journal.js");
const { chance } = require("./chance.js");
const { Draw, isOpen } = require("./draw.js");

/**
 * @typedef {object} Round a state in which a loop starts its body; or the start of the move
 * @property {{from: Round, probability: number}[]} ways into it
 * @property {number} visits how often a move passes it, on average
 * @typedef {{name: string, objects: object[] | null}} Loop one start of a loop, and what it could reach then
 */

const MAX_PARTS = 4000;
const MAX_PASSES = 10000;
/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let identityCount = 0;

/**
 * @param {unknown[]} values @param {object[]} objects which keep their numbers; those that are met are added
 * @returns {string} equal only for states that no code can tell apart; empty if part of it cannot be read
 */
function fingerprint(values, objects) {
  const numbers = new Map(objects.map((object, number) => [object, number]));
  /** @type {(value: any) => string} */
  const textOf = (value) => {
    if (isOpen(value))
      return value instanceof Draw && value.ends()[0] === value.ends()[1] ? textOf(value.close()) : "\0";
    if (typeof value === "symbol") return value.description === "absent" ? "absent" : "\0";
    if (!isObject(value))
      return typeof value === "string"
        ? JSON.stringify(value)
        : `${typeof value}${Object.is(value, -0) ? "-0" : value}`;
    if (lasting.has(value) || foreign.has(value)) {
      if (!identities.has(value)) identities.set(value, ++identityCount);
      return `@${identities.get(value)}`;
    }
    if (!numbers.has(value)) numbers.set(value, objects.push(value) - 1);
    return `^${numbers.get(value)}`;
  };
  let text = values.map(textOf).join();
  for (let [next, size] = [0, 0]; next < objects.length; next++) {
    const parts =
      typeof objects[next] !== "function" && !types.isGeneratorObject(objects[next]) && partsOf(objects[next]);
    if (!parts || (size += parts.length) > MAX_PARTS) return "";
    text += `[${parts.map(textOf)}]`;
  }
  return text.includes("\0") ? "" : text;
}

/** The rounds of one request's listing. */
class Retries {
  constructor() {
    /** @type {Round} */
    this.start = { ways: [], visits: 1 };
    /** @type {Map<string, Round>} */
    this.rounds = new Map();
    /** @type {{depth: number, round: Round | null}[]} each time that the last run came round */
    this.arrivals = [];
    this.arrived = 0;
    this.cuts = 0;
    /** The last that this run passed. `chance.probability` counts from there. */
    this.round = this.start;
  }

  /** @param {number} shared how many decisions the next run has in common with the last */
  startRun(shared) {
    this.arrivals = this.arrivals.filter(({ depth }) => depth <= shared);
    this.arrived = 0;
    this.round = this.start;
  }

  /** @param {Loop | undefined} loop nothing in its first round @param {() => unknown[]} values @returns {Loop} */
  comeRound(loop, values) {
    const known = this.arrivals[this.arrived++];
    const trail = () =>
      chance.path
        .slice(0, chance.depth)
        .map(({ taken }) => taken)
        .join();
    let state = "";
    if (!loop || (!known && loop.objects)) {
      const objects = loop ? [...Object(loop.objects)] : [];
      try {
        state = fingerprint([...values(), ...touchedSoFar()], objects);
      } catch (error) {
        // One of its variables may not be declared yet.
        if (!(error instanceof ReferenceError)) throw error;
      }
      loop = loop || { name: `${this.arrived} ${trail()}`, objects: state ? objects : null };
    }
    const round = known ? known.round : state ? this.arrive(`${loop.name} ${state}`) : null;
    if (!known && chance.isListing) this.arrivals.push({ depth: chance.depth, round });
    if (round) [this.round, chance.probability] = [round, 1];
    return loop;
  }

  /** @param {string} key */
  arrive(key) {
    const isNew = !this.rounds.has(key);
    const round = this.rounds.get(key) || { ways: [], visits: 0 };
    this.rounds.set(key, round);
    round.ways.push({ from: this.round, probability: chance.probability });
    if (!isNew) this.cuts++;
    if (!isNew) chance.stopListing("cut");
    return round;
  }

  countVisits() {
    for (let pass = 0, moved = 1; moved > 1e-15 && pass < MAX_PASSES; pass++) {
      moved = 0;
      for (const round of this.rounds.values()) {
        let [arriving, leaving] = [0, 1];
        for (const { from, probability } of round.ways) {
          if (from === round) leaving -= probability;
          else arriving += from.visits * probability;
        }
        moved += Math.abs(arriving / leaving - round.visits);
        round.visits = arriving / leaving;
      }
    }
  }
}

/** @type {{retries: Retries | null, handed: Loop | undefined}} rounds are compared only where a plain listing failed */
const current = { retries: null, handed: undefined };

/** What rewrite_retries.js makes the bot call. */
const retryHooks = {
  /** @param {Loop | undefined} loop @param {() => unknown[]} values */
  comeRound: (loop, values) =>
    current.retries && chance.isListing ? current.retries.comeRound(loop, values) : undefined,
  /**
   * A function is about to call itself.
   * @param {Loop | undefined} loop @param {unknown} lastArgument
   */
  again(loop, lastArgument) {
    current.handed = loop;
    return lastArgument;
  },
  lastRound() {
    const loop = current.handed;
    current.handed = undefined;
    return loop;
  },
};

module.exports = { Retries, current, retryHooks };
