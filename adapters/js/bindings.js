// Links each name in a program to its variable. Sets `binding` and `frame` on names, `declares` on
// those in declarations, `writer` on what is assigned, and `variables` on scopes. A frame is what
// runs at one time: the program, a function, or a class's initializer. `this` counts as a variable.
"use strict";

const { contains, targetsIn } = require("./syntax.js");

/**
 * @typedef {import("./parser.js").Node} Node
 * @typedef {object} Binding
 * @property {string} name
 * @property {Node} scope
 * @property {Node} frame
 * @property {Node} declaration
 * @property {Node[]} uses
 * @property {boolean} reassigned
 * @property {boolean} captured whether an inner function uses it
 * @property {boolean} exported
 */

const FRAMES = new Set(["Program", "Function", "Field", "StaticBlock"]);
const BLOCKS = new Set(["Block", "Loop", "ForEach", "Switch", "Catch", "Class"]);

/** @param {Node} node @returns {Node} */
function frameAround(node) {
  const { parent } = node;
  return FRAMES.has(parent.type) && parent.key !== node ? parent : frameAround(parent);
}

/** @param {Node} node @returns {Node} */
function scopeAround(node) {
  const { parent } = node;
  const isBody = parent.type === "Block" && FRAMES.has(parent.parent.type) && parent.parent.body === parent;
  return FRAMES.has(parent.type) || (BLOCKS.has(parent.type) && !isBody) ? parent : scopeAround(parent);
}

/** @param {Node} scope @param {string} name @param {Node} declaration @returns {Binding} */
function declare(scope, name, declaration) {
  if (!scope.variables) scope.variables = new Map();
  if (!scope.variables.has(name)) {
    const frame = FRAMES.has(scope.type) ? scope : frameAround(scope);
    const exported = declaration.parent !== null && declaration.parent.type === "Export";
    scope.variables.set(name, {
      name,
      scope,
      frame,
      declaration,
      uses: [],
      reassigned: false,
      captured: false,
      exported,
    });
  }
  return scope.variables.get(name);
}

/** @param {Node} scope @param {Node} pattern @param {Node} declaration */
function declareAll(scope, pattern, declaration) {
  for (const target of targetsIn(pattern)) {
    target.declares = true;
    declare(scope, target.name, declaration);
  }
}

/** @param {Node} node */
function noteDeclarations(node) {
  if (node.type === "Variables") {
    const scope = node.kind === "var" ? frameAround(node) : scopeAround(node);
    for (const { target } of node.declarators) declareAll(scope, target, node);
  } else if (node.type === "Catch" && node.target) {
    declareAll(node, node.target, node);
  } else if (node.type === "Import") {
    for (const [, name] of node.names) declare(node.parent, name, node);
  } else if (node.type === "Function" || node.type === "Class") {
    for (const param of node.params || []) declareAll(node, param, param);
    if (node.declared && node.name) declare(scopeAround(node), node.name, node);
    else if (node.name) node.ownName = node.name;
  }
  if (FRAMES.has(node.type) && !node.arrow) declare(node, "this", node);
}

/** @param {Node} name */
function resolve(name) {
  name.frame = frameAround(name);
  for (let scope = name.parent; scope; scope = scope.parent) {
    const binding = scope.variables && scope.variables.get(name.name);
    // Parameters do not see the variables of the body.
    const hidden = binding && scope.params && !contains(scope.body, name) && contains(scope.body, binding.declaration);
    if (binding && !hidden) {
      name.binding = binding;
      binding.uses.push(name);
      if (name.frame !== binding.frame) binding.captured = true;
      if (name.writer && !name.declares) binding.reassigned = true;
      return;
    }
    if (scope.ownName === name.name) {
      name.isOwnName = true;
      return;
    }
  }
}

/** @param {Node[]} nodes the whole program, parents first */
function bindNames(nodes) {
  for (const node of nodes) {
    noteDeclarations(node);
    const deletes = node.operator === "delete";
    if (!deletes && !["Assign", "Update", "ForEach"].includes(node.type)) continue;
    for (const target of targetsIn(deletes ? node.value : node.target)) target.writer = target.writer || node;
  }
  for (const node of nodes) {
    if (node.type === "Name") resolve(node);
    if (node.type !== "Export" || node.from) continue;
    for (const [name] of node.names) declare(node.parent, name, node).exported = true;
  }
}

/** @param {Binding} binding @returns {Node | undefined} the function that it always holds */
function fixedFunction({ declaration, name, reassigned }) {
  if (reassigned) return undefined;
  if (declaration.type === "Function" && name !== "this") return declaration;
  const declarator = (declaration.declarators || []).find((/** @type {Node} */ { target }) => target.name === name);
  return declarator && declarator.value && declarator.value.type === "Function" ? declarator.value : undefined;
}

/** @param {Node} call @returns {Node | undefined} the function of this file that it always reaches */
const calledFunction = ({ type, callee }) =>
  type === "Call" && callee.binding ? fixedFunction(callee.binding) : undefined;

module.exports = { bindNames, calledFunction, fixedFunction };
