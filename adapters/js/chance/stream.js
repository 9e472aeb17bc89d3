// Seeded random numbers, for the draws that are sampled, and the scripts that force a move's draws.
"use strict";

// Nearer to 0 or 1 than this, a sample would meet little but the rounding of everyday formulas.
const EDGE = 2 ** -40;
const EARLY_DRAWS = 8;

/** @param {number} word */
function scramble(word) {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

class Stream {
  /**
   * @param {string} seed
   * @param {number} sample 0 and 1 lean to the low and the high end, and odd ones at times to either
   */
  constructor(seed, sample = -1) {
    this.sample = sample;
    this.count = 0;
    this.low = scramble(sample + 1);
    this.high = 0;
    for (let index = 0; index < seed.length; index++) {
      this.low = scramble(this.low + seed.charCodeAt(index));
      this.high = scramble(this.high ^ this.low);
    }
  }

  word() {
    this.low = (this.low + 0x9e3779b9) >>> 0;
    return scramble(scramble(this.low) ^ this.high);
  }

  fraction() {
    // It never leans for long, or a loop that draws until it is content would not end.
    if ((this.sample === 0 || this.sample === 1) && this.count++ < EARLY_DRAWS) return this.sample ? 1 - EDGE : EDGE;
    if (this.sample % 2 === 1 && this.word() % 4 === 0) return this.word() % 2 ? 1 - EDGE : EDGE;
    return (this.word() * 2 ** 20 + (this.word() >>> 12)) / 2 ** 52;
  }

  /** @param {number} count @returns {number} a whole number below it */
  below(count) {
    return Math.floor(this.fraction() * count);
  }
}

/** @param {number[]} steps of the first draws @param {number} sample @param {string} seed of the stream for the rest */
const scriptOf = (steps, sample, seed) => `${steps};${sample};${seed}`;

/** @param {string} script @returns {(count: number) => number} its draws, one at a time */
function follow(script) {
  const [first, sample, ...seed] = script.split(";");
  const steps = first ? first.split(",").map(Number) : [];
  const stream = new Stream(seed.join(";"), Number(sample));
  return (count) => (steps.length > 0 ? Number(steps.shift()) % count : stream.below(count));
}

module.exports = { Stream, follow, scriptOf };
