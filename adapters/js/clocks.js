// Replaces the clocks with seeded ones, and watches the timers. Time is chance that cannot be listed.
"use strict";

const { performance } = require("node:perf_hooks");
const { chance, placeInBot } = require("./chance.js");
const { noteOnce } = require("./channel.js");
const { before, replace } = require("./patch.js");
const { timeline } = require("./timeline.js");

const realNow = performance.now.bind(performance);
const LOAD_DATE = Date.UTC(2030, 0, 1);
const YEAR = 365 * 86400000;
// A multiple of a day and of a million milliseconds, where a remainder of the time is 0.
const ROUND_TIME = 432000000;
// Watched code is slower than the bot alone, so its clock is too, lest a timed search be starved.
const SLOW = { rate: 1 / 4, forMilliseconds: 400 };

const clock = { run: -1, realStart: 0, start: 0 };

/** @param {string} source @returns {number} milliseconds since the bot loaded, from a seeded start in each run */
function sinceLoad(source) {
  if (chance.isUnwatched) return realNow();
  chance.drawUnlistable(source);
  chance.readsClock = true;
  if (clock.run !== timeline.runStart) {
    const { stream, sample } = chance;
    const later = Math.floor((1 + stream.uniform()) * YEAR);
    const round = later - ((LOAD_DATE + later) % ROUND_TIME);
    const start = timeline.runStart === 0 ? stream.word() % 1000 : [round, round - 1][sample] || later;
    Object.assign(clock, { run: timeline.runStart, realStart: realNow(), start });
    return start;
  }
  const elapsed = realNow() - clock.realStart;
  return clock.start + elapsed - (1 - SLOW.rate) * Math.min(elapsed, SLOW.forMilliseconds);
}

function replaceDate() {
  const RealDate = Date;
  /** @param {string} source */
  const now = (source) => LOAD_DATE + Math.floor(sinceLoad(source));
  RealDate.now = () => now("Date.now");
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now("Date")).toString(),
    construct: (_, args, made) => Reflect.construct(RealDate, args.length > 0 ? args : [now("new Date")], made),
  });
}

function replaceStopwatches() {
  Object.defineProperty(performance, "now", { value: () => sinceLoad("performance.now"), writable: true });
  const bigint = () => BigInt(Math.floor(sinceLoad("process.hrtime") * 1000)) * 1000n;
  /** @param {number[]} since */
  const hrtime = (since = [0, 0]) => {
    const nanoseconds = bigint() - BigInt(since[0]) * 1000000000n - BigInt(since[1]);
    return [Number(nanoseconds / 1000000000n), Number(nanoseconds % 1000000000n)];
  };
  process.hrtime = Object.assign(hrtime, { bigint });
  process.uptime = () => sinceLoad("process.uptime") / 1000;
}

/** A format that is given no date takes the present. */
function watchFormats() {
  const { prototype } = Intl.DateTimeFormat;
  const { get } = /** @type {any} */ (Object.getOwnPropertyDescriptor(prototype, "format"));
  /** @param {unknown} date */
  const orNow = (date) => (date === undefined ? LOAD_DATE + Math.floor(sinceLoad("Intl.DateTimeFormat")) : date);
  Object.defineProperty(prototype, "format", {
    get() {
      const format = get.call(this);
      return (/** @type {unknown} */ date) => format(orNow(date));
    },
  });
  before(prototype, "formatToParts", (args) => (args[0] = orNow(args[0])));
}

/** @param {any} owner @param {string} name of a value that differs between processes @param {string} source */
function watchValue(owner, name, source) {
  const value = owner[name];
  Object.defineProperty(owner, name, {
    get() {
      const reader = String(new Error().stack).split("\n")[2];
      if (!/[ (]node:|notakto_js/.test(reader)) chance.drawUnlistable(source);
      return value;
    },
  });
}

/** @param {() => unknown} readClock for a log only */
function unwatched(readClock) {
  const wasUnwatched = chance.isUnwatched;
  chance.isUnwatched = true;
  try {
    return readClock();
  } finally {
    chance.isUnwatched = wasUnwatched;
  }
}

/** @type {Map<unknown, string>} the timers that may yet fire, each with the call that set it */
const pendingTimers = new Map();

function watchTimers() {
  /** @param {string} timer */
  const assumeHarmless = (timer) => noteOnce("assumes", `no move depends on when ${timer} fires`);
  for (const name of ["setTimeout", "setInterval"]) {
    replace(globalThis, name, (set) => (/** @type {Function} */ callback, /** @type {unknown[]} */ ...rest) => {
      /** @param {unknown[]} args */
      const fire = (...args) => {
        if (name === "setTimeout") pendingTimers.delete(timer);
        callback.apply(timer, args);
      };
      const timer = set(fire, ...rest);
      pendingTimers.set(timer, name + placeInBot());
      assumeHarmless(name + placeInBot());
      return timer;
    });
    before(globalThis, name.replace("set", "clear"), ([timer]) => pendingTimers.delete(timer));
    before(require("node:timers/promises"), name, () => assumeHarmless(name + placeInBot()));
  }
  Object.assign(require("node:timers"), { setTimeout, setInterval, clearTimeout, clearInterval });
}

/** Once the bot has answered, the clock decides before which later move a timer fires. */
function reportPendingTimers() {
  if (pendingTimers.size === 0) return;
  for (const timer of pendingTimers.values()) noteOnce("chance", `${timer}, which runs on between moves`);
  pendingTimers.clear();
}

function replaceClocks() {
  replaceDate();
  replaceStopwatches();
  watchFormats();
  watchTimers();
  watchValue(performance, "timeOrigin", "performance.timeOrigin");
  for (const name of ["pid", "ppid"]) watchValue(process, name, `process.${name}`);
  for (const name of ["time", "timeLog", "timeEnd"]) {
    replace(console, name, (print) => (/** @type {unknown[]} */ ...args) => unwatched(() => print(...args)));
  }
}

module.exports = { realNow, replaceClocks, reportPendingTimers, unwatched };
