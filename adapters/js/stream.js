// Seeded random numbers, for the draws that are sampled.
"use strict";

// Nearer to 0 or 1 than this, everyday formulas round to values that nobody will ever meet.
const EDGE = 2 ** -40;
const EARLY_DRAWS = 8;

/** @param {number} word */
function scramble(word) {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

class Stream {
  /** @param {string} seed @param {number} sample the first two lean to the low and the high end */
  constructor(seed, sample) {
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

  uniform() {
    return (this.word() * 2 ** 20 + (this.word() >>> 12)) / 2 ** 52;
  }

  /** @returns {number} -1 or 1 if the next draw should lie at that end of its range, or else 0 */
  leaning() {
    // Never for long, or a loop that draws until it is content would not end.
    if (this.sample >= 0 && this.sample < 2 && this.count++ < EARLY_DRAWS) return this.sample === 0 ? -1 : 1;
    if (this.sample % 2 !== 1 || this.word() % 4 !== 0) return 0;
    return this.word() % 2 === 0 ? -1 : 1;
  }

  fraction() {
    const leaning = this.leaning();
    return leaning === 0 ? this.uniform() : leaning < 0 ? EDGE : 1 - EDGE;
  }

  /** @param {Uint8Array} bytes */
  fill(bytes) {
    const leaning = this.leaning();
    for (let index = 0; index < bytes.length; index++) {
      bytes[index] = leaning === 0 || index >= 16 ? this.word() : leaning < 0 ? 0 : 255;
    }
  }
}

/** @param {number} index @returns {number} the number of a sample that leans to neither end */
const fairSample = (index) => 2 * index + 2;

module.exports = { Stream, fairSample };
