// Rewrites a bot's source so that it tells hooks.js of its reads, writes and draws. The result means
// the same, and keeps its line numbers. It finds the hooks in the variable `$notakto`.
"use strict";

const { isBuiltin } = require("node:module");
const { bindNames } = require("./bindings.js");
const { COMPARISONS, markDraws } = require("./draw_flow.js");
const { markIdleCode, namesRead, readsClock } = require("./influence.js");
const { parse } = require("./parser.js");
const { carriedVariables, mayRetry, retriedBy } = require("./retry_sites.js");
const { CallRewriter } = require("./rewrite_calls.js");
const { hook, quoted } = require("./rewrite_text.js");
const syntax = require("./syntax.js");

/**
 * @typedef {import("./parser.js").Node} Node
 * @typedef {{file: string, reads: [string, string[]][], unseen: string[], builtIns: string[]}} Facts
 */

/** @param {string} text */
const lineBreaks = (text) => text.split("\n").length - 1;

class Rewriter extends CallRewriter {
  /** @param {string} source @param {string} file @param {Node} program */
  constructor(source, file, program) {
    super(source, file, program);
    bindNames(this.nodes);
    markIdleCode(this.nodes, (node) => this.textOf(node));
    markDraws(this.nodes, (node) => this.textOf(node));
  }

  /** @param {Node} node @returns {string} code that may give an open draw */
  open(node) {
    if (node.replacement) return node.replacement;
    if (node.idle && readsClock(node)) return hook("unwatched", `() => ${this.textOf(node)}`);
    switch (node.type) {
      case "Name":
        return this.name(node);
      case "Member":
        return this.member(node);
      case "Chain":
        return this.chain(node);
      case "Call":
        return this.call(node);
      case "New":
        return this.copy(node, (child) => (child === node.callee ? this.constructed(child) : this.passed(node, child)));
      case "Assign":
        return this.assignment(node);
      case "Update":
        return this.announced(node.target, this.copy(node));
      case "Unary":
        return this.unary(node);
      case "Binary":
        return this.binary(node);
      case "Parentheses":
      case "Conditional":
        return this.copy(node, (child) => node.drawn && child !== node.test && this.open(child));
      case "Logical":
        return this.copy(node, (child) => node.drawn && child === node.right && this.open(child));
      case "Declarator":
        return this.copy(node, (child) => child === node.value && this.stored(node));
      case "ForEach":
        return this.copyWith(node, node.value, this.storedInPattern(node));
      case "Spread":
      case "Template":
        return this.copy(node, (child) => !this.isPattern(child) && this.whole(child));
      case "Yield":
        return this.copy(node, (child) => node.delegates && this.whole(child));
      case "Property":
        return (node.shorthand ? `${node.name}:` : "") + this.copy(node);
      case "Field":
        if (!node.value || !this.isWatchedFrame(node)) return this.copy(node);
        return this.copyWith(
          node,
          node.value,
          `(() => {${this.frameRecord(node)} return (${this.value(node.value)})})()`
        );
      case "Class":
        return this.copy(node).slice(0, -1) + this.privateFields(node) + "}";
      case "Function":
      case "StaticBlock":
        return this.function(node);
      case "Loop":
      case "Label":
        return this.loop(node);
      default:
        return this.copy(node);
    }
  }

  /** @param {Node} node */
  isPattern(node) {
    return syntax.targetsIn(node).some((target) => target.declares || target.writer);
  }

  // Operators

  /** @param {Node} node */
  unary(node) {
    if (node.drawn) return hook("negate", quoted(node.operator), this.open(node.value));
    const { value } = node;
    const testsGlobal = node.operator === "typeof" && value.type === "Name" && !value.binding && this.recordFor(value);
    return testsGlobal
      ? hook("second", hook("get", "globalThis", quoted(value.name)), this.copy(node))
      : this.copy(node);
  }

