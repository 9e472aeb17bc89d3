// Rewrites each loop that draws, and each function that draws and then calls itself again, so that it
// shows retries.js its variables at the start of every round.
"use strict";

const { above, isFunction } = require("../link/syntax.js");
const { functionIn } = require("./rewrite_draws.js");

/** @typedef {import("../link/syntax.js").Node} Node @typedef {import("../link/syntax.js").Syntax} Syntax */

/** @param {Node} node @param {Node} outer */
const isInside = (node, outer) => node.start >= outer.start && node.end <= outer.end;

/**
 * @param {Syntax} syntax @param {Node} loop or function
 * @returns {string} a function that gives every local value that a round can reach; nothing if one is shadowed
 */
function valuesOf(syntax, loop) {
  const variables = new Set();
  const parts = new Set([loop]);
  for (const part of parts) {
    for (const variable of syntax.under(part).map((node) => syntax.variableOf(node))) {
      if (!variable || variable.scope.variableScope.block.type === "Program") continue;
      const isOwn =
        variable.scope.block === part &&
        isFunction(part) &&
        !(part === loop && variable.defs.some((/** @type {any} */ { type }) => type === "Parameter"));
      if (isOwn || isInside(variable.scope.block, part.body)) continue;
      // A local function that is only ever called stands for the variables that it uses.
      const isOnlyCalled = variable.references.every(
        (/** @type {any} */ use) => use.init || use.identifier.parent.callee === use.identifier
      );
      const helper = isOnlyCalled && functionIn(variable);
      if (helper) parts.add(helper);
      else variables.add(variable);
    }
  }
  const isVisible = (/** @type {any} */ variable) => {
    let scope = syntax.scopeOf(loop);
    while (scope && !scope.set.has(variable.name)) scope = scope.upper;
    return scope === variable.scope;
  };
  // The `this` of a helper may be another.
  const hidesThis = [...parts].some(
    (part) =>
      above(part, isFunction) !== above(loop, isFunction) &&
      syntax.under(part).some(({ type }) => /This|Super/.test(type))
  );
  return [...variables].every(isVisible) && !hidesThis ? `() => [this, ${[...variables].map(({ name }) => name)}]` : "";
}

/** @param {Node} node @returns {boolean} whether its function does nothing more but return its value */
function isTail(node) {
  const { parent } = node;
  if (parent.type === "ConditionalExpression") return parent.test !== node && isTail(parent);
  if (parent.type !== "ReturnStatement") return isFunction(parent) && parent.body === node;
  return isFunction(above(parent, (outer) => isFunction(outer) || /Try|ForOf/.test(outer.type)) || parent);
}

/** @param {Syntax} syntax @param {Node} loop @param {string} values */
function rewriteLoop(syntax, loop, values) {
  const name = `$loop${loop.start}`;
  let statement = loop;
  while (statement.parent.type === "LabeledStatement") statement = statement.parent;
  syntax.wrap(loop.body, `{ ${name} = $notakto.comeRound(${name}, ${values}); `, "}");
  syntax.wrap(statement, `{ let ${name}; `, "}");
}

/** @param {Syntax} syntax @param {Node} retrier @param {Node[]} calls to itself @param {string} values */
function rewriteRecursion(syntax, retrier, calls, values) {
  syntax.prepend(retrier, `const $loop = $notakto.comeRound($notakto.lastRound(), ${values});`);
  for (const call of calls) {
    const last = call.arguments[call.arguments.length - 1];
    if (!last) syntax.wrap(call, "$notakto.second($notakto.again($loop), ", ")");
    else if (last.type !== "SpreadElement") syntax.wrap(last, "$notakto.again($loop, (", "))");
  }
}

/** @param {Syntax} syntax @param {(node: Node) => boolean} mayDraw */
function rewriteRetries(syntax, mayDraw) {
  for (const node of [...syntax.nodes].reverse()) {
    const isLoop = /^(?:While|DoWhile|For)Statement$/.test(node.type);
    if (!(isLoop || isFunction(node)) || !mayDraw(node)) continue;
    const inside = syntax.under(node);
    // Other code can run while it waits.
    if (node.async || node.generator || inside.some(({ type }) => /Await|Yield/.test(type))) continue;
    const isRetry = (/** @type {Node} */ call) =>
      call.type === "CallExpression" &&
      functionIn(syntax.variableOf(call.callee)) === node &&
      above(call, isFunction) === node &&
      isTail(call);
    const calls =
      !isLoop && node.params.every((/** @type {Node} */ { type }) => type === "Identifier")
        ? inside.filter(isRetry)
        : [];
    const values = (isLoop || calls.length > 0) && valuesOf(syntax, node);
    if (values && isLoop) rewriteLoop(syntax, node, values);
    else if (values) rewriteRecursion(syntax, node, calls, values);
  }
}

module.exports = { rewriteRetries };
