// Finds the loops and tail calls that may be drawing until they like the result, and the variables
// that decide how each goes on.
"use strict";

const { fixedFunction } = require("./bindings.js");
const { isIdleVariable } = require("./influence.js");
const { contains, dottedName, functionName, nodesUnder, returnedBy } = require("./syntax.js");

/**
 * @typedef {import("./parser.js").Node} Node
 * @typedef {import("./bindings.js").Binding} Binding
 */

/** @param {Node} node */
const mayRetry = (node) => node.type === "Loop" && !node.update && nodesUnder(node).some(({ type }) => type === "Call");

/** @param {Node} call @returns {Node | null} the function that ends by calling itself here */
function retriedBy(call) {
  const caller = call.type === "Call" && !call.optional && returnedBy(call);
  if (!caller || caller.async || caller.generator) return null;
  const name = functionName(caller);
  if (name === "" || ![name, `this.${name}`].includes(dottedName(call.callee))) return null;
  // Around a call in a try block there is more to come.
  for (let outer = call; outer !== caller; outer = outer.parent) if (outer.type === "Try") return null;
  return caller;
}

/** @param {Node} loop @returns {Set<Binding>} the variables that a round sets before it reads them */
function overwrittenFirst(loop) {
  const overwritten = new Set();
  const read = new Set();
  for (const { type, value } of loop.body.type === "Block" ? loop.body.body : [loop.body]) {
    if (type !== "Statement" || value.operator !== "=" || !value.target.binding) break;
    for (const { binding } of nodesUnder(value.value)) read.add(binding);
    if (!read.has(value.target.binding) && !value.target.binding.captured) overwritten.add(value.target.binding);
  }
  return overwritten;
}

/** @param {Node} place @param {Binding} binding */
function isVisible(place, binding) {
  let scope = place;
  while (scope && !(scope.variables && scope.variables.has(binding.name))) scope = scope.parent;
  return scope === binding.scope;
}

/**
 * @param {Node} code a loop or a function
 * @param {Node} place where the names will be written
 * @returns {string[] | null} the variables that live through a round; null if one is hidden there
 */
function carriedVariables(code, place) {
  const skipped = code.type === "Loop" ? overwrittenFirst(code) : new Set();
  const names = [];
  const regions = [code];
  for (const region of regions) {
    const inner = region.type === "Loop" ? region.body : region;
    for (const { binding } of nodesUnder(region)) {
      if (!binding || skipped.has(binding) || contains(inner, binding.scope)) continue;
      skipped.add(binding);
      // Writes to a module's variables are seen where they happen.
      const isLasting = binding.scope.type === "Program";
      if (isLasting || isIdleVariable(binding)) continue;
      const helper = fixedFunction(binding);
      if (helper) regions.push(helper);
      else if (isVisible(place, binding)) names.push(binding.name);
      else return null;
    }
  }
  return names;
}

module.exports = { carriedVariables, mayRetry, retriedBy };
