// Names and sentences, for the eye and for screen readers.

/** @import { Kind, Move, Piece, Seat, View } from "./types.js" */

/** @type {Seat[]} */
export const SEATS = ["r", "b", "y", "g"];
export const SEAT_NAMES = { r: "Red", b: "Blue", y: "Yellow", g: "Green" };
export const KIND_NAMES = {
  P: "pawn",
  B: "boat",
  N: "horse",
  E: "elephant",
  K: "king",
  Bishop: "bishop",
  Knight: "knight",
  R: "boat",
};

/** @param {Piece} piece */
export const seatOf = (piece) => /** @type {Seat} */ (piece[0]);

/** @param {Piece} piece */
export const kindOf = (piece) => /** @type {Kind} */ (piece.slice(1));

/** @param {Piece} piece */
export const pieceName = (piece) => `${SEAT_NAMES[seatOf(piece)]} ${KIND_NAMES[kindOf(piece)]}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {number} value */
export function signed(value, digits = 1) {
  const size = Math.abs(value).toFixed(digits);
  return `${value < 0 && Number(size) > 0 ? "−" : "+"}${size}`;
}

/**
 * A seat's place, with = before one that is shared.
 * @param {number} place
 * @param {(number | null)[]} all
 */
export function placeName(place, all) {
  const ahead = all.filter((other) => other !== null && other < place).length;
  const isShared = all.filter((other) => other === place).length > 1;
  return `${isShared ? "=" : ""}${["1st", "2nd", "3rd", "4th"][ahead]}`;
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
export const describeMoves = (moves, resigns = false) =>
  moves.map(describeMove).join("; ") || (resigns ? "resign" : "pass");

/**
 * A loss, in what the variant counts.
 * @param {View} view
 * @param {number} loss
 */
export const describeLoss = ({ countsPlaces }, loss, digits = 2) =>
  countsPlaces ? `${loss.toFixed(2)} places` : `${loss.toFixed(digits)} points of lead`;

/**
 * @param {Seat} seat
 * @param {number[]} dice
 * @param {Move[]} moves
 */
export function describeTurn(seat, dice, moves, resigns = false) {
  const thrown = dice.length > 0 ? ` threw ${dice.join(" and ")}` : "";
  return `${SEAT_NAMES[seat]}${thrown}: ${describeMoves(moves, resigns)}.`;
}
