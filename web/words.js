// Names and sentences, for the eye and for screen readers.

/** @import { Kind, Move, Piece, Seat } from "./types.js" */

/** @type {Seat[]} */
export const SEATS = ["r", "b", "y", "g"];
export const SEAT_NAMES = { r: "Red", b: "Blue", y: "Yellow", g: "Green" };
export const KIND_NAMES = { P: "pawn", B: "boat", N: "horse", E: "elephant", K: "king" };

/** @param {Piece} piece */
export const seatOf = (piece) => /** @type {Seat} */ (piece[0]);

/** @param {Piece} piece */
export const kindOf = (piece) => /** @type {Kind} */ (piece[1]);

/** @param {Piece} piece */
export const pieceName = (piece) => `${SEAT_NAMES[seatOf(piece)]} ${KIND_NAMES[kindOf(piece)]}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {number} value */
export function signed(value, digits = 1) {
  const size = Math.abs(value).toFixed(digits);
  return `${value < 0 && Number(size) > 0 ? "−" : "+"}${size}`;
}

/** @param {Move} move */
function describeMove({ piece, from, to, captures, promotions }) {
  return [
    `${KIND_NAMES[kindOf(piece)]} ${from} to ${to}`,
    ...captures.map((taken) => `takes ${pieceName(taken.piece)}`),
    ...promotions.map((made) => `new ${pieceName(made.piece)} on ${made.square}`),
  ].join(", ");
}

/** @param {Move[]} moves */
export const describeMoves = (moves) => moves.map(describeMove).join("; ") || "pass";

/**
 * @param {Seat} seat
 * @param {number[]} dice
 * @param {Move[]} moves
 */
export function describeTurn(seat, dice, moves) {
  const thrown = dice.length > 0 ? ` threw ${dice.join(" and ")}` : "";
  return `${SEAT_NAMES[seat]}${thrown}: ${describeMoves(moves)}.`;
}
