// Rewrites ES modules as they load. Node.js runs this on a thread of its own.
"use strict";

const { readFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { rewrite } = require("./rewrite.js");

/** @param {string} url @param {object} context @param {Function} nextLoad */
exports.load = async (url, context, nextLoad) => {
  if (!/^file:.*\.[cm]?js$/.test(url.replace(/[?#].*/, ""))) return nextLoad(url, context);
  const file = fileURLToPath(url);
  const { source, code, isModule } = rewrite(readFileSync(file, "utf8"), file);
  if (!isModule) return { format: "commonjs", shortCircuit: true };
  const asItIs = `${source}\n;globalThis[Symbol.for("notakto")].unwatchedFile(${JSON.stringify(file)});`;
  return { format: "module", source: code === null ? asItIs : code, shortCircuit: true };
};
