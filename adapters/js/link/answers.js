// Reads what the bot returns. JavaScript cannot tell 1.0 from 1, nor a pair from a list, so an array
// of numbers is read by its shape, and refused where two readings would make a difference.
"use strict";

const { inspect } = require("node:util");
const { refuse, settings } = require("./channel.js");

/**
 * @typedef {import("./turn.js").Turn} Turn
 * @typedef {[string, number][]} Moves each move in the form of a reply, with its weight; none to resign
 */

const FORMS = 'a flat index, "A4", {board, cell}, a list of moves, a weight for each cell, or null to resign';

/** Thrown for an answer that only the bot's answers in other positions can explain. */
class Unclear {
  /** @param {string} advice for when they do not @param {number[]} [numbers] */
  constructor(advice, numbers) {
    this.advice = advice;
    this.numbers = numbers;
  }
}

/** What this bot means by an array of whole numbers, once study.js has found out. */
const habit = { arrays: /** @type {"" | "pairs" | "lists" | "weights"} */ ("") };

/** @param {unknown} value */
const shown = (value) => inspect(value, { breakLength: Infinity, maxArrayLength: 12, depth: 2 });

/** @param {unknown} value @returns {value is Iterable<any> & object} */
const isCollection = (value) => typeof value === "object" && value !== null && Symbol.iterator in value;

/** @param {unknown} board its number or its letter */
const boardIndex = (board) =>
  typeof board === "string" && /^[A-Z]$/i.test(board) ? parseInt(board, 36) - 10 : Number(board);

/** @param {unknown} board @param {unknown} cell counted as the bot counts */
function onBoard(board, cell) {
  const [index, place] = [boardIndex(board), Number(cell)];
  const exists =
    Number.isInteger(index) && index >= 0 && index < 26 && Number.isInteger(place) && place >= settings.first_cell;
  if (!exists || board === null || cell === null)
    throw new RangeError(`it returned board ${shown(board)}, cell ${shown(cell)}, which is no move`);
  return String.fromCharCode(65 + index) + (place - settings.first_cell);
}

/** @param {number} index counted from 0 @param {Turn} turn */
const atIndex = (index, turn) => turn.moveNames[index] || String(index);

/** @param {any} move @param {Turn} turn @returns {string} */
function oneMove(move, turn) {
  if (typeof move === "number" || typeof move === "bigint") return atIndex(Number(move) - settings.first_cell, turn);
  if (typeof move === "string") {
    const [, letter, board, digits] = /^\s*(?:([A-Z])|(\d+),)?(\d+)\s*$/i.exec(move) || [];
    if (!digits) return move.trim().replace(/[\s!]+/g, "_") || "_";
    return letter || board ? onBoard(letter || board, digits) : oneMove(Number(digits), turn);
  }
  if (move === undefined || move === null) throw new RangeError(`it returned a list that holds ${move}`);
  if (Array.isArray(move) && move.length === 2) return onBoard(move[0], move[1]);
  const { cell, row, col, column = col, board = turn.boardCount === 1 ? 0 : undefined } = move;
  if (typeof move === "object" && "cell" in move && (board !== undefined || "board" in move))
    return onBoard(board, cell);
  if (board !== undefined && row !== undefined && column !== undefined) {
    const [down, across] = [row - settings.first_cell, column - settings.first_cell];
    const { columns } = turn.sizes[boardIndex(board)] || turn.sizes[0];
    if (across < 0 || across >= columns) throw new RangeError(`it returned ${shown(move)}, which is off the board`);
    return onBoard(board, down * columns + across + settings.first_cell);
  }
  throw new Unclear(`the bot returned ${shown(move)}. Return ${FORMS}`);
}

/** @param {number[]} weights @param {Turn} turn @returns {Moves} */
function weighted(weights, turn) {
  if (weights.some(Number.isNaN)) throw new RangeError("it returned a weight that is NaN");
  if (weights.some((weight) => weight < 0 || weight === Infinity)) {
    refuse(
      `the bot returned ${shown(weights)}, but a weight must be finite and not below 0. ` +
        "If these are scores, return the best move"
    );
  }
  return /** @type {Moves} */ (weights.map((weight, index) => [atIndex(index, turn), weight])).filter(
    ([, weight]) => weight > 0
  );
}

/** @param {unknown[]} moves @param {Turn} turn @returns {Moves} */
const listed = (moves, turn) => moves.map((move) => [oneMove(move, turn), 1]);

/** @param {Moves} moves @param {Turn} turn */
const areLegal = (moves, turn) => moves.every(([move]) => turn.isLegal(move));

/** @param {number[]} numbers */
const repeatsZero = (numbers) => numbers.indexOf(0) !== numbers.lastIndexOf(0);

