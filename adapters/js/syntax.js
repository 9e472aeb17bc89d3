// Questions about the shape of a parsed program.
"use strict";

/** @typedef {import("./parser.js").Node} Node */

/**
 * Parents come before their children.
 * @param {Node} root
 * @returns {Node[]}
 */
function nodesUnder(root) {
  const nodes = [root];
  for (let index = 0; index < nodes.length; index++) for (const child of nodes[index].children) nodes.push(child);
  return nodes;
}

/** @param {Node} outer @param {Node} inner */
const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;

/** @param {Node} node @returns {Node} */
const unwrapped = (node) => (node.type === "Parentheses" && node.parts.length === 1 ? unwrapped(node.parts[0]) : node);

/** @param {Node} node @returns {string} such as "console.log", or "" for anything but names and dots */
function dottedName(node) {
  if (node.type === "Name") return node.name;
  const object = node.type === "Member" && !node.key && !node.optional && dottedName(node.object);
  return object ? `${object}.${node.name}` : "";
}

/** @param {Node} node */
const isCallee = (node) => node.parent.callee === node;

/** @param {Node} node @returns {string} the method that this calls, if it is such a call */
const methodName = (node) => (node.type === "Call" && node.callee.type === "Member" && node.callee.name) || "";

/** @param {Node} node @returns {boolean} whether nothing takes its value */
function isDiscarded(node) {
  const { parent } = node;
  if (parent.type === "Sequence" || parent.type === "Parentheses") {
    return parent.parts[parent.parts.length - 1] !== node || isDiscarded(parent);
  }
  return parent.type === "Statement" || parent.update === node || parent.first === node;
}

/** @param {Node} pattern @returns {Node[]} the names and members that it assigns */
function targetsIn(pattern) {
  if (pattern.type === "Name" || pattern.type === "Member") return [pattern];
  if (pattern.type === "Assign") return targetsIn(pattern.target);
  return (pattern.parts || (pattern.value ? [pattern.value] : [])).flatMap(targetsIn);
}

/** @param {Node} node @returns {Node | null} the function whose result this is */
function returnedBy(node) {
  let { parent } = node;
  if (parent.type === "Function") return parent.body === node ? parent : null;
  if (parent.type === "Conditional") return parent.test === node ? null : returnedBy(parent);
  if (parent.type === "Parentheses") return parent.parts.length === 1 ? returnedBy(parent) : null;
  if (parent.type !== "Return") return null;
  while (parent && parent.type !== "Function") parent = parent.parent;
  return parent;
}

/** @param {Node} node a function or class @returns {string} its `name` property */
function functionName(node) {
  const { parent } = node;
  if (node.name) return node.name;
  if (parent.type === "Export") return "default";
  if (parent.value !== node) return "";
  return (parent.target ? parent.target.type === "Name" && parent.target.name : parent.name) || "";
}

module.exports = {
  contains,
  dottedName,
  functionName,
  isCallee,
  isDiscarded,
  methodName,
  nodesUnder,
  returnedBy,
  targetsIn,
  unwrapped,
};
