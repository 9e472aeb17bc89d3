// Finds the expressions that cannot bear on a move, and marks them `idle`: what is only logged, a
// tally's reading of itself, and the size test that empties a cache. Lists the names that the rest reads.
"use strict";

const { calledFunction } = require("./bindings.js");
const { contains, dottedName, functionName, isDiscarded, methodName, nodesUnder } = require("./syntax.js");

/**
 * @typedef {import("./parser.js").Node} Node
 * @typedef {import("./bindings.js").Binding} Binding
 */

const LOGGER = /^(?:console\.\w+|process\.std(?:out|err)\.write|(?:fs\.)?(?:append|write)FileSync)$/;
const CLOCK = /^(?:Date|Date\.now|performance\.now|process\.(?:hrtime|hrtime\.bigint|uptime|memoryUsage))$/;
const PER_PROCESS = /^(?:process\.pp?id|performance\.timeOrigin)$/;
const PURE_FUNCTION = /^(?:Math\.(?!random)\w+|JSON\.stringify|Object\.(?:keys|values|entries)|Number|String)$/;
const PURE_METHOD = /^(?:to(?:Fixed|\w*String)|pad(?:Start|End)|join|slice|getTime)$/;
const PURE_SYNTAX =
  /^(?:Name|Literal|Template|Member|Chain|Binary|Logical|Conditional|Parentheses|Array|Object|Property|Spread|Unary)$/;
const COLLECTING_METHOD = /^(?:push|unshift|add|set|clear|delete|shift)$/;

/** @param {Node} node */
const readsClock = (node) => (node.callee ? CLOCK.test(dottedName(node.callee)) : PER_PROCESS.test(dottedName(node)));

/** @param {Node} root @param {(call: Node) => boolean} alsoPure */
function isPure(root, alsoPure = () => false) {
  return nodesUnder(root).every((node) => {
    if (!node.callee) return PURE_SYNTAX.test(node.type) && node.operator !== "delete";
    const builtIn = PURE_FUNCTION.test(dottedName(node.callee)) || PURE_METHOD.test(methodName(node));
    return builtIn || readsClock(node) || alsoPure(node);
  });
}

/** @param {Node} root */
function markIdle(root) {
  for (const node of nodesUnder(root)) node.idle = true;
}

/** @param {Node} node */
const isPrinting = (node) => node.type === "Call" && LOGGER.test(dottedName(node.callee));

/** @param {Node} code @returns {boolean} whether it may print, and does nothing else */
function onlyPrints(code) {
  if (code.type === "Block") return code.children.every(onlyPrints);
  if (code.type === "Statement") return onlyPrints(code.value);
  if (code.type === "If") return !code.otherwise && isPure(code.test) && onlyPrints(code.then);
  if (code.type === "Logical") return isDiscarded(code) && isPure(code.left) && onlyPrints(code.right);
  return isPrinting(code) && code.args.every((/** @type {Node} */ arg) => isPure(arg));
}

/** @param {Node} node whether it prints, itself or through a function such as the bot's own `log` */
function isLogging(node) {
  const called = calledFunction(node);
  if (!called) return isPrinting(node);
  return onlyPrints(called.body) && called.params.every((/** @type {Node} */ param) => isPure(param));
}

/** @param {Node} root */
function markLogged(root) {
  for (const node of nodesUnder(root)) node.idle = node.logged = true;
}

/** @param {Node} statement @param {(expression: Node) => boolean} test @returns {boolean} */
function onlyDoes(statement, test) {
  if (statement.type === "Block") return statement.children.every((child) => onlyDoes(child, test));
  return statement.type === "Statement" && test(statement.value);
}

/** @param {Node} node @param {(node: Node) => string} textOf */
function markIdleCondition(node, textOf) {
  if (node.otherwise || !isPure(node.test)) return;
  if (onlyDoes(node.then, (call) => isLogging(call) && call.args.every((/** @type {Node} */ arg) => isPure(arg)))) {
    markIdle(node.test);
  }
  for (const size of nodesUnder(node.test)) {
    if (size.type !== "Member" || (size.name !== "size" && size.name !== "length")) continue;
    /** @param {Node} call */
    const evicts = (call) =>
      /^(?:clear|delete|shift)$/.test(methodName(call)) && textOf(call.callee.object) === textOf(size.object);
    if (!onlyDoes(node.then, evicts)) continue;
    markIdle(size);
    for (const call of nodesUnder(node.then).filter(evicts)) call.args.forEach(markIdle);
  }
}

