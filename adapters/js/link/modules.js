// Loads the bot and all that it requires or imports, libraries too, rewritten so that it can be watched.
"use strict";

const { readFileSync } = require("node:fs");
const { createRequire, isBuiltin } = require("node:module");
const { basename, dirname } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { SourceTextModule, SyntheticModule, compileFunction } = require("node:vm");
const { rewriteDraws } = require("../chance/rewrite_draws.js");
const { rewriteRetries } = require("../chance/rewrite_retries.js");
const { guard, overrides } = require("../state/guard.js");
const { adopt, foreign, sealed } = require("../state/heap.js");
const { hasWritten } = require("../state/journal.js");
const { phase, touch, unwatched, whileLoading } = require("../state/phase.js");
const { rewriteWrites } = require("../state/rewrite_writes.js");
const { isIgnoredFile, noteOnce } = require("./channel.js");
const { providePage } = require("./page.js");
const { PARAMETERS, readSource, typeScriptFile } = require("./source.js");
const { Syntax } = require("./syntax.js");

/** @type {Map<string, {exports: any}>} */
const scripts = new Map();
/** @type {Map<string, any>} */
const modules = new Map();
/** @type {Map<string, {exports: any}>} those that have loaded, and are not yet lasting state */
const finished = new Map();
/** @type {unknown[]} Node.js can crash if a linked module, or a function that uses `import()`, is collected */
const compiled = [];
const entry = { file: "", wanted: "" };
/** @type {Promise<unknown>} Node.js links one graph of modules at a time */
let linking = Promise.resolve();

/** @param {string} file @returns {{text: string, code: string, isModule: boolean}} as it is, and rewritten */
function read(file) {
  const { text, isModule } = unwatched(() => readSource(file, file === entry.file ? entry.wanted : undefined));
  if (isIgnoredFile(file)) return { text, code: text, isModule };
  try {
    const syntax = unwatched(() => new Syntax(text, isModule));
    const drawing = rewriteDraws(syntax);
    rewriteRetries(syntax, drawing);
    if (!rewriteWrites(syntax))
      noteOnce("unseen", `${basename(file)} it has code in ${basename(file)} that hides its variables`);
    return { text, code: syntax.rewritten(), isModule };
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    return { text, code: "", isModule };
  }
}

/**
 * @template T @param {string} file @param {{text: string, code: string}} source
 * @param {(code: string) => T} compile
 */
