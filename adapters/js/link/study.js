// Asks the bot about other positions, to learn what it means by an array, or which wrapper it needs.
// Each wrapper that is offered has been run here, as it is printed. Nothing here bears on a proof.
"use strict";

const { replaceSources } = require("../chance/sources.js");
const { Stream } = require("../chance/stream.js");
const { FORMS, Unclear, areLegal, habit, listed, movesIn, repeatsZero } = require("./answers.js");
const { sourceOf } = require("./bot.js");
const { note, settings } = require("./channel.js");
const { Turn } = require("./turn.js");

/** @typedef {import("./bot.js").Bot} Bot */

const PROBES = 32;
const GIVEN = ["boards", "lastMove", "token"];
const FLAGS = ["", "", "--memory last-move", "--memory token"];
const CELLS = ['"X" : ""', '"X" : null', '"X" : " "', '"X" : "."', '"X" : "-"', '"X" : "_"', "true : false"];
const BOARDS = "a list of boards, each a flat array of 0 (empty) and 1 (X), row by row";
let stream = new Stream("study");

/** @param {Turn} turn @returns {Turn[]} turns of random games */
function otherTurns(turn) {
  const start = new Turn(turn.request.replace(/^\S+/, turn.position.replaceAll("X", ".")));
  return Array.from({ length: PROBES }, () => {
    let other = start;
    for (let moves = 1 + stream.below(Math.min(start.moveNames.length, 40)); moves > 0; moves--) {
      const move = start.moveNames[stream.below(start.moveNames.length)];
      const next = other.isLegal(move) && other.after(move);
      if (next && next.moveNames.some((name) => name[0] === move[0] && next.isLegal(name))) other = next;
    }
    return other;
  });
}

/** @param {Function} choose @param {Turn} turn @returns {Promise<any>} its answer, or false if it throws */
function ask(choose, turn) {
  // With the same draws each time, no wrapper fits by luck.
  stream = new Stream(turn.request);
  return (async () => choose(...turn.arguments()))().catch(() => false);
}

/** @param {Function} choose @param {Turn} turn */
async function playsLegally(choose, turn) {
  try {
    const moves = movesIn(await ask(choose, turn), turn);
    return moves.length > 0 && areLegal(moves, turn);
  } catch (error) {
    if (error instanceof Unclear || error instanceof RangeError) return false;
    throw error;
  }
}

/** @param {number[]} asked @param {Turn} turn @param {[number[], Turn][]} others @returns {typeof habit.arrays} */
function habitOf(asked, turn, others) {
  if (asked.length === turn.moveNames.length) {
    const weighs = others.every(([numbers]) => numbers.length === asked.length);
    return weighs && others.some(([numbers]) => repeatsZero(numbers)) ? "weights" : "";
  }
  const all = others.concat([[asked, turn]]);
  /** @type {(...ends: number[]) => boolean} */
  const allFit = (...ends) => all.every(([got]) => got.length === ends.length && got.every((n, i) => n < ends[i]));
  const sizes = turn.sizes.map((size) => [size.rows, size.columns, size.rows * size.columns]);
  const [rows, columns, cells] = [0, 1, 2].map(
    (at) => Math.max(...sizes.map((size) => size[at])) + settings.first_cell
  );
  /** @type {(answer: [number[], Turn]) => boolean} */
  const failsAsList = ([numbers, at]) => !areLegal(listed(numbers, at), at);
  if (allFit(turn.boardCount, cells)) return all.some(failsAsList) ? "pairs" : "";
  if (others.length === 0) return asked[0] >= turn.boardCount || asked.length > 2 ? "lists" : "";
  if (allFit(rows, columns) || allFit(turn.boardCount, rows, columns) || allFit(turn.boardCount + 1, cells)) {
    return all.some(failsAsList) ? "" : "lists";
  }
  const pairs = all.filter(([got]) => got.length === 2 && got[0] >= 0 && got[0] < turn.boardCount);
  const isPair = (/** @type {[number[], Turn]} */ [[board, cell], at]) =>
    at.isLegal(`${String.fromCharCode(65 + board)}${cell - settings.first_cell}`);
  return pairs.some((answer) => failsAsList(answer) && isPair(answer)) ? "" : "lists";
}

