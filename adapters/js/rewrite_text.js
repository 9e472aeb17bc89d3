// The first layer of rewrite.js: copies source text, with code in the place of some of its parts.
"use strict";

const syntax = require("./syntax.js");

/** @typedef {import("./parser.js").Node} Node */

const BUILT_IN = new Set([
  ...Object.getOwnPropertyNames(globalThis),
  ...["arguments", "exports", "module", "require", "__dirname", "__filename"],
]);
const quoted = JSON.stringify;

/** @param {string} name @param {(string | number | boolean)[]} args */
const hook = (name, ...args) => ` $notakto.${name}(${args.join(",")})`;

class TextRewriter {
  /** @param {string} source @param {string} file @param {Node} program */
  constructor(source, file, program) {
    this.source = source;
    this.file = file;
    this.program = program;
    this.nodes = syntax.nodesUnder(program);
    this.isModule = program.isModule || file.endsWith(".mjs");
  }

  /** @param {Node} node */
  textOf(node) {
    return this.source.slice(node.start, node.end);
  }

  /** @param {Node} node @param {(child: Node) => string | false} replace @returns {string} */
  copy(node, replace = () => false) {
    let text = "";
    let from = node.start;
    for (const child of node.children) {
      text += this.source.slice(from, child.start) + (replace(child) || this.value(child));
      from = child.end;
    }
    // A rewritten line may end in a bracket, which would join it to the next.
    return text + this.source.slice(from, node.end) + (node.lacksSemicolon ? ";" : "");
  }

  /** @param {Node} node @param {Node} child @param {string} text */
  copyWith(node, child, text) {
    return this.copy(node, (other) => other === child && text);
  }

  /** @param {Node} node @returns {string} code that never gives an open draw */
  value(node) {
    if (node.type === "Literal") return this.textOf(node);
    const text = this.open(node);
    if (!node.drawn || node.staysOpen || syntax.isDiscarded(node)) return text;
    if (node.logged) return hook("example", text);
    const returner = syntax.returnedBy(node);
    if (!returner || returner.async || returner.generator) return hook("plain", text);
    return hook("offer", text, quoted(syntax.functionName(returner)));
  }

  /** @param {Node} node code that can stand as one argument of a hook */
  argument(node) {
    return node.type === "Sequence" ? `(${this.value(node)})` : this.value(node);
  }

  /** @param {Node} node code that shows hooks.js all of the object that it gives */
  whole(node) {
    const mayBeObject = /^(?:Name|Member|Call|Chain|Parentheses|Logical|Conditional|Await)$/.test(node.type);
    return mayBeObject && !node.idle && !node.declares && !node.writer
      ? hook("scan", this.value(node))
      : this.value(node);
  }

  /** @param {Node} node @returns {string} code that may give an open draw; the last layer puts in the hooks */
  open(node) {
    return this.copy(node);
  }
}

module.exports = { BUILT_IN, TextRewriter, hook, quoted };
