// What rewrite_draws.js makes the bot call. Each hook gives what the plain operation would, for every
// value that an open draw may have: it stays open, or is closed as far as the operation needs.
"use strict";

const { sourceOf } = require("../link/bot.js");
const { unguarded } = require("../state/guard.js");
const { sealed } = require("../state/heap.js");
const { phase } = require("../state/phase.js");
const { chance } = require("./chance.js");
const { Difference, Draw, calculate, closed, isOpen } = require("./draw.js");
const { isLess } = require("./ranking.js");
const { retryHooks } = require("./retries.js");
const { GIVER_MARK } = require("./rewrite_draws.js");
const { shuffleHooks } = require("./shuffle.js");
const { STEPS, random, randomInt, rangeOf } = require("./sources.js");

// Up to this many whole numbers are listed at once. More stay open, in case they are only compared.
const FEW = 32;
const ROUNDINGS = new Map([Math.floor, Math.ceil, Math.round, Math.trunc].map((rounding) => [rounding, rounding.name]));
const { apply, defineProperty } = Reflect;
/** Set just before a giver is called by code that can take an open draw. */
let isWanted = false;

/** @param {unknown} callee @returns {boolean} whether it was rewritten to give open draws to those who want them */
const isGiver = (callee) => typeof callee === "function" && sourceOf(callee).endsWith(`${GIVER_MARK}}`);

/** @param {Draw} draw of whole numbers */
const closedIfFew = (draw) =>
  Math.abs(draw.at(draw.unknown.high) - draw.at(draw.unknown.low)) < FEW ? draw.close() : draw;

/** @param {string} rounding @param {Draw} draw */
const rounded = (rounding, draw) => (draw.isWhole ? draw : closedIfFew(draw.derive(rounding, 0)));

/** @param {string} operator @param {Draw} draw @param {number} number @param {boolean} isLeft where the draw stands */
function withNumber(operator, draw, number, isLeft) {
  switch (operator) {
    case "<":
    case "<=":
    case ">":
    case ">=":
      return draw.derive(operator, number, true, isLeft).close();
    case "==":
    case "!=":
    case "===":
    case "!==":
      return (draw.derive(">=", number).close() && draw.derive("<=", number).close()) === (operator[0] === "=");
    case "+":
    case "-":
    case "*":
    case "/": {
      const isWhole = draw.isWhole && Number.isInteger(number) && (operator === "+" || operator === "-");
      const result = draw.derive(operator, number, isWhole, isLeft);
      const isFinite = Number.isFinite(result.at(draw.unknown.low) + result.at(draw.unknown.high));
      if (isFinite && (isLeft || operator !== "/")) return result;
      break;
    }
    case "%":
      if (isLeft && draw.isWhole && Number.isInteger(number)) return draw.remainder(number);
      break;
    default:
      if (number === 0 && (isLeft || operator === "|") && draw.ends().every((end) => end >= 0 && end < 2 ** 31)) {
        return rounded("trunc", draw);
      }
  }
  return isLeft ? calculate(operator, draw.close(), number) : calculate(operator, number, draw.close());
}

/** @param {string} operator @param {any} left @param {any} right @returns {any} */
function operate(operator, left, right) {
  if (left instanceof Draw && typeof right === "number") return withNumber(operator, left, right, true);
  if (right instanceof Draw && typeof left === "number") return withNumber(operator, right, left, false);
  if (left instanceof Difference && right === 0 && /^[<>]/.test(operator))
    return operate(operator, left.left, left.right);
  if (left instanceof Draw && right instanceof Draw && !left.isWhole) {
    if (operator === "-") return new Difference(left, right);
    if (operator === "<" || operator === ">=") return isLess(left, right) === (operator === "<");
    if (operator === ">" || operator === "<=") return isLess(right, left) === (operator === ">");
  }
  return calculate(operator, closed(left), closed(right));
}

