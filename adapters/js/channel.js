// The adapter's side of the pipe: settings, requests, replies and notes.
"use strict";

// Taken before outside.js wraps it for the bot.
const { readSync } = require("node:fs");
const { close, flush, patiently, send, writeAll } = require("./outbox.js");

/**
 * @typedef {{rows: number, columns: number, boards: number, lines: number[][], memory: string,
 *   seed: string, timeout: number, first_cell: number, ignore: string[], weights?: boolean}} Settings
 */

const MAX_NOTE_CHARACTERS = 600;
const takesNotes = Boolean(process.env.NOTAKTO_ADAPTER);
const sent = new Set();

/** @type {Settings} */
const settings = {
  ...{ rows: 0, columns: 0, boards: 0, lines: [], memory: "none", seed: "0", timeout: 10, first_cell: 0, ignore: [] },
  ...JSON.parse(process.env.NOTAKTO_ADAPTER || "{}"),
};

/** @param {string} line */
const complain = (line) => writeAll(2, Buffer.from(`${line}\n`));

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, " ").slice(0, MAX_NOTE_CHARACTERS);

/**
 * Ends the run, for a mistake in the set-up.
 * @param {string} text
 * @returns {never}
 */
function refuse(text) {
  if (takesNotes) send(`!notakto error ${oneLine(text)}`);
  else complain(`\nnotakto-error: ${oneLine(text)}`);
  throw close(2);
}

/** @param {string} kind */
function note(kind, text = "") {
  if (takesNotes) send(`!notakto ${kind} ${oneLine(text)}`.trimEnd());
  else if (kind === "chance" || kind === "memory") refuse(`no proof is possible, because of ${kind}: ${text}`);
  else if (kind === "may-resign") refuse("the bot may move or resign by chance, which one reply cannot say");
  else if (kind === "assumes") complain(`notakto-assumes: ${oneLine(text)}`);
  else if (kind === "crash") {
    complain(text);
    close(1);
  }
}

/** @param {string} kind @param {string} text */
function noteOnce(kind, text) {
  if (sent.has(kind + text)) return;
  sent.add(kind + text);
  note(kind, text);
}

/** @returns {Generator<string[]>} the requests, in the batches in which they arrive */
function* requestBatches() {
  const buffer = Buffer.alloc(1 << 16);
  const decoder = new TextDecoder();
  let rest = "";
  for (let size; (size = patiently(() => readSync(0, buffer))) > 0;) {
    const lines = (rest + decoder.decode(buffer.subarray(0, size), { stream: true })).split("\n");
    rest = lines.pop() || "";
    yield lines;
    flush();
  }
  if (rest) yield [rest];
}

module.exports = { close, note, noteOnce, refuse, requestBatches, send, settings };
