// Loads the bot and all that it requires or imports, rewritten, and finds its function.
"use strict";

const { existsSync, readFileSync, realpathSync } = require("node:fs");
const nodeModule = require("node:module");
const { basename, dirname, join } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { compileFunction } = require("node:vm");
const { placeInBot } = require("./chance.js");
const { note, refuse } = require("./channel.js");
const { replaceClocks } = require("./clocks.js");
const { adopt, adoptBuiltIn } = require("./heap.js");
const { hooks, modules, rootsOf, variablesOf } = require("./hooks.js");
const { assumeHarmless, noteBuiltIn, watchOutside } = require("./outside.js");
const { rewrite } = require("./rewrite.js");
const { isObject } = require("./slots.js");
const { replaceSources } = require("./sources.js");
const { timeline } = require("./timeline.js");

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname", "$notakto"];
const MISSING = /^(?:ERR_)?MODULE_NOT_FOUND$/;
const OF_BROWSERS = /^(?:window|document|localStorage|alert) is not defined/;
const OF_COMMONJS = /^(?:require|__dirname|__filename) is not defined/;

/** @type {[unknown, string][]} what modules export, which is lasting state even if no variable names it */
const exported = [];
/** @type {Map<string, ReturnType<typeof rewrite>>} */
const rewritten = new Map();
let hooksModules = false;

/** @param {string} file */
function rewriteFile(file) {
  const result = rewritten.get(file) || rewrite(readFileSync(file, "utf8"), file);
  rewritten.set(file, result);
  return result;
}

/** @param {string} file */
function unwatchedFile(file) {
  assumeHarmless(`${basename(file)}, which the adapter cannot follow,`);
}

/** @param {unknown} value @param {string} file */
function noteExport(value, file) {
  /** @type {[unknown, string]} */
  const root = [value, basename(file).replace(/\..*/, "")];
  if (timeline.runStart > 0) adopt([root]);
  else exported.push(root);
}

/** @param {string} file */
function requireFrom(file) {
  const real = nodeModule.createRequire(file);
  /** @param {string} name */
  const watched = (name) => {
    const value = real(name);
    if (!nodeModule.isBuiltin(name)) noteExport(value, name);
    else {
      adoptBuiltIn(value, name);
      noteBuiltIn(name);
    }
    return value;
  };
  return Object.assign(watched, real);
}

/** @param {string} file @param {string} source @param {string | null} code */
function compile(file, source, code) {
  // The bot's own syntax errors come first, and in its own words.
  const original = compileFunction(source, PARAMETERS, { filename: file });
  try {
    if (code !== null) return compileFunction(code, PARAMETERS, { filename: file });
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  unwatchedFile(file);
  return original;
}

function hookRequire() {
  const { extensions } = nodeModule.createRequire(__filename);
  const loadAsUsual = extensions[".js"];
  extensions[".js"] = (/** @type {{exports: unknown}} */ module, /** @type {string} */ file) => {
    const { source, code, isModule } = rewriteFile(file);
    note("busy");
    if (isModule) {
      unwatchedFile(file);
      return loadAsUsual(module, file);
    }
    const { exports } = module;
    return compile(file, source, code).call(exports, exports, requireFrom(file), module, file, dirname(file), hooks);
  };
}

/** @param {string} specifier @param {object} [options] */
function importWatched(specifier, options) {
  if (!nodeModule.register) refuse(`ES modules need Node.js 18.19, 20.6 or later, and this is ${process.version}`);
  if (!hooksModules) nodeModule.register(pathToFileURL(join(__dirname, "module_hooks.js")));
  hooksModules = true;
  // The options are those of a JSON file, which `require` loads as well.
  if (options) return Promise.resolve({ default: requireFrom(__filename)(fileURLToPath(specifier)) });
  // @ts-ignore: tsc takes this file for ES2015 modules, which lack import().
  return import(specifier);
}

/** @param {string} file @returns {(specifier: string, options?: object) => Promise<unknown>} its `import()` */
const importer = (file) => async (specifier, options) => {
  const isUrl = nodeModule.isBuiltin(specifier) || /^\w+:/.test(specifier);
  if (nodeModule.isBuiltin(specifier)) noteBuiltIn(specifier);
  return importWatched(isUrl ? String(specifier) : pathToFileURL(requireFrom(file).resolve(specifier)).href, options);
};

function prepare() {
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis));
  replaceSources();
  watchOutside();
  replaceClocks();
  hookRequire();
  nodeModule.syncBuiltinESMExports();
  Object.assign(hooks, { importer, unwatchedFile });
  Object.defineProperty(globalThis, Symbol.for("notakto"), { value: hooks });
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
    adoptBuiltIn(value, name);
    if (isObject(value)) adoptBuiltIn(/** @type {any} */ (value).prototype, `${name}.prototype`);
  }
  adoptBuiltIn(process, "process");
  adoptBuiltIn(process.env, "process.env");
  for (const stream of [process.stdin, process.stderr]) adoptBuiltIn(stream, "process");
  return builtIn;
}

