// Splits JavaScript into tokens. Only the parser knows where a regular expression or the rest of a
// template starts, so it asks for those.
"use strict";

const GAP = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
const LINE_BREAK = /[\n\r\u2028\u2029]/;
const TOKENS = Object.entries({
  word: /#?[\p{ID_Start}$_][\p{ID_Continue}$]*/uy,
  literal:
    /0[box][\da-f_]+n?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?[\d_]+)?n?|"(?:[^"\\]+|\\[^])*"|'(?:[^'\\]+|\\[^])*'/iy,
  sign: /\.\.\.|\?\.(?!\d)|=>|\+\+|--|[=!]==?|(?:>>>|>>|<<|\*\*|&&|\|\||\?\?|[-+*/%&|^<>])=?|[{}()[\];,~?:.=!`]/y,
});
const REGULAR_EXPRESSION = /\/(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/\w*/y;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[^]|\$(?!\{))*(?:`|\$\{)/y;

class Scanner {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
    this.kind = "";
    this.text = "";
    this.start = 0;
    this.end = 0;
    this.previousEnd = 0;
    this.opensLine = false;
    this.next();
  }

  /** @param {RegExp} pattern @param {number} from */
  match(pattern, from) {
    pattern.lastIndex = from;
    return pattern.test(this.source) ? this.source.slice(from, pattern.lastIndex) : "";
  }

  /** Moves on, and returns the text of the token that it leaves. */
  next() {
    const left = this.text;
    const gap = this.match(GAP, this.end);
    this.previousEnd = this.end;
    this.opensLine = gap !== "" && LINE_BREAK.test(gap);
    this.start = this.end += gap.length;
    for (const [kind, pattern] of TOKENS) {
      this.text = this.match(pattern, this.start);
      if (this.text === "") continue;
      this.kind = kind;
      this.end += this.text.length;
      return left;
    }
    if (this.start < this.source.length || this.kind === "end") this.fail();
    this.kind = "end";
    return left;
  }

  /** @returns {Scanner} a copy that stands at the following token */
  peek() {
    const copy = Object.assign(Object.create(Scanner.prototype), this);
    copy.next();
    return copy;
  }

  /** @param {string} text */
  is(text) {
    return this.text === text;
  }

  /** @param {string} text */
  eat(text) {
    if (!this.is(text)) return false;
    this.next();
    return true;
  }

  /** @param {string} text */
  expect(text) {
    if (!this.eat(text)) this.fail();
  }

  skipRegularExpression() {
    this.end = this.start + (this.match(REGULAR_EXPRESSION, this.start) || this.fail()).length;
    this.next();
  }

  /**
   * From a backtick or a closing brace.
   * @returns {boolean} whether an expression follows
   */
  skipTemplateText() {
    const text = this.match(TEMPLATE_TEXT, this.end) || this.fail();
    this.end += text.length;
    this.next();
    return !text.endsWith("`");
  }

  /** @returns {never} */
  fail() {
    throw new SyntaxError(`line ${this.source.slice(0, this.start).split("\n").length}`);
  }
}

module.exports = { Scanner };
