// What is drawn across the squares: the trails of recent moves, and arrows for advised turns.

/** @import { Frame, Move } from "./types.js" */
import { find, redraw, svg } from "./dom.js";
import { placeOf } from "./geometry.js";
import { seatOf } from "./words.js";

/**
 * An arrow for a move. The layers measure 8 by 8, so sizes are in squares.
 * @param {Move} move
 * @param {number} bottom
 * @param {{width: number, short: number}} shape `short` is the gap left before the target's centre.
 * @param {string} className
 */
function arrow(move, bottom, { width, short }, className) {
  const [from, to] = [placeOf(move.from, bottom), placeOf(move.to, bottom)];
  const [across, down] = [to.x - from.x, to.y - from.y];
  const tip = Math.hypot(across, down) - short;
  const [half, wing, neck] = [width / 2, width * 1.4, tip - width * 2.2];
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  return svg("path", {
    class: className,
    d: `M.15 ${-half}H${neck}V${-wing}L${tip} 0L${neck} ${wing}V${half}H.15z`,
    transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
  });
}

/**
 * @param {Frame} frame
 * @param {number} bottom
 */
export function showTrails(frame, bottom) {
  const moves = [...frame.recent.flatMap((turn) => turn.steps), ...frame.made];
  const shape = { width: 0.07, short: 0.36 };
  redraw(find("trails", SVGSVGElement), [moves, bottom], () =>
    moves.map((move) => arrow(move, bottom, shape, `seat-${seatOf(move.piece)}`)),
  );
}

/**
 * Draws the first line boldly, its moves numbered, and the others faintly. A line that is pointed at is
 * drawn alone, and looks like the best only if it is.
 * @param {{lines: {moves: Move[]}[], threats: Move[]}} advice
 * @param {number | null} pointedAt
 * @param {number} made How many moves of each line are on the board already.
 * @param {number} bottom
 */
export function showArrows({ lines, threats }, pointedAt, made, bottom) {
  const shown = pointedAt === null ? lines : lines.slice(pointedAt, pointedAt + 1);
  const style = pointedAt ? "pointed" : "best";
  const [best = [], ...others] = shown.map((line) => line.moves.slice(made));
  /** @type {(move: Move) => string} */
  const name = (move) => move.from + move.to;
  const faint = new Map(others.flat().map((move) => [name(move), move]));
  best.forEach((move) => faint.delete(name(move)));
  /** @type {(move: Move, index: number) => SVGElement} */
  const number = (move, index) => {
    const [from, to] = [placeOf(move.from, bottom), placeOf(move.to, bottom)];
    const [x, y] = [0.6 * from.x + 0.4 * to.x + 0.5, 0.6 * from.y + 0.4 * to.y + 0.5];
    const disc = svg("circle", { r: 0.15 });
    return svg("g", { transform: `translate(${x} ${y})` }, disc, svg("text", {}, `${index + 1}`));
  };
  redraw(find("arrows", SVGSVGElement), [best, style, [...faint.keys()], threats, bottom], () => [
    ...threats.map((move) => arrow(move, bottom, { width: 0.12, short: 0.15 }, "threat")),
    ...[...faint.values()].map((move) => arrow(move, bottom, { width: 0.1, short: 0.1 }, "other")),
    ...best.map((move) => arrow(move, bottom, { width: 0.17, short: 0.05 }, style)),
    ...(best.length > 1 ? best.map(number) : []),
  ]);
}
