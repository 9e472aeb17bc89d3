// Rewrites a file so that a draw can stay open through arithmetic, local variables and returns.
//
//     cells[Math.floor(Math.random() * n)]    cells[closed(round(Math.floor, operate("*", call(Math.random), n)))]
//
// One rule keeps the bot's meaning: an expression that may be open is closed at once, unless what is round
// it has been rewritten to take it. Names only guess where draws are. A draw that is missed is sampled.
"use strict";

const { above, isFunction } = require("../link/syntax.js");
const { writerOf } = require("../state/rewrite_writes.js");
const { coinOf, rewriteSwaps } = require("./rewrite_shuffles.js");

/** @typedef {import("../link/syntax.js").Node} Node @typedef {import("../link/syntax.js").Syntax} Syntax */

const GIVER_MARK = "/*gives*/";
const DRAWS = /rand|rng/i;
const ROUNDS = /floor|ceil|round|trunc/i;
const CALCULATES = /^(?:[-+*/%|]|<<|>>>?)$/;
const COMPARES = /^(?:[<>]=?|[=!]==?)$/;
const ASSIGNS = /^[-+*/]?=$/;

/** @param {Node} node @returns {string} the last name in it, as "random" in `Math.random` */
function nameOf(node) {
  if (node.type === "SequenceExpression") return nameOf(node.expressions[node.expressions.length - 1]);
  if (node.type !== "MemberExpression") return node.name || (node.type === "Literal" ? String(node.value) : "");
  return node.computed && node.property.type !== "Literal" ? "" : nameOf(node.property);
}

/** @param {Node} node @returns {string} that under which its value is kept */
function givenName({ id, parent }) {
  const target = id || parent.id || parent.key || parent.left;
  return target ? nameOf(target) : "";
}

/** @param {Node} node @returns {boolean} whether it is part of an optional chain, or is called on `super` */
const isOddChain = (node) =>
  node.optional ||
  node.type === "Super" ||
  Boolean((node.object || node.callee) && isOddChain(node.object || node.callee));

/** @param {any} variable @returns {Node | undefined} the function that it always holds */
function functionIn(variable) {
  const [definition, ...others] = variable ? variable.defs : [];
  const value =
    definition &&
    (definition.type === "FunctionName"
      ? definition.node
      : definition.node.id === definition.name && definition.node.init);
  const isFixed =
    others.length === 0 &&
    value &&
    variable.references.every((/** @type {any} */ use) => !use.isWrite() || use.writeExpr === value);
  return isFixed && isFunction(value) ? value : undefined;
}

class DrawRewriter {
  /** @param {Syntax} syntax */
  constructor(syntax) {
    this.syntax = syntax;
    /** @type {Set<unknown>} the expressions and variables that may be open, and the functions that give open draws */
    this.open = new Set();
    /** @type {Set<string>} the names of those functions */
    this.givers = new Set();
    /** @type {Set<string>} the keys under which objects are made with open draws */
    this.keys = new Set();
  }

  /** @param {string} name */
  isGiverName(name) {
    return DRAWS.test(name) || this.givers.has(name);
  }

  /** @param {any} variable @returns {boolean} whether every read of it is an expression of this file */
  canHold(variable) {
    if (!variable || !isFunction(variable.scope.variableScope.block) || variable.defs.length === 0) return false;
    const { set } = variable.scope.variableScope;
    const isAliased = set.has("arguments") && set.get("arguments").references.length > 0;
    return (
      !isAliased &&
      variable.references.every((/** @type {any} */ use) => !/^(?:\|\||&&|\?\?)=$/.test(use.identifier.parent.operator))
    );
  }

  /** @param {Node} node @returns {Node | undefined} the function that returns it, if that can tell who is calling */
  giverOf(node) {
    const { parent } = node;
    const giver =
      parent.type === "ReturnStatement"
        ? above(parent, isFunction)
        : parent.body === node && isFunction(parent) && parent;
    if (!giver || giver.async || giver.generator || /constructor|get|set/.test(giver.parent.kind)) return undefined;
    const runsCode = (/** @type {Node} */ part) => /Call|New|Tagged|ObjectPattern|ArrayPattern/.test(part.type);
    return giver.params.some((/** @type {Node} */ param) => this.syntax.under(param).some(runsCode))
      ? undefined
      : giver;
  }

