// Finds the two shuffles that shuffle.js can take over, by their exact form.
"use strict";

/** @typedef {import("../link/syntax.js").Node} Node @typedef {import("../link/syntax.js").Syntax} Syntax */

// Both are matched without white space and semicolons. The loop's variables must be its own.
const FISHER_YATES = new RegExp(
  String.raw`^for\(let(?<i>\w+)=(?<a>\w+)\.length-1\k<i>>0(?:\k<i>--|--\k<i>|\k<i>-=1)\)\{` +
    String.raw`(?:const|let)(?<j>\w+)=Math\.floor\(Math\.random\(\)\*\(\k<i>\+1\)\)(?:` +
    String.raw`\[\k<a>\[\k<i>\],\k<a>\[\k<j>\]\]=\[\k<a>\[\k<j>\],\k<a>\[\k<i>\]\]|` +
    String.raw`(?:const|let)(?<t>\w+)=\k<a>\[\k<i>\]\k<a>\[\k<i>\]=\k<a>\[\k<j>\]\k<a>\[\k<j>\]=\k<t>)\}$`
);
const COIN = /^\(\w*,?\w*\)=>(\(?(?:[\d.]+[-<>]=?)?Math\.random\(\)[-\d.<>=?:*()]*)$/;

/** @param {Syntax} syntax @param {Node} node */
const bare = (syntax, node) =>
  node.end - node.start > 1000 ? "" : syntax.text.slice(node.start, node.end).replace(/[\s;]/g, "");

/**
 * @param {Syntax} syntax @param {Node} compare
 * @returns {string} the same as a function of the draw, if it only tosses a coin
 */
function coinOf(syntax, compare) {
  const [, toss] = COIN.exec(bare(syntax, compare)) || [];
  return toss && !/--/.test(toss) ? `($draw) => ${toss.replace("Math.random()", "$draw")}` : "";
}

/** @param {Syntax} syntax */
function rewriteSwaps(syntax) {
  for (const node of syntax.nodes.filter(({ type }) => type === "ForStatement")) {
    const { a } = (FISHER_YATES.exec(bare(syntax, node)) || {}).groups || { a: "" };
    // Without a semicolon before it, the swap would be read as an index.
    const isWhole = a && node.body.body.length > 1 && node.body.body[0].declarations[0].init.type === "CallExpression";
    if (isWhole) syntax.wrap(node, `{ if (!$notakto.swapAll(${a}, Math.random, Math.floor)) `, "}");
  }
}

module.exports = { coinOf, rewriteSwaps };
