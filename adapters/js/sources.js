// Replaces the sources of chance that Node.js offers: Math.random, crypto and figures about the machine.
"use strict";

const crypto = require("node:crypto");
const os = require("node:os");
const { performance } = require("node:perf_hooks");
const { chance } = require("./chance.js");
const { offer, openFraction, openInteger, withdrawOffer } = require("./draw.js");
const { replace } = require("./patch.js");
const { noteDraw } = require("./retries.js");

/** @param {string} source @returns {boolean} whether to give an open draw */
function drawsOpen(source) {
  withdrawOffer();
  const isListed = chance.drawListable(source);
  if (isListed) noteDraw();
  return isListed;
}

/** @returns {number} */
function random() {
  return drawsOpen("Math.random") ? offer(openFraction(), random) : chance.stream.fraction();
}

/** @param {string} source @param {ArrayBufferView | ArrayBuffer} target */
function fill(source, target, offset = 0, size = Infinity) {
  const isView = ArrayBuffer.isView(target);
  const bytes = isView ? new Uint8Array(target.buffer, target.byteOffset, target.byteLength) : new Uint8Array(target);
  const width = /** @type {any} */ (target).BYTES_PER_ELEMENT || 1;
  chance.drawUnlistable(source);
  chance.stream.fill(bytes.subarray(offset * width, (offset + size) * width));
  return target;
}

/** @param {string} source */
function uuid(source) {
  const bytes = Buffer.alloc(16);
  fill(source, bytes);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/**
 * The real function runs first, so that bad arguments fail as they do in earnest.
 * @param {string} name @param {(real: any, ...args: any[]) => unknown} draw
 */
function replaceDraw(name, draw, original = crypto[name]) {
  /** @param {any[]} args @returns {unknown} */
  const replacement = (...args) => {
    const callback = typeof args[args.length - 1] === "function" && args.pop();
    const result = draw(original(...args), ...args);
    return callback ? process.nextTick(callback, null, result) : result;
  };
  crypto[name] = replacement;
}

function replaceCrypto() {
  const { randomFillSync } = crypto;
  replaceDraw("randomInt", (_, ...range) => {
    const [first, end] = range.length > 1 && range[1] !== undefined ? range : [0, range[0]];
    if (drawsOpen("crypto.randomInt")) return offer(openInteger(first, end - first), crypto.randomInt);
    return first + Math.floor(chance.stream.fraction() * (end - first));
  });
  replaceDraw("randomBytes", (bytes) => fill("crypto.randomBytes", bytes));
  for (const name of ["randomFill", "randomFillSync"]) {
    replaceDraw(name, (target, _, offset, size) => fill(`crypto.${name}`, target, offset, size), randomFillSync);
  }
  replaceDraw("randomUUID", () => uuid("crypto.randomUUID"));
  const web = crypto.webcrypto;
  const { getRandomValues } = web;
  Object.defineProperties(web, {
    getRandomValues: {
      value: (/** @type {any} */ array) => fill("crypto.getRandomValues", getRandomValues.call(web, array)),
    },
    randomUUID: { value: () => uuid("crypto.randomUUID") },
  });
}

/** These cannot be seeded, so they give their real values. */
function watchOtherSources() {
  /** @type {[any, string, string][]} */
  const owners = [
    [process, "process", "cpuUsage memoryUsage resourceUsage"],
    [os, "os", "freemem loadavg uptime"],
    [performance, "performance", "mark measure"],
    [
      crypto,
      "crypto",
      "generateKey generateKeySync generateKeyPair generateKeyPairSync generatePrime generatePrimeSync",
    ],
  ];
  for (const [owner, prefix, names] of owners) {
    for (const name of names.split(" ")) {
      replace(owner, name, (original) => (/** @type {unknown[]} */ ...args) => {
        chance.drawUnlistable(`${prefix}.${name}`);
        return original.apply(owner, args);
      });
    }
  }
}

function replaceSources() {
  Math.random = random;
  replaceCrypto();
  watchOtherSources();
}

module.exports = { replaceSources };