  /** @param {Node} node */
  binary(node) {
    const { left, operator, right } = node;
    if (node.drawn || (COMPARISONS.has(operator) && (left.drawn || right.drawn))) {
      const gap = "\n".repeat(lineBreaks(this.source.slice(left.end, right.start)));
      return hook("calculate", quoted(operator), this.open(left), gap + this.open(right));
    }
    if (operator === "in" && !node.idle && left.type !== "Literal")
      return hook("isIn", this.value(left), this.value(right));
    return this.copy(node);
  }

  // Frames and loops

  /** @param {Node} node @param {Node[]} statements @param {string} opening code to run first, after any "use strict" */
  opened(node, statements, opening) {
    const first = statements.find(({ type, value }) => type !== "Statement" || value.type !== "Literal");
    return this.copy(node, (child) => child === first && opening + this.value(child));
  }

  /** @param {Node} node */
  function(node) {
    if (!this.retriers) this.retriers = new Set(this.nodes.map(retriedBy));
    const entry = this.retriers.has(node) ? `const $notaktoEntry = $notakto.enter(${node.start});` : "";
    const opening = this.frameRecord(node) + entry;
    const { body } = node;
    if (!opening) return this.copy(node);
    const code =
      body.type === "Block" ? this.opened(body, body.body, opening) : `{${opening} return (${this.value(body)})}`;
    return this.copyWith(node, body, code);
  }

  /** @param {Node} node a loop, or a label, which must stay next to its loop */
  loop(node) {
    let loop = node;
    while (loop.type === "Label") loop = loop.body;
    const carried = mayRetry(loop) && carriedVariables(loop, loop);
    if (!carried) return this.copy(node);
    const entered = `$notaktoEntry${loop.start}`;
    const check =
      `if ($notakto.lastDraw > ${entered}) {let $notaktoState; ` +
      `try {$notaktoState = [${carried}]} catch {} $notakto.again(${entered},${loop.start},$notaktoState)}`;
    const code = node === loop ? this.copyWith(node, node.body, `{${check}${this.value(node.body)}}`) : this.copy(node);
    return node.parent.type === "Label" ? code : `{const ${entered} = $notakto.enter(-1); ${code}}`;
  }

  /** @returns {Facts} */
  facts() {
    const unseen = new Set();
    for (const { type, callee, args } of this.nodes) {
      if (type === "With") unseen.add("`with`");
      const makesCode = callee && callee.type === "Name" && !callee.binding && /^(?:eval|Function)$/.test(callee.name);
      if (makesCode && !(args.length === 1 && /return this/.test(this.textOf(args[0])))) unseen.add(callee.name);
    }
    const builtIns = this.program.children.filter(({ from }) => from && isBuiltin(from)).map(({ from }) => from);
    return { file: this.file, reads: namesRead(this.nodes), unseen: [...unseen], builtIns };
  }

  code() {
    const facts = quoted(this.facts());
    const accessors = this.accessors(this.program);
    // In a cycle of imports a function can run before its module's body, but not before this import.
    const prelude =
      `export const $notakto = globalThis[Symbol.for("notakto")], ` +
      `$notaktoFile = $notakto.module(${facts});`;
    const record = this.isModule
      ? `import {$notakto, $notaktoFile} from ${quoted(`data:text/javascript,${encodeURIComponent(prelude)}`)};`
      : `const $notaktoFile = $notakto.module(${facts});`;
    const opening = `${record} $notaktoFile.open = ${accessors};`;
    const hasCode = this.program.body.some(
      (/** @type {Node} */ { type, value }) => type !== "Statement" || value.type !== "Literal"
    );
    return hasCode
      ? `${this.opened(this.program, this.program.body, opening)}\n;$notakto.loaded($notaktoFile);`
      : this.source;
  }
}

/**
 * @param {string} text @param {string} file
 * @returns {{source: string, code: string | null, isModule: boolean}} code is null if it cannot be rewritten
 */
function rewrite(text, file) {
  const source = text.replace(/^\ufeff/, "").replace(/^#!/, "//");
  try {
    const rewriter = new Rewriter(source, file, parse(source));
    return { source, code: rewriter.code(), isModule: rewriter.isModule };
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    return { source, code: null, isModule: file.endsWith(".mjs") || /^(?:import|export)\s/m.test(source) };
  }
}

module.exports = { rewrite };