  /** @param {Node} node @returns {any} the variable that takes its value, if that can hold an open draw */
  holderOf(node) {
    const { parent } = node;
    let variable = null;
    if (parent.type === "VariableDeclarator" && parent.init === node) variable = this.syntax.variableOf(parent.id);
    else if (parent.type === "AssignmentExpression" && parent.right === node && ASSIGNS.test(parent.operator)) {
      variable = this.syntax.variableOf(parent.left);
    } else if (
      parent.type === "CallExpression" &&
      parent.arguments.every((/** @type {Node} */ given) => given.type !== "SpreadElement")
    ) {
      const callee = functionIn(this.syntax.variableOf(parent.callee));
      const param = callee && callee.params[parent.arguments.indexOf(node)];
      variable = param && param.type === "Identifier" && this.syntax.scopeOf(callee).set.get(param.name);
    }
    return this.canHold(variable) ? variable : null;
  }

  /** @param {Node} node @returns {string} the hook through which this call or read of a property goes, if any */
  hookOf(node) {
    if (node.type === "MemberExpression") {
      const isRead = !writerOf(node) && node.parent.callee !== node && node.parent.tag !== node;
      return this.keys.has(nameOf(node)) && isRead && !isOddChain(node) && node.property.type !== "PrivateIdentifier"
        ? "member"
        : "";
    }
    const { callee } = node;
    if (node.type !== "CallExpression" || isOddChain(node) || callee.type === "ChainExpression") return "";
    if (callee.type === "MemberExpression" && (callee.start !== node.start || callee.computed)) return "";
    const [name, [only, ...others]] = [nameOf(callee), node.arguments];
    const hasOne = only && others.length === 0 && only.type !== "SpreadElement";
    if (hasOne && ROUNDS.test(name) && this.open.has(only) && !this.holderOf(only)) return "round";
    return this.isGiverName(name) ? "call" : hasOne && /^(?:sort|toSorted)$/.test(name) ? "sort" : "";
  }

  /** @param {Node} node @returns {Node[]} the parts whose value, open or not, becomes its own or goes into it */
  operands(node) {
    const { type, operator } = node;
    if (type === "BinaryExpression")
      return CALCULATES.test(operator) || COMPARES.test(operator) ? [node.left, node.right] : [];
    if (type === "UnaryExpression") return /^[-+~]$/.test(operator) ? [node.argument] : [];
    if (type === "ConditionalExpression") return [node.consequent, node.alternate];
    return type === "LogicalExpression" ? [node.right] : [];
  }

  /** @param {Node} node */
  mayBeOpen(node) {
    if (node.type === "Identifier") {
      const use = this.syntax.references.get(node);
      return use && use.isReadOnly() && this.open.has(use.resolved);
    }
    if (node.type === "AssignmentExpression")
      return ASSIGNS.test(node.operator) && this.open.has(this.syntax.variableOf(node.left));
    if (this.operands(node).some((part) => this.open.has(part))) return !COMPARES.test(node.operator);
    return /^(?:call|round|member)$/.test(this.hookOf(node));
  }

  /** @param {Node} node @returns {Node | undefined} the object or array that is made with it */
  static literalOf(node) {
    const { parent } = node;
    if (parent.type === "ArrayExpression") return parent;
    const isValue =
      parent.type === "Property" && parent.value === node && !parent.computed && nameOf(parent.key) !== "__proto__";
    return isValue && parent.parent.type === "ObjectExpression" ? parent.parent : undefined;
  }

  /** Follows the draws until nothing more can be open. */
  spread() {
    const nodes = this.syntax.nodes.slice(1).reverse();
    for (let size = -1; size < (size = this.open.size + this.givers.size + this.keys.size);) {
      for (const node of nodes) {
        const { parent } = node;
        const isKept = [parent.init, parent.value, parent.right].includes(node) && !/Binary|Logical/.test(parent.type);
        if (isKept && this.isGiverName(nameOf(node))) this.givers.add(givenName(node));
        if (parent.type === "Property" && parent.value === node && this.isGiverName(nameOf(parent.key)))
          this.givers.add(nameOf(node));
        this.givers.delete("");
        if (!this.mayBeOpen(node)) continue;
        const [holder, giver] = [this.holderOf(node), this.giverOf(node)];
        this.open
          .add(node)
          .add(holder || node)
          .add(giver || node);
        if (giver && givenName(giver)) this.givers.add(givenName(giver));
        if (DrawRewriter.literalOf(node))
          this.keys.add(parent.key ? nameOf(parent.key) : String(parent.elements.indexOf(node)));
      }
    }
  }

