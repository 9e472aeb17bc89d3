// Lines on their way to notakto. A write for each reply would cost more than most bots do, but a reply
// must not wait for a later request that hangs. So a long run gathers its lines in shared memory,
// and a second thread, which runs this same file, sends what has been waiting.
"use strict";

// Taken before outside.js wraps it for the bot.
const { writeSync } = require("node:fs");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

const CAPACITY = 1 << 16;
const LINES_BEFORE_THREAD = 4096;
const PATROL_MILLISECONDS = 20;
const [LOCK, SENT, FILLED, IS_PATROLLED, PAUSE] = [0, 1, 2, 3, 4];
const HEADER_BYTES = 20;

const isPatrol = !isMainThread;
const shared = isPatrol ? workerData : new SharedArrayBuffer(HEADER_BYTES + CAPACITY);
const header = new Int32Array(shared, 0, HEADER_BYTES / 4);
const bytes = new Uint8Array(shared, HEADER_BYTES);
const exit = process.exit.bind(process);
let linesSent = 0;

/** @param {() => number} transfer on a pipe that another process may have made non-blocking */
function patiently(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {{code: string}} */ (error);
      if (code === "EPIPE") process.kill(process.pid, "SIGKILL");
      if (code !== "EAGAIN" && code !== "EINTR") throw error;
      Atomics.wait(header, PAUSE, 0, 1);
    }
  }
}

/** @param {number} descriptor @param {Uint8Array} data */
function writeAll(descriptor, data) {
  for (let done = 0; done < data.length;) done += patiently(() => writeSync(descriptor, data, done));
}

function flush() {
  while (Atomics.compareExchange(header, LOCK, 0, 1) !== 0) Atomics.wait(header, LOCK, 1);
  const filled = Atomics.load(header, FILLED);
  writeAll(1, bytes.subarray(header[SENT], filled));
  // Only the thread that fills the buffer may start it afresh.
  header[SENT] = isPatrol ? filled : 0;
  if (!isPatrol) Atomics.store(header, FILLED, 0);
  Atomics.store(header, LOCK, 0);
  Atomics.notify(header, LOCK);
}

/** @param {string} line @returns {boolean} whether it is ASCII, and there was room */
function append(line) {
  let end = header[FILLED];
  if (end + line.length >= CAPACITY) return false;
  for (let index = 0; index < line.length; index++) {
    const code = line.charCodeAt(index);
    if (code > 127) return false;
    bytes[end++] = code;
  }
  bytes[end++] = 10;
  Atomics.store(header, FILLED, end);
  return true;
}

/** @param {string} line */
function send(line) {
  const isAppended = append(line);
  if (isAppended && header[IS_PATROLLED]) return;
  flush();
  if (!isAppended) writeAll(1, Buffer.from(`${line}\n`));
  // If the thread cannot start, every line goes on being sent at once.
  if (++linesSent === LINES_BEFORE_THREAD) new Worker(__filename, { workerData: shared }).on("error", flush).unref();
}

/** @param {number} code */
function close(code) {
  flush();
  exit(code);
}

while (isPatrol) {
  Atomics.store(header, IS_PATROLLED, 1);
  Atomics.wait(header, PAUSE, 0, PATROL_MILLISECONDS);
  flush();
}

module.exports = { close, flush, patiently, send, writeAll };
