// Watches the bot's dealings with the world outside its variables, and keeps it off the pipe.
"use strict";

const fs = require("node:fs");
const { basename, resolve } = require("node:path");
const { PassThrough } = require("node:stream");
const { fileURLToPath } = require("node:url");
const { chance } = require("./chance.js");
const { noteOnce, refuse } = require("./channel.js");
const { hiddenParts } = require("./heap.js");
const { reportMemory } = require("./memory.js");
const { before, replace } = require("./patch.js");

const READERS = "readFile readdir createReadStream exists access stat lstat";
const WRITERS = "writeFile appendFile createWriteStream truncate unlink rm rename copyFile mkdir";
const UNSEEN_MODULES = /^(?:child_process|cluster|dgram|http2?|https|net|sqlite|tls|vm|wasi|worker_threads)$/;

const files = { read: new Set(), written: new Set() };

/** @param {unknown} file @param {Set<string>} use */
function noteFile(file, use) {
  if (file === 0 || file === "/dev/stdin") {
    refuse(
      "the bot reads stdin. Its function gets the boards as an argument, " +
        "so put the rest under `if (require.main === module)`"
    );
  }
  // Node.js reads the source files in the same way.
  const isLoading = use === files.read && /\.[cm]?js$/.test(String(file));
  if (typeof file === "number" || isLoading) return;
  const path = file instanceof URL ? fileURLToPath(file) : resolve(String(file));
  if (use === files.read && /^\/dev\/u?random$/.test(path)) chance.drawUnlistable(path);
  use.add(path);
  for (const written of use === files.written ? [path] : files.written) {
    const isRead = files.read.has(written) || files.read.has(resolve(written, ".."));
    if (isRead) reportMemory(basename(written), "is a file that the bot writes and reads, so a move may depend on it");
  }
}

function watchFiles() {
  /** @param {string} names @param {(args: any[]) => void} watch */
  const watchAll = (names, watch) => {
    for (const name of names.split(" ")) {
      before(fs, name, watch);
      before(fs, `${name}Sync`, watch);
      before(fs.promises, name, watch);
    }
  };
  watchAll(READERS, ([file]) => noteFile(file, files.read));
  watchAll(WRITERS, ([file]) => noteFile(file, files.written));
  watchAll("rename copyFile", ([, file]) => noteFile(file, files.written));
  watchAll("open", ([file, flags]) => {
    const mode = typeof flags === "function" || flags === undefined ? "r" : String(flags);
    if (/[r+]/.test(mode)) noteFile(file, files.read);
    if (/[wa+]/.test(mode)) noteFile(file, files.written);
  });
  watchAll("read", ([descriptor]) => descriptor === 0 && noteFile(0, files.read));
  watchAll("write writev writeFile appendFile createWriteStream", (args) => {
    if (args[0] === 1) args[0] = 2;
    if (args[0] === "/dev/stdout") args[0] = "/dev/stderr";
  });
}

function shieldPipe() {
  const silence = Object.assign(new PassThrough(), { fd: 0 });
  Object.defineProperty(process, "stdin", { get: () => silence });
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  globalThis.console = new /** @type {any} */ (console).Console(process.stderr);
  process.exit = (/** @type {unknown} */ code) => {
    throw new Error(`it called process.exit(${code === undefined ? "" : code})`);
  };
}

function exposeHiddenParts() {
  replace(
    Function.prototype,
    "bind",
    (bind) =>
      /** @this {Function} @param {unknown[]} args */
      function (...args) {
        const bound = bind.apply(this, args);
        hiddenParts.set(bound, [this, ...args]);
        return bound;
      }
  );
  globalThis.Proxy = new Proxy(Proxy, {
    construct(RealProxy, [target, handler]) {
      const proxy = new RealProxy(target, handler);
      hiddenParts.set(proxy, [target, handler]);
      return proxy;
    },
  });
}

/** @param {string} what code that the adapter cannot look into */
function assumeHarmless(what) {
  noteOnce("assumes", `${what} has no chance or memory that bears on a move`);
}

/** @param {string} name of a part of Node.js that the bot imports */
function noteBuiltIn(name) {
  const bare = name.replace(/^node:/, "");
  if (UNSEEN_MODULES.test(bare)) assumeHarmless(`what the bot reaches through node:${bare}`);
}

function watchUnseenCode() {
  const { WebAssembly } = /** @type {any} */ (globalThis);
  before(globalThis, "fetch", () => assumeHarmless("what the bot reaches through fetch"));
  before(WebAssembly, "instantiate", () => assumeHarmless("the bot's WebAssembly"));
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      assumeHarmless("the bot's WebAssembly");
      return new Instance(...args);
    },
  });
  before(process, "dlopen", () => assumeHarmless("the bot's native addon"));
}

function watchOutside() {
  shieldPipe();
  watchFiles();
  watchUnseenCode();
  exposeHiddenParts();
}

/** Another process may have been given the position in which the bot reads what this one wrote. */
function reportWrittenFiles() {
  for (const path of files.written) noteOnce("assumes", `no move depends on the file ${basename(path)}`);
}

module.exports = { assumeHarmless, noteBuiltIn, reportWrittenFiles, watchOutside };
