// Small pictures that several panels share: a die, a seat's name, a turn's moves.

/** @import { Move, Seat, View } from "./types.js" */
import { html, icon } from "./dom.js";
import { KIND_NAMES, SEAT_NAMES } from "./words.js";

/**
 * @param {View} view
 * @param {number} face
 */
export const kindsOf = (view, face) => view.faces.find((known) => known.face === face)?.kinds ?? [];

/**
 * @param {View} view
 * @param {number} face
 */
export function dieName(view, face) {
  const names = kindsOf(view, face).map((kind) => KIND_NAMES[kind]);
  return `${face}, ${names.join(" or ")}`;
}

/**
 * A die's number, with the pieces that it lets a seat move.
 * @param {View} view
 * @param {number} face
 * @param {Seat} seat
 */
export function dieFace(view, face, seat) {
  return [html("b", {}, `${face}`), ...kindsOf(view, face).map((kind) => icon(seat + kind))];
}

/** @param {number[]} dice */
export function smallDice(dice) {
  return html("span", { class: "small-dice" }, ...dice.map((face) => html("i", {}, `${face}`)));
}

/** @param {Seat} seat */
export function seatLabel(seat) {
  return html("span", { class: "seat-label" }, icon(`seat-${seat}`), SEAT_NAMES[seat]);
}

/**
 * A turn of the older variants, whose squares have one name.
 * @param {Move[]} moves
 * @param {boolean} [long] Whether to name the square that each move starts from.
 */
export function figurines(moves, long = false) {
  const drawn = moves.map(({ piece, from, to, captures }) => {
    const joint = captures.length > 0 ? "×" : long ? "–" : "";
    return html("span", {}, icon(piece), `${long ? from : ""}${joint}${to}`);
  });
  const pass = moves.length === 0 && html("span", { class: "faint" }, "pass");
  return html("span", { class: "figurines" }, ...drawn, pass);
}

/**
 * The name of a line along the board's edge.
 * @param {"left" | "low"} edge
 * @param {string | undefined} name
 */
export const coordinate = (edge, name = "") =>
  html("span", { class: `coordinate ${edge}`, "data-line": name });

export function variantOptions() {
  return [
    new Option("Chaturaji: four-sided dice", "chaturaji"),
    new Option("Cubic: six-sided dice", "cubic"),
    new Option("Diceless: one move a turn", "diceless"),
    new Option("Modern: as played on chess.com", "modern"),
  ];
}
