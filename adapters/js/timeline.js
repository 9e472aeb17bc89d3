// Orders what happens in the bot's runs. Frames, loops and draws are stamped with `now`.
"use strict";

const MAX_EFFECTS = 4096;

const timeline = {
  now: 0,
  /** 0 while the bot loads. Whatever is older than the run is lasting state. */
  runStart: 0,
  /** The last draw of a run that is being listed. */
  lastDraw: 0,
  /** Whether the adapter ended this run before the bot did. */
  wasCutShort: false,
  /** @type {[number, number][]} the time of each change since the first draw, and the stamp of what it changed */
  effects: [],
};

function startRun() {
  timeline.runStart = ++timeline.now;
  timeline.wasCutShort = false;
  if (timeline.effects.length > 0) timeline.effects = [];
}

/** @param {number} born the stamp of what is changed */
function noteEffect(born) {
  const { effects, lastDraw, now, runStart } = timeline;
  if (lastDraw > runStart && effects.length < MAX_EFFECTS) effects.push([now, born]);
}

/** @param {number} time whether anything older than this has changed since */
const hasEffectSince = (time) =>
  timeline.effects.length >= MAX_EFFECTS || timeline.effects.some(([when, born]) => when >= time && born < time);

module.exports = { hasEffectSince, noteEffect, startRun, timeline };
