// The layer of rewrite.js that reports what calls do to lasting objects and to open draws.
"use strict";

const { isRounding, isSort } = require("./draw_flow.js");
const { carriedVariables, retriedBy } = require("./retry_sites.js");
const { MemberRewriter } = require("./rewrite_members.js");
const { BUILT_IN, hook, quoted } = require("./rewrite_text.js");
const { READ, UPDATE } = require("./slots.js");
const syntax = require("./syntax.js");

/** @typedef {import("./parser.js").Node} Node */

const KEYED_METHOD = /^(?:get|has|set|add|delete)$/;
const CHANGES_ARGUMENT =
  /^(?:Object\.(?:assign|define\w+)|Reflect\.(?:set|de\w+)|Atomics\.\w+|\w+\.prototype\.\w+\.(?:call|apply))$/;
const LOOKS_NO_DEEPER = /^(?:Math\.\w+|Array\.isArray|require)$/;

class CallRewriter extends MemberRewriter {
  /** @param {Node} callee */
  constructed(callee) {
    const code = this.value(callee);
    return code === this.textOf(callee) ? code : `(${code})`;
  }

  /** @param {Node} call @param {Node} arg built-in functions read their arguments without hooks */
  passed(call, arg) {
    const name = syntax.dottedName(call.callee);
    let root = call.callee;
    while (root.object) root = root.object;
    const isBuiltIn = root.type === "Name" && !root.binding && BUILT_IN.has(root.name) && !LOOKS_NO_DEEPER.test(name);
    if (arg.type === "Spread" || !(isBuiltIn || syntax.methodName(call) === "concat")) return this.value(arg);
    const isFirst = arg === call.args[0];
    if (isFirst && /^Object\.(?:hasOwn|prototype\.hasOwnProperty\.call)$/.test(name)) return this.value(arg);
    return isFirst && CHANGES_ARGUMENT.test(name) ? hook("rework", this.value(arg)) : this.whole(arg);
  }

  /** @param {Node} node */
  call(node) {
    const { callee, args } = node;
    if (callee.name === "import" && callee.type === "Keyword" && !this.isModule) {
      return this.copyWith(node, callee, hook("importer", quoted(this.file)));
    }
    if (node.drawn && isRounding(node)) return hook("round", syntax.dottedName(callee), this.open(args[0]));
    const method = syntax.methodName(node);
    const isWatched = method && !node.idle && !callee.unwatched && callee.object.type !== "Keyword";
    const isKeyed = isWatched && KEYED_METHOD.test(method) && args.length > 0 && args[0].type !== "Spread";
    const access = (node.accumulates ? UPDATE : 0) | (syntax.isDiscarded(node) ? 0 : READ);
    const retrier = retriedBy(node);
    const carried = retrier && carriedVariables(retrier, node);
    /** @param {Node} child */
    const part = (child) => {
      if (child === callee) {
        if (!isWatched || /^(?:Math|console)$/.test(syntax.dottedName(callee.object))) return this.value(callee);
        const object = this.value(callee.object);
        const receiver = isKeyed ? hook("hold", object) : hook("invoke", object, quoted(method), args.length, access);
        return this.copyWith(callee, callee.object, receiver);
      }
      const code = this.passed(node, child);
      if (isSort(node) && child.type !== "Spread") return hook("comparator", code);
      const [isFirst, isLast] = [child === args[0], child === args[args.length - 1]];
      // The hook comes after the last argument, which may read the entry that the call replaces.
      if (isKeyed)
        return (
          (isFirst ? `...$notakto.entry($notakto.held,${quoted(method)},${access},[` : "") + code + (isLast ? "])" : "")
        );
      return code;
    };
    let code;
    if (isKeyed && args.length === 1) {
      const key = hook("lookUp", "$notakto.held", quoted(method), access, this.value(args[0]));
      code = this.copy(node, (child) => (child === callee ? part(child) : key));
    } else if (retrier && carried && !isKeyed) {
      const self = callee.object ? ["this"] : [];
      const state = `$notakto.lastDraw > $notaktoEntry && (() => [${[...self, ...carried]}])`;
      code = `${this.value(callee)}(...${hook("recur", "$notaktoEntry", retrier.start, state, `[${args.map(part)}]`)})`;
    } else {
      code = this.copy(node, part);
    }
    return node.drawn ? hook("claim", code, syntax.dottedName(callee)) : code;
  }
}

module.exports = { CallRewriter };
