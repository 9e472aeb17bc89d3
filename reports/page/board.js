// Draws boards, for the report and the live game alike. Each sign has a shape of its own, so that
// none depends on colour, and none looks like a second player's mark.
import { element } from "./dom.js";
import { BOARDS, EMPTY, GAME, boardOf, cellOf, completeLines, letterOf } from "./rules.js";

/**
 * @typedef {object} Signs each is a list of moves
 * @property {string[]} [newest]
 * @property {string[]} [winning]
 * @property {string[]} [losing]
 * @property {string[]} [played] what a strategy is about to play
 * @property {string[]} [closed] legal, but past the end of the page's data
 */

const SIDE = 30;
/** The cells in a row of each drawing. One long row is folded, so that its cells stay large enough to touch. */
export const ACROSS = BOARDS.map(({ rows, columns }) => (rows === 1 && columns > 10 ? 8 : columns));

const SHAPES = {
  cell: "h30v30h-30z",
  mark: "m9.5 9.5l11 11m0-11l-11 11",
  frame: "m2 2h26v26h-26z",
  tick: "m9 16l4.5 4.5l8-10",
  cornerTick: "m19.5 6.5l2 2l3.5-4",
  dash: "m12 15.5h6",
  hatch: "m0 15l15-15m-15 30l30-30m-15 30l15-15",
};

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @type {(corners: number[][]) => string} a stroke through the cells of a line, or nothing if they are not in a row */
function strokeThrough(corners) {
  const [[x0, y0], [x1, y1]] = [corners[0], corners[corners.length - 1]];
  const isStraight = corners.every(([x, y]) => (x - x0) * (y1 - y0) === (y - y0) * (x1 - x0));
  const isUnbroken = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) === (corners.length - 1) * SIDE;
  return isStraight && isUnbroken ? `M${x0 + SIDE / 2} ${y0 + SIDE / 2}L${x1 + SIDE / 2} ${y1 + SIDE / 2}` : "";
}

/** @type {(board: number, marks: string, lines: number[][], cellsOf: (sign: keyof Signs) => number[]) => SVGElement} */
function drawSheet(board, marks, lines, cellsOf) {
  const across = ACROSS[board];
  const cells = [...Array(EMPTY[board].length).keys()];
  /** @type {(cell: number) => number[]} */
  const cornerOf = (cell) => [(cell % across) * SIDE, Math.floor(cell / across) * SIDE];
  const sheet = svgElement("svg", { viewBox: `0 0 ${across * SIDE} ${Math.ceil(cells.length / across) * SIDE}` });
  /** @type {(name: string, path: string) => void} */
  const drawPath = (name, path) => void (path && sheet.append(svgElement("path", { class: name, d: path })));
  /** @type {(name: string, shape: string, cells: number[]) => void} */
  const draw = (name, shape, cells) =>
    drawPath(name, cells.map((cell) => `M${cornerOf(cell).join(" ")}${shape}`).join(""));
  const [winning, played] = [cellsOf("winning"), cellsOf("played")];
  const bareWins = winning.filter((cell) => !played.includes(cell));
  draw("paper", SHAPES.cell, cells);
  draw("win-cell", SHAPES.cell, winning);
  draw("line-cell", SHAPES.cell, [...new Set(lines.flat())]);
  draw("closed", SHAPES.hatch, cellsOf("closed"));
  draw("grid", SHAPES.cell, cells);
  draw("newest", SHAPES.frame, cellsOf("newest"));
  draw("mark", SHAPES.mark, cells.filter((cell) => marks[cell] === "X"));
  draw("played", SHAPES.mark, played.filter((cell) => marks[cell] !== "X"));
  draw("played dashed", SHAPES.frame, played);
  draw("win", SHAPES.tick, bareWins);
  draw("win corner", SHAPES.cornerTick, winning.filter((cell) => played.includes(cell)));
  draw("lose", SHAPES.dash, cellsOf("losing"));
  drawPath("line", lines.map((line) => strokeThrough(line.map(cornerOf))).join(""));
  for (const cell of cells) {
    const [x, y] = cornerOf(cell);
    sheet.appendChild(svgElement("text", { x: x + 3.2, y: y + 8.2 })).textContent = String(cell);
  }
  return sheet;
}

/** @type {(marks: string, board: number, signs: Signs) => HTMLElement} */
function drawBoard(marks, board, signs) {
  /** @type {(sign: keyof Signs) => number[]} */
  const cellsOf = (sign) => (signs[sign] || []).filter((move) => boardOf(move) === board).map(cellOf);
  const lines = completeLines(marks, board);
  // A dead board that has been filled in no longer shows how it died.
  const isFilled = GAME.fillsDeadBoards && lines.length > 1 && !marks.includes(".") && cellsOf("newest").length === 0;
  const sheet = isFilled ? drawSheet(board, "", [], cellsOf) : drawSheet(board, marks, lines, cellsOf);
  const title = letterOf(board) + (lines.length ? ", dead" : "");
  const markedCells = [...marks].flatMap((sign, cell) => (sign === "X" ? [cell] : []));
  sheet.setAttribute("role", "img");
  sheet.setAttribute("aria-label", `board ${title}; marks: ${markedCells.join(" ") || "none"}`);
  const drawn = element("div", "board", element("span", "letter", title), element("div", "sheet", sheet));
  drawn.classList.toggle("dead", lines.length > 0);
  drawn.style.setProperty("--across", String(ACROSS[board]));
  return drawn;
}

/** @type {(position: import("./rules.js").Position, signs: Signs) => HTMLElement} */
export const drawBoards = (position, signs) =>
  element("div", "boards", ...position.map((marks, board) => drawBoard(marks, board, signs)));

/** @param {HTMLElement} key the page's key to the signs, whose `i` elements name them */
export function drawKey(key) {
  /** @type {Record<string, [string, string][]>} */
  const layers = {
    newest: [["newest", SHAPES.frame], ["mark", SHAPES.mark]],
    winning: [["win-cell", SHAPES.cell], ["win", SHAPES.tick]],
    losing: [["lose", SHAPES.dash]],
    played: [["played", SHAPES.mark], ["played dashed", SHAPES.frame]],
    line: [["line-cell", SHAPES.cell], ["mark", SHAPES.mark], ["line", "m1 15h28"]],
  };
  for (const place of key.querySelectorAll("i")) {
    const icon = svgElement("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" });
    for (const [name, shape] of [...layers[place.className], ["grid", SHAPES.cell]]) {
      icon.append(svgElement("path", { class: name, d: `M0 0${shape}` }));
    }
    place.replaceWith(element("span", "sheet", icon));
  }
  key.hidden = false;
}