/** @param {Bot} bot @param {number} count of the arguments that it gets @returns {string[]} the others that it needs */
function missingParameters(bot, count) {
  const [, list = "", body = ""] = /^[^(=]*\(([^)]*)\)([^]*)/.exec(sourceOf(bot.choose)) || [];
  const names = list
    .replace(/\[[^\]]*\]|\{[^}]*\}/g, "_")
    .split(",")
    .map((text) => text.replace(/[^\w]/g, ""));
  const missing = names.slice(count, bot.choose.length);
  const isOptional = (/** @type {string} */ name) =>
    !new RegExp(`\\b${name}\\b`).test(body) ||
    new RegExp(`\\b${name}\\s*(?:=[^=]|\\|\\||\\?\\?|[=!]==?\\s*(?:undefined|null))|(?:typeof |!)${name}\\b`).test(
      body
    );
  return missing.every(isOptional) ? [] : missing;
}

/** @param {string} name of a parameter @returns {string} a value that it may want */
function guess(name) {
  const guesses = { 9: /depth|ply|level/i, "-Infinity": /alpha/i, Infinity: /beta/i, true: /^is|max|turn/i };
  return `/* ${name} */ ${(Object.entries(guesses).find(([, names]) => names.test(name)) || ['"X"'])[0]}`;
}

/** @param {Bot} bot @param {Turn} turn @param {string[]} rest its other arguments @returns {Generator<string>} */
function* wrappers(bot, turn, rest) {
  const [given, { columns, rows }] = [GIVEN.slice(0, turn.arguments().length), turn.sizes[0]];
  const grid = `Array.from({length: ${rows}}, (_, row) => board.slice(${columns} * row, ${columns} * (row + 1)))`;
  const cells = ["board", ...CELLS.map((values) => `board.map((mark) => (mark ? ${values}))`)];
  const shapes = [
    ...cells,
    ...cells.map((board) => grid.replace("board", board)),
    ...cells.map((b) => `${b}.join("")`),
  ];
  const readings = [
    "move",
    "{board: 0, row: move[0], column: move[1]}",
    "{board: move[0], row: move[1], column: move[2]}",
    ...["index", "move", "cell", "position"].map((key) => `move.${key}`),
    ...["row: move.y, column: move.x", "row: move.x, column: move.y", "row: move.r, column: move.c"].map(
      (place) => `{board: 0, ${place}}`
    ),
  ];
  const [async, wait] = bot.choose.constructor.name === "AsyncFunction" ? ["async ", "await "] : ["", ""];
  for (const shape of shapes) {
    for (const argument of ["shown", turn.boardCount === 1 ? "shown[0]" : "shown.flat()"]) {
      for (const reading of readings) {
        yield [
          `${async}function notakto(${given.join(", ")}) {`,
          `  const shown = ${shape === "board" ? "boards" : `boards.map((board) => ${shape})`};`,
          `  const move = ${wait}${bot.name}(${[argument, ...given.slice(1), ...rest].join(", ")});`,
          `  return ${reading === "move" ? "move" : `move && ${reading}`};`,
          "}",
        ].join("\n");
      }
    }
  }
}

