#!/usr/bin/env node
// Makes a JavaScript function a bot: `notakto verify my_bot.js:choose` runs
//
//     node notakto_bot.js my_bot.js:choose
//
// and speaks with it as docs/adapter-protocol.md says. The bot's source is rewritten as it loads
// (notakto_js/rewrite.js), so that its chance can be listed and its lasting state watched.
"use strict";

const { close, note, refuse } = require("./js/channel.js");
const { load } = require("./js/loader.js");
const { Runner } = require("./js/runner.js");
const { Session } = require("./js/session.js");

async function main() {
  const [, file, name] = /^(.+):([^:]+)$/.exec(process.argv[2] || "") || [];
  if (!name) refuse("name the file and the function, as in my_bot.js:choose");
  note("adapter", "JavaScript");
  // The adapter's argument is not meant for the bot.
  process.argv.length = 2;
  const stalled = () => refuse(`${file} awaits something as it loads that never comes`);
  const failed = (/** @type {unknown} */ error) => refuse(`${file} cannot be loaded: ${error}`);
  process.on("beforeExit", stalled).on("uncaughtException", failed);
  const bot = await load(file, name.split("."));
  process.off("beforeExit", stalled).off("uncaughtException", failed);
  await new Session(new Runner(bot, name)).serve();
  note("end");
  close(0);
}

main().catch((error) => refuse(`the JavaScript adapter failed: ${error && error.stack}`));
