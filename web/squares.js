// The 64 squares: their marks, and their names for screen readers.

/** @import { Edges, Frame, Square } from "./types.js" */
import { html, icon, part, redraw } from "./dom.js";
import { coordinate } from "./figures.js";
import { placeOf, squareAt } from "./geometry.js";
import { KIND_NAMES, linesOf, pieceName, squareName } from "./words.js";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/** The cells in reading order. They stay where they are when the board is turned. */
export const cells = EIGHT.flatMap((row) => {
  const line = EIGHT.map(() => html("div", { role: "gridcell", tabindex: -1 }));
  part("squares").append(html("div", { role: "row", "aria-rowindex": row + 1 }, ...line));
  return line;
});

/**
 * The letters and numbers along the left and bottom edges.
 * @param {Edges} edges
 * @param {number} column
 * @param {number} row
 * @param {number} bottom
 */
function coordinates(edges, column, row, bottom) {
  const lines = linesOf(edges, squareAt(column, row, bottom));
  return [
    column === 0 && coordinate("left", lines[1 - (bottom % 2)]),
    row === 7 && coordinate("low", lines[bottom % 2]),
  ];
}

/**
 * What a square shows besides its piece.
 * @param {Square} square
 * @param {Frame} frame
 * @param {Square | null} selected
 */
function marksOf(square, frame, selected) {
  const turns = [...frame.recent, { seat: frame.seat, steps: frame.made }];
  const touching = turns.filter(({ steps }) =>
    steps.some(({ from, to }) => from === square || to === square),
  );
  const captures = turns.flatMap(({ steps }) => steps.flatMap((step) => step.captures));
  return {
    piece: frame.pieces[square],
    movedBy: touching.at(-1)?.seat,
    taken: captures.filter((taken) => taken.square === square).at(-1)?.piece,
    awaits: frame.waiting.find((pawn) => pawn.square === square)?.kind,
    movable: frame.moves.some(({ from }) => from === square),
    target: frame.moves.some(({ from, to }) => from === selected && to === square),
  };
}

/**
 * @param {Frame} frame
 * @param {number} bottom
 * @param {Square | null} selected
 */
export function showSquares(frame, bottom, selected) {
  cells.forEach((cell, index) => {
    const [column, row] = [index % 8, Math.floor(index / 8)];
    const square = squareAt(column, row, bottom);
    const { piece, movedBy, taken, awaits, movable, target } = marksOf(square, frame, selected);
    const { x, y } = placeOf(square, 0);
    const classes = [
      (x + y) % 2 === 0 ? "light" : "dark",
      movedBy && `moved seat-${movedBy}`,
      movable && "movable",
      target && (piece ? "target prey" : "target"),
    ];
    const label = [
      squareName(frame.edges, square),
      piece && pieceName(piece),
      frame.standings.some(({ seat, out }) => out && seat === piece?.[0]) && "dead",
      awaits && `waiting to become the ${KIND_NAMES[awaits]}`,
      movable && "can move",
      target && "legal target",
    ];
    cell.dataset.square = square;
    cell.className = classes.filter(Boolean).join(" ");
    cell.setAttribute("aria-label", label.filter(Boolean).join(", "));
    cell.setAttribute("aria-selected", `${square === selected}`);
    redraw(cell, [bottom, frame.edges, taken, awaits], () => [
      ...coordinates(frame.edges, column, row, bottom),
      taken ? icon(taken, "badge taken") : null,
      awaits ? icon(awaits, "badge awaited") : null,
    ]);
  });
}
