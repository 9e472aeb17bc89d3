// An open draw stands for every value that a random number may still have. It is a monotone function
// of an unknown integer. Comparing or rounding it splits that integer's range, by bisection with the
// bot's own arithmetic, so the outcomes are the real ones however rare they are.
"use strict";

const { chance } = require("./chance.js");
const { noteOnce } = require("./channel.js");
const { Ranking } = require("./ranking.js");
const { noteEffect, timeline } = require("./timeline.js");

// Math.random gives multiples of 1 / STEPS.
const STEPS = 2 ** 52;
// Up to this many whole numbers are listed at once. More stay open, in case they are only compared.
const FEW = 128;
const MAX_OPTIONS = 4096;
// The steps at the top in which `min + r * n` can round up to min + n, or a sum of weights fall short of r.
const SLIVER = { bare: 2, calculated: 1024 };

/** @type {Record<string, (left: any, right: any) => any>} */
const OPERATORS = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "|": (left, right) => left | right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right) => left >>> right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "==": (left, right) => left == right,
  "!=": (left, right) => left != right,
  "===": (left, right) => left === right,
  "!==": (left, right) => left !== right,
};
const ROUNDINGS = new Set([Math.floor, Math.ceil, Math.round, Math.trunc]);
const IS_ORDER = /^[<>]=?$/;
const IS_EQUALITY = /^[=!]=/;

/** The unknown integer, which all that is calculated from one draw shares. */
class Unknown {
  /** @param {number} count */
  constructor(count) {
    this.low = 0;
    this.high = count - 1;
    this.born = timeline.now;
    this.isSplit = false;
    /** @type {Ranking | null} set once it has been compared with another, which rules out a split */
    this.ranking = null;
  }

  /** @param {number} low @param {number} high */
  narrow(low, high) {
    chance.probability *= (high - low + 1) / (this.high - this.low + 1);
    this.low = low;
    this.high = high;
    this.isSplit = true;
    noteEffect(this.born);
  }

