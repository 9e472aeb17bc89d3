// Asks through readline, and thinks on a timer. With an argument it errs after the replies 3 and 0.
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const LINES = [7, 56, 448, 73, 146, 292, 273, 84];
const isDead = (board) => LINES.some((line) => (board & line) === line);
const wins = (board, after) => after !== board && !isDead(after) && winningCell(after) < 0;
const winningCell = (board) => [...Array(9).keys()].findIndex((cell) => wins(board, board | (1 << cell)));

function turn(before, replies) {
  if (isDead(before)) return lines.close();
  const cell = process.argv.length > 2 && replies === "30" ? 6 : winningCell(before);
  const board = before | (1 << cell);
  console.log(`My move: ${cell}`);
  if (isDead(board)) return lines.close();
  return lines.question("Pick a cell, 0 to 8: ", (typed) => {
    setTimeout(turn, 5, board | (1 << Number(typed)), replies + typed);
  });
}
turn(0, "");
