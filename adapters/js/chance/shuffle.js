// A shuffle is listed only as far as it is looked at: each place of the array gets its item when it is
// first read. This is for the two usual ways to write one. Any other is listed draw by draw.
"use strict";

const { settings } = require("../link/channel.js");
const { sealed } = require("../state/heap.js");
const { changeWhole } = require("../state/journal.js");
const { phase } = require("../state/phase.js");
const { chance } = require("./chance.js");
const { STEPS, random } = require("./sources.js");

const [MIN_ITEMS, MAX_ITEMS] = [5, 1024];
const { floor } = Math;
const { defineProperty } = Reflect;
const { sort } = Array.prototype;
/** @type {WeakMap<object, Shuffle>} */
const shuffles = new WeakMap();
/** @type {PropertyDescriptor[]} for each place */
const accessors = [];

class Shuffle {
  /** @param {unknown[]} array @param {(order: number[]) => number[]} stepsFor the draws that put it in an order */
  constructor(array, stepsFor) {
    this.items = [...array];
    /** The indices of the items that have no place yet. */
    this.left = this.items.map((_, index) => index);
    /** @type {number[]} for each place that has been read, the index of its item */
    this.order = [];
    /** @type {Map<number, unknown> | null} what the bot has put in their place */
    this.written = null;
    this.run = chance.run;
    changeWhole(array);
    shuffles.set(array, this);
    for (let place = array.length - 1; place >= 0; place--) defineProperty(array, place, accessorAt(place));
    chance.record("Math.random", STEPS, () => {
      const left = [...this.left];
      return stepsFor(this.items.map((_, place) => (place in this.order ? this.order[place] : Number(left.pop()))));
    });
  }

  /** @param {number} place */
  read(place) {
    if (this.written && this.written.has(place)) return this.written.get(place);
    if (this.order[place] === undefined) {
      if (this.run !== chance.run) chance.giveUp("Math.random");
      const taken = chance.choose(this.left.length);
      this.order[place] = this.left[taken];
      this.left[taken] = this.left[this.left.length - 1];
      this.left.length--;
    }
    return this.items[this.order[place]];
  }
}

/** @param {number} place */
function accessorAt(place) {
  if (accessors[place]) return accessors[place];
  /** @this {object} */
  function get() {
    return Object(shuffles.get(this)).read(place);
  }
  /** @this {object} @param {unknown} value */
  function set(value) {
    const shuffle = Object(shuffles.get(this));
    shuffle.written = (shuffle.written || new Map()).set(place, value);
  }
  sealed.add(get).add(set);
  return (accessors[place] = { get, set });
}

/** @param {any} array @param {unknown} source what the bot calls Math.random */
const canDefer = (array, source) =>
  chance.isListing &&
  phase.loads === 0 &&
  source === random &&
  Array.isArray(array) &&
  Object.isExtensible(array) &&
  array.length >= MIN_ITEMS &&
  array.length <= MAX_ITEMS &&
  !array.includes(undefined);

/** @param {number[]} order @returns {number[]} the draws with which Fisher and Yates reach it */
function swapsFor(order) {
  const now = order.map((_, index) => index);
  return order.slice(1).map((_, done) => {
    const place = order.length - 1 - done;
    const other = now.indexOf(order[place]);
    [now[place], now[other]] = [now[other], now[place]];
    return floor(((other + 0.5) / (place + 1)) * STEPS);
  });
}

/** What rewrite_shuffles.js makes the bot call. Each returns false if the bot must do the work itself. */
const shuffleHooks = {
  /** @param {any} array @param {unknown} source @param {unknown} rounding what the bot calls Math.floor */
  swapAll: (array, source, rounding) =>
    rounding === floor && canDefer(array, source) && Boolean(new Shuffle(array, swapsFor)),

  /**
   * A comparator that tosses a coin can give every order, though not equally often.
   * @param {any} array @param {unknown} source @param {(draw: number) => number} toss
   */
  tossAll(array, source, toss) {
    if (settings.weights || !canDefer(array, source)) return false;
    if (!sealed.has(array.sort) || !(toss(1 / 64) * toss(63 / 64) < 0)) return false;
    const stepsFor = (/** @type {number[]} */ order) => {
      /** @type {number[]} */
      const steps = [];
      sort.call([...order.keys()], (one, other) => {
        const sign = order.indexOf(one) - order.indexOf(other);
        steps.push((sign * toss(1 / 64) > 0 ? 1 : 63) * (STEPS / 64));
        return sign;
      });
      return steps;
    };
    return Boolean(new Shuffle(array, stepsFor));
  },
};

module.exports = { shuffleHooks };
