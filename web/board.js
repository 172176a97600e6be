// The board, and moving on it by click, drag, touch or keyboard.

/** @import { Square, Step, View } from "./types.js" */
import { act } from "./api.js";
import { showTrails } from "./arrows.js";
import { part } from "./dom.js";
import { catchUp, pieceOn, showPieces } from "./pieces.js";
import { cells, showSquares } from "./squares.js";

/** A press that travels less than this many pixels is a click, not a drag. */
const DRAG_PIXELS = 4;
/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grid = part("squares");

/** @type {View} */
let view;
/** The view's frame, or a guess at the next one while a move is on its way to the server. */
let frame = /** @type {View["frame"] | null} */ (null);
let preview = /** @type {View["frame"] | null} */ (null);
let bottom = 0;
/** @type {Square | null} */
let selected = null;
/** @type {{from: Square, x: number, y: number, again: boolean, piece?: HTMLElement} | null} */
let press = null;

function draw() {
  if (!frame) return;
  showSquares(frame, bottom, selected);
  showTrails(frame, bottom);
  showPieces(frame, bottom);
}

/** @param {Square | null} square */
function select(square) {
  selected = square;
  if (frame) showSquares(frame, bottom, selected);
}

/**
 * Shows a move at once, since the server has already said what it does, and then sends it.
 * @param {Step} step
 */
async function play(step) {
  const { revision } = view;
  const guess = { ...view.frame, pieces: step.pieces, made: [...view.frame.made, step], moves: [] };
  frame = guess;
  selected = null;
  draw();
  await act({ do: "move", move: step.from + step.to, revision });
  // A move that was refused is taken back. By now the board may show a later one.
  if (frame !== guess) return;
  frame = view.frame;
  draw();
}

/**
 * Moves the selected piece to a square if it can go there, or else selects what stands there.
 * @param {Square | undefined} square
 */
function choose(square) {
  catchUp();
  const step = frame?.moves.find(({ from, to }) => from === selected && to === square);
  if (step) void play(step);
  else select(frame?.moves.find(({ from }) => from === square)?.from ?? null);
}

/** @param {PointerEvent} event */
function locate(event) {
  const { left, top, width } = grid.getBoundingClientRect();
  const [x, y] = [((event.clientX - left) / width) * 8, ((event.clientY - top) / width) * 8];
  const inside = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
  const cell = inside ? cells[Math.floor(y) * 8 + Math.floor(x)] : undefined;
  return { x, y, square: cell?.dataset.square };
}

function release() {
  press?.piece?.classList.remove("dragged");
  press = null;
}

grid.addEventListener("pointerdown", (event) => {
  release();
  if (event.button !== 0 || !event.isPrimary) return select(null);
  const { square } = locate(event);
  const again = square === selected;
  choose(square);
  if (!selected) return;
  press = { from: selected, x: event.clientX, y: event.clientY, again };
  grid.setPointerCapture(event.pointerId);
});

grid.addEventListener("pointermove", (event) => {
  if (!press) return;
  const travel = Math.hypot(event.clientX - press.x, event.clientY - press.y);
  if (travel >= DRAG_PIXELS) press.piece ??= pieceOn(press.from);
  const { x, y } = locate(event);
  press.piece?.classList.add("dragged");
  press.piece?.style.setProperty("--drag", `${(x - 0.5) * 100}%, ${(y - 0.5) * 100}%`);
});

grid.addEventListener("pointerup", (event) => {
  if (!press) return;
  const { from, again } = press;
  const { square } = locate(event);
  release();
  const step = frame?.moves.find((move) => move.from === from && move.to === square);
  if (step) void play(step);
  else if (again || square !== from) select(null);
});

grid.addEventListener("pointercancel", release);
// A click leaves focus where it was, so that the arrow keys go on stepping through the turns.
grid.addEventListener("mousedown", (event) => event.preventDefault());
// Touching a piece that can move drags it; anywhere else, the page scrolls.
grid.addEventListener("touchstart", (event) => press && event.preventDefault(), { passive: false });
// Some screen readers send a click with no pointer events before it.
grid.addEventListener("click", ({ detail, target }) => {
  if (detail === 0 && target instanceof HTMLElement) choose(target.dataset.square);
});

/** @param {number} index */
function makeTabStop(index) {
  cells.forEach((cell, at) => (cell.tabIndex = at === index ? 0 : -1));
}
makeTabStop(cells.length - 8);

grid.addEventListener("keydown", (event) => {
  const index = cells.findIndex((cell) => cell === event.target);
  const square = cells[index]?.dataset.square;
  const direction = DIRECTIONS[event.key];
  if (direction && !event.altKey) {
    /** @type {(line: number) => number} */
    const onBoard = (line) => Math.max(0, Math.min(7, line));
    const [column, row] = [(index % 8) + direction[0], Math.floor(index / 8) + direction[1]];
    const next = onBoard(row) * 8 + onBoard(column);
    makeTabStop(next);
    cells[next]?.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    choose(square === selected ? undefined : square);
  } else if (event.key === "Escape") {
    select(null);
  } else {
    return;
  }
  event.preventDefault();
});

/**
 * @param {View} next
 * @param {number} seatAtBottom
 * @param {View["frame"] | null} nextPreview The frame, if it is that of a line which is only looked at.
 */
export function showBoard(next, seatAtBottom, nextPreview) {
  const changed = !frame || next.revision !== view.revision || nextPreview !== preview;
  view = next;
  preview = nextPreview;
  if (!changed && bottom === seatAtBottom) return;
  release();
  [frame, bottom, selected] = [view.frame, seatAtBottom, null];
  draw();
}
