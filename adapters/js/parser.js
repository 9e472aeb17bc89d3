// Parses JavaScript up to ES2024. Node.js offers no parser, and reports the syntax errors itself,
// so this one accepts more than it should. Patterns are parsed as the expressions they resemble.
"use strict";

const { Scanner } = require("./scanner.js");

/**
 * `children` are in source order, and are also found under the names that each rule gives them.
 * @typedef {{type: string, start: number, end: number, parent: Node, children: Node[],
 *   [field: string]: any}} Node
 */

const PRECEDENCE = new Map(
  "??,||,&&,|,^,&,== != === !==,< > <= >= in instanceof,<< >> >>>,+ -,* / %,**"
    .split(",")
    .flatMap((operators, level) => operators.split(" ").map((operator) => [operator, level + 1]))
);
const ASSIGNMENT = /^(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=$/;
const PREFIXES = new Set(["!", "~", "+", "-", "typeof", "void", "delete"]);
const CLOSERS = new Set([")", "]", "}", ",", ";", ":", ""]);

class Parser extends Scanner {
  /** @param {string} source */
  constructor(source) {
    super(source);
    this.isModule = false;
    this.context = { async: true, generator: false, top: true };
  }

  /** @param {string} type @param {number} start @param {Record<string, any>} fields @returns {Node} */
  node(type, start, fields = {}) {
    /** @type {any} */
    const node = { type, start, end: this.previousEnd, parent: null, children: [] };
    for (const field in fields) {
      const value = (node[field] = fields[field]);
      for (const child of Array.isArray(value) ? value : [value]) {
        if (!child || !child.type) continue;
        child.parent = node;
        node.children.push(child);
      }
    }
    return node;
  }

  /** @template T @param {string} close @param {() => T} item @returns {T[]} */
  list(close, item) {
    const items = [];
    while (!this.eat(close)) if (!this.eat(",")) items.push(item());
    return items;
  }

  program() {
    const body = [];
    while (this.kind !== "end") body.push(this.statement());
    const program = this.node("Program", 0, { body, isModule: this.isModule });
    program.end = this.source.length;
    return program;
  }

  /** @returns {Node} */
  block() {
    const start = this.start;
    const body = [];
    this.expect("{");
    while (!this.eat("}")) body.push(this.statement());
    return this.node("Block", start, { body });
  }

  /** @param {string} type @param {number} start @param {Record<string, any>} fields */
  terminated(type, start, fields = {}) {
    const lacksSemicolon = !this.eat(";");
    if (lacksSemicolon && !this.opensLine && !this.is("}") && this.kind !== "end") this.fail();
    return this.node(type, start, { ...fields, lacksSemicolon });
  }

  condition() {
    this.expect("(");
    const test = this.expression();
    this.expect(")");
    return test;
  }

  atDeclaration() {
    if (!this.is("let")) return this.is("var") || this.is("const");
    const after = this.peek();
    return after.kind === "word" || after.is("[") || after.is("{");
  }

  atFunction() {
    if (!this.is("async")) return this.is("function");
    const after = this.peek();
    return after.is("function") && !after.opensLine;
  }

  /** @returns {Node} */
  statement() {
    const start = this.start;
    if (this.is("{")) return this.block();
    if (this.atDeclaration()) return this.terminated("Variables", start, this.declarations(true));
    if (this.atFunction()) return this.function(true);
    if (this.is("class")) return this.class(true);
    if (this.is("import") && !["(", "."].includes(this.peek().text)) return this.import();
    if (this.is("export")) return this.export();
    if (this.is("for")) return this.for();
    if (this.is("switch")) return this.switch();
    if (this.is("try")) return this.try();
    if (this.eat(";")) return this.node("Empty", start);
    if (this.eat("if")) {
      const [test, then] = [this.condition(), this.statement()];
      return this.node("If", start, { test, then, otherwise: this.eat("else") && this.statement() });
    }
    if (this.is("while") || this.is("with")) {
      const type = this.next() === "with" ? "With" : "Loop";
      return this.node(type, start, { test: this.condition(), body: this.statement() });
    }
    if (this.eat("do")) {
      const body = this.statement();
      this.expect("while");
      const test = this.condition();
      this.eat(";");
      return this.node("Loop", start, { body, test });
    }
    if (this.is("return") || this.is("throw")) {
      const type = this.next() === "return" ? "Return" : "Throw";
      const value = !this.opensLine && !CLOSERS.has(this.text) && this.expression();
      return this.terminated(type, start, { value });
    }
    if (this.eat("break") || this.eat("continue") || this.eat("debugger")) {
      if (this.kind === "word" && !this.opensLine) this.next();
      return this.terminated("Jump", start);
    }
    const value = this.expression();
    if (value.type === "Name" && this.eat(":")) return this.node("Label", start, { body: this.statement() });
    return this.terminated("Statement", start, { value });
  }

  /** @param {boolean} allowIn */
  declarations(allowIn) {
    const kind = this.next();
    const declarators = [];
    do {
      const start = this.start;
      const target = this.primary();
      declarators.push(this.node("Declarator", start, { target, value: this.eat("=") && this.assignment(allowIn) }));
    } while (this.eat(","));
    return { kind, declarators };
  }

  for() {
    const start = this.start;
    this.next();
    this.eat("await");
    this.expect("(");
    const first = this.atDeclaration()
      ? this.node("Variables", this.start, this.declarations(false))
      : !this.is(";") && this.expression(false);
    if (this.eat("of") || this.eat("in")) {
      const value = this.expression();
      this.expect(")");
      return this.node("ForEach", start, { target: first, value, body: this.statement() });
    }
    this.expect(";");
    const test = !this.is(";") && this.expression();
    this.expect(";");
    const update = !this.is(")") && this.expression();
    this.expect(")");
    return this.node("Loop", start, { first, test, update, body: this.statement() });
  }

  switch() {
    const start = this.start;
    this.next();
    const parts = [this.condition()];
    this.expect("{");
    while (!this.eat("}")) {
      const isCase = this.eat("case");
      if (isCase) parts.push(this.expression());
      if (isCase || this.eat("default")) this.expect(":");
      else parts.push(this.statement());
    }
    return this.node("Switch", start, { parts });
  }

  try() {
    const start = this.start;
    this.next();
    const parts = [this.block()];
    const catchStart = this.start;
    if (this.eat("catch")) {
      parts.push(this.node("Catch", catchStart, { target: this.is("(") && this.condition(), body: this.block() }));
    }
    if (this.eat("finally")) parts.push(this.block());
    return this.node("Try", start, { parts });
  }

  /** @returns {string[][]} for each `a as b`, both names */
  renamings() {
    return this.list("}", () => {
      const name = this.next();
      return [name, this.eat("as") ? this.next() : name];
    });
  }

  moduleName() {
    const name = this.next().slice(1, -1);
    if (this.eat("with") || (!this.opensLine && this.eat("assert"))) this.primary();
    return name;
  }

  import() {
    const start = this.start;
    const names = [];
    this.isModule = true;
    this.next();
    while (this.kind !== "literal") {
      if (this.eat("{")) names.push(...this.renamings());
      else if (!["*", "as", ",", "from"].includes(this.text)) names.push(["default", this.next()]);
      else this.next();
    }
    return this.terminated("Import", start, { names, from: this.moduleName() });
  }

  export() {
    const start = this.start;
    this.isModule = true;
    this.next();
    if (this.eat("default")) {
      if (!this.atFunction() && !this.is("class")) {
        return this.terminated("Export", start, { value: this.assignment(), names: [], isDefault: true });
      }
      return this.node("Export", start, { value: this.statement(), names: [], isDefault: true });
    }
    if (!this.is("{") && !this.is("*")) return this.node("Export", start, { value: this.statement(), names: [] });
    const names = this.next() === "{" ? this.renamings() : [];
    if (this.eat("as")) this.next();
    return this.terminated("Export", start, { names, from: this.eat("from") && this.moduleName() });
  }

  /** @param {boolean} declared */
  function(declared) {
    const start = this.start;
    const async = this.eat("async");
    this.next();
    const generator = this.eat("*");
    const name = this.is("(") ? "" : this.next();
    return this.functionRest(start, { name, declared, async, generator });
  }

  /** @param {number} start @param {Record<string, any>} fields @param {boolean} allowIn @returns {Node} */
  functionRest(start, fields, allowIn = true) {
    const outer = this.context;
    this.context = { async: fields.async, generator: fields.generator, top: false };
    this.expect(fields.arrow ? "=>" : "(");
    const params = fields.params || this.list(")", () => this.element());
    const body = this.is("{") ? this.block() : this.assignment(allowIn);
    this.context = outer;
    return this.node("Function", start, { ...fields, params, body });
  }

  /** @param {boolean} declared @returns {Node} */
  class(declared) {
    const start = this.start;
    this.next();
    const name = this.is("{") || this.is("extends") ? "" : this.next();
    const base = this.eat("extends") && this.postfix();
    const members = [];
    this.expect("{");
    while (!this.eat("}")) if (!this.eat(";")) members.push(this.property(true));
    return this.node("Class", start, { name, declared, base, members });
  }

  /** @param {boolean} inClass @returns {Node} */
  property(inClass) {
    const start = this.start;
    if (this.is("...")) return this.element();
    const modifiers = new Set();
    while (["static", "async", "get", "set", "*"].includes(this.text)) {
      if (["(", "=", ...CLOSERS].includes(this.peek().text)) break;
      modifiers.add(this.next());
    }
    if (this.is("{")) return this.node("StaticBlock", start, { body: this.block() });
    if (!inClass && this.kind === "word" && [",", "}", "="].includes(this.peek().text)) {
      return this.node("Property", start, { name: this.text, value: this.assignment(), shorthand: true });
    }
    const key = this.eat("[") && this.assignment();
    const name = key ? (this.expect("]"), "") : this.next().replace(/^["']|["']$/g, "");
    if (this.is("(")) {
      const value = this.functionRest(this.start, { async: modifiers.has("async"), generator: modifiers.has("*") });
      return this.node("Property", start, { key, name, value });
    }
    if (inClass) return this.terminated("Field", start, { key, name, value: this.eat("=") && this.assignment() });
    this.expect(":");
    return this.node("Property", start, { key, name, value: this.assignment() });
  }

  /** @returns {Node} */
  element() {
    const start = this.start;
    return this.eat("...") ? this.node("Spread", start, { value: this.assignment() }) : this.assignment();
  }

  /** @returns {Node} */
  expression(allowIn = true) {
    const start = this.start;
    const parts = [this.assignment(allowIn)];
    while (this.eat(",")) parts.push(this.assignment(allowIn));
    return parts.length > 1 ? this.node("Sequence", start, { parts }) : parts[0];
  }

  /** @returns {Node} */
  assignment(allowIn = true) {
    const start = this.start;
    if (this.context.generator && this.eat("yield")) {
      const delegates = this.eat("*");
      const value = !this.opensLine && !CLOSERS.has(this.text) && this.assignment(allowIn);
      return this.node("Yield", start, { value, delegates });
    }
    const left = this.binary(0, allowIn);
    if (left.type === "Name" && left.name === "async" && this.kind === "word" && this.peek().is("=>")) {
      return this.functionRest(start, { arrow: true, async: true, params: [this.primary()] }, allowIn);
    }
    if (this.is("=>")) {
      const params = left.type === "Name" ? [left] : left.args || left.parts;
      return this.functionRest(start, { arrow: true, async: left.type === "Call", params }, allowIn);
    }
    if (this.eat("?")) {
      const then = this.assignment();
      this.expect(":");
      return this.node("Conditional", start, { test: left, then, otherwise: this.assignment(allowIn) });
    }
    if (!ASSIGNMENT.test(this.text)) return left;
    return this.node("Assign", start, { target: left, operator: this.next(), value: this.assignment(allowIn) });
  }

  /** @param {number} above @param {boolean} allowIn @returns {Node} */
  binary(above, allowIn) {
    const start = this.start;
    let left = this.unary();
    for (;;) {
      const level = PRECEDENCE.get(this.text) || 0;
      if (level <= above || (!allowIn && this.is("in"))) return left;
      const operator = this.next();
      const right = this.binary(operator === "**" ? level - 1 : level, allowIn);
      left = this.node(level <= 3 ? "Logical" : "Binary", start, { left, operator, right });
    }
  }

  /** @returns {Node} */
  unary() {
    const start = this.start;
    if (PREFIXES.has(this.text)) return this.node("Unary", start, { operator: this.next(), value: this.unary() });
    if (this.eat("++") || this.eat("--")) return this.node("Update", start, { target: this.unary() });
    if (this.context.async && this.eat("await")) {
      if (this.context.top) this.isModule = true;
      return this.node("Await", start, { value: this.unary() });
    }
    const target = this.postfix();
    const updates = !this.opensLine && (this.eat("++") || this.eat("--"));
    return updates ? this.node("Update", start, { target }) : target;
  }

  /** @returns {Node} */
  postfix(allowCall = true) {
    const start = this.start;
    let object = this.primary();
    let isChain = false;
    for (;;) {
      const optional = this.eat("?.");
      isChain = isChain || optional;
      if (allowCall && this.eat("(")) {
        object = this.node("Call", start, { callee: object, args: this.list(")", () => this.element()), optional });
      } else if (this.eat("[")) {
        const key = this.expression();
        this.expect("]");
        object = this.node("Member", start, { object, key, optional });
      } else if (optional || this.eat(".")) {
        object = this.node("Member", start, { object, name: this.next(), optional });
      } else if (this.is("`")) {
        object = this.node("Tagged", start, { callee: object, template: this.primary() });
      } else {
        return isChain ? this.node("Chain", start, { value: object }) : object;
      }
    }
  }

  /** @returns {Node} */
  primary() {
    const start = this.start;
    if (this.atFunction()) return this.function(false);
    if (this.is("class")) return this.class(false);
    if (this.eat("(")) return this.node("Parentheses", start, { parts: this.list(")", () => this.element()) });
    if (this.eat("[")) return this.node("Array", start, { parts: this.list("]", () => this.element()) });
    if (this.eat("{")) return this.node("Object", start, { parts: this.list("}", () => this.property(false)) });
    if (this.is("`")) {
      const parts = [];
      while (this.skipTemplateText()) parts.push(this.expression());
      return this.node("Template", start, { parts });
    }
    if (this.is("/") || this.is("/=")) {
      this.skipRegularExpression();
      return this.node("Literal", start);
    }
    if (this.kind !== "word" && this.kind !== "literal") this.fail();
    const isWord = this.kind === "word";
    const name = this.next();
    if (!isWord || /^(?:true|false|null|#.*)$/.test(name)) return this.node("Literal", start);
    if ((name === "new" || name === "import") && this.eat(".")) {
      if (this.next() === "meta") this.isModule = true;
      return this.node("Keyword", start);
    }
    if (name === "new") {
      const callee = this.postfix(false);
      return this.node("New", start, { callee, args: this.eat("(") ? this.list(")", () => this.element()) : [] });
    }
    return this.node(name === "super" || name === "import" ? "Keyword" : "Name", start, { name });
  }
}

/** @param {string} source */
const parse = (source) => new Parser(source).program();

module.exports = { parse };
