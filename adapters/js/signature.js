// Tells a function that was written for other arguments from one that plays badly.
"use strict";

const { bindNames } = require("./bindings.js");
const { refuse } = require("./channel.js");
const { parse } = require("./parser.js");
const { nodesUnder, returnedBy } = require("./syntax.js");

/** @typedef {import("./parser.js").Node} Node */

const ARGUMENTS = ["boards", "lastMove", "token"];
const FLAGS = ["", "--memory last-move", "--memory token"];

/** @type {(empty: unknown) => (boards: number[][]) => unknown[][]} */
const withEmpty = (empty) => (boards) => boards.map((board) => board.map((mark) => (mark ? "X" : empty)));
/** @type {[string, (boards: number[][]) => unknown][]} what a bot may have been written for */
const OTHER_SHAPES = [
  ["one flat array of cells", (boards) => boards.flat()],
  ['boards as strings, such as "X...X...."', (boards) => withEmpty(".")(boards).map((board) => board.join(""))],
  ["null for an empty cell", withEmpty(null)],
  ['"" for an empty cell', withEmpty("")],
  ['" " for an empty cell', withEmpty(" ")],
  ["false for an empty cell", (boards) => boards.map((board) => board.map(Boolean))],
];

/** @param {Function} choose @returns {Node | undefined} unless it is bound, or built in */
function syntaxOf(choose) {
  if (/\{ \[native code\] \}$/.test(String(choose))) return undefined;
  for (const source of [`(${choose})`, `({${choose}})`]) {
    try {
      const nodes = nodesUnder(parse(source));
      bindNames(nodes);
      return nodes.find(({ type }) => type === "Function");
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}

/** @param {Node} param whether the function does without it, as in `depth = depth || 0` */
function isOptional({ type, binding }) {
  if (type !== "Name") return type === "Assign" || type === "Spread";
  /** @type {Node[]} */
  const uses = binding.uses.filter((/** @type {Node} */ use) => !use.declares);
  return binding.reassigned || uses.every((use) => use.parent.type === "Logical" && use.parent.operator !== "&&");
}

/** @param {Function} choose @param {string} name @param {number} count of the arguments that it will get */
function requireSignature(choose, name, count) {
  const node = syntaxOf(choose);
  const needsMore = node ? !node.params.slice(count).every(isOptional) : choose.length > count;
  const takesNothing = node && node.params.length === 0 && !/\barguments\b/.test(String(choose));
  if (needsMore || takesNothing) {
    const flag = needsMore && FLAGS[choose.length - 1];
    const fix = needsMore
      ? `Give the other parameters default values${flag ? `, or use ${flag}` : ""}`
      : "Give it that parameter";
    refuse(`with this --memory the bot must be a function ${name}(${ARGUMENTS.slice(0, count).join(", ")}). ${fix}`);
  }
  if (node && !nodesUnder(node.body).some((part) => returnedBy(part) === node)) {
    refuse(`${name} returns nothing. It must return its move, and need not mark the board`);
  }
}

/** @param {Function} choose whether its first parameter is named as one board would be */
function soundsLikeOneBoard(choose) {
  const node = syntaxOf(choose);
  return Boolean(node && node.params.length > 0 && /^(?:board|cells|squares|grid)$/.test(node.params[0].name));
}

module.exports = { OTHER_SHAPES, requireSignature, soundsLikeOneBoard };
