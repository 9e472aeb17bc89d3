// Marks as `drawn` the expressions whose value may be a draw that is still open (see draw.js). An
// open draw lives only in those. Anywhere else it is made a number, so a miss here costs a proof
// and never gives one.
"use strict";

const { calledFunction } = require("./bindings.js");
const { dottedName, functionName, isCallee, methodName, nodesUnder, returnedBy, unwrapped } = require("./syntax.js");

/** @typedef {import("./parser.js").Node} Node */

const SOUNDS_RANDOM = /rand|rnd|rng|uniform/i;
const ROUNDING = /^Math\.(?:floor|ceil|round|trunc)$/;
const ROUNDING_ALIAS = /(?:floor|ceil|round|trunc)$/i;
const ARITHMETIC = new Set(["+", "-", "*", "/", "|", ">>", ">>>", "<<"]);
const COMPARISONS = new Set(["<", "<=", ">", ">=", "==", "===", "!=", "!=="]);

/** @param {Node} node */
const isSort = (node) => /^(?:sort|toSorted)$/.test(methodName(node)) && node.args.length === 1;

/** @param {Node} node */
function isRounding({ type, callee, args, optional }) {
  if (type !== "Call" || args.length !== 1 || optional) return false;
  const { binding } = callee;
  return binding ? !binding.reassigned && ROUNDING_ALIAS.test(callee.name) : ROUNDING.test(dottedName(callee));
}

/** @param {Node} node @returns {boolean} whether a sort's comparator returns it, at once or to break a tie */
function decidesOrder(node) {
  const { parent } = node;
  if (parent.type === "Logical") return parent.right === node && decidesOrder(parent);
  const returner = returnedBy(node);
  return Boolean(returner && isSort(returner.parent));
}

/** @param {Node} node @returns {Node | undefined} the parameter that gets this argument, and alone sees it */
function parameterFor(node) {
  const { args } = node.parent;
  const called = calledFunction(node.parent);
  if (!called || args.some((/** @type {Node} */ { type }) => type === "Spread")) return undefined;
  const parameter = called.params[args.indexOf(node)];
  const isAlone =
    parameter && parameter.type === "Name" && !nodesUnder(called).some(({ name }) => name === "arguments");
  return isAlone ? parameter : undefined;
}

/** @param {Node} node @returns {boolean} whether it is in the decorated item of `list.map(item => [key, item])` */
function isSortKey(node) {
  const literal = node.parent.type === "Property" ? node.parent.parent : node.parent;
  const callback = (literal.type === "Array" || literal.type === "Object") && returnedBy(literal);
  return Boolean(callback) && methodName(/** @type {Node} */ (callback).parent) === "map";
}

/**
 * @param {Node} node
 * @param {Set<string>} sources names of functions that return a draw
 * @param {Set<string>} keys the properties, or indices, that hold a sort key
 * @param {(node: Node) => string} textOf
 * @returns {boolean}
 */
function isDrawn(node, sources, keys, textOf) {
  switch (node.type) {
    case "Member":
      return keys.size > 0 && isPlainRead(node) && keys.has(node.key ? textOf(node.key) : node.name);
    case "Logical":
      return node.right.drawn;
    case "Name":
      return Boolean(node.binding && node.binding.drawn) && !node.declares && !node.writer;
    case "Parentheses":
      return node.parts.length === 1 && node.parts[0].drawn;
    case "Conditional":
      return node.then.drawn || node.otherwise.drawn;
    case "Binary":
      return ARITHMETIC.has(node.operator) && (node.left.drawn || node.right.drawn);
    case "Unary":
      return ["-", "+", "~"].includes(node.operator) && node.value.drawn;
    case "Assign":
      return storesDraw(node) && !node.target.declares && node.target.writer === node;
    case "Call": {
      if (isRounding(node)) return node.args[0].drawn;
      const { name } = node.callee;
      return !node.optional && dottedName(node.callee) !== "" && (SOUNDS_RANDOM.test(name) || sources.has(name));
    }
    default:
      return false;
  }
}

/** @param {Node} member */
function isPlainRead(member) {
  let outer = member;
  while (outer.parent.object === outer || isCallee(outer)) outer = outer.parent;
  return !member.writer && !isCallee(member) && outer.parent.type !== "Chain";
}

/** @param {Node} node an assignment or a declarator */
const storesDraw = (node) =>
  Boolean(node.target.binding && node.target.binding.drawn) && /^[-+*/]?=$/.test(node.operator || "=");

/** @param {Node[]} nodes the whole program, parents first @param {(node: Node) => string} textOf */
function markDraws(nodes, textOf) {
  const sources = new Set();
  const childrenFirst = nodes.filter((node) => node.parent && node.type !== "Literal").reverse();
  const ranks = nodes.some((node) => isSort(node) || methodName(node) === "reduce");
  const keys = new Set();
  for (let grew = true; grew;) {
    grew = false;
    for (const node of childrenFirst) {
      const { parent } = node;
      const stored = parent.value === node && parent.type !== "ForEach" && parent.target;
      if (stored && stored.name && dottedName(node) === "Math.random" && !sources.has(stored.name)) {
        sources.add(stored.name);
        grew = true;
      }
      const returner = returnedBy(node);
      const comparesKeys = keys.size > 0 && unwrapped(node).operator === "-" && decidesOrder(node);
      if (node.drawn || !(comparesKeys || isDrawn(node, sources, keys, textOf))) continue;
      node.drawn = grew = true;
      if (stored && stored.binding && !stored.binding.exported) stored.binding.drawn = true;
      if (returner) sources.add(functionName(returner));
      const parameter = parameterFor(node);
      if (parameter) node.staysOpen = parameter.binding.drawn = true;
      if (!ranks || !isSortKey(node)) continue;
      node.staysOpen = true;
      keys.add(parent.type === "Property" ? parent.name : String(parent.parts.indexOf(node)));
    }
  }
}

module.exports = { COMPARISONS, isRounding, isSort, markDraws, storesDraw };