/** @param {number[]} numbers one for each cell @param {Turn} turn */
function weightsOrList(numbers, turn) {
  const first = settings.first_cell;
  const couldBeList = numbers.every(
    (number) => Number.isInteger(number) && number >= first && number < numbers.length + first
  );
  const isMask = numbers.length > 2 && numbers.every((number) => number === 0 || number === 1);
  if (!couldBeList || isMask || repeatsZero(numbers)) return weighted(numbers, turn);
  const [asList, asWeights] = [listed(numbers, turn), weighted(numbers, turn)];
  if (new Set(numbers).size === numbers.length)
    return areLegal(asList, turn) || !areLegal(asWeights, turn) ? asList : asWeights;
  if (areLegal(asList, turn) !== areLegal(asWeights, turn)) return areLegal(asList, turn) ? asList : asWeights;
  if (!areLegal(asList, turn) || habit.arrays === "weights") return asWeights;
  const readings = `the bot returned ${shown(numbers)}, which may be a list of moves or a weight for each cell`;
  throw new Unclear(`${readings}. Return weights in a Float64Array, or moves in a Set`, numbers);
}

/** @param {number[]} numbers @param {Turn} turn @returns {Moves} */
function ofNumbers(numbers, turn) {
  if (numbers.length === turn.moveNames.length) return weightsOrList(numbers, turn);
  if (numbers.some((number) => Number.isFinite(number) && !Number.isInteger(number))) {
    refuse(`the bot returned ${numbers.length} weights. Return one for each of the ${turn.moveNames.length} cells`);
  }
  if (habit.arrays === "pairs" && numbers.length === 2) return listed([numbers], turn);
  const isList = habit.arrays === "lists" || (habit.arrays !== "pairs" && ![2, 3].includes(numbers.length));
  if (isList) return listed(numbers, turn);
  const readings = `the bot returned ${shown(numbers)}, which may be one move or a list of moves`;
  throw new Unclear(
    `${readings}. Return one move as {board, cell} or {board, row, column}, or several in a Set`,
    numbers
  );
}

/** @param {any} answer @param {Turn} turn @returns {Moves} */
function ofCollection(answer, turn) {
  const items = Array.from(answer);
  if (items.length === 0 || !(Array.isArray(answer) || ArrayBuffer.isView(answer))) return listed(items, turn);
  const cellCount = turn.moveNames.length;
  const isFloat = answer instanceof Float32Array || answer instanceof Float64Array;
  if (items.length === cellCount && (isFloat || items.every((item) => typeof item === "boolean")))
    return weighted(items.map(Number), turn);
  if (items.every((item) => typeof item === "number")) return ofNumbers(items, turn);
  if (items.length === 2 && /^[A-Z]$/i.test(items[0])) return listed([items], turn);
  /** @type {(item: any) => any[]} */
  const flat = (item) => (isCollection(item) ? [...item].flatMap(flat) : [item]);
  const arePairs = items.every((item) => Array.isArray(item) && item.length === 2 && item.every(Number.isInteger));
  const cells = items.every(isCollection) && !arePairs ? flat(items) : [];
  return cells.length === cellCount ? weighted(cells.map(Number), turn) : listed(items, turn);
}

/** @param {unknown} token */
function tokenText(token) {
  const text = typeof token === "object" && token !== null ? "" : String(token === null ? "-" : token);
  if (/^[^\s,]+$/.test(text) && token !== undefined) return text;
  return refuse(
    `the bot returned the token ${shown(token)}. A token is a string or a number, without spaces or commas`
  );
}

/** @param {any} answer @param {Turn} turn @returns {Moves} */
function withTokens(answer, turn) {
  const isMap = answer instanceof Map || (typeof answer === "object" && !isCollection(answer) && !("cell" in answer));
  if (!isMap)
    refuse(
      `the bot returned ${shown(answer)}. With --memory token, return a map from move to token, such as {A4: "plan"}`
    );
  const entries = answer instanceof Map ? [...answer] : Object.entries(answer);
  if (entries.some(([move]) => /^[a-z]{2,}$/i.test(move))) return withTokens(shown(answer), turn);
  return entries.map(([move, token]) => [`${oneMove(move, turn)}:${tokenText(token)}`, 1]);
}

/** @param {any} answer @param {Turn} turn @returns {Moves} */
function movesIn(answer, turn) {
  if (answer === null || answer === undefined || answer === "resign") return [];
  if (turn.token !== undefined) return withTokens(answer, turn);
  if (answer instanceof Map) refuse(`the bot returned a Map, which needs --memory token. Otherwise return ${FORMS}`);
  if (typeof answer === "string" && /\S\s+\S/.test(answer)) return listed(answer.trim().split(/[\s,]+/), turn);
  return isCollection(answer) ? ofCollection(answer, turn) : [[oneMove(answer, turn), 1]];
}

module.exports = { FORMS, Unclear, areLegal, habit, listed, movesIn, repeatsZero };
