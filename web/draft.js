// The editor's draft: its fields as a FEN and back, and keeping it over a reload.

import { withSettings } from "./settings.js";
import { SEATS } from "./words.js";

/**
 * @typedef {object} Draft
 * @property {string[]} squares From a8 to h1, each with its piece as in a FEN, or nothing.
 * @property {string} mover
 * @property {string[]} points
 * @property {string[]} flags The kings taken, or the seats that are out.
 * @property {string} counters The quiet turns and the round.
 */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
/** The letters of the older pieces that `modern` writes otherwise. A boat stays one, and an elephant is a bishop. */
const OLD_AND_MODERN = [
  ["B", "R"],
  ["E", "B"],
];

/**
 * As much of a FEN as can be read: a rank that is too long is cut, and one that is too short is filled.
 * Gives null for a text with no ranks.
 * @param {string} fen
 * @param {string[]} pieces Those of the variant.
 * @returns {Draft | null}
 */
export function readFen(fen, pieces) {
  const [board = "", mover, points = "", flags = "", ...counters] = fen.trim().split(/\s+/);
  if (!board.includes("/") || board.includes(",")) return null;
  /** @param {string} run */
  const spread = (run) =>
    /\d/.test(run) ? Array(Number(run)).fill("") : [pieces.includes(run) ? run : ""];
  const ranks = board.split("/", 8).map((rank) => rank.match(/\d|[a-z]{1,2}/gi)?.flatMap(spread));
  return {
    squares: EIGHT.flatMap((row) => EIGHT.map((column) => ranks[row]?.[column] ?? "")),
    mover: SEATS.find((seat) => seat === mover) ?? "r",
    points: points.split(",").map((score) => (/^\d+$/.test(score) ? score : "0")),
    flags: flags.split(","),
    counters: /^\d+( \d+)?$/.test(counters.join(" ")) ? counters.join(" ") : "0 1",
  };
}

/** @param {Draft} draft */
export function writeFen({ squares, mover, points, flags, counters }) {
  const ranks = EIGHT.map((row) =>
    EIGHT.map((column) => squares[8 * row + column] || "_").join(""),
  );
  const board = ranks.join("/").replace(/_+/g, (gap) => `${gap.length}`);
  return [board, mover, points.join(), flags.join() || "-", counters].join(" ");
}

/**
 * The same position in the pieces of the other family of variants, whose flags mean something else.
 * @param {Draft} draft
 * @param {boolean} toModern
 * @returns {Draft}
 */
export function recast(draft, toModern) {
  const [from, to] = toModern ? [0, 1] : [1, 0];
  const squares = draft.squares.map((piece) => {
    const letters = OLD_AND_MODERN.find((pair) => pair[from] === piece[1]);
    return letters ? `${piece[0]}${letters[to]}` : piece;
  });
  return { ...draft, squares, flags: [] };
}

/** @type {{variant: string, fen: string} | null} Work that has not yet led to a game. */
let kept = null;
withSettings((tab) => (kept = JSON.parse(tab.getItem("draft") ?? "null")), "sessionStorage");

export const keptDraft = () => kept;

/** @param {{variant: string, fen: string} | null} position */
export function keepDraft(position) {
  kept = position;
  withSettings((tab) => tab.setItem("draft", JSON.stringify(position)), "sessionStorage");
}
