// A bot to start from: notakto verify --exec 'node bot.js'
/** @type {(boards: string[]) => number[]} every flat index that it may play; a board is "XX..X...." */
function choose(boards) {
  return [boards.join("").indexOf(".")];
}

require("node:readline").createInterface({ input: process.stdin }).on("line", answer);

/** @param {string} request */
function answer(request) {
  const moves = choose(request.split(" ")[0].replaceAll("/", "").split("+"));
  console.log(moves.length > 0 ? moves.join(" ") : "resign");
}
