// Finds and reads the bot's files: which kind of module each is, and TypeScript without its types.
// Both ways of loading use it, and it is also the module hooks of a plain run.
"use strict";

const { existsSync, readFileSync } = require("node:fs");
const nodeModule = require("node:module");
const { dirname, resolve: resolvePath } = require("node:path");
const { env } = require("node:process");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { compileFunction } = require("node:vm");

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const OF_MODULES = /import statement|token 'export'|import\.meta|await is only valid|has already been declared/;

/** @param {string} text @param {string} file */
function withoutTypes(text, file) {
  for (const mode of nodeModule.stripTypeScriptTypes ? ["strip", "transform"] : []) {
    try {
      return nodeModule.stripTypeScriptTypes(text, { mode });
    } catch (error) {
      if (mode === "transform" && /** @type {any} */ (error).code !== "ERR_INVALID_ARG_VALUE") throw error;
    }
  }
  const words = ["--loader=ts", "--log-level=error", `--sourcefile=${file}`];
  const done = require("node:child_process").spawnSync("esbuild", words, { input: text, maxBuffer: Infinity });
  if (done.error) throw new Error("TypeScript needs Node.js 22.13 or later, or esbuild on the PATH");
  if (done.status !== 0) throw new SyntaxError(String(done.stderr).trim());
  return String(done.stdout);
}

/**
 * @param {string} file
 * @param {string} [wanted] a name at its top level, which it is to hand over even if it does not export it
 * @returns {{text: string, isModule: boolean}}
 */
function readSource(file, wanted) {
  let text = readFileSync(file, "utf8").replace(/^\uFEFF?(#!.*)?/, "");
  if (/\.[cm]?ts$/.test(file)) text = withoutTypes(text, file);
  let isModule = /\.m[jt]s$/.test(file);
  try {
    if (!/\.[cm][jt]s$/.test(file) && /\b(?:import|export|await)\b/.test(text)) compileFunction(text, PARAMETERS);
  } catch (error) {
    isModule = OF_MODULES.test(String(error));
  }
  const canName = wanted && wanted !== "default" && /^[\p{L}_$][\p{L}\d_$]*$/u.test(wanted);
  return { text: canName ? `${text}\n;$notakto.found(() => ${wanted});` : text, isModule };
}

/** @param {string} specifier @param {string} parent @returns {string | undefined} the file, if it is named loosely */
function typeScriptFile(specifier, parent) {
  if (!specifier.startsWith(".") || !/\.[cm]?ts$/.test(parent)) return undefined;
  const path = resolvePath(dirname(parent), specifier);
  const files = [path.replace(/js$/, "ts"), `${path}.ts`, `${path}.js`, `${path}/index.ts`];
  return /\.\w+$/.test(path) && existsSync(path) ? undefined : files.find((file) => file !== path && existsSync(file));
}

/** @param {string} specifier @param {{parentURL?: string}} context @param {Function} next */
async function resolve(specifier, context, next) {
  const { parentURL = "" } = context;
  const file = parentURL.startsWith("file:") && typeScriptFile(specifier, fileURLToPath(parentURL));
  const found = await next(file ? pathToFileURL(file).href : specifier, context);
  // A second try at loading must not meet the modules that failed in the first.
  return parentURL.endsWith("?page") && found.url.startsWith("file:") ? { ...found, url: `${found.url}?page` } : found;
}

/** @param {string} url @param {object} context @param {Function} next */
async function load(url, context, next) {
  const file = url.startsWith("file:") ? fileURLToPath(url) : "";
  if (!/\.[cm]?[jt]s$/.test(file)) return next(url, context);
  const [entry, wanted] = JSON.parse(env.NOTAKTO_ENTRY);
  const { text, isModule } = readSource(file, file === entry ? wanted : undefined);
  if (isModule) return { format: "module", source: text, shortCircuit: true };
  return file.endsWith("ts") ? { format: "commonjs", shortCircuit: true } : next(url, context);
}

module.exports = { PARAMETERS, load, readSource, resolve, typeScriptFile };
