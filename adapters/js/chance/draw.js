// An open draw stands for every value that a random number may still have. It is a monotone function
// of an unknown integer. To close it is to split that integer's range where the value changes, found by
// bisection with the bot's own arithmetic, so the outcomes are the real ones however rare they are.
"use strict";

const { chance } = require("./chance.js");

/** @typedef {import("./chance.js").Unknown} Unknown */

const MAX_OPTIONS = 4096;
const { ceil, floor, round, trunc } = Math;
/** @type {number[][]} the pieces that were last found, by their number: the same draw tends to come again */
const recent = [];

/** @param {string} operator @param {any} left @param {any} right @returns {any} */
function calculate(operator, left, right) {
  switch (operator) {
    case "/":
      return left / right;
    case "*":
      return left * right;
    case "-":
      return left - right;
    case "+":
      return left + right;
    case "<":
      return left < right;
    case "floor":
      return floor(left);
    case "ceil":
      return ceil(left);
    case "round":
      return round(left);
    case "trunc":
      return trunc(left);
    case "<=":
      return left <= right;
    case ">":
      return left > right;
    case ">=":
      return left >= right;
    case "%":
      return left % right;
    case "|":
      return left | right;
    case "<<":
      return left << right;
    case ">>":
      return left >> right;
    case ">>>":
      return left >>> right;
    case "==":
      return left == right;
    case "!=":
      return left != right;
    case "===":
      return left === right;
    default:
      return left !== right;
  }
}

class Draw {
  /**
   * @param {Unknown} unknown @param {Draw | null} from null for the unknown itself
   * @param {string} operator @param {number} number its other operand @param {boolean} isLeft where the draw stands
   * @param {boolean} isWhole whether all its values are whole numbers
   */
  constructor(unknown, from, operator, number, isLeft, isWhole) {
    this.unknown = unknown;
    this.from = from;
    this.operator = operator;
    this.number = number;
    this.isLeft = isLeft;
    this.isWhole = isWhole;
  }

  /** @param {number} step @returns {any} */
  at(step) {
    const value = this.from === null ? step : this.from.at(step);
    return this.isLeft ? calculate(this.operator, value, this.number) : calculate(this.operator, this.number, value);
  }

  /** @param {string} operator a monotone one @param {number} number */
  derive(operator, number, isWhole = true, isLeft = true) {
    return new Draw(this.unknown, this, operator, number, isLeft, isWhole);
  }

  ends() {
    return [this.at(this.unknown.low), this.at(this.unknown.high)];
  }

  /** @param {number} low @param {(value: number) => boolean} holds from some step on @returns {number} that step */
  firstWhere(low, holds) {
    for (let high = this.unknown.high + 1; low < high;) {
      const middle = low + floor((high - low) / 2);
      if (holds(this.at(middle))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /**
   * @param {number} count about how many values it has
   * @returns {number[]} the step at which each starts, and the end
   */
  pieces(count) {
    const { low, high } = this.unknown;
    const known = recent[count];
    const isPiece = (/** @type {number} */ end, /** @type {number} */ index) =>
      index === 0 ||
      (this.at(known[index - 1]) === this.at(end - 1) && (end > high || this.at(end - 1) !== this.at(end)));
    if (known && known[0] === low && known[known.length - 1] === high + 1 && known.every(isPiece)) return known;
    const pieces = [low];
    for (let start = low; start <= high; pieces.push(start)) {
      const value = this.at(start);
      start = this.firstWhere(start, (other) => other !== value);
    }
    return (recent[count] = pieces);
  }

  /** @returns {any} its value in this run */
  close() {
    const { unknown } = this;
    const { low, high } = unknown;
    const first = this.at(low);
    const last = this.at(high);
    if (first === last) return first;
    const count = Math.min(this.isWhole ? Math.abs(last - first) : Infinity, high - low) + 1;
    if (!chance.isListing || count > MAX_OPTIONS || unknown.example || unknown.run !== chance.run) return this.settle();
    const { taken, pieces } = chance.path[chance.depth]
      ? chance.path[chance.depth++]
      : chance.decide(() => this.pieces(count));
    if (pieces[0] !== low || pieces[pieces.length - 1] !== high + 1) {
      // Only a change of state can lead a run off its path.
      chance.stopListing("too long");
      return this.settle();
    }
    unknown.low = pieces[taken];
    unknown.high = pieces[taken + 1] - 1;
    chance.probability *= (pieces[taken + 1] - pieces[taken]) / (high - low + 1);
    return this.at(unknown.low);
  }

  settle() {
    chance.settle(this.unknown);
    return this.at(this.unknown.low);
  }

  /**
   * Lists the remainders of a wide whole draw, after which its own value is out of reach.
   * @param {number} divisor
   */
  remainder(divisor) {
    const { unknown } = this;
    const [first, last] = this.ends();
    const isListable =
      chance.isListing && !unknown.example && unknown.run === chance.run && first >= 0 && last < 2 ** 48;
    if (!isListable || last - first < MAX_OPTIONS || divisor < 2 || divisor > MAX_OPTIONS)
      return this.close() % divisor;
    const value = first + chance.decide(() => Array(divisor + 1).fill(-1)).taken;
    const [step, next] = [value, value + 1].map((least) => this.firstWhere(unknown.low, (other) => other >= least));
    // It must take this value, and as often as any other.
    const share = ((next - step) * (last - first + 1)) / (unknown.high - unknown.low + 1);
    if (Math.abs(share - 1) > 0.01) return this.settle() % divisor;
    chance.probability *= (floor((last - value) / divisor) + 1) / (last - first + 1);
    unknown.example = () => step;
    return value % divisor;
  }

  // For `r++` and the like, which are not rewritten.
  [Symbol.toPrimitive]() {
    return this.close();
  }
}

/** One open draw less another, of which only the sign can be listed. */
class Difference {
  /** @param {Draw} left @param {Draw} right */
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }

  close() {
    return this.left.close() - this.right.close();
  }

  [Symbol.toPrimitive]() {
    return this.close();
  }
}

/** @param {unknown} value @returns {value is Draw | Difference} */
const isOpen = (value) => typeof value === "object" && (value instanceof Draw || value instanceof Difference);

/** @param {any} value @returns {any} the same, but never open */
const closed = (value) => (isOpen(value) ? value.close() : value);

module.exports = { Difference, Draw, calculate, closed, isOpen };
