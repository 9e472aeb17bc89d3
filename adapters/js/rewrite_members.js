// The layer of rewrite.js that reports reads and writes of properties and elements.
"use strict";

const { hook, quoted } = require("./rewrite_text.js");
const { VariableRewriter } = require("./rewrite_variables.js");
const { REPLACE } = require("./slots.js");
const syntax = require("./syntax.js");

/** @typedef {import("./parser.js").Node} Node */

class MemberRewriter extends VariableRewriter {
  /** @param {Node} member */
  keyOf(member) {
    if (!member.name.startsWith("#")) return quoted(member.name);
    let owner = member.parent;
    while (!(owner.members || []).some((/** @type {Node} */ { name }) => name === member.name)) owner = owner.parent;
    return this.privateKey(owner, member.name);
  }

  /** @param {Node} owner @param {string} name */
  privateKey(owner, name) {
    return quoted(`${name} ${this.file} ${owner.start}`);
  }

  /** @param {Node} node a class */
  privateFields(node) {
    const fields = node.members
      .filter((/** @type {Node} */ { type, name }) => type === "Field" && name.startsWith("#"))
      .map((/** @type {Node} */ { name }) =>
        hook("privateField", this.privateKey(node, name), `o => ${name} in o, o => o.${name}, (o, v) => o.${name} = v`)
      );
    return fields.length > 0 ? `;static {${fields.join(";")}}` : "";
  }

  /**
   * The access itself stays in the bot's code, where the engine can specialize it.
   * @param {Node} node @param {string} name a hook, with a twin for computed keys @param {(number | boolean)[]} rest
   */
  access(node, name, ...rest) {
    const object = this.value(node.object);
    if (!node.key) return this.copyWith(node, node.object, hook(name, object, this.keyOf(node), ...rest));
    const isName = node.object.type === "Name" && object === node.object.name;
    const key = hook(`${name}At`, isName ? object : "$notakto.held", this.argument(node.key), ...rest);
    return this.copy(node, (child) => (child === node.key ? key : isName ? object : hook("hold", object)));
  }

  /** @param {Node} node */
  member(node) {
    if (node.object.type === "Keyword" || node.unwatched) return this.copy(node);
    if (node.writer) return this.access(node, "edit", this.accessOf(node));
    const isBuiltIn =
      node.object.type === "Name" &&
      !node.object.binding &&
      /^(?:Math|Object|Array|JSON|console)$/.test(node.object.name);
    return node.idle || isBuiltIn ? this.copy(node) : this.access(node, "get");
  }

  /**
   * Hooks would break the short circuit of `?.`, so it becomes a test.
   * @param {Node} node
   */
  chain(node) {
    const links = [];
    for (let link = node.value; link.type === "Member" || link.type === "Call"; link = link.object || link.callee) {
      links.unshift(link);
    }
    const needsReference = syntax.isCallee(node.parent) || node.parent.operator === "delete";
    let tests = "";
    let keptWhole = false;
    for (const link of links) {
      keptWhole = keptWhole || (link.optional && (link.type === "Call" || needsReference));
      if (keptWhole) {
        link.unwatched = true;
        if (link.callee) link.callee.unwatched = true;
      } else if (link.optional) {
        tests += `${hook("isNullish", this.value(link.object))} ? undefined : `;
        Object.assign(link.object, { replacement: hook("hold", "$notakto.held"), drawn: false });
      }
    }
    return tests ? hook("second", 0, tests + this.value(node.value)) : this.value(node.value);
  }

  /** @param {Node} node */
  assignment(node) {
    const target = syntax.unwrapped(node.target);
    const isLogical = /^(?:&&|\|\||\?\?)=$/.test(node.operator);
    if (target.type === "Member" && target.writer === node && target.object.type !== "Keyword") {
      const key = target.key ? "$notakto.key" : this.keyOf(target);
      const value = hook(
        "put",
        "$notakto.held",
        key,
        !target.key,
        isLogical ? REPLACE : this.accessOf(target),
        this.value(node.value)
      );
      const place = this.access(target, "aim", isLogical);
      return this.copy(node, (child) => (child === node.target ? place : value));
    }
    if (node.drawn && node.operator !== "=") {
      const sum = hook("calculate", quoted(node.operator[0]), target.name, this.open(node.value));
      return ` ${target.name} = ${this.storing(target, sum)}`;
    }
    const code = this.copyWith(node, node.value, this.stored(node));
    const record = isLogical && target.type === "Name" && this.recordFor(target);
    return record ? hook("second", hook("load", record, this.variableKey(target), target.name), code) : code;
  }
}

module.exports = { MemberRewriter };
