// The chance in one run of the bot. A listed run follows a path of decisions, and a sampled run a
// seeded stream. A listed run that meets something unlistable goes on as a sampled one.
"use strict";

const { basename } = require("node:path");
const { noteOnce, settings } = require("./channel.js");
const { Stream } = require("./stream.js");
const { timeline } = require("./timeline.js");

/**
 * @typedef {{options: number, taken: number, pieces: number[] | null}} Decision
 * `pieces` saves a later run the search for where the options meet.
 */

const MAX_BREADTH = 2 ** 32;
const MAX_LISTED_DRAWS = 2000;

/** @returns {string} the line of the bot that is running */
function placeInBot(stack = new Error().stack || "") {
  const frames = stack.split("\n").filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line));
  const foreign = frames.filter((line) => !/notakto_(?:js|bot\.js)|[ (]node:|[ (]data:/.test(line));
  const frame = foreign.find((line) => !line.includes("node_modules")) || foreign[0];
  const place = frame && /([^ (]*:\d+):\d+\)?$/.exec(frame);
  return place ? ` (${basename(place[1])})` : "";
}

class Chance {
  constructor() {
    this.isListing = false;
    /** Set while the bot reads the clock only to log it. */
    this.isUnwatched = false;
    /** Set to follow a path and then go on by sampling. */
    this.listsOnlyPath = false;
    this.readsClock = false;
    this.request = "";
    this.sample = -1;
    /** @type {Stream | null} */
    this.seeded = null;
    /** @type {Decision[]} */
    this.path = [];
    this.depth = 0;
    this.draws = 0;
    this.probability = 1;
    /** About how many outcomes there are, if all runs are like this one. */
    this.breadth = 1;
    /** @type {Set<string>} the sources that have been reported for this request */
    this.reported = new Set();
    /** Whether the listing failed over listable draws, which are then to blame. */
    this.blamesListable = true;
  }

  /** @param {string} request */
  startRequest(request) {
    this.request = request;
    this.blamesListable = this.readsClock = false;
    if (this.reported.size > 0) this.reported.clear();
  }

  /** @param {Decision[] | null} path null to take the sample of that number */
  startRun(path, sample = -1) {
    this.isListing = path !== null;
    this.path = path || [];
    this.listsOnlyPath = false;
    this.sample = sample;
    this.seeded = null;
    this.depth = this.draws = 0;
    this.probability = this.breadth = 1;
  }

  get stream() {
    if (!this.seeded) this.seeded = new Stream(`${settings.seed} ${this.request}`, this.sample);
    return this.seeded;
  }

  stopListing() {
    if (this.isListing) this.blamesListable = true;
    this.isListing = false;
  }

  /** @param {string} source */
  report(source) {
    if (this.reported.has(source)) return;
    this.reported.add(source);
    noteOnce("chance", `${source}${placeInBot()}${timeline.runStart === 0 ? ", as the bot loads" : ""}`);
  }

  /** @param {string} source that can never be listed */
  drawUnlistable(source) {
    if (this.isUnwatched) return;
    this.draws++;
    this.isListing = false;
    this.report(source);
  }

  /** @param {string} source @returns {boolean} whether this draw is listed */
  drawListable(source) {
    if (++this.draws > MAX_LISTED_DRAWS) this.stopListing();
    if (this.listsOnlyPath && this.depth >= this.path.length) this.isListing = false;
    if (this.isListing) timeline.lastDraw = ++timeline.now;
    else if (this.blamesListable && !timeline.wasCutShort) this.report(source);
    return this.isListing;
  }

  /** @param {number} options @param {boolean} widens whether it is the first decision about its draw */
  decide(options, widens) {
    if (this.depth === this.path.length) this.path.push({ options, taken: 0, pieces: null });
    const decision = this.path[this.depth++];
    if (widens) this.breadth *= options;
    if (this.breadth > MAX_BREADTH || decision.options !== options) this.stopListing();
    return decision.options === options ? decision : { options, taken: 0, pieces: null };
  }

  /** @returns {string} the first decisions of this run */
  trail(length = this.depth) {
    let trail = "";
    for (let index = 0; index < length; index++) trail += `${this.path[index].taken},`;
    return trail;
  }
}

module.exports = { chance: new Chance(), placeInBot };
