// The watched run: each reply lists all that the bot may play, and notes say what was not listed or seen.
"use strict";

const { performance } = require("node:perf_hooks");
const { promiseHooks } = require("node:v8");
const { chance } = require("../chance/chance.js");
const { drawHooks } = require("../chance/draw_hooks.js");
const { explore } = require("../chance/explorer.js");
const { replaceSources } = require("../chance/sources.js");
const { guardGlobals } = require("../state/guard.js");
const { adopt, intrinsics } = require("../state/heap.js");
const { endRun, reportMissedChanges, writeHooks } = require("../state/journal.js");
const { auditMemos, remember } = require("../state/memo.js");
const { watchNatives } = require("../state/natives.js");
const { phase, startRequest } = require("../state/phase.js");
const { Bot, hooks, prepare, settled, withStrayErrors } = require("./bot.js");
const { note, requestBatches, settings } = require("./channel.js");
const { adoptModules, load } = require("./modules.js");
const { close } = require("./outbox.js");
const { Turn } = require("./turn.js");

/** @typedef {import("./bot.js").Run} Run */

let hasPromised = false;
let lastBusy = 0;

/** @param {Run} run */
function finish(run) {
  endRun();
  return withStrayErrors(run);
}

/**
 * A run lasts until all its promises have done what they can.
 * @param {Bot} bot @param {Turn} turn
 */
function runOnce(bot, turn) {
  const now = performance.now();
  if (now - lastBusy > settings.timeout * 50) {
    lastBusy = now;
    note("busy");
  }
  hasPromised = false;
  const run = bot.run(turn);
  return hasPromised
    ? Promise.resolve(run).then((done) => settled().then(() => finish(done)))
    : finish(/** @type {Run} */ (run));
}

/** @param {string} file @param {string} name */
async function serve(file, name) {
  note("adapter", "JavaScript");
  const loaded = prepare(file);
  Object.assign(hooks, writeHooks, drawHooks);
  replaceSources((source, count) => chance.drawUnlisted(source, count));
  guardGlobals();
  watchNatives();
  const bot = await Bot.load(file, name, load);
  loaded();
  note("busy");
  adoptModules();
  adopt([[bot.owner, name.replace(/\.?[^.]*$/, "") || "exports"], [bot.choose, name], ...intrinsics]);
  Object.assign(phase, { loads: 0, isPlaying: true });
  endRun();
  promiseHooks.onInit(() => (hasPromised = true));
  const play = (/** @type {Turn} */ turn) => runOnce(bot, turn);
  for (const requests of requestBatches()) {
    for (const request of requests) {
      const turn = new Turn(request);
      startRequest();
      const explored = explore(play, turn);
      const outcomes = explored instanceof Promise ? await explored : explored;
      bot.checkSetUp(turn, outcomes);
      remember(turn, outcomes);
      outcomes.send();
    }
    // Timers get their turn, as in a real process.
    await settled();
  }
  endRun();
  if (!chance.hasSampled && !settings.draws) await auditMemos(play);
  reportMissedChanges();
  note("end");
  close(0);
}

module.exports = { serve };
