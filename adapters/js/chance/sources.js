// Replaces the sources of chance that the adapter can steer. Each asks for a whole number below some
// count, so a watched run and a plain one that are given the same numbers draw the same.
"use strict";

const { Buffer } = require("node:buffer");
const crypto = require("node:crypto");
const { syncBuiltinESMExports } = require("node:module");
const { nextTick } = require("node:process");

// Math.random gives multiples of 1 / STEPS, which depends on the version of V8.
const STEPS = Array.from({ length: 128 }, Math.random).every((value) => Number.isInteger(value * 2 ** 52))
  ? 2 ** 52
  : 2 ** 53;

/** @type {(source: string, count: number) => number} */
let next;
const real = { randomInt: crypto.randomInt, randomBytes: crypto.randomBytes, randomFillSync: crypto.randomFillSync };

const random = () => next("Math.random", STEPS) / STEPS;

/**
 * @param {any[]} args of randomInt, which throws if they are wrong
 * @returns {number[]} the first value, and the count
 */
function rangeOf(args) {
  const ends = args.filter((value) => typeof value !== "function" && value !== undefined);
  real.randomInt(...ends);
  return ends.length > 1 ? [ends[0], ends[1] - ends[0]] : [0, ends[0]];
}

/** @param {any[]} args @param {unknown} value it goes to the callback, if there is one */
function deliver(args, value) {
  const callback = args.find((given) => typeof given === "function");
  return callback ? nextTick(callback, null, value) : value;
}

/** @param {any[]} args */
function randomInt(...args) {
  const [first, count] = rangeOf(args);
  return deliver(args, first + next("crypto.randomInt", count));
}

/** @param {string} source @param {any} target an array or a buffer @param {number} [offset] @param {number} [size] */
function fill(source, target, offset = 0, size = undefined) {
  real.randomFillSync(target, offset, size);
  const width = target.BYTES_PER_ELEMENT || 1;
  const length = size === undefined ? target.byteLength - offset * width : size * width;
  const bytes = new Uint8Array(target.buffer || target, (target.byteOffset || 0) + offset * width, length);
  bytes.set(bytes.map(() => next(source, 256)));
  return target;
}

function randomUUID() {
  const hex = fill("crypto.randomUUID", Buffer.alloc(16)).toString("hex");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, `$1-$2-4$3-${"89ab"[parseInt(hex[16], 16) % 4]}$4-`);
}

/** @param {typeof next} draw */
function replaceSources(draw) {
  next = draw;
  Math.random = random;
  Object.assign(crypto, {
    randomInt,
    randomUUID,
    randomBytes: (/** @type {any[]} */ ...args) => deliver(args, fill("crypto.randomBytes", real.randomBytes(args[0]))),
    randomFillSync: (/** @type {any} */ target, /** @type {number[]} */ ...range) =>
      fill("crypto.randomFillSync", target, ...range),
  });
  // crypto.getRandomValues calls the one of the Web Crypto API.
  const getRandomValues = (/** @type {any} */ target) => fill("crypto.getRandomValues", target);
  Object.assign(crypto.webcrypto, { getRandomValues, randomUUID });
  syncBuiltinESMExports();
}

module.exports = { STEPS, random, randomInt, rangeOf, replaceSources };
