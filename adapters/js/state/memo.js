// Checks that state which only gains entries is a memo. On one small board it plays every game from a
// fresh start, and then asks every request warm: the entries and the answers must always be the same.
"use strict";

const { chance } = require("../chance/chance.js");
const { Halt, explore } = require("../chance/explorer.js");
const { noteOnce } = require("../link/channel.js");
const { heap, isObject, lasting, partsOf, reportMemory } = require("./heap.js");
const { memos, replay } = require("./journal.js");

/**
 * @typedef {import("../link/turn.js").Turn} Turn
 * @typedef {import("./journal.js").Slot} Slot
 * @typedef {import("../chance/explorer.js").Play} Play
 */

const MAX_CELLS = 9;
const MAX_REMEMBERED = 1 << 14;
const WARM_SAMPLE = 64;
const MAX_WORK = 5e5; // in runs, entries and their parts
const MAX_DEPTH = 64;

/** @type {Map<string, {turn: Turn, summary: string}>} what the bot does on each request */
const answers = new Map();

/** @param {Turn} turn @param {import("../link/outcomes.js").Outcomes} outcomes */
function remember(turn, outcomes) {
  const limit = turn.moveNames.length > MAX_CELLS || turn.boardCount > 1 ? WARM_SAMPLE : MAX_REMEMBERED;
  if (answers.size < limit && !answers.has(turn.request))
    answers.set(turn.request, { turn, summary: outcomes.summary() });
}

class Audit {
  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    this.work = 0;
    /** @type {Map<string, string>} the one value that each entry may have */
    this.entries = new Map();
    /** @type {Map<string, number>} a number for each sequence of gains since the start */
    this.states = new Map();
    /** @type {Set<string>} */
    this.played = new Set();
  }

  /** @param {string} path @param {any} value @returns {string} all that it holds */
  describe(path, value, depth = 0) {
    if (++this.work > MAX_WORK || depth > MAX_DEPTH) throw new Halt();
    const known = lasting.get(value);
    const isOld = known && !known.isGained;
    const text = isOld ? known.path : isObject(value) ? "object" : `${typeof value} ${String(value)}`;
    if (typeof value === "function" && !isOld) throw new Halt("gains a function, which cannot be compared");
    if ((this.entries.get(path) || text) !== text)
      throw new Halt("gains entries that differ with what was asked before");
    this.entries.set(path, text);
    const parts = (isObject(value) && !isOld && partsOf(value, false)) || [];
    let all = `${path}=${text}\n`;
    for (let at = 0; at < parts.length; at += 2) {
      // What grows with an inner memo follows from its entries.
      if (["length", "[[Flags]]", "[[Setter]]", "[[Bytes]]"].includes(parts[at]) && typeof parts[at + 1] !== "object") {
        all += `${parts[at + 1]}\n`;
      } else
        all += this.describe(
          `${path}/${typeof parts[at]} ${isObject(parts[at]) ? at : String(parts[at])}`,
          parts[at + 1],
          depth + 1
        );
    }
    return all;
  }

  /** @param {Slot[]} gains */
  describeAll(gains) {
    // Closures may each have a variable of one name, so games that set a variable are never merged.
    return gains.map((slot) => this.describe(slot.path, slot.value) + (slot.holder ? "" : this.work)).join("");
  }

  /** @param {Turn} turn @param {(run: import("../link/bot.js").Run) => void} [afterRun] */
  async ask(turn, afterRun) {
    const summary = (await explore(this.play, turn, afterRun)).summary();
    if (heap.hasMemory) throw new Halt();
    if (!answers.has(turn.request)) answers.set(turn.request, { turn, summary });
    if (Object(answers.get(turn.request)).summary !== summary)
      throw new Halt("is filled by earlier moves, and changes the answers");
  }

  /**
   * Two games are merged only if they gained the same in the same order.
   * @param {Turn} turn @param {number} state
   */
  async playGames(turn, state) {
    if (this.played.size === this.played.add(`${state} ${turn.request}`).size) return;
    /** @type {Map<string, {gains: Slot[], moves: Set<string>}>} */
    const branches = new Map();
    await this.ask(turn, (run) => {
      if (++this.work > MAX_WORK) throw new Halt();
      const gains = memos.gains.splice(0);
      const text = this.describeAll(gains);
      replay(gains, false);
      const branch = branches.get(text) || { gains, moves: new Set() };
      for (const [move] of run.moves) branch.moves.add(move);
      branches.set(text, branch);
    });
    for (const [text, { gains, moves }] of branches) {
      const key = `${state} ${text}`;
      if (!this.states.has(key)) this.states.set(key, text ? this.states.size + 1 : state);
      replay(gains, true);
      for (const move of moves) {
        for (const next of turn.isLegal(move) ? turn.after(move).successors() : []) {
          await this.playGames(next, Number(this.states.get(key)));
        }
      }
      replay(gains, false);
    }
  }

  /** Asks all that has been asked before, which must need no new entry. */
  async askWarm() {
    const before = memos.count;
    for (const { turn } of answers.values()) await this.ask(turn);
    if (memos.count > before) throw new Halt("grows even when the same is asked again");
  }

  /** @returns {Promise<boolean>} whether every game was played */
  async run() {
    await this.askWarm();
    const turns = [...answers.values()].map(({ turn }) => turn);
    const isSmall =
      turns[0].boardCount === 1 && turns[0].moveNames.length <= MAX_CELLS && turns.length < MAX_REMEMBERED;
    if (!isSmall || memos.gains.length < memos.count) return false;
    this.describeAll(memos.gains);
    replay(memos.gains.splice(0), false);
    for (const turn of turns) await this.playGames(turn, 0);
    for (const { turn } of answers.values()) await this.ask(turn);
    this.describeAll(memos.gains);
    await this.askWarm();
    return true;
  }
}

/** @param {Play} play */
async function auditMemos(play) {
  if (memos.count === 0 || heap.hasMemory || answers.size === 0) return;
  try {
    if (await new Audit(play).run()) return;
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    if (error.message) for (const name of memos.names) reportMemory(name, error.message);
  }
  if (heap.hasMemory) return;
  for (const name of memos.names) {
    if (chance.hasStrayed) reportMemory(name, "may keep the result of a draw, whose other outcomes were not played");
    else noteOnce("assumes", `${name} is only a cache`);
  }
}

module.exports = { auditMemos, remember };
