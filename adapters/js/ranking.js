// The order among open draws that are compared only with each other, as random sort keys are.
"use strict";

const { chance } = require("./chance.js");
const { noteEffect } = require("./timeline.js");

/** @typedef {{born: number, ranking: Ranking | null}} Ranked */

const MAX_RANKED = 30;

/** @param {number[]} sets one bit for each member */
function productOfSizes(sets) {
  let product = 1;
  for (let set of sets) {
    let size = 0;
    for (; set !== 0; set &= set - 1) size++;
    product *= size;
  }
  return product;
}

class Ranking {
  constructor() {
    /** @type {Ranked[]} */
    this.members = [];
    /** @type {number[]} for each member, itself and those known to be less */
    this.below = [];
    /** @type {number[]} */
    this.above = [];
  }

  /** @param {Ranked} member */
  indexOf(member) {
    if (member.ranking === this) return this.members.indexOf(member);
    member.ranking = this;
    this.below.push(1 << this.members.length);
    this.above.push(1 << this.members.length);
    return this.members.push(member) - 1;
  }

  /** Exact for a tree, such as a full sort or a search for the greatest leaves. */
  probability() {
    return 1 / Math.min(productOfSizes(this.below), productOfSizes(this.above));
  }

  /** @param {number} less @param {number} more */
  record(less, more) {
    const before = this.probability();
    const [lower, upper] = [this.below[less], this.above[more]];
    this.members.forEach((_, index) => {
      if (upper & (1 << index)) this.below[index] |= lower;
      if (lower & (1 << index)) this.above[index] |= upper;
    });
    chance.probability *= this.probability() / before;
  }

  /** @param {Ranked} one @param {Ranked} other @returns {number} -1 if the first is less, or else 1 */
  static order(one, other) {
    const ranking = one.ranking || other.ranking || new Ranking();
    const areApart = other.ranking !== null && other.ranking !== ranking;
    if (areApart || ranking.members.length >= MAX_RANKED) {
      chance.stopListing();
      return 1;
    }
    const [first, second] = [ranking.indexOf(one), ranking.indexOf(other)];
    if (ranking.below[second] & (1 << first)) return -1;
    if (ranking.below[first] & (1 << second)) return 1;
    const isLess = chance.decide(2, true).taken === 0;
    ranking.record(isLess ? first : second, isLess ? second : first);
    noteEffect(Math.min(one.born, other.born));
    return isLess ? -1 : 1;
  }
}

module.exports = { Ranking };
