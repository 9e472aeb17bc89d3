// Whether the bot is loading or moving, and the notes about what it touches there.
"use strict";

const { isIgnored, isIgnoredFile, noteOnce, placeInBot, settings } = require("../link/channel.js");

const phase = {
  /** The number of files that are loading. A move may load one too. */
  loads: 1,
  /** Set once the bot's file has loaded. */
  isPlaying: false,
  /** Differs for each run and each loading. A variable with this stamp was made in it, or is in the journal. */
  stamp: 1,
  stamps: 1,
  /** How many stack overflows the bot has caught. */
  overflows: 0,
  /** Set while the adapter itself uses what is guarded. */
  isUnwatched: false,
  /** Set for a request's later runs, whose printing is dropped. */
  isRepeat: false,
};
/** @type {Set<string>} what has been noted for this request, since finding a place is slow */
const noted = new Set();

function startRequest() {
  phase.isRepeat = false;
  if (noted.size > 0) noted.clear();
}

/** @returns {() => void} to call when the file has loaded */
function whileLoading() {
  const { stamp } = phase;
  phase.loads++;
  phase.stamp = ++phase.stamps;
  return () => {
    phase.loads--;
    phase.stamp = stamp;
  };
}

/** @template T @param {() => T} work */
function unwatched(work) {
  const was = phase.isUnwatched;
  phase.isUnwatched = true;
  try {
    return work();
  } finally {
    phase.isUnwatched = was;
  }
}

/**
 * @param {string} kind of note @param {string} name of what the bot uses @param {string} text of the note
 * @returns {boolean} false if the user vouches for it, or for the file that uses it
 */
function noteUse(kind, name, text) {
  if (noted.has(name)) return true;
  if (phase.isUnwatched || isIgnored(name)) return false;
  const place = placeInBot();
  if (settings.ignore.length > 0 && isIgnoredFile(place.replace(/^ \(|:\d+\)$/g, ""))) return false;
  noted.add(name);
  noteOnce(kind, `${text}${place}${phase.loads > 0 ? " as it loads" : ""}`);
  return true;
}

/**
 * Withholds the proof.
 * @param {string} name of something that is not known to be pure @param {string} verb
 */
const touch = (name, verb) => noteUse("unseen", name, `${name.replace(/\s/g, "_")} it ${verb} ${name}`);

module.exports = { noteUse, phase, startRequest, touch, unwatched, whileLoading };
