// Rewrites a file so that each write that could reach lasting state tells the journal first.
//
//     object[key] = 1    $notakto.at(object, key)[$notakto.key] = 1
//     count++            $notakto.second($v1 === stamp || ($v1 = $notakto.variable(...)), count++)
//
// The second is only for a variable of an outer function. Beside it, $v1 holds the stamp of the run
// that made it or last wrote it, so a search that counts its nodes pays for one comparison.
"use strict";

const { isIgnored } = require("../link/channel.js");
const { PARAMETERS } = require("../link/source.js");
const { above, isFunction } = require("../link/syntax.js");
const { heap } = require("./heap.js");

/** @typedef {import("../link/syntax.js").Node} Node @typedef {import("../link/syntax.js").Syntax} Syntax */

const STAMP = "$notakto.phase.stamp";

/** @param {Node} node @returns {Node | undefined} the assignment, update, deletion or loop that writes to it */
function writerOf(node) {
  const { parent } = node;
  if (parent.type === "UpdateExpression" || parent.operator === "delete") return parent;
  if (/^(?:AssignmentExpression|For(?:In|Of)Statement)$/.test(parent.type))
    return parent.left === node ? parent : undefined;
  const isTarget =
    /^(?:ArrayPattern|ObjectPattern|RestElement|ChainExpression)$/.test(parent.type) ||
    (parent.type === "AssignmentPattern" && parent.left === node) ||
    (parent.type === "Property" && parent.value === node && parent.parent.type === "ObjectPattern");
  return isTarget ? writerOf(parent) : undefined;
}

/** @param {Syntax} syntax @param {Node} member @param {boolean} isRemoval */
function rewriteMember(syntax, member, isRemoval) {
  const { object, property, computed, optional } = member;
  const flag = isRemoval ? ", true" : "";
  // In `delete a?.b.c`, the chain may be cut short before its last link.
  const link = member.parent.type === "ChainExpression" ? "?." : "";
  if (property.type === "PrivateIdentifier") {
    const [field, owner] = [`#${property.name}`, above(member, ({ type }) => type === "ClassBody")];
    syntax.swap(object.end, ".", `, "${field} ${owner.start}", (o) => o.${field}, (o, v) => (o.${field} = v)).`);
    return syntax.wrap(member, "$notakto.atPrivate(", "");
  }
  if (optional && computed) syntax.swap(object.end, "?.", "");
  if (computed) {
    syntax.swap(object.end, "[", ", (");
    syntax.swap(member.end - 1, "]", `)${flag})${link}[$notakto.key]`);
  } else syntax.swap(object.end, optional ? "?." : ".", `, "${property.name}"${flag})${link || "."}`);
  return syntax.wrap(member, "$notakto.at(", "");
}

/**
 * @param {Syntax} syntax @param {any} variable @param {Node} use @param {string} tell what tells the journal
 * @returns {string} the same, but skipped if this run made the variable or has told of it
 */
function unlessStamped(syntax, variable, use, tell) {
  // The head of a loop and a switch have no place for a stamp. That of their function is never renewed.
  const hasPlace = /^(?:function|block|module|catch|class-static-block)$/.test(variable.scope.type);
  const { block, type } = hasPlace ? variable.scope : variable.scope.variableScope;
  const home = type === "catch" ? block.body : block;
  if (type === "class-field-initializer" || use.start < (isFunction(home) ? home.body : home).start) return tell;
  const stamp = `$v${variable.identifiers[0].start}`;
  // In a cycle of imports, a module's function can be called before its first line has run.
  if (!variable.hasStamp) syntax.prepend(home, `${type === "module" ? "var" : "let"} ${stamp} = ${STAMP};`);
  variable.hasStamp = true;
  return `${stamp} === ${STAMP} || ${hasPlace ? `(${stamp} = ${tell})` : tell}`;
}

/** @param {Syntax} syntax @param {Node} use @param {Node} writer */
function rewriteVariable(syntax, use, writer) {
  const { resolved, from } = syntax.references.get(use);
  if (resolved && (resolved.scope.variableScope === from.variableScope || isIgnored(use.name))) return;
  const { name } = use;
  let tell = `$notakto.variable("${name}", () => ${name}, ($v) => (${name} = $v))`;
  if (!resolved && !PARAMETERS.includes(name))
    tell = `$notakto.at(globalThis, "${name}", ${writer.operator === "delete"})`;
  else if (resolved && resolved.identifiers.length > 0) tell = unlessStamped(syntax, resolved, use, tell);
  const isLoop = writer.type.startsWith("For");
  syntax.wrap(isLoop ? writer.right : writer, `$notakto.second(${tell}, (`, "))");
}

