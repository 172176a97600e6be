// Where squares lie on the screen. `bottom` is the index of the seat at the bottom of the board.

/** @import { Square } from "./types.js" */

const FILES = "abcdefgh";

/**
 * The square in a column and a row of the screen, each from 0 at the top left.
 * @param {number} column
 * @param {number} row
 * @param {number} bottom
 * @returns {Square}
 */
export function squareAt(column, row, bottom) {
  let [x, y] = [column, row];
  for (let turns = 0; turns < bottom; turns++) [x, y] = [7 - y, x];
  return `${FILES[x]}${8 - y}`;
}

/**
 * @param {Square} square
 * @param {number} bottom
 */
export function placeOf(square, bottom) {
  let [x, y] = [FILES.indexOf(square.charAt(0)), 8 - Number(square.charAt(1))];
  for (let turns = 0; turns < bottom; turns++) [x, y] = [y, 7 - x];
  return { x, y };
}

/**
 * How many quarter turns clockwise from the bottom a seat sits.
 * @param {number} seat
 * @param {number} bottom
 */
export const quarter = (seat, bottom) => (seat - bottom + 4) % 4;
