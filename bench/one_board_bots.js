// A perfect player of one 3x3 board, which takes the first winning cell of a shuffled list.
const LINES = [7, 56, 448, 73, 146, 292, 273, 84];
const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** @type {boolean[]} */
const WON = [];
for (let marks = 511; marks >= 0; marks--) {
  const wins = CELLS.some((cell) => !((marks >> cell) & 1) && !WON[marks | (1 << cell)]);
  WON[marks] = wins || LINES.some((line) => (marks & line) === line);
}

/** @param {number[][]} boards */
exports.shuffle = (boards) => {
  const marks = boards[0].reduce((sum, mark, cell) => sum | (mark << cell), 0);
  const cells = CELLS.filter((cell) => !boards[0][cell]).sort(() => Math.random() - 0.5);
  return cells.find((cell) => !WON[marks | (1 << cell)]) ?? cells[0];
};
