// Names and sentences, for the eye and for screen readers.

/** @import { Edges, Exit, Kind, Move, Piece, Seat, Square, View } from "./types.js" */

/** @type {Seat[]} */
export const SEATS = ["r", "b", "y", "g"];
export const SEAT_NAMES = { r: "Red", b: "Blue", y: "Yellow", g: "Green" };
export const GAME_KINDS = { play: "Game in play", record: "Record", study: "Study" };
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

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A square's file and its rank, as a person is shown them.
 * @param {Edges} edges
 * @param {Square} square
 */
export const linesOf = ({ files, ranks }, square) => [
  `${files["abcdefgh".indexOf(square.charAt(0))]}`,
  `${ranks[Number(square.charAt(1)) - 1]}`,
];

/**
 * @param {Edges} edges
 * @param {Square} square
 */
export const squareName = (edges, square) => linesOf(edges, square).join("");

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

/**
 * @param {Edges} edges
 * @param {Move} move
 */
function describeMove(edges, { piece, from, to, captures, promotions }) {
  return [
    `${KIND_NAMES[kindOf(piece)]} ${squareName(edges, from)} to ${squareName(edges, to)}`,
    ...captures.map((taken) => `takes ${pieceName(taken.piece)}`),
    ...promotions.map(
      (made) => `new ${pieceName(made.piece)} on ${squareName(edges, made.square)}`,
    ),
  ].join(", ");
}

/**
 * @param {Edges} edges
 * @param {Move[]} moves
 * @param {Exit} exit
 */
export const describeMoves = (edges, moves, exit = null) =>
  moves.map((move) => describeMove(edges, move)).join("; ") || (exit ?? "pass");

/**
 * A loss, in what the variant counts.
 * @param {View} view
 * @param {number} loss
 */
export const describeLoss = ({ countsPlaces }, loss, digits = 2) =>
  countsPlaces ? `${loss.toFixed(2)} places` : `${loss.toFixed(digits)} points of lead`;

/**
 * @param {Edges} edges
 * @param {{seat: Seat, dice: number[], moves: Move[], exit: Exit}} turn
 */
export function describeTurn(edges, { seat, dice, moves, exit }) {
  const thrown = dice.length > 0 ? ` threw ${dice.join(" and ")}` : "";
  return `${SEAT_NAMES[seat]}${thrown}: ${describeMoves(edges, moves, exit)}.`;
}
