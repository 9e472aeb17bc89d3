// The order among open draws that are compared only with each other, as random sort keys are.
"use strict";

const { chance } = require("./chance.js");

/** @typedef {import("./draw.js").Draw} Draw */

const MAX_RANKED = 30;
const TWO_WAYS = [-1, -1, -1];

/** @param {number} set one bit for each member @returns {number} */
const sizeOf = (set) => (set === 0 ? 0 : 1 + sizeOf(set & (set - 1)));

class Ranking {
  constructor() {
    this.run = chance.run;
    /** @type {Draw[]} */
    this.members = [];
    /** @type {number[]} for each member, those known to be no greater, itself included */
    this.atMost = [];
    /** @type {number[]} those known to be less */
    this.below = [];
    this.probability = 1;
  }

  /** @param {Draw} draw @returns {number} -1 if it cannot be ranked */
  indexOf(draw) {
    const { members, atMost } = this;
    const { unknown } = draw;
    if (unknown.example || unknown.run !== this.run || members.length >= MAX_RANKED) return members.indexOf(draw);
    const ends = draw.ends();
    const index = members.length;
    [members[index], atMost[index], this.below[index]] = [draw, 1 << index, 0];
    unknown.example = () => {
      const share = (sizeOf(atMost[index]) + index / (MAX_RANKED + 1)) / (MAX_RANKED + 2);
      return unknown.low + Math.floor((unknown.high - unknown.low) * (ends[0] < ends[1] ? share : 1 - share));
    };
    return index;
  }

  /** @param {number} lower @param {number} upper @param {boolean} isStrict */
  record(lower, upper, isStrict) {
    const { atMost, below } = this;
    let [downward, upward] = [1, 1];
    for (let index = 0; index < atMost.length; index++) {
      if (!(atMost[index] & (1 << upper))) continue;
      below[index] |= isStrict || below[index] & (1 << upper) ? atMost[lower] : below[lower];
      atMost[index] |= atMost[lower];
    }
    for (let index = 0; index < atMost.length; index++) {
      downward *= sizeOf(atMost[index]);
      upward *= atMost.reduce((count, set) => count + ((set >> index) & 1), 0);
    }
    // Exact for a tree, as a full sort or a search for the greatest leaves. Otherwise it is too small.
    const probability = 1 / Math.min(downward, upward);
    chance.probability *= probability / this.probability;
    this.probability = probability;
  }
}

let ranking = new Ranking();

/**
 * Two draws may be equal, so "not less" is never taken to mean "greater".
 * @param {Draw} one @param {Draw} other
 */
function isLess(one, other) {
  if (one === other) return false;
  if (ranking.run !== chance.run) ranking = new Ranking();
  const [[a, b], [c, d]] = [one.ends(), other.ends()];
  if (Math.max(a, b) < Math.min(c, d)) return true;
  if (Math.min(a, b) >= Math.max(c, d)) return false;
  // Only between draws of one range is every order possible, and as likely as any other.
  const canRank = chance.isListing && !one.isWhole && !other.isWhole && a === c && b === d;
  const [first, second] = canRank ? [ranking.indexOf(one), ranking.indexOf(other)] : [-1, -1];
  if (first < 0 || second < 0) return one.close() < other.close();
  if (ranking.below[second] & (1 << first)) return true;
  if (ranking.atMost[first] & (1 << second)) return false;
  if (ranking.atMost[second] & (1 << first)) return one.close() < other.close();
  const isFirstLess = chance.decide(() => TWO_WAYS).taken === 0;
  ranking.record(isFirstLess ? first : second, isFirstLess ? second : first, isFirstLess);
  return isFirstLess;
}

module.exports = { isLess };
