// A bot to start from: notakto verify --exec 'node bot.js', or notakto verify bot.js:choose
/** @type {(boards: number[][]) => number[]} every flat index that it may play; a cell is 0, or 1 for a mark */
function choose(boards) {
  return [boards.flat().indexOf(0)];
}

require("node:readline").createInterface({ input: process.stdin }).on("line", answer);

/** @param {string} request */
function answer(request) {
  const boards = request.split(" ")[0].replaceAll("/", "").split("+");
  const moves = choose(boards.map((board) => [...board].map((sign) => Number(sign === "X"))));
  console.log(moves.length > 0 ? moves.join(" ") : "resign");
}
