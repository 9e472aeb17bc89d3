// Runs the bot once, and reads its answer.
"use strict";

const { setImmediate } = require("node:timers/promises");
const { FORMS, NEEDS_HABIT, learnHabit, movesIn } = require("./answers.js");
const { chance } = require("./chance.js");
const { note, noteOnce, refuse, settings } = require("./channel.js");
const { realNow, reportPendingTimers } = require("./clocks.js");
const { claim, plain, withdrawOffer } = require("./draw.js");
const { journal } = require("./journal.js");
const { describe, missingPart } = require("./loader.js");
const { OTHER_SHAPES, soundsLikeOneBoard } = require("./signature.js");
const { Stream } = require("./stream.js");
const { startRun, timeline } = require("./timeline.js");

/**
 * @typedef {import("./turn.js").Turn} Turn
 * @typedef {object} Run
 * @property {any} answer
 * @property {import("./answers.js").Moves | null} moves null if they cannot be read before the bot's habit is known
 * @property {string} crash
 * @property {import("./journal.js").Changes} changes
 */

const PROBES = 32;
const SHAPE_PROBES = 6;
const NO_MOVES = /** @type {import("./answers.js").Moves} */ ([]);

class Runner {
  /** @param {{choose: Function, owner: unknown}} bot @param {string} name */
  constructor({ choose, owner }, name) {
    this.choose = choose;
    this.owner = owner;
    this.name = name;
    this.lastBusy = 0;
    this.mayWantOneBoard = soundsLikeOneBoard(choose);
    /** @type {((error: unknown) => void) | null} ends the run that is being awaited */
    this.interrupt = null;
    /** @type {unknown[]} errors that the bot threw outside a run, as from a promise that nobody awaited */
    this.strayErrors = [];
    process.on("uncaughtException", (/** @type {unknown} */ error) => this.fail(error));
    // The event comes again only if it gives the event loop more to do.
    const failSoon = () => setImmediate().then(() => this.fail(new Error("its promise never settles")));
    process.on("beforeExit", () => this.interrupt && failSoon());
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.interrupt) this.interrupt(error);
    else if (!timeline.wasCutShort) this.strayErrors.push(error);
  }

  /** Between the runs of one turn. */
  showProgress() {
    const now = realNow();
    if (now - this.lastBusy < settings.timeout * 10) return;
    this.lastBusy = now;
    note("busy");
  }

  /**
   * The caller starts `chance` first.
   * @param {Turn} turn
   * @returns {Run | Promise<Run>}
   */
  run(turn, args = turn.arguments(), readsAnswer = true) {
    startRun();
    /** @type {any} */
    let answer;
    try {
      if (this.strayErrors.length > 0) throw this.strayErrors.shift();
      answer = this.choose.apply(this.owner, args);
    } catch (error) {
      return this.crashed(error);
    }
    if (!answer || typeof answer.then !== "function") return this.answered(turn, args, answer, readsAnswer);
    return new Promise((resolve, reject) => {
      this.interrupt = reject;
      answer.then(resolve, reject);
    })
      .finally(() => (this.interrupt = null))
      .then(
        (awaited) => this.answered(turn, args, awaited, readsAnswer),
        (error) => this.crashed(error)
      );
  }

  /** @param {unknown} error @returns {Run} */
  crashed(error) {
    const missing = missingPart(error);
    if (missing) refuse(missing);
    withdrawOffer();
    return { answer: undefined, moves: NO_MOVES, crash: describe(error) || "it threw", changes: journal.endRun() };
  }

  /** @param {Turn} turn @param {any[]} args @param {unknown} result @param {boolean} readsAnswer @returns {Run} */
  answered(turn, args, result, readsAnswer) {
    let answer, moves;
    reportPendingTimers();
    try {
      answer = plain(claim(result, this.choose));
      moves = readsAnswer && !timeline.wasCutShort ? this.read(turn, args, answer) : NO_MOVES;
    } catch (error) {
      if (error !== NEEDS_HABIT) return this.crashed(error);
      moves = null;
    }
    return { answer, moves, crash: "", changes: journal.endRun() };
  }

  /** @param {Turn} turn @param {any[]} args @param {unknown} answer */
  read(turn, args, answer) {
    const isBoards = answer === args[0] || (answer === args[0][0] && turn.boardCount === 1);
    if (answer !== undefined && !isBoards) return movesIn(answer, turn);
    if (isBoards || String(args[0]) !== String(turn.boards())) {
      refuse(
        `${this.name} marks the board and returns ${isBoards ? "it" : "nothing"}. It must return its move: ${FORMS}`
      );
    }
    noteOnce("assumes", "the bot means to resign where it returns undefined");
    return NO_MOVES;
  }

  /**
   * A run that leaves no trace.
   * @param {Turn} turn
   * @param {any[]} args
   */
  async probe(turn, args) {
    this.showProgress();
    chance.blamesListable = false;
    chance.request = turn.request;
    chance.startRun(null);
    const run = await this.run(turn, args, false);
    journal.undo(run.changes);
    return run.answer;
  }

  /** @param {Turn} turn @param {Iterable<number>} asked the array that it returned there */
  async learnHabit(turn, asked) {
    const numbers = [...asked];
    const stream = new Stream("habit", -1);
    /** @type {[number[], Turn][]} */
    const others = [];
    for (let count = 0; count < PROBES; count++) {
      const other = turn.randomOther(() => stream.uniform());
      const answer = await this.probe(other, other.arguments());
      const isArray = Array.isArray(answer) || ArrayBuffer.isView(answer);
      const items = isArray ? Array.from(/** @type {any} */ (answer)) : [];
      if (items.length > 0 && items.every(Number.isInteger)) others.push([items, other]);
    }
    learnHabit(numbers, others, turn);
  }

  /** @param {Turn[]} turns @param {(boards: number[][]) => unknown} shape @returns {Promise<number>} legal answers */
  async countLegal(turns, shape) {
    let count = 0;
    for (const turn of turns) {
      const [boards, ...rest] = turn.arguments();
      const answer = await this.probe(turn, [shape(boards), ...rest]);
      const move = Array.isArray(answer) ? answer[answer.length - 1] : answer;
      const name = Number.isInteger(move) && turn.moveNames[move - settings.first_cell];
      if (name && turn.isLegal(name)) count++;
    }
    return count;
  }

  /** @param {Turn} turn in which the bot crashed or gave no legal move */
  async requireBoardsOfNumbers(turn) {
    const stream = new Stream("shape", -1);
    const turns = Array.from({ length: SHAPE_PROBES }, () => turn.randomOther(() => stream.uniform()));
    if (turn.token !== undefined || (await this.countLegal(turns, (boards) => boards)) > 0) return;
    for (const [expected, shape] of OTHER_SHAPES) {
      if ((await this.countLegal(turns, shape)) < turns.length) continue;
      refuse(`${this.name} seems to take ${expected}, but it gets a list of boards, each an array of 0 (empty) and 1`);
    }
  }

  /** @param {Turn} turn in which the bot crashed or gave no legal move */
  async requireListOfBoards(turn) {
    this.mayWantOneBoard = false;
    const [boards, ...rest] = turn.arguments();
    const answer = await this.probe(turn, [boards[0], ...rest]);
    if (Number.isInteger(answer) && turn.isLegal(`A${answer - settings.first_cell}`)) {
      refuse(`${this.name} seems to take one board, but it gets a list of boards. Write its parameter as [board]`);
    }
  }
}

module.exports = { Runner };