  /** @param {Node} node */
  rewrite(node) {
    const { syntax } = this;
    const { type, operator, left, callee, object } = node;
    const [hook, takesOpen] = [this.hookOf(node), this.operands(node).some((part) => this.open.has(part))];
    if (type === "BinaryExpression" && takesOpen) {
      syntax.swap(left.end, operator, ",");
      syntax.wrap(node, `$notakto.operate("${operator}", `, ")");
    } else if (type === "UnaryExpression" && takesOpen) {
      syntax.swap(node.start, operator, "");
      syntax.wrap(node, `$notakto.unary("${operator}", `, ")");
    } else if (type === "AssignmentExpression" && operator !== "=" && this.open.has(node)) {
      syntax.swap(left.end, operator, `= $notakto.operate("${operator[0]}", ${left.name}, `);
      syntax.wrap(node, "", ")");
    } else if (hook === "member") {
      syntax.swap(object.end, node.computed ? "[" : ".", node.computed ? ", " : `, "${node.property.name}"`);
      if (node.computed) syntax.swap(node.end - 1, "]", "");
      else syntax.swap(node.property.start, syntax.text.slice(node.property.start, node.end), "");
      syntax.wrap(node, "$notakto.member(", ")");
    } else if (hook) {
      if (callee.object) syntax.swap(callee.object.end, ".", ", $notakto.self.");
      syntax.swap(callee.end, "(", ", ");
      const coin = hook === "sort" && coinOf(syntax, node.arguments[0]);
      if (coin)
        syntax.swap(
          node.end - 1,
          ")",
          `${/,\s*\)$/.test(syntax.text.slice(node.start, node.end)) ? "" : ","} ${coin}, Math.random)`
        );
      syntax.wrap(node, `$notakto.${hook}(${callee.object ? "$notakto.self = " : "undefined, "}`, "");
    } else if (node.holdsDraws) syntax.wrap(node, "$notakto.hold(", ")");
    if (isFunction(node) && this.open.has(node)) {
      syntax.prepend(node, "const $wanted = $notakto.isWanted();");
      node.mark = GIVER_MARK;
      // An arrow function that ends in a giver must not pass for one.
      if (node.type !== "FunctionDeclaration" && !node.parent.method && node.parent.type !== "MethodDefinition")
        syntax.wrap(node, "(", ")");
    } else if (this.open.has(node)) this.closeUnlessTaken(node);
    // After `new`, a hook's own brackets would be taken for those of the constructor.
    if (node.parent.type === "NewExpression" && node.parent.callee === node) syntax.wrap(node, "(", ")");
  }

  /** @param {Node} node that may be open */
  closeUnlessTaken(node) {
    const { parent } = node;
    const literal = DrawRewriter.literalOf(node);
    const isOperand =
      this.operands(parent).includes(node) || (this.hookOf(parent) === "round" && parent.callee !== node);
    if (literal) literal.holdsDraws = true;
    else if (this.giverOf(node)) this.syntax.wrap(node, "$notakto.give($wanted, ", ")");
    else if (!isOperand && !this.holderOf(node) && parent.type !== "ExpressionStatement")
      this.syntax.wrap(node, "$notakto.closed(", ")");
  }
}

/** @param {Syntax} syntax @returns {(node: Node) => boolean} whether a part of the file may draw */
function rewriteDraws(syntax) {
  // Code in `eval` or `with` could read a variable that is open.
  if (!DRAWS.test(syntax.text) || syntax.nodes.some(({ name, type }) => name === "eval" || type === "WithStatement"))
    return () => false;
  const rewriter = new DrawRewriter(syntax);
  rewriter.spread();
  for (const node of syntax.nodes.slice(1).reverse()) rewriter.rewrite(node);
  rewriteSwaps(syntax);
  const drawers = new Set(rewriter.givers);
  /** @type {(node: Node) => boolean} */
  const isDraw = ({ callee }) => callee && (DRAWS.test(nameOf(callee)) || drawers.has(nameOf(callee)));
  for (let size = -1; size < (size = drawers.size);) {
    for (const call of syntax.nodes.filter(isDraw))
      drawers.add(above(call, isFunction) ? givenName(above(call, isFunction)) || "rand" : "rand");
  }
  return (node) => syntax.under(node).some(isDraw);
}

module.exports = { GIVER_MARK, functionIn, rewriteDraws };
