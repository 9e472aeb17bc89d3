// Judges the lasting state that has changed, and writes the notes about it.
"use strict";

const { noteOnce, settings } = require("./channel.js");

/** @type {Map<string, string[]>} for each function of the bot, the names that it reads */
const reads = new Map();
/** @type {Set<string>} */
const caches = new Set();
const findings = { memory: false };

/** @param {string} name such as "bot.#calls", which "bot", "calls" and "bot.calls" all cover */
function isIgnored(name) {
  const path = `.${name.replaceAll("#", "")}.`;
  return settings.ignore.some((ignored) => path.includes(`.${ignored.replace(/^this\.|#/g, "")}.`));
}

/** @param {string} name */
function reportMemory(name, how = "changes from one move to the next, and a move may depend on it") {
  if (isIgnored(name)) {
    noteOnce("assumes", `no move depends on ${name}`);
    return;
  }
  findings.memory = true;
  const flag = /^[\w$.-]+$/.test(name) ? name : name.replaceAll("#", "");
  noteOnce(
    "memory",
    `${name} ${how}. Keep it in a token, with --memory token; or, if no move does, give --ignore ${flag}`
  );
}

/** @param {string} name */
function reportCache(name) {
  if (caches.has(name)) return;
  if (isIgnored(name)) noteOnce("assumes", `no move depends on ${name}`);
  else caches.add(name);
}

function reportColdAndWarmDiffer() {
  for (const name of caches) reportMemory(name, "is filled by earlier moves, and the bot answers otherwise without it");
}

/** @param {[string, string[]][]} more */
function addReads(more) {
  for (const [reader, names] of more) reads.set(reader, [...(reads.get(reader) || []), ...names]);
}

/** @param {string[]} entry the names on the way to the bot's function */
function namesInPlay(entry) {
  const names = new Set(["", ...entry]);
  for (const name of names) for (const read of reads.get(name) || []) names.add(read);
  return names;
}

/**
 * State that no run here has read may still be read in a position that another process was given.
 * So only the source can show that it is a tally.
 * @param {Map<string, boolean>} changed each name, and whether any run read it @param {string[]} entry
 */
function reportHarmless(changed, entry) {
  const inPlay = namesInPlay(entry);
  for (const name of caches) noteOnce("assumes", `${name} is only a cache`);
  for (const [name, wasRead] of changed) {
    if (caches.has(name)) continue;
    const own = name.slice(name.lastIndexOf(".") + 1);
    if (isIgnored(name)) noteOnce("assumes", `no move depends on ${name}`);
    else if (wasRead) noteOnce("assumes", `every move sets ${name} before it reads it`);
    else if (inPlay.has(own)) reportMemory(name);
  }
}

module.exports = {
  addReads,
  caches,
  findings,
  isIgnored,
  reportCache,
  reportColdAndWarmDiffer,
  reportHarmless,
  reportMemory,
};
