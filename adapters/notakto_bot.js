#!/usr/bin/env node
// Makes a JavaScript or TypeScript function a bot: `notakto verify my_bot.js:choose` runs
//
//     node notakto_bot.js my_bot.js:choose
//
// and speaks with it as docs/internals/adapter-protocol.md says. The adapter has three parts: js/chance lists
// the bot's draws, js/state sees what it changes and touches, and js/link loads it and asks it.
"use strict";

const process = require("node:process");
const { refuse, settings } = require("./js/link/channel.js");

// With these, ES modules can be rewritten as they load.
const FLAGS = ["--experimental-vm-modules", "--experimental-import-meta-resolve"];

async function main() {
  const [, file, name] = /^(.+):([^:]+)$/.exec(process.argv[2] || "") || [];
  if (!name) refuse("name the file and the function, as in my_bot.js:choose");
  if (!settings.plain && !FLAGS.every((flag) => process.execArgv.includes(flag))) {
    const words = [...process.execArgv, ...FLAGS, ...process.argv.slice(1)];
    const { status } = require("node:child_process").spawnSync(process.execPath, words, { stdio: "inherit" });
    process.exit(status === null ? 1 : status);
  }
  // The adapter's argument is not meant for the bot.
  process.argv.length = 2;
  process.removeAllListeners("warning");
  const mode = settings.plain ? require("./js/link/plain.js") : require("./js/link/watch.js");
  await mode.serve(file, name);
}

main().catch((error) => refuse(`the JavaScript adapter failed: ${error && error.stack}`));