/** @param {Bot} bot @param {Turn[]} turns @param {string[]} rest @returns {Promise<string>} one that plays legally */
async function fittingWrapper(bot, turns, rest) {
  for (const wrapper of wrappers(bot, turns[0], rest)) {
    const code = `return ${wrapper.replace(`${bot.name}(shown`, "$bot(shown")}`;
    const wrapped = new Function("$bot", code)(bot.choose.bind(bot.owner));
    let legal = 0;
    while (legal < turns.length && (await playsLegally(wrapped, turns[legal]))) legal++;
    if (legal === turns.length) return wrapper;
  }
  return "";
}

/** @param {Bot} bot @param {{request: string, asked?: number[]}} question */
async function study(bot, { request, asked }) {
  replaceSources((_, count) => stream.below(count));
  const turn = new Turn(request);
  const [count, choose] = [turn.arguments().length, bot.choose.bind(bot.owner)];
  const missing = missingParameters(bot, count);
  const isDeaf = /^[^(=]*\(\s*\)/.test(sourceOf(bot.choose)) && !/arguments|native code/.test(sourceOf(bot.choose));
  const signature = `the bot must be a function of (${GIVEN.slice(0, count).join(", ")}), where boards is ${BOARDS}`;
  /** @type {(cause: string, wrapper: string) => void} */
  const advise = (cause, wrapper) =>
    note(
      "advice",
      `${cause}. Add this to ${bot.file}, and name ${bot.file}:notakto\n\n${wrapper}`.replaceAll("\n", "\\n")
    );
  if (isDeaf) {
    const lines = [
      "const [cells] = boards;",
      `// Copy cells into the variable that ${bot.name} reads.`,
      `return ${bot.name}();`,
    ];
    return advise(
      `${bot.name} takes nothing, but ${signature}`,
      `function notakto(boards) {\n  ${lines.join("\n  ")}\n}`
    );
  }
  const deadline = Date.now() + settings.timeout * 200;
  /** @type {[any, Turn][]} */
  const answers = [];
  for (const other of otherTurns(turn)) if (Date.now() < deadline) answers.push([await ask(choose, other), other]);
  const turns = [turn, ...answers.map(([, other]) => other)];
  /** @type {[number[], Turn][]} */
  const arrays = answers.map(([got, at]) => [
    Array.isArray(got) || ArrayBuffer.isView(got) ? Array.from(Object(got)) : [],
    at,
  ]);
  const whole = arrays.filter(([items]) => items.length > 0 && items.every(Number.isInteger));
  const first = asked ? [asked, turn] : whole.find(([items]) => items.length === 2);
  habit.arrays = first ? habitOf(/** @type {number[]} */ (first[0]), /** @type {Turn} */ (first[1]), whole) : "";
  if (missing.length > 0) {
    const flag = FLAGS[bot.choose.length] ? `, unless it wants ${FLAGS[bot.choose.length]}` : "";
    const wrapper =
      (await fittingWrapper(bot, turns, missing.map(guess))) || wrappers(bot, turn, missing.map(guess)).next().value;
    return advise(`${bot.name} also takes ${missing.join(", ")}, but ${signature}${flag}`, wrapper);
  }
  if (habit.arrays && asked) return note("habit", habit.arrays);
  // A bot that is legal nearly everywhere, or that resigns only at times, has understood its arguments.
  let [legal, resigned] = [0, 0];
  for (const [answer, at] of answers) {
    if (answer === null || answer === undefined) resigned++;
    else if (await playsLegally(() => answer, at)) legal++;
  }
  if (legal > 0 && legal + resigned > 0.9 * answers.length) return undefined;
  const wrapper = await fittingWrapper(bot, turns, []);
  const cause = /return move;/.test(wrapper)
    ? `seems to expect other boards, but it gets ${BOARDS}`
    : `must return ${FORMS}`;
  if (wrapper && !/= boards;[^]*\(shown[,)][^]*return move;/.test(wrapper))
    return advise(`${bot.name} ${cause}`, wrapper);
  const isMute =
    answers.every(([answer]) => answer === undefined) && !/\breturn\b|=>\s*[^\s{]/.test(sourceOf(bot.choose));
  return isMute ? note("advice", `${bot.name} returns nothing. It must return its move: ${FORMS}`) : undefined;
}

module.exports = { study };
