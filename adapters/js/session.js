// Answers requests until they end, and checks on the way that the bot's caches are only caches.
"use strict";

const { setImmediate } = require("node:timers/promises");
const { note, requestBatches } = require("./channel.js");
const { explore } = require("./explorer.js");
const { changedUnseen } = require("./heap.js");
const { journal } = require("./journal.js");
const memory = require("./memory.js");
const { reportWrittenFiles } = require("./outside.js");
const { requireSignature } = require("./signature.js");
const { Turn } = require("./turn.js");

/** @typedef {import("./outcomes.js").Outcomes} Outcomes */

// A cold run may solve the whole game again, so such runs get this much work and a share of the rest.
const COLD_WORK = { free: 3e6, share: 0.1 };
const MAX_REPEATED = 256;

/** @param {Turn} turn @param {Outcomes} outcomes whether the bot crashes, resigns or plays illegally */
const fails = (turn, { crash, weights }) =>
  crash !== "" || weights.size === 0 || ![...weights.keys()].every((move) => turn.isLegal(move));

class Session {
  /** @param {import("./runner.js").Runner} runner */
  constructor(runner) {
    this.runner = runner;
    this.coldWork = 0;
    /** @type {[Turn, string][]} the first turns, with what the bot did in them */
    this.early = [];
  }

  canAskCold() {
    const allowance = COLD_WORK.free + COLD_WORK.share * (journal.work - this.coldWork);
    return memory.caches.size > 0 && !memory.findings.memory && !journal.isFull && this.coldWork < allowance;
  }

  /** @param {Turn} turn @param {string} expected @param {boolean} isCold */
  async askAgain(turn, expected, isCold) {
    const before = journal.work;
    note("busy");
    const warm = isCold ? journal.makeCold() : [];
    const outcomes = await explore(this.runner, turn, isCold);
    journal.redo(warm);
    if (isCold) this.coldWork += journal.work - before;
    if (outcomes.summary() !== expected) memory.reportColdAndWarmDiffer();
  }

  /** @param {Turn} turn @param {Outcomes} outcomes @returns {boolean} whether the turn needs `examine` */
  isSuspect(turn, outcomes) {
    if (this.early.length < MAX_REPEATED && !outcomes.isSample) this.early.push([turn, outcomes.summary()]);
    return this.runner.mayWantOneBoard || (!outcomes.isSample && this.canAskCold());
  }

  /** @param {Turn} turn @param {Outcomes} outcomes */
  async examine(turn, outcomes) {
    if (this.runner.mayWantOneBoard && fails(turn, outcomes)) await this.runner.requireListOfBoards(turn);
    if (!outcomes.isSample && this.canAskCold()) await this.askAgain(turn, outcomes.summary(), true);
  }

  /** The early turns came before the state had changed, and before reads of it were watched. */
  async finish() {
    const hasChanged = journal.slots.some((slot) => slot.hasChanged);
    const limit = journal.work + COLD_WORK.free;
    this.coldWork = 0;
    for (const [turn, summary] of hasChanged ? this.early : []) {
      if (memory.findings.memory || journal.work > limit) break;
      await this.askAgain(turn, summary, false);
      if (this.canAskCold()) await this.askAgain(turn, summary, true);
    }
    for (const { name } of changedUnseen()) memory.reportMemory(name);
    memory.reportHarmless(journal.changedNames(), this.runner.name.split("."));
    reportWrittenFiles();
  }

  async serve() {
    let isFirst = true;
    for (const requests of requestBatches()) {
      for (const request of requests) {
        const turn = new Turn(request);
        if (isFirst) requireSignature(this.runner.choose, this.runner.name, turn.argumentCount);
        const explored = explore(this.runner, turn);
        const outcomes = explored instanceof Promise ? await explored : explored;
        if (this.isSuspect(turn, outcomes)) await this.examine(turn, outcomes);
        if (isFirst && fails(turn, outcomes)) await this.runner.requireBoardsOfNumbers(turn);
        isFirst = false;
        outcomes.send();
      }
      // What the bot left for later gets its turn, as in a real process.
      await setImmediate();
      journal.endRun();
    }
    await this.finish();
  }
}

module.exports = { Session };
