// The layer of rewrite.js that reports reads and writes of variables.
"use strict";

const { isBuiltin } = require("node:module");
const { storesDraw } = require("./draw_flow.js");
const { isIdleVariable } = require("./influence.js");
const { BUILT_IN, TextRewriter, hook, quoted } = require("./rewrite_text.js");
const { READ, REPLACE, UPDATE } = require("./slots.js");
const syntax = require("./syntax.js");

/** @typedef {import("./parser.js").Node} Node */
/** @typedef {import("./bindings.js").Binding} Binding */

class VariableRewriter extends TextRewriter {
  /** @param {Binding} binding whether it can keep something from one move to the next that a move reads */
  isWatched(binding) {
    const isFixedAtTop = binding.scope === this.program && !binding.reassigned;
    const state = /** @type {{watched?: boolean}} */ (binding);
    if (state.watched === undefined) state.watched = binding.captured && !isFixedAtTop && !isIdleVariable(binding);
    return state.watched;
  }

  /** @param {Node} frame */
  isWatchedFrame(frame) {
    if (!this.watchedFrames) {
      const watched = this.nodes.filter(({ binding }) => binding && this.isWatched(binding));
      this.watchedFrames = new Set(watched.map(({ binding }) => binding.frame));
    }
    return this.watchedFrames.has(frame);
  }

  /** @param {Node} frame */
  recordName(frame) {
    return frame === this.program ? "$notaktoFile" : `$notaktoFrame${frame.start}_${frame.end}`;
  }

  /** @param {Node} frame @returns {string} code for a function that gives access to its variables */
  accessors(frame) {
    const isTop = frame === this.program;
    const accessors = [...(frame.variables || new Map()).values()]
      .filter((binding) => (isTop ? binding.name !== "this" : binding.reassigned && this.isWatched(binding)))
      .filter(({ declaration }) => declaration.type !== "Import" || !isBuiltin(declaration.from))
      .map(({ name }) => `get ${name}() {return ${name}}, set ${name}($notaktoValue) {${name} = $notaktoValue}`);
    return accessors.length > 0 || isTop ? `() => ({${accessors.join(",")}})` : "null";
  }

  /** @param {Node} frame */
  frameRecord(frame) {
    return this.isWatchedFrame(frame)
      ? `const ${this.recordName(frame)} = $notakto.frame(${this.accessors(frame)});`
      : "";
  }

  /** @param {Node} name @returns {string} the record of its frame, if this use may outlast that frame's run */
  recordFor(name) {
    const { binding } = name;
    if (name.declares || name.isOwnName) return "";
    if (!binding) return BUILT_IN.has(name.name) && !name.writer ? "" : "$notakto.globals";
    if (binding.frame === name.frame || !this.isWatched(binding)) return "";
    const inParameters = binding.frame.params && !syntax.contains(binding.frame.body, name);
    return inParameters ? "" : this.recordName(binding.frame);
  }

  /** @param {Node} name @returns {string} how hooks.js knows it; a block's variable has no accessor */
  variableKey({ binding, name }) {
    return quoted(binding && binding.scope !== binding.frame ? `{}${name}` : name);
  }

  /** @param {Node} node */
  name(node) {
    if (node.writer || node.idle) return node.name;
    const record = this.recordFor(node);
    const isFixed = node.binding && !node.binding.reassigned;
    if (!record || (syntax.isCallee(node) && (isFixed || !node.binding))) return node.name;
    if (node.parent.operator === "typeof" && !node.binding) return node.name;
    return hook(isFixed ? "captured" : "load", record, this.variableKey(node), node.name);
  }

  /** @param {Node} target @returns {number} how its writer treats the old value */
  accessOf({ writer }) {
    if (writer.accumulates) return UPDATE;
    if (writer.type === "ForEach" || writer.operator === "=" || writer.operator === "delete") return REPLACE;
    return syntax.isDiscarded(writer) || writer.idle ? UPDATE : UPDATE | READ;
  }

  /** @param {Node} target @param {string} value code that tells of the write to a variable once it has the value */
  storing(target, value) {
    const record = target.type === "Name" && this.recordFor(target);
    return record ? hook("store", record, this.variableKey(target), this.accessOf(target), value) : value;
  }

  /** @param {Node} target @param {string} code which tells of the write to a variable first */
  announced(target, code) {
    const store = this.storing(syntax.unwrapped(target), "0");
    return store === "0" ? code : hook("second", store, code);
  }

  /** @param {Node} node */
  storedInPattern(node) {
    return syntax.targetsIn(node.target).reduce((code, target) => this.storing(target, code), this.whole(node.value));
  }

  /** @param {Node} node an assignment or a declarator @returns {string} its right side */
  stored(node) {
    const target = syntax.unwrapped(node.target);
    if (target.type === "Array" || target.type === "Object") return this.storedInPattern(node);
    if (target.declares && node.type === "Assign") return this.value(node.value);
    return this.storing(target, storesDraw(node) ? this.open(node.value) : this.value(node.value));
  }
}

module.exports = { VariableRewriter };