/**
 * Keeps the `this` of an arrow function in a variable, where the inspector sees it.
 * @param {Syntax} syntax @param {Node} use
 */
function exposeThis(syntax, use) {
  const home = above(use, (node) => isFunction(node) && node.type !== "ArrowFunctionExpression");
  const field = above(use, ({ type }) => type === "PropertyDefinition" || type === "StaticBlock");
  const script = syntax.root.sourceType === "script" && syntax.root;
  const owner = field && (!home || field.start > home.start) ? field : home || script;
  const arrow = above(use, isFunction);
  if (!owner || !arrow || arrow.index < owner.index || arrow === owner) return true;
  const fetch = "() => { try { return this } catch { return null } }";
  if (!owner.hasThis && owner.type === "PropertyDefinition") {
    // The object gives the function its name, as the field would.
    const key = JSON.stringify(owner.key.name || "");
    if (owner.value) syntax.wrap(owner.value, `(($this) => ({${key}: (`, `)})[${key}])(${fetch})`);
  } else if (!owner.hasThis) syntax.prepend(owner, `const $this = ${fetch};`);
  owner.hasThis = true;
  if (!arrow.hasThis) syntax.prepend(arrow, "typeof $this;");
  arrow.hasThis = true;
  return !isFunction(owner) || use.start > owner.body.start;
}

/**
 * Nor does the inspector see what `super.name` starts from, unless the method names its class.
 * @param {Syntax} syntax @param {Node} use
 */
function exposeSuper(syntax, use) {
  const member = above(
    use,
    ({ parent, method, kind }) => parent.type === "ClassBody" || method || /^[gs]et$/.test(kind)
  );
  const name = member.parent.type === "ClassBody" && member.parent.parent.id;
  if (name && above(use, isFunction) && above(use, isFunction).start > member.start)
    syntax.prepend(above(use, isFunction), `typeof ${name.name};`);
  return Boolean(name);
}

/**
 * A stack overflow comes at no fixed depth. Each error counts as one until `caught`, which may overflow too, clears it.
 * @param {Syntax} syntax @param {Node} statement whose `catch` or `finally` could swallow one
 */
function rewriteTry(syntax, { block, handler, finalizer }) {
  const tell = " catch ($error) { $notakto.phase.overflows++; $notakto.caught($error); throw $error } }";
  for (const part of handler && finalizer ? [block, handler.body] : [block]) syntax.wrap(part, "{ try ", tell);
}

/** @param {Syntax} syntax @param {Node} node @returns {boolean} whether it gives a function that the inspector misses */
function isHiddenFunction(syntax, node) {
  const { type, parent, property } = node;
  if (type === "MetaProperty")
    return property.name === "target" && /Arrow/.test(Object(above(node, isFunction)).type);
  if (type !== "MemberExpression" || property.type !== "PrivateIdentifier" || parent.callee === node) return false;
  if (parent.object === node && !parent.computed && /^(?:bind|call|apply)$/.test(parent.property.name)) return false;
  return syntax.nodes.some(({ kind, key }) => kind === "method" && key.type === property.type && key.name === property.name);
}

/** @param {Syntax} syntax @returns {boolean} whether every write is now seen */
function rewriteWrites(syntax) {
  let isComplete = true;
  // Inner nodes first, so that what is put round an outer one stays outside.
  for (const node of [...syntax.nodes].reverse()) {
    const isPlace = node.type === "MemberExpression" || syntax.references.has(node);
    const writer = isPlace && writerOf(node);
    if (node.type === "TryStatement") rewriteTry(syntax, node);
    if (isHiddenFunction(syntax, node)) isComplete = false;
    if (node.type === "Super" && node.parent.object === node && !exposeSuper(syntax, node)) isComplete = false;
    if (node.type === "PrivateIdentifier") heap.hasPrivateFields = true;
    if (node.type === "WithStatement" || (writer && node.object && node.object.type === "Super")) isComplete = false;
    else if (node.type === "ThisExpression" || node.type === "Super")
      isComplete = exposeThis(syntax, node) && isComplete;
    else if (writer && node.type === "Identifier") rewriteVariable(syntax, node, writer);
    else if (writer) rewriteMember(syntax, node, writer.operator === "delete");
  }
  return isComplete;
}

module.exports = { rewriteWrites, writerOf };
