// Finds all that the bot may do in one turn, by running it once for each outcome of its draws. Where
// those cannot be listed, it samples them.
"use strict";

const { chance } = require("./chance.js");
const { settings } = require("./channel.js");
const { realNow } = require("./clocks.js");
const { journal } = require("./journal.js");
const { Outcomes } = require("./outcomes.js");
const { Retries, current } = require("./retries.js");
const { fairSample } = require("./stream.js");
const { timeline } = require("./timeline.js");

/**
 * @typedef {import("./chance.js").Decision} Decision
 * @typedef {import("./journal.js").Changes} Changes
 * @typedef {import("./runner.js").Run} Run
 * @typedef {import("./runner.js").Runner} Runner
 * @typedef {import("./turn.js").Turn} Turn
 */

const MAX_RUNS = 2 ** 21;
const MAX_DRAWS = 2 ** 24;
const RUNS_PER_FORECAST = 256;
const MAX_LISTING_SECONDS = Math.max(120, 12 * settings.timeout);
// Beyond this many undone writes, a cache is left warm for the turn's other outcomes.
const MAX_UNDONE = 200000;
const SAMPLES = settings.weights
  ? { least: 16, most: 256, draws: 16000, seconds: 1 }
  : { least: 3, most: 32, draws: 1000, seconds: 1 };
const PROBABILITY_TOLERANCE = 1e-9;

/**
 * Moves on to the next outcome.
 * @param {Decision[]} path
 * @returns {boolean} whether there is one
 */
function advance(path) {
  while (path.length > 0 && ++path[path.length - 1].taken === path[path.length - 1].options) path.pop();
  return path.length > 0;
}

/** @param {Decision[]} path @returns {number} about what share of the outcomes come before it */
const shareBefore = (path) => path.reduceRight((share, { taken, options }) => (taken + share) / options, 0);

/** Every run starts from the same state. In the end the changes of one stand, as after one real move. */
class Exploration {
  /** @param {Runner} runner @param {Turn} turn */
  constructor(runner, turn) {
    this.runner = runner;
    this.turn = turn;
    this.outcomes = new Outcomes();
    /** @type {Changes} */
    this.kept = [];
    this.undone = 0;
    this.isCold = false;
  }

  /** @param {Run} run */
  rollBack({ changes, crash }) {
    if (changes.length === 0) return;
    this.undone += changes.length;
    if (this.undone > MAX_UNDONE && !crash && !timeline.wasCutShort && !this.isCold) {
      this.kept = [];
      return;
    }
    journal.undo(changes);
    if (!crash && !timeline.wasCutShort && changes.length > this.kept.length) this.kept = changes;
  }

  /** @param {Run} run @param {number} probability */
  record({ moves, crash }, probability) {
    if (crash) this.outcomes.addCrash(crash, probability);
    else if (moves) this.outcomes.add(moves, probability);
  }

  /**
   * @param {Decision[]} path
   * @param {Run} first the run on that path
   * @returns {Promise<Run | boolean>} whether all was listed, or a run that cannot be read yet
   */
  async list(path, first) {
    const started = realNow();
    /** @type {[Run, number, import("./retries.js").Round[]][]} */
    const retried = [];
    for (let run = first, runs = 1, draws = 0; ; runs++) {
      this.rollBack(run);
      if (!run.moves) return run;
      // A run that leaves its path has met state from an earlier one.
      if (chance.depth < path.length) chance.stopListing();
      if (!chance.isListing && !timeline.wasCutShort) return false;
      const rounds = current.retries ? current.retries.endRun() : [];
      if (!timeline.wasCutShort) {
        this.record(run, chance.probability);
        if (rounds.length > 0) retried.push([run, chance.probability, rounds]);
      }
      if (this.outcomes.crash && !settings.weights) return true;
      if (!advance(path)) return (await this.closeRetries(retried)) && this.hasTrueWeights();
      draws += chance.draws;
      if (runs % RUNS_PER_FORECAST === 0) {
        const scale = 1 / shareBefore(path);
        const isSlow = runs > RUNS_PER_FORECAST && (realNow() - started) * scale > MAX_LISTING_SECONDS * 1000;
        chance.blamesListable = runs * scale > MAX_RUNS || draws * scale > MAX_DRAWS || isSlow;
        if (chance.blamesListable) return false;
      }
      this.runner.showProgress();
      chance.startRun(path);
      const next = this.runner.run(this.turn);
      run = next instanceof Promise ? await next : next;
    }
  }

  /** @param {[Run, number, import("./retries.js").Round[]][]} retried the runs that went round a loop */
  async closeRetries(retried) {
    const { retries } = current;
    if (!retries) return true;
    const endless = retries.endless();
    if (endless) {
      // The bot hangs there in earnest, and notakto's time-out shows the game.
      chance.startRun(endless.path);
      chance.listsOnlyPath = true;
      chance.blamesListable = true;
      this.rollBack(await this.runner.run(this.turn));
      return false;
    }
    retries.shareOutCuts();
    for (const [run, probability, rounds] of retried) this.record(run, probability * (Retries.gain(rounds) - 1));
    return true;
  }

  /** Some ways to compare draws with each other have outcomes that are listed, but not weighed. */
  hasTrueWeights() {
    chance.blamesListable = Boolean(settings.weights) && Math.abs(this.outcomes.total - 1) > PROBABILITY_TOLERANCE;
    return !chance.blamesListable;
  }

  /** @returns {Promise<Run | null>} a run that cannot be read yet */
  async sample() {
    const started = realNow();
    // What was listed can happen, but its weights would mislead.
    if (settings.weights) this.outcomes = new Outcomes();
    this.outcomes.isSample = true;
    for (let sample = 0, draws = 0; sample < SAMPLES.most; sample++) {
      const isCostly = draws > SAMPLES.draws || (chance.readsClock && realNow() - started > 20);
      if (sample >= SAMPLES.least && (isCostly || realNow() - started > SAMPLES.seconds * 1000)) break;
      this.runner.showProgress();
      chance.startRun(null, settings.weights ? fairSample(sample) : sample);
      const run = await this.runner.run(this.turn);
      this.rollBack(run);
      if (!run.moves) return run;
      this.record(run, 1);
      draws += chance.draws;
    }
    return null;
  }

  /** @param {Decision[]} path @param {Run | Promise<Run>} first @returns {Promise<Outcomes>} */
  async finish(path, first) {
    const listed = await this.list(path, await first);
    const unread = listed === false ? await this.sample() : listed !== true && listed;
    if (unread) {
      await this.runner.learnHabit(this.turn, unread.answer);
      return explore(this.runner, this.turn, this.isCold);
    }
    if (!this.isCold) journal.redo(this.kept);
    return this.outcomes;
  }
}

/**
 * @param {Runner} runner
 * @param {Turn} turn
 * @param {boolean} isCold whether to leave no trace
 * @returns {Outcomes | Promise<Outcomes>}
 */
function explore(runner, turn, isCold = false) {
  /** @type {Decision[]} */
  const path = [];
  journal.request++;
  current.retries = null;
  chance.startRequest(turn.request);
  chance.startRun(path);
  const first = runner.run(turn);
  if (!(first instanceof Promise) && first.moves && !first.crash && chance.draws === 0 && !isCold) {
    const outcomes = new Outcomes();
    outcomes.add(first.moves, 1);
    return outcomes;
  }
  return Object.assign(new Exploration(runner, turn), { isCold }).finish(path, first);
}

module.exports = { explore };
