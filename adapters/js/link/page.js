// A stand-in for a browser, so that a page's script loads and its pure functions can be asked.
"use strict";

const RealProxy = Proxy; // taken before it is guarded
const WINDOWS = ["window", "self"];
const NAMES = [
  ...WINDOWS,
  ...["document", "localStorage", "sessionStorage", "location", "history", "navigator", "screen", "$", "jQuery"],
  ...["alert", "confirm", "prompt", "addEventListener", "requestAnimationFrame", "Audio", "Image", "HTMLElement"],
];

// What builds a page or sets its handlers, and gives the script no data. Only these are free as it loads.
const BUILDS = new RegExp(
  "^(?:getElements?By\\w+|querySelector(?:All)?|(?:add|remove)EventListener|create\\w+|append\\w*|remove\\w*|" +
    "setAttribute|classList|add|style|dataset|body|head|documentElement|children|forEach|getContext|" +
    "on|ready|click|\\d+)$"
);

/** @typedef {{touch: (name: string, builds: boolean) => unknown, made: {add: (part: object) => unknown}}} Watcher */

/** @param {string} name @param {Watcher} watcher @returns {any} */
function standIn(name, watcher) {
  const isWindow = WINDOWS.includes(name);
  const another = (builds = true) => {
    watcher.touch(name, builds);
    return standIn(isWindow ? "document" : name, watcher);
  };
  const proxy = new RealProxy(function () {}.bind(null), {
    get(_, key) {
      if (isWindow && key in globalThis) return Reflect.get(globalThis, key);
      if (key === "then") return undefined;
      const part = another(key === Symbol.iterator || BUILDS.test(String(key)));
      if (key === Symbol.iterator) return () => [].values();
      return key === Symbol.toPrimitive ? () => "" : key === "length" ? 0 : part;
    },
    set: (_, key, value) => another() && (!isWindow || Reflect.set(globalThis, key, value)),
    has: () => Boolean(another(false)),
    ownKeys: (target) => another(false) && Reflect.ownKeys(target),
    defineProperty: () => Boolean(another(false)),
    deleteProperty: () => Boolean(another(false)),
    apply: () => another(!["confirm", "prompt"].includes(name)),
    construct: () => another(),
  });
  watcher.made.add(proxy);
  return proxy;
}

/** @param {any} error @returns {boolean} whether it comes from the lack of a browser */
const needsPage = (error) => error instanceof ReferenceError && NAMES.includes(error.message.split(" ")[0]);

/** @param {Watcher} watcher is told of each stand-in, and of every use */
function providePage(watcher = { touch() {}, made: new WeakSet() }) {
  for (const name of NAMES) {
    Object.defineProperty(globalThis, name, { value: standIn(name, watcher), writable: true, configurable: true });
  }
}

module.exports = { needsPage, providePage };
