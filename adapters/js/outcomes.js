// What the bot may do in one turn, gathered over its runs.
"use strict";

const { note, send, settings } = require("./channel.js");

/** @typedef {import("./answers.js").Moves} Moves */

class Outcomes {
  constructor() {
    /** @type {Map<string, number>} */
    this.weights = new Map();
    this.mayResign = false;
    this.crash = "";
    this.isSample = false;
    /** The probability of all runs so far, those that crash or resign included. */
    this.total = 0;
  }

  /** @param {Moves} moves of one run @param {number} probability of that run */
  add(moves, probability) {
    this.total += probability;
    if (moves.length === 0) this.mayResign = true;
    const total = moves.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [move, weight] of moves)
      this.weights.set(move, (this.weights.get(move) || 0) + (probability * weight) / total);
  }

  /** @param {string} error @param {number} probability of the run that threw it */
  addCrash(error, probability) {
    this.total += probability;
    this.crash = this.crash || error;
  }

  /** @returns {string} the same for outcomes that `verify` cannot tell apart */
  summary() {
    return this.crash ? "crash" : `${[...this.weights.keys()].sort()} ${this.mayResign}`;
  }

  /** @param {string} move perhaps with a token, which follows the weight */
  withProbability(move) {
    const probability = Math.max(Number(this.weights.get(move)) / this.total, 1e-300);
    return move.replace(/:|$/, `=${probability}$&`);
  }

  /** @returns {string} */
  reply() {
    const moves = [...this.weights.keys()];
    if (moves.length === 1 && !settings.weights) return moves[0];
    moves.sort();
    return (settings.weights ? moves.map((move) => this.withProbability(move)) : moves).join(" ") || "resign";
  }

  send() {
    if (this.crash) note("crash", this.crash);
    else if (this.mayResign && this.weights.size > 0) note("may-resign");
    send(this.reply());
  }
}

module.exports = { Outcomes };