/** @param {any} error @returns {string} what to change, if something that the bot needs is not there */
function missingPart(error) {
  if (!(error instanceof Error)) return "";
  const { code, message } = /** @type {Error & {code: string}} */ (error);
  if (MISSING.test(code))
    return `${message.split("\n")[0]}. Install it beside the bot, with npm install, or mend the path`;
  if (code === "ENOENT") return `${describe(error)}. Paths start from the folder in which notakto runs`;
  if (OF_BROWSERS.test(message))
    return `${describe(error)}. The bot runs in Node.js, so keep it apart from the page's code`;
  return OF_COMMONJS.test(message) ? `${describe(error)}. In an ES module, use import and import.meta` : "";
}

/** @param {any} error */
const describe = (error) =>
  error instanceof Error ? `${error.name}: ${error.message}${placeInBot(error.stack)}` : String(error);

/**
 * @param {string} file
 * @param {any} exports
 * @param {string[]} path
 * @returns {{choose: any, owner: unknown} | undefined}
 */
function find(file, exports, path) {
  const top = modules.get(file);
  const variables = top ? variablesOf(top).target : {};
  const whole = isObject(exports) && "default" in exports ? /** @type {any} */ (exports).default : exports;
  const asDefault = { default: whole, ...(typeof whole === "function" && !whole.name ? { [path[0]]: whole } : {}) };
  for (const start of [exports, variables, whole, asDefault, whole && { [whole.name]: whole }, globalThis]) {
    const owner = path.slice(0, -1).reduce((object, name) => object && object[name], start);
    const choose = owner && owner[path[path.length - 1]];
    if (typeof choose === "function") return { choose, owner: owner === variables ? undefined : owner };
  }
  return undefined;
}

/** @param {string} given the file as the user wrote it @param {string[]} path the names that lead to the function */
async function load(given, path) {
  if (!existsSync(given)) refuse(`there is no file ${given}`);
  const file = realpathSync(given);
  const builtIn = prepare();
  let exports;
  try {
    exports = rewriteFile(file).isModule ? await importWatched(pathToFileURL(file).href) : requireFrom(file)(file);
  } catch (error) {
    const line = error instanceof SyntaxError && /^.*:(\d+)\n/.exec(error.stack || "");
    refuse(`${given} cannot be loaded: ${missingPart(error) || describe(error)}${line ? ` (line ${line[1]})` : ""}`);
  }
  const found = find(file, exports, path);
  if (!found) {
    const top = modules.get(file);
    const names = top
      ? rootsOf(top)
          .filter(([value]) => typeof value === "function")
          .map(([, name]) => name)
      : [];
    return refuse(
      `${given} has no function ${path.join(".")}${names.length > 0 ? `; it has ${names.join(", ")}` : ""}`
    );
  }
  if (/^class\b/.test(String(found.choose))) {
    refuse(
      `${path.join(".")} is a class. Make one object of it in ${given}, and name that and its method, ` +
        `as in ${given}:bot.choose`
    );
  }
  const globals = Object.entries(Object.getOwnPropertyDescriptors(globalThis)).filter(([name]) => !builtIn.has(name));
  adopt([
    ...[...modules.values()].flatMap(rootsOf),
    .../** @type {[unknown, string][]} */ (globals.map(([name, { value }]) => [value, name])),
    [found.owner, path.slice(0, -1).join(".") || "exports"],
    [found.choose, path.join(".")],
    ...exported,
  ]);
  rewritten.clear();
  return found;
}

module.exports = { describe, load, missingPart };
