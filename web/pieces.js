// The pieces on the board, and their movement from one arrangement to the next.

/** @import { Frame, Piece, Pieces, Square, Step } from "./types.js" */
import { html, icon, part, svg } from "./dom.js";
import { placeOf, quarter } from "./geometry.js";
import { SEATS, kindOf, seatOf } from "./words.js";

/** From the start of one move to the start of the next; a little over `--slide` in the style. */
const STEP_MS = 280;
/** With more moves than this waiting to be shown, the board jumps to the present. */
const MOST_WAITING = 6;

const layer = part("pieces");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Map<Square, HTMLElement>} */
let standing = new Map();
/** @type {Step[]} */
let waiting = [];
/** @type {Pieces} */
let goal = {};
/** How far the game has been shown, at two counts to a turn. */
let reached = -Infinity;
let timer = 0;
let bottom = 0;

/**
 * @param {HTMLElement} element
 * @param {Piece} piece
 */
function dress(element, piece) {
  if (element.dataset.piece === piece) return;
  const drawing = icon(piece, `seat-${seatOf(piece)}`);
  if (kindOf(piece) === "P") drawing.append(svg("use", { href: "#heading", class: "heading" }));
  element.dataset.piece = piece;
  element.replaceChildren(drawing);
}

/**
 * @param {HTMLElement} element
 * @param {Square} square
 */
function place(element, square) {
  const { x, y } = placeOf(square, bottom);
  const seat = SEATS.indexOf(seatOf(element.dataset.piece ?? ""));
  element.dataset.on = square;
  element.style.setProperty("--x", `${x}`);
  element.style.setProperty("--y", `${y}`);
  element.style.setProperty("--heading", `${quarter(seat, bottom) * 90}deg`);
}

/** @param {HTMLElement} element */
function dismiss(element) {
  delete element.dataset.on;
  element.classList.add("leaving");
  setTimeout(() => element.remove(), stillness.matches ? 0 : STEP_MS);
}

/**
 * Shows an arrangement. Pieces that are elsewhere in it slide there.
 * @param {Pieces} pieces
 * @param {Step} [step] The move that leads to it, so that a pawn slides even as it is promoted.
 */
function arrange(pieces, step) {
  const spare = standing;
  standing = new Map();
  /** @type {(from: Square | undefined, to: Square) => void} */
  const reuse = (from, to) => {
    const element = from && spare.get(from);
    if (!element || standing.has(to)) return;
    spare.delete(from);
    standing.set(to, element);
  };
  const entries = Object.entries(pieces);
  if (step) reuse(step.from, step.to);
  for (const [square, piece] of entries) {
    if (spare.get(square)?.dataset.piece === piece) reuse(square, square);
  }
  for (const [square, piece] of entries) {
    reuse([...spare].find(([, element]) => element.dataset.piece === piece)?.[0], square);
    const element = standing.get(square) ?? layer.appendChild(html("div", { class: "piece" }));
    standing.set(square, element);
    element.classList.toggle("mover", square === step?.to);
    dress(element, piece);
    place(element, square);
  }
  spare.forEach(dismiss);
}

function showNext() {
  const step = waiting.shift();
  arrange(step?.pieces ?? goal, step);
  timer = step ? setTimeout(showNext, STEP_MS) : 0;
}

/** Skips whatever is still to be animated. */
export function catchUp() {
  clearTimeout(timer);
  waiting = [];
  showNext();
}

/**
 * Brings the board to a frame: move by move if it lies a little ahead, or else at once.
 * @param {Frame} frame
 * @param {number} seatAtBottom
 */
export function showPieces(frame, seatAtBottom) {
  const turns = [...frame.recent, { ply: frame.ply, steps: frame.made }];
  const now = 2 * frame.ply + frame.made.length;
  const follows = reached <= now && reached >= 2 * (turns[0]?.ply ?? 0);
  for (const { ply, steps } of turns) {
    waiting.push(...steps.filter((_, index) => 2 * ply + index >= reached));
  }
  layer.dataset.dead = frame.standings.flatMap(({ seat, out }) => (out ? [seat] : [])).join(" ");
  const turned = bottom !== seatAtBottom;
  [goal, reached, bottom] = [frame.pieces, now, seatAtBottom];
  if (!follows || turned || stillness.matches || waiting.length > MOST_WAITING) catchUp();
  else if (timer === 0) showNext();
}

/** @param {Square} square */
export const pieceOn = (square) => standing.get(square);