const drawHooks = {
  ...retryHooks,
  swapAll: shuffleHooks.swapAll,
  /** @type {unknown} the object whose method is about to be called */
  self: undefined,
  closed,
  operate,

  /** @param {string} operator @param {any} value */
  unary(operator, value) {
    if (value instanceof Draw && operator !== "~") return operator === "-" ? operate("*", value, -1) : value;
    const fitsWord = value instanceof Draw && value.ends().every((end) => Math.abs(end) < 2 ** 31);
    if (fitsWord) return operate("-", -1, rounded("trunc", value));
    return operator === "~" ? ~closed(value) : operator === "-" ? -closed(value) : +closed(value);
  },

  /**
   * A call that may give an open draw.
   * @param {unknown} self @param {any} callee @param {any[]} args
   */
  call(self, callee, ...args) {
    const canOpen = chance.isListing && phase.loads === 0;
    if (callee === random) {
      const unknown = canOpen && chance.open("Math.random", STEPS);
      return unknown ? new Draw(unknown, null, "/", STEPS, true, false) : random();
    }
    if (canOpen && unguarded(callee) === randomInt && args.every(Number.isInteger)) {
      const [first, count] = rangeOf(args);
      const unknown = chance.open("crypto.randomInt", count);
      if (unknown) return closedIfFew(new Draw(unknown, null, "+", first, true, true));
    }
    isWanted = canOpen && isGiver(callee);
    return apply(callee, self, args);
  },

  /**
   * A call that may round.
   * @param {unknown} self @param {any} callee @param {unknown} value
   */
  round(self, callee, value) {
    const rounding = value instanceof Draw && ROUNDINGS.get(callee);
    return rounding ? rounded(rounding, /** @type {Draw} */ (value)) : apply(callee, self, [closed(value)]);
  },

  /**
   * A call that may sort, which asks only whether a result is below 0.
   * @param {unknown} self @param {any} callee @param {any} compare
   * @param {(draw: number) => number} [toss] the comparator, if it only tosses a coin
   * @param {unknown} [source] what that calls Math.random
   */
  sort(self, callee, compare, toss, source) {
    if (toss && callee === Array.prototype.sort && shuffleHooks.tossAll(self, source, toss)) return self;
    if (!Array.isArray(self) || !sealed.has(callee) || !/^(?:sort|toSorted)$/.test(callee.name) || !isGiver(compare)) {
      return apply(callee, self, [compare]);
    }
    return callee.call(self, (/** @type {unknown} */ one, /** @type {unknown} */ other) => {
      isWanted = true;
      const result = compare(one, other);
      return isOpen(result) ? (operate("<", result, 0) ? -1 : 1) : result;
    });
  },

  /** The first thing that a giver does. */
  isWanted() {
    const was = isWanted;
    isWanted = false;
    return was;
  },

  /** @param {boolean} wanted @param {unknown} value */
  give: (wanted, value) => (wanted ? value : closed(value)),

  /**
   * Hides the open draws of a new object behind accessors, which close them for any reader but `member`.
   * @param {any} object
   */
  hold(object) {
    for (const key of Object.keys(object)) {
      const draw = Object(Object.getOwnPropertyDescriptor(object, key)).value;
      if (draw instanceof Draw && draw.isWhole) object[key] = draw.close();
      else if (isOpen(draw)) {
        const get = Object.assign(() => draw.close(), { draw });
        const set = (/** @type {unknown} */ value) => defineProperty(object, key, { value, writable: true });
        sealed.add(get).add(set);
        defineProperty(object, key, { get, set });
      }
    }
    return object;
  },

  /** @param {any} object @param {string | number} key */
  member(object, key) {
    const get =
      chance.isListing &&
      typeof object === "object" &&
      object &&
      Object(Object.getOwnPropertyDescriptor(object, key)).get;
    return get && isOpen(get.draw) ? get.draw : object[key];
  },
};

module.exports = { drawHooks };
