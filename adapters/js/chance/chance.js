// The chance in one run of the bot. A listed run follows a path of decisions, and a sampled run a
// seeded stream. A listed run that meets something unlistable goes on as a sampled one.
"use strict";

const { settings } = require("../link/channel.js");
const { noteUse } = require("../state/phase.js");
const { STEPS } = require("./sources.js");
const { Stream, scriptOf } = require("./stream.js");

/**
 * @typedef {{taken: number, options: number, pieces: number[]}} Decision `pieces` are where its options meet
 * @typedef {"listed" | "unlistable" | "too long" | "cut"} Ending of a listed run; it is cut if it repeats another
 */

const MAX_DRAWS = 1000;
const MAX_WORDED = 12;

/** What one draw may still be: any whole number from `low` to `high`. */
class Unknown {
  /** @param {string} source @param {number} count */
  constructor(source, count) {
    this.source = source;
    this.count = count;
    this.low = 0;
    this.high = count - 1;
    this.run = chance.run;
    /** @type {(() => number) | null} once something is known of it that no range can say, a step that fits */
    this.example = null;
  }

  steps() {
    return [this.example ? this.example() : this.low + Math.floor((this.high - this.low) / 2)];
  }
}

class Chance {
  constructor() {
    this.run = 0;
    this.isListing = false;
    this.isInRun = false;
    /** Whether anything was sampled that withholds the proof. */
    this.hasSampled = false;
    /** Whether a draw was skipped because an earlier run had left its result behind. */
    this.hasStrayed = false;
    /** Set while a request is sampled because its listing would take too long. */
    this.isTooMany = false;
    /** @type {Ending} */
    this.ending = "listed";
    /** @type {Decision[]} */
    this.path = [];
    this.depth = 0;
    this.probability = 1;
    /** @type {{source: string, count: number, steps: () => number[]}[]} the draws of this run, while it was listed */
    this.unknowns = [];
    this.draws = 0;
    this.source = "";
    this.request = "";
    this.sample = -1;
    /** @type {Stream | null} */
    this.stream = new Stream(settings.seed);
    /** @type {Stream | null} for the unknowns that are given a value, which a script holds one by one */
    this.spare = null;
    /** @type {string[]} the first draws, in words */
    this.words = [];
  }

  /** @param {string} request @param {Decision[] | null} path null to take the sample of that number */
  startRun(request, path, sample = -1) {
    this.run++;
    this.request = request;
    this.isInRun = true;
    this.isListing = path !== null;
    this.ending = "listed";
    this.path = path || [];
    this.sample = sample;
    this.stream = this.spare = null;
    this.depth = this.draws = 0;
    this.probability = 1;
    if (this.unknowns.length > 0) this.unknowns = [];
    if (this.words.length > 0) this.words = [];
  }

  seed() {
    return `${settings.seed}_${this.request.replaceAll(" ", "_")}`;
  }

  /** @param {Ending} ending */
  stopListing(ending) {
    if (this.isListing) this.ending = ending;
    this.isListing = false;
  }

  /** @param {string} source of a draw that cannot be listed. The listing goes on only if the user vouches for it. */
  giveUp(source) {
    if (!noteUse("chance", source, this.isTooMany ? `too many outcomes of ${source}` : source)) return;
    this.hasSampled = true;
    this.stopListing("unlistable");
  }

  /** @param {string} source @param {number} count @returns {Unknown | null} null if this run is not being listed */
  open(source, count) {
    if (this.draws >= MAX_DRAWS) this.stopListing("too long");
    if (!this.isListing) return null;
    this.source = source;
    return (this.unknowns[this.draws++] = new Unknown(source, count));
  }

  /**
   * Stands for several draws.
   * @param {string} source @param {number} count @param {() => number[]} steps
   */
  record(source, count, steps) {
    this.source = source;
    this.unknowns[this.draws++] = { source, count, steps };
  }

  /** @param {number} options that are equally likely @returns {number} the one for this run */
  choose(options) {
    if (options === 1) return 0;
    const decision =
      this.isListing && (this.path[this.depth++] || (this.path[this.depth - 1] = { taken: 0, options, pieces: [] }));
    this.probability /= options;
    if (decision && decision.options === options) return decision.taken;
    this.stopListing("too long");
    return this.anyBelow(options);
  }

  /** @param {number} count */
  anyBelow(count) {
    if (!this.spare) this.spare = new Stream(this.seed(), -2);
    return this.spare.below(count);
  }

  /**
   * Gives it one of its values, at random.
   * @param {Unknown} unknown
   */
  settle(unknown) {
    if (this.isListing || unknown.run !== this.run) this.giveUp(unknown.source);
    const step = unknown.example ? unknown.example() : unknown.low + this.anyBelow(unknown.high - unknown.low + 1);
    Object.assign(unknown, { low: step, high: step, example: null });
  }

  /**
   * A draw whose value the bot gets at once.
   * @param {string} source @param {number} count
   */
  drawUnlisted(source, count) {
    if (!this.isInRun || (this.isTooMany && this.draws === 0)) this.giveUp(source);
    const unknown = this.open(source, count);
    if (unknown) this.settle(unknown);
    if (unknown) return unknown.low;
    if (!this.stream) this.stream = new Stream(this.seed(), this.sample);
    const step = this.stream.below(count);
    if (this.draws++ < MAX_WORDED && settings.draws) this.words.push(worded(source, count, step));
    return step;
  }

  /** @param {() => number[]} findPieces @returns {Decision} the next on the path, or else a new one */
  decide(findPieces) {
    if (this.depth === this.path.length) {
      const pieces = findPieces();
      this.path[this.depth] = { taken: 0, options: pieces.length - 1, pieces };
    }
    return this.path[this.depth++];
  }

  /** @returns {string} the SCRIPT and the WORDS of this run's draws */
  script() {
    const draws = this.unknowns.flatMap((unknown) => unknown.steps().map((step) => ({ ...unknown, step })));
    const steps = draws.map(({ step }) => step);
    const words = draws.map(({ source, count, step }) => worded(source, count, step)).concat(this.words);
    const told = words.slice(0, MAX_WORDED).map((text, index) => {
      return index > 0 && text.split(" ")[0] === words[index - 1].split(" ")[0]
        ? text.replace(/^\S+ gives/, "then")
        : text;
    });
    const more = words.length > MAX_WORDED || this.draws > MAX_WORDED ? ", and so on" : "";
    return `${scriptOf(steps, this.sample, this.seed())} ${told.join(", ")}${more}`;
  }
}

/** @param {string} source @param {number} count @param {number} step */
const worded = (source, count, step) =>
  `${source} gives ${count === STEPS ? step / STEPS : `value ${step + 1} of ${count}`}`;

const chance = new Chance();

module.exports = { Unknown, chance };