function compileWatched(file, { text, code }, compile) {
  try {
    if (code || !text) return compile(code);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  // The bot's own syntax errors come first, and in its own words.
  const original = compile(text);
  noteOnce("unseen", `${basename(file)} it loads ${basename(file)}, whose syntax the adapter cannot follow`);
  return original;
}

/** Makes lasting state of each file that has loaded since the last call. */
function adoptModules() {
  for (const [file, module] of modules) {
    if (module.status === "evaluated") finished.set(file, { exports: module.namespace });
  }
  for (const [file, { exports }] of finished) {
    if (isIgnoredFile(file)) for (const part of [exports, ...Object.values(Object(exports))]) foreign.add(Object(part));
  }
  adopt([...finished].map(([file, { exports }]) => [exports, basename(file).replace(/\..*/, "")]));
  adopt([...finished.values()].map((module) => [module, "module"]));
  finished.clear();
}

/** @param {string} file @returns {() => void} to call when it has loaded */
function startLoading(file) {
  // A file loads only once, so it would keep what this move has left in its sight.
  if (phase.isPlaying && hasWritten()) touch(basename(file), "changes its state and then loads");
  const finish = whileLoading();
  return () => {
    finish();
    if (phase.isPlaying) adoptModules();
  };
}

/** @param {string} name */
const builtIn = (name) =>
  guard(
    unwatched(() => require(name)),
    name.replace(/^node:/, "").replace("/", ".")
  );

/** @param {string} file @returns {any} its `require` */
function requireFrom(file) {
  const real = createRequire(file);
  const resolve = (/** @type {string} */ name) => typeScriptFile(name, file) || real.resolve(name);
  const watched = (/** @type {string} */ name) => (isBuiltin(name) ? builtIn(name) : loadScript(resolve(name)));
  sealed.add(watched).add(resolve);
  return Object.assign(watched, { resolve, main: { filename: __filename }, cache: guard(real.cache, "require.cache") });
}

/** @param {string} file @param {ReturnType<typeof read>} [known] its source @returns {any} its exports */
function loadScript(file, known) {
  const cached = scripts.get(file);
  if (cached) return cached.exports;
  const source = known || (/\.(?:json|node)$/.test(file) ? null : read(file));
  if (file.endsWith(".node") || (source && source.isModule)) {
    if (!isIgnoredFile(file)) touch(basename(file), "requires the addon or ES module");
    const exports = require(file);
    foreign.add(Object(exports));
    return exports;
  }
  const module = { exports: {}, id: file, filename: file, path: dirname(file), parent: {}, require: requireFrom(file) };
  const finishLoading = startLoading(file);
  scripts.set(file, module);
  try {
    const options = { filename: file, importModuleDynamically: importFrom(file) };
    const run = source && compileWatched(file, source, (code) => compileFunction(code, PARAMETERS, options));
    compiled.push(run);
    if (run) run.call(module.exports, module.exports, module.require, module, file, module.path);
    else module.exports = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
    finished.set(file, module);
  } catch (error) {
    scripts.delete(file);
    throw error;
  } finally {
    finishLoading();
  }
  return module.exports;
}

/** @param {any} exports @param {(name: string) => boolean} isWanted @returns {any} them, as an ES module */
function asModule(exports, isWanted) {
  const names = Object.keys(Object(exports)).filter((name) => name !== "default");
  const module = new SyntheticModule(["default", ...names], () => {
    module.setExport("default", exports);
    for (const name of names.filter(isWanted)) module.setExport(name, exports[name]);
  });
  compiled.push(module);
  return module;
}

/** @param {string} file @param {ReturnType<typeof read>} [known] its source */
function moduleOf(file, known) {
  if (modules.has(file)) return modules.get(file);
  const source = known || (scripts.has(file) || /\.(?:json|node)$/.test(file) ? undefined : read(file));
  const meta = { url: pathToFileURL(file).href, filename: file, dirname: dirname(file), main: false };
  const options = {
    identifier: file,
    importModuleDynamically: importFrom(file),
    initializeImportMeta: (/** @type {object} */ target) => {
      finished.set(`${file}.meta`, { exports: Object.assign(target, meta) });
      if (phase.isPlaying && phase.loads === 0) adoptModules();
    },
  };
  const module =
    source && source.isModule
      ? Object.assign(
          compileWatched(file, source, (code) => new SourceTextModule(code, options)),
          { text: source.text }
        )
      : asModule(loadScript(file, source), () => true);
  modules.set(file, module);
  return module;
}

/** @param {string} specifier @param {{identifier: string, text?: string}} parent */
async function link(specifier, { identifier, text }) {
  // To import a name is to read it, which for `pid` and the like withholds the proof.
  const isNamed = (/** @type {string} */ name) => !text || new RegExp(`\\b${name}\\b|import\\s*\\*`).test(text);
  if (isBuiltin(specifier)) return asModule(builtIn(specifier), isNamed);
  // @ts-ignore: tsc takes this file for an ES2015 module, which lacks import().
  const { resolve } = await import("data:text/javascript,export const {resolve} = import.meta");
  const file =
    typeScriptFile(specifier, identifier) || fileURLToPath(await resolve(specifier, pathToFileURL(identifier).href));
  return moduleOf(file);
}

/** @param {any} module */
async function evaluate(module) {
  const linked = linking.then(() => module.status === "unlinked" && module.link(link));
  linking = linked.catch(() => {});
  await linked;
  if (!(module instanceof SourceTextModule)) await module.evaluate();
  else if (module.status !== "evaluated") {
    const finishLoading = startLoading(module.identifier);
    await module.evaluate().finally(finishLoading);
  }
  return module;
}

/** @param {string} file @returns {(specifier: string) => Promise<any>} its `import()` */
const importFrom = (file) => async (specifier) => evaluate(await link(specifier, { identifier: file }));

/** @type {import("./bot.js").Loader} */
async function load(file, wanted, hasPage) {
  Object.assign(entry, { file, wanted });
  overrides.set("module.createRequire", (/** @type {unknown} */ from) =>
    requireFrom(String(from).startsWith("file:") ? fileURLToPath(String(from)) : String(from))
  );
  if (hasPage) {
    modules.clear();
    noteOnce("limit", "The page was a stand-in, so none of its handlers ran.");
    providePage({
      touch: (name, builds) => (builds && phase.loads > 0) || touch(name, "uses the page's"),
      made: foreign,
    });
  }
  const source = read(file);
  return source.isModule ? (await evaluate(moduleOf(file, source))).namespace : loadScript(file, source);
}

module.exports = { adoptModules, load };