/**
 * Marks `n = n + 1` and `map.set(key, map.get(key) + 1)` as `accumulates`, like `n += 1`.
 * @param {Node} node @param {(node: Node) => string} textOf
 */
function markAccumulation(node, textOf) {
  const isSet = methodName(node) === "set" && node.args.length === 2;
  if ((!isSet && node.operator !== "=") || !isDiscarded(node)) return;
  const value = isSet ? node.args[1] : node.value;
  const old = isSet ? `${textOf(node.callee.object)}.get(${textOf(node.args[0])})` : textOf(node.target);
  /** @param {Node} part */
  const isOld = (part) => part.end - part.start === old.length && textOf(part) === old;
  const olds = nodesUnder(value).filter(isOld);
  if (!isPure(value, (call) => olds.some((part) => contains(part, call)))) return;
  for (const part of olds) {
    node.accumulates = true;
    for (let link = part; link; link = link.object || link.callee) link.idle = true;
  }
}

/** @param {Node} node a name or member @returns {boolean} whether this use only changes what it names */
function onlyWrites(node) {
  const { parent, writer } = node;
  if (node.declares) return true;
  if (writer) return writer.operator === "=" || (isDiscarded(writer) && !/^(?:&&|\|\||\?\?)=$/.test(writer.operator));
  if (parent.object !== node) return false;
  const collects = parent.parent.callee === parent && COLLECTING_METHOD.test(parent.name);
  return collects ? isDiscarded(parent.parent) : onlyWrites(parent);
}

/** @param {Binding} binding whether nothing but idle code reads its value */
const isIdleVariable = (binding) =>
  !binding.exported && binding.uses.every((use) => use.idle || use.declares || (use.writer && onlyWrites(use)));

/** @param {Node[]} nodes the whole program @param {(node: Node) => string} textOf */
function markIdleCode(nodes, textOf) {
  for (const node of nodes) {
    if (isLogging(node)) node.args.filter((/** @type {Node} */ arg) => isPure(arg)).forEach(markLogged);
    if (node.type === "If") markIdleCondition(node, textOf);
    if (node.parent) markAccumulation(node, textOf);
  }
  const stores = nodes.filter(
    (node) =>
      (node.type === "Declarator" || (node.type === "Assign" && isDiscarded(node))) && node.value && node.target.binding
  );
  for (let grew = true; grew;) {
    const found = stores.filter(({ target, value }) => !value.idle && isIdleVariable(target.binding) && isPure(value));
    for (const { value } of found) markIdle(value);
    grew = found.length > 0;
  }
}

/** @param {Node} node @returns {string} the name by which this code is reached, or "" if it may run unnamed */
function reachedBy(node) {
  for (let inner = node; inner.parent; inner = inner.parent) {
    const { parent } = inner;
    const exporter = parent.type === "Property" && parent.parent.parent.target;
    if (exporter && dottedName(exporter) === "module.exports") return parent.name;
    const name = inner.type === "Function" && functionName(inner);
    if (!name) continue;
    const renamed = inner.ownName || (parent.type === "Export" && parent.isDefault);
    return renamed || /^(?:constructor|toString|valueOf|toJSON|next|then)$/.test(name) ? "" : name;
  }
  return "";
}

/** @param {Node[]} nodes the whole program @returns {[string, string[]][]} the names that each function reads */
function namesRead(nodes) {
  /** @type {Map<string, Set<string>>} */
  const reads = new Map();
  /** @param {string} reader @param {string} name */
  const add = (reader, name) => reads.set(reader, (reads.get(reader) || new Set()).add(name));
  for (const node of nodes) {
    for (const [name, alias] of node.names || []) add(alias, name);
    if (node.type === "Property" && (node.value.declares || node.value.writer || node.value.type !== "Function")) {
      const pattern = node.parent.parent;
      if (pattern.target === node.parent || pattern.params || pattern.type === "Property")
        add(reachedBy(node), node.name);
    }
    if ((node.type !== "Name" && node.type !== "Member") || node.idle || onlyWrites(node)) continue;
    add(reachedBy(node), node.key ? "" : node.name);
  }
  return [...reads].map(([reader, names]) => [reader, [...names]]);
}

module.exports = { isIdleVariable, markIdleCode, namesRead, readsClock };
