// Puts the adapter's functions in the place of those of Node.js.
"use strict";

/** @param {any} owner @param {string} name @param {(original: any) => Function} replacement */
function replace(owner, name, replacement) {
  const original = owner[name];
  if (typeof original === "function") owner[name] = Object.assign(replacement(original), original);
}

/** @param {any} owner @param {string} name @param {(args: any[]) => void} watch may change the arguments */
function before(owner, name, watch) {
  replace(
    owner,
    name,
    (original) =>
      /** @this {unknown} @param {unknown[]} args */
      function (...args) {
        watch(args);
        return original.apply(this, args);
      }
  );
}

module.exports = { before, replace };
