// One file's syntax tree and scopes, from acorn and eslint-scope, and edits to it that keep every line's number.
"use strict";

const nodeModule = require("node:module");
const { env } = require("node:process");

/** @typedef {any} Node an ESTree node, with its `parent` */

/** An installed adapter carries its libraries in node_modules. In the source tree they are Debian's. */
function requireLibraries() {
  const { NODE_PATH } = env;
  env.NODE_PATH = `/usr/share/nodejs:${NODE_PATH || ""}`;
  nodeModule._initPaths();
  try {
    return ["acorn", "eslint-scope"].map((name) => require(name));
  } catch (error) {
    throw new Error(
      "it needs the packages acorn and eslint-scope, which Debian has as node-acorn and node-eslint-scope"
    );
  } finally {
    if (NODE_PATH === undefined) delete env.NODE_PATH;
    else env.NODE_PATH = NODE_PATH;
    nodeModule._initPaths();
  }
}

const [acorn, eslintScope] = requireLibraries();
const IMPORT_ATTRIBUTES = /(?<=\bfrom\s*(["']).*\1[ \t]*)(?:with|assert)\s*\{\s*type:\s*["']json["']\s*\}/g;

/** @param {string} text */
const blank = (text) => text.replace(/./g, " ");

/** @param {Node} node */
const isFunction = (node) => /Function(?:Declaration|Expression)$/.test(node.type);

/** @param {Node} node @param {(node: Node) => boolean} test @returns {Node | undefined} the nearest above it */
const above = (node, test) => node.parent && (test(node.parent) ? node.parent : above(node.parent, test));

class Syntax {
  /** @param {string} text @param {boolean} isModule */
  constructor(text, isModule) {
    /** @type {{start: number, end: number}[]} */
    const onComment = [];
    const sourceType = isModule ? "module" : "script";
    const source = isModule ? text.replace(IMPORT_ATTRIBUTES, blank) : text;
    const options = { ecmaVersion: "latest", sourceType, ranges: true, allowReturnOutsideFunction: true, onComment };
    this.root = acorn.parse(source, options);
    // Without comments, only brackets and punctuation lie between nodes.
    const pieces = onComment.map(({ start, end }, index) => {
      return source.slice(index > 0 ? onComment[index - 1].end : 0, start) + blank(source.slice(start, end));
    });
    this.text = pieces.join("") + source.slice(pieces.length > 0 ? onComment[pieces.length - 1].end : 0);
    const scoping = { ecmaVersion: 2022, sourceType, nodejsScope: !isModule, optimistic: true, ignoreEval: true };
    /** @type {any[]} */
    const scopes = eslintScope.analyze(this.root, { ...scoping, fallback: "iteration" }).scopes;
    /** @type {Map<Node, any>} for each identifier that names a variable, eslint-scope's reference */
    this.references = new Map(
      scopes.flatMap(({ references }) => references.map((/** @type {any} */ use) => [use.identifier, use]))
    );
    /** @type {Map<Node, any>} the innermost scope that each node opens */
    this.scopes = new Map(scopes.map((scope) => [scope.block, scope]));
    /** @type {Node[]} each before those inside it */
    this.nodes = [];
    /** @type {[number, number, string][]} the start, the length and the new text */
    this.swaps = [];
    this.visit(this.root);
  }

  /** @param {Node} node */
  visit(node) {
    const parts = node.type === "Property" && node.shorthand ? [node.value] : Object.values(node).flat();
    const children = [...new Set(parts)].filter((part) => part && typeof part.type === "string" && "start" in part);
    Object.assign(node, { children, before: "", after: "", index: this.nodes.push(node) - 1 });
    for (const child of children.sort((one, other) => one.start - other.start)) {
      this.visit(child);
      child.parent = node;
    }
    node.endIndex = this.nodes.length;
  }

  /** @param {Node} node @returns {Node[]} it and all inside it */
  under(node) {
    return this.nodes.slice(node.index, node.endIndex);
  }

  /** @param {Node} node @returns {any} the variable that it names, unless that is a global */
  variableOf(node) {
    return this.references.has(node) ? this.references.get(node).resolved : null;
  }

  /** @param {Node} node @returns {any} the scope inside it */
  scopeOf(node) {
    return this.scopes.get(node) || this.scopeOf(node.parent);
  }

  /**
   * Puts text round a node, outside what is there already.
   * @param {Node} node @param {string} before @param {string} after
   */
  wrap(node, before, after) {
    node.before = ` ${before}${node.before}`;
    node.after += after;
  }

  /**
   * Replaces the first such token from a place on.
   * @param {number} from @param {string} token @param {string} text
   */
  swap(from, token, text) {
    this.swaps.push([this.text.indexOf(token, from), token.length, text]);
  }

  /**
   * Runs code first in a function, a block or the file.
   * @param {Node} node @param {string} code
   */
  prepend(node, code) {
    if (node.expression === true) {
      node.prologue = (node.prologue || "") + code;
      return;
    }
    const block = isFunction(node) ? node.body : node;
    const first = block.body.find((/** @type {Node} */ statement) => !statement.directive);
    if (first) first.opening = `${first.opening || ""};${code}`;
  }

  rewritten() {
    /** @type {[number, number, string][]} */
    const edits = [];
    /** @type {(node: Node) => void} */
    const collect = (node) => {
      const isShorthand = node.parent && node.parent.shorthand && node.before;
      const before = (node.opening || "") + (isShorthand ? `${node.name}:` : "") + node.before;
      if (before) edits.push([node.start, 0, before]);
      if (node.prologue) this.swap(this.text.lastIndexOf("=>", node.body.start), "=>", `=>{${node.prologue}return(`);
      node.children.forEach(collect);
      if (node.prologue) edits.push([node.end, 0, `)${node.mark || ""}}`]);
      else if (node.mark) this.swap(node.end - 1, "}", `${node.mark}}`);
      if (node.after) edits.push([node.end, 0, node.after]);
    };
    collect(this.root);
    let [code, done] = ["", 0];
    for (const [start, length, text] of edits.concat(this.swaps).sort((one, other) => one[0] - other[0])) {
      code += this.text.slice(done, start) + text;
      done = start + length;
    }
    return code + this.text.slice(done);
  }
}

module.exports = { Syntax, above, isFunction };