  /** @param {(step: number) => boolean} holds from some step on @returns {number} that step */
  firstWhere(holds) {
    let [low, high] = [this.low, this.high + 1];
    while (low < high) {
      const middle = low + Math.floor((high - low) / 2);
      if (holds(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

class Draw {
  /**
   * @param {Unknown} unknown @param {(step: number) => number} at
   * @param {boolean} isWhole whether it takes every whole number between its ends, and nothing else
   */
  constructor(unknown, at, isWhole, sliver = SLIVER.calculated) {
    // Kept out of the bot's sight, and out of the search for lasting state.
    this.parts = () => ({ unknown, at, isWhole, sliver });
  }

  valueOf() {
    return plain(this);
  }

  toString() {
    return String(plain(this));
  }

  toJSON() {
    return plain(this);
  }

  /** @param {number} [digits] */
  toFixed(digits) {
    return plain(this).toFixed(digits);
  }
}

/** One open draw less another, of which only the sign can be listed. */
class Difference {
  /** @param {Draw} left @param {Draw} right */
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }

  valueOf() {
    return plain(this.left) - plain(this.right);
  }
}

/** @param {unknown} value */
const isOpen = (value) => typeof value === "object" && (value instanceof Draw || value instanceof Difference);

/** @param {number} step */
const asFraction = (step) => step / STEPS;
const openFraction = () => new Draw(new Unknown(STEPS), asFraction, false, SLIVER.bare);

/** @param {number} first @param {number} count */
const openInteger = (first, count) => listIfFew(new Draw(new Unknown(count), (step) => first + step, true));

/** @param {Unknown} unknown */
const anyStep = ({ low, high }) => low + Math.floor(chance.stream.uniform() * (high - low + 1));

/** @param {any} value @returns {any} something that it may be, which is good enough for a log */
function example(value) {
  if (value instanceof Difference) return example(value.left) - example(value.right);
  return value instanceof Draw ? value.parts().at(anyStep(value.parts().unknown)) : value;
}

/** @param {Draw} draw @returns {number} its value from now on, which ends the listing */
function settle(draw) {
  const { unknown, at } = draw.parts();
  chance.stopListing();
  unknown.low = unknown.high = anyStep(unknown);
  return at(unknown.low);
}

/**
 * Decides among the values of `outcome`, a monotone function onto consecutive whole numbers.
 * @param {Draw} draw @param {(value: number) => number} outcome
 */
function split(draw, outcome) {
  const { unknown, at, sliver } = draw.parts();
  const first = outcome(at(unknown.low));
  let last = outcome(at(unknown.high));
  if (first === last) return first;
  const belowSliver = STEPS - 1 - sliver;
  if (unknown.high > belowSliver && unknown.low <= belowSliver && outcome(at(belowSliver)) !== last) {
    noteOnce("limit", "What only rounding gives, with Math.random() within 3e-13 of 1, was left out.");
    last = outcome(at((unknown.high = belowSliver)));
    if (first === last) return first;
  }
  const options = Math.abs(last - first) + 1;
  const isListable = chance.isListing && options <= MAX_OPTIONS && !unknown.ranking && unknown.born > timeline.runStart;
  if (!isListable) return outcome(settle(draw));
  const decision = chance.decide(options, !unknown.isSplit);
  const { taken } = decision;
  if (!decision.pieces) decision.pieces = [unknown.low];
  const { pieces } = decision;
  while (pieces.length < taken + 2) {
    pieces.push(unknown.firstWhere((step) => Math.abs(outcome(at(step)) - first) >= pieces.length));
  }
  if (pieces[taken] >= pieces[taken + 1]) return outcome(settle(draw));
  unknown.narrow(pieces[taken], pieces[taken + 1] - 1);
  return outcome(at(unknown.low));
}

/** @param {number} value */
const itself = (value) => value;

/** @param {any} value @returns {any} the same, but never open */
function plain(value) {
  if (!isOpen(value)) return value;
  withdrawOffer();
  if (value instanceof Difference) return value.valueOf();
  const { unknown, at, isWhole } = value.parts();
  if (isWhole) return split(value, itself);
  return at(unknown.low) === at(unknown.high) ? at(unknown.low) : settle(value);
}

/** @param {Draw} draw */
function ends(draw) {
  const { unknown, at } = draw.parts();
  return [at(unknown.low), at(unknown.high)];
}

/** @param {Draw} draw of whole numbers */
function listIfFew(draw) {
  const [first, last] = ends(draw);
  return Math.abs(last - first) < FEW ? plain(draw) : draw;
}

/** @param {(value: number) => number} rounding or any function with such a name @param {any} value */
function round(rounding, value) {
  if (!(value instanceof Draw && ROUNDINGS.has(rounding))) return rounding(plain(value));
  const { unknown, at, isWhole } = value.parts();
  return isWhole ? value : listIfFew(new Draw(unknown, (step) => rounding(at(step)), true));
}

/** @param {Draw} left @param {Draw} right @returns {number} the sign of their difference */
function order(left, right) {
  const [one, other] = [left.parts(), right.parts()];
  if (left === right) return 0;
  const [[a, b], [c, d]] = [ends(left), ends(right)];
  if (Math.max(a, b) < Math.min(c, d)) return -1;
  if (Math.min(a, b) > Math.max(c, d)) return 1;
  const areAlike = a === c && b === d && a !== b && one.unknown !== other.unknown;
  const areFree = [one, other].every(
    ({ unknown, isWhole }) => !isWhole && !unknown.isSplit && unknown.born > timeline.runStart
  );
  if (!areAlike || !areFree || !chance.isListing) return Math.sign(plain(left) - plain(right));
  return Ranking.order(one.unknown, other.unknown) * Math.sign(b - a);
}

/** @param {string} operator @param {Draw} draw @param {number} number @param {boolean} isLeft where the draw stands */
function calculateWithNumber(operator, draw, number, isLeft) {
  const operate = OPERATORS[operator];
  /** @type {(value: number) => any} */
  const apply = isLeft ? (value) => operate(value, number) : (value) => operate(number, value);
  if (IS_ORDER.test(operator)) return split(draw, (value) => Number(apply(value))) === 1;
  if (IS_EQUALITY.test(operator)) {
    const isEqual =
      split(draw, (value) => Number(value < number)) === 0 && split(draw, (value) => Number(value <= number)) === 1;
    return isEqual === (operator[0] === "=");
  }
  const { unknown, at, isWhole } = draw.parts();
  if (!"+-*/".includes(operator)) {
    const truncates =
      number === 0 && (isLeft || operator === "|") && ends(draw).every((end) => end >= 0 && end < 2 ** 31);
    return truncates ? round(Math.trunc, draw) : apply(plain(draw));
  }
  const staysWhole = isWhole && Number.isInteger(number) && "+-".includes(operator);
  const result = new Draw(unknown, (step) => apply(at(step)), staysWhole);
  const isMonotone = (isLeft || operator !== "/") && ends(result).every(Number.isFinite);
  return isMonotone && staysWhole === isWhole ? result : apply(plain(draw));
}

/** @param {string} operator @param {any} left @param {any} right */
function calculate(operator, left, right) {
  if (isOpen(left) || isOpen(right)) {
    withdrawOffer();
    if (left instanceof Draw && typeof right === "number") return calculateWithNumber(operator, left, right, true);
    if (right instanceof Draw && typeof left === "number") return calculateWithNumber(operator, right, left, false);
    if (left instanceof Draw && right instanceof Draw && !left.parts().isWhole) {
      if (operator === "-") return new Difference(left, right);
      if (IS_ORDER.test(operator) || IS_EQUALITY.test(operator)) return OPERATORS[operator](order(left, right), 0);
    }
    if (left instanceof Difference && right === 0 && IS_ORDER.test(operator)) {
      return OPERATORS[operator](order(left.left, left.right), 0);
    }
  }
  return OPERATORS[operator](plain(left), plain(right));
}

/** @param {string} operator @param {any} value */
function negate(operator, value) {
  if (!(value instanceof Draw))
    return operator === "~" ? ~plain(value) : operator === "-" ? -plain(value) : +plain(value);
  if (operator === "+") return value;
  if (operator === "-") return calculate("*", value, -1);
  const fitsWord = ends(value).every((end) => Math.abs(end) < 2 ** 31);
  return fitsWord ? calculate("-", -1, round(Math.trunc, value)) : ~plain(value);
}

/** @param {any} value what a comparator returned, of which a sort asks only whether it is below 0 */
function signForSort(value) {
  if (value instanceof Difference) return order(value.left, value.right);
  return value instanceof Draw ? (calculate("<", value, 0) ? -1 : 1) : value;
}

/**
 * A function can return only a number to a caller that may not be rewritten. So it offers the open
 * draw beside that number, and a caller that knows of draws claims it at once.
 * @type {{value: Draw | Difference, number: number, step: number, by: Function | string} | null}
 */
let offered = null;

/** If nobody claimed the last offer, the bot has used a number that was not listed, and keeps it. */
function withdrawOffer() {
  if (!offered) return;
  chance.stopListing();
  if (offered.value instanceof Draw) {
    const { unknown } = offered.value.parts();
    unknown.low = unknown.high = offered.step;
  }
  offered = null;
}

/** @param {any} value @param {Function | string} by the function that returns it, or its name */
function offer(value, by) {
  if (!isOpen(value)) return value;
  withdrawOffer();
  const parts = value instanceof Draw ? value.parts() : null;
  const step = parts ? anyStep(parts.unknown) : 0;
  offered = { value, number: parts ? parts.at(step) : example(value), step, by };
  return offered.number;
}

/** @param {any} result @param {Function} callee */
function claim(result, callee) {
  if (!offered) return result;
  const { value, number, by } = offered;
  const isMeant = Object.is(result, number) && (by === callee || (callee && by === callee.name));
  if (isMeant) offered = null;
  else withdrawOffer();
  return isMeant ? value : result;
}

module.exports = {
  calculate,
  claim,
  example,
  isOpen,
  negate,
  offer,
  openFraction,
  openInteger,
  plain,
  round,
  signForSort,
  withdrawOffer,
};
