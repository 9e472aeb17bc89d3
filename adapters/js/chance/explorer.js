// Finds all that the bot may do in one turn, by running it once for each outcome of its draws. Where
// those cannot be listed, it says so and samples them.
"use strict";

const { performance } = require("node:perf_hooks");
const { settings } = require("../link/channel.js");
const { Outcomes } = require("../link/outcomes.js");
const { phase } = require("../state/phase.js");
const { chance } = require("./chance.js");
const { Retries, current } = require("./retries.js");

/**
 * @typedef {import("./chance.js").Decision} Decision
 * @typedef {import("../link/bot.js").Run} Run
 * @typedef {import("../link/turn.js").Turn} Turn
 * @typedef {(turn: Turn) => Run | Promise<Run>} Play
 */

const MAX_RUNS = 2 ** 20;
const MAX_RETRIED_RUNS = { withCuts: 2 ** 15, without: 2 ** 10 };
const MAX_DEPTH = 64;
const MAX_FAILURES = 8;
const RUNS_PER_FORECAST = 64;
const MAX_MILLISECONDS = 30000;
const SAMPLES = settings.weights ? { least: 16, most: 256, draws: 16000 } : { least: 3, most: 32, draws: 1000 };
const PROBABILITY_TOLERANCE = 1e-9;

/** Ends the audit of a memo: with what is wrong, or with nothing if it is too much work. */
class Halt extends Error {}

/** Whether to compare the rounds of loops from the first; and how often that has been in vain. */
const retrying = { goesFirst: false, failures: 0 };

/**
 * Moves on to the next outcome.
 * @param {Decision[]} path @returns {boolean} whether there is one
 */
function advance(path) {
  let length = path.length;
  while (length > 0 && ++path[length - 1].taken === path[length - 1].options) length--;
  path.length = length;
  return length > 0;
}

/** @param {Decision[]} path @param {number} runs so far @param {number} started */
function isTooLong(path, runs, started) {
  const spent = performance.now() - started;
  if (current.retries)
    return runs > MAX_RETRIED_RUNS[current.retries.cuts ? "withCuts" : "without"] || spent > MAX_MILLISECONDS;
  if (path.length > MAX_DEPTH) return true;
  const share = path.reduceRight((later, { taken, options }) => (taken + later) / options, 0);
  // An early forecast is rough, so it gets the benefit of the doubt.
  const doubt = 1 + 2 ** 14 / runs;
  return runs / share > MAX_RUNS * doubt || spent / share > MAX_MILLISECONDS * doubt;
}

class Exploration {
  /** @param {Play} play @param {Turn} turn @param {((run: Run) => void) | undefined} afterRun */
  constructor(play, turn, afterRun) {
    this.play = play;
    this.turn = turn;
    this.afterRun = afterRun;
    this.outcomes = new Outcomes();
  }

  /** @param {Decision[] | null} path @param {number} [sample] */
  start(path, sample) {
    chance.startRun(this.turn.request, path, sample);
    return this.play(this.turn);
  }

  /** @param {Run} run @param {number} probability */
  record(run, probability) {
    chance.isInRun = chance.isListing = false;
    phase.isRepeat = true;
    if (this.afterRun) this.afterRun(run);
    if (probability >= 0) this.outcomes.add(run, probability);
    if (probability >= 0 && settings.draws && chance.draws > 0)
      this.outcomes.addDraws(run, this.turn, () => chance.script());
  }

  /**
   * @param {Decision[]} path @param {Run | Promise<Run>} first the run on that path
   * @returns {Promise<import("./chance.js").Ending>}
   */
  async list(path, first) {
    const [started, { retries }] = [performance.now(), current];
    /** @type {[Run, number, import("./retries.js").Round][]} */
    const retried = [];
    for (let next = first, runs = 1; ; next = this.start(path), runs++) {
      const run = next instanceof Promise ? await next : next;
      // A run that leaves its path has met state from an earlier one.
      if (chance.isListing && chance.depth < path.length) {
        chance.hasStrayed = true;
        chance.stopListing("too long");
      }
      this.record(run, chance.ending === "cut" ? -1 : retries ? 0 : chance.probability);
      if (chance.ending === "unlistable" || chance.ending === "too long") return chance.ending;
      if (retries && chance.ending === "listed") retried.push([run, chance.probability, retries.round]);
      if (this.outcomes.crash && !settings.weights) return "listed";
      if (!advance(path)) break;
      if (runs % RUNS_PER_FORECAST === 0 && isTooLong(path, runs, started)) return "too long";
      if (retries) retries.startRun(path.length - 1);
    }
    if (!settings.weights) return "listed";
    if (retries) retries.countVisits();
    for (const [run, probability, round] of retried) this.outcomes.add(run, probability * round.visits);
    // Some outcomes are listed but not weighed, as when draws are compared with each other.
    return Math.abs(this.outcomes.total - 1) < PROBABILITY_TOLERANCE ? "listed" : "too long";
  }

  /** What was listed can happen, but its weights would mislead. */
  forgetWeights() {
    if (settings.weights) this.outcomes = new Outcomes();
  }

  async sample() {
    this.forgetWeights();
    for (
      let sample = 0, draws = 0;
      sample < SAMPLES.most && (sample < SAMPLES.least || draws < SAMPLES.draws);
      sample++
    ) {
      // Even numbers from 2 on lean to neither end.
      this.record(await this.start(null, settings.weights ? 2 * sample + 2 : sample), 1);
      draws += chance.draws;
    }
  }

  /** @param {Decision[]} path @param {Run | Promise<Run>} first */
  async finish(path, first) {
    let ending = await this.list(path, first);
    if (ending === "too long" && (current.retries || retrying.failures < MAX_FAILURES)) {
      this.forgetWeights();
      current.retries = current.retries ? null : new Retries();
      ending = await this.list((path = []), this.start(path));
      retrying.goesFirst = ending === "listed" && current.retries !== null;
      if (ending !== "listed") retrying.failures++;
    }
    current.retries = null;
    // Only the audit of a memo looks at each run, and it has no use for a sample.
    if (ending === "too long" && this.afterRun) throw new Halt();
    chance.isTooMany = ending === "too long";
    if (ending !== "listed") await this.sample();
    // The first draw of a sample has said so with its place, unless no sample drew.
    if (chance.isTooMany) chance.giveUp(chance.source);
    chance.isTooMany = false;
    return this.outcomes;
  }
}

/**
 * @param {Play} play @param {Turn} turn @param {(run: Run) => void} [afterRun]
 * @returns {Outcomes | Promise<Outcomes>}
 */
function explore(play, turn, afterRun) {
  const exploration = new Exploration(play, turn, afterRun);
  /** @type {Decision[]} */
  const path = [];
  current.retries = retrying.goesFirst ? new Retries() : null;
  const first = exploration.start(path);
  if (first instanceof Promise || chance.draws > 0) return exploration.finish(path, first);
  exploration.record(first, 1);
  return exploration.outcomes;
}

module.exports = { Halt, explore };
