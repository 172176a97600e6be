// Analysis: the best turns as a table and as arrows, by a search or by a rollout. Also the hint.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { showArrows } from "./arrows.js";
import { button, find, onPress, part, redraw } from "./dom.js";
import { figureHeads, lineCells, verdictWords } from "./lines.js";
import { previewed, strip } from "./preview.js";

/** @type {View} */
let view;
let bottom = 0;
/** @type {number | null} The line under the pointer, whose arrows alone are drawn. */
let pointedAt = null;
/** @type {string | undefined} The turn that was last pointed at. */
let followed;

const analyst = find("analyst", HTMLSelectElement);
analyst.addEventListener("change", () => act({ do: "analyse", engine: analyst.value }));
const toggle = onPress("analyse", () => act({ do: view.analyst ? "leave" : "analyse" }));
const rollOut = onPress("roll-out", () => {
  if (!view.advice?.rollout) return act({ do: "roll-out", revision: view.revision });
  return act({ do: view.advice.running ? "stop-rollout" : "close-rollout" });
});

function drawArrows() {
  const answer = view.frame.ply === 0 && view.practice?.answer;
  const lines = view.advice?.lines ?? (answer ? [answer] : []);
  if (pointedAt !== null && pointedAt >= lines.length) pointedAt = null;
  const threats = view.threats?.flatMap((threat) => threat.moves) ?? [];
  showArrows({ lines, threats }, pointedAt, view.frame.made.length, bottom);
}

/** The turns that are expected after one of the listed ones. They stay as they are while they are stepped through. */
function showSequel() {
  if (previewed()) return;
  const { lines = [], judged = false } = view.advice ?? {};
  const steps = (lines.find((line) => line.turn === followed) ?? lines[0])?.line ?? [];
  const sequel = steps.length > 1 && !judged ? steps : [];
  redraw(part("sequel"), [view.frame.ply, sequel], () => [strip("Line", view.frame.ply, sequel)]);
}

/** @param {number | null} index */
function pointAt(index) {
  pointedAt = index;
  if (index !== null) followed = view.advice?.lines[index]?.turn;
  showSequel();
  drawArrows();
}

/**
 * A row stays while its contents change, so that a click on it is not lost to an update.
 * @param {number} index
 */
function lineRow(index) {
  const play = () => {
    const turn = view.advice?.lines[index]?.turn;
    return act({ do: "play", turn, revision: view.revision });
  };
  const row = button("", play, { class: "line" });
  // A row that comes to lie under a resting pointer is not pointed at.
  row.addEventListener(
    "mousemove",
    (event) => (event.movementX || event.movementY) && pointAt(index),
  );
  row.addEventListener("focus", () => pointAt(index));
  row.addEventListener("pointerleave", () => pointAt(null));
  row.addEventListener("blur", () => pointAt(null));
  return row;
}

function showLines() {
  const { lines = [], depth = null, rollout = null, running = false } = view.advice ?? {};
  const table = part("lines");
  while (table.childElementCount > lines.length) table.lastElementChild?.remove();
  lines.forEach((line, index) => {
    const row = table.children[index] ?? table.appendChild(lineRow(index));
    redraw(row, line, () => lineCells(view.frame.edges, line));
  });
  redraw(part("line-figures"), rollout !== null, () => figureHeads(rollout !== null));
  part("merit").textContent = view.countsPlaces ? "Place" : "Lead";
  part("merit").title = view.countsPlaces
    ? "The mover's expected place, from 1 to 4"
    : "The mover's final points, less the mean of the others'";
  part("advice").hidden = !view.advice;
  const waiting = view.rolls ? "Before the throw" : "Analysis";
  const isSolved = lines.length > 0 && lines.every((line) => line.exact);
  const searched = isSolved ? "Solved" : depth === null ? waiting : `Depth ${depth}`;
  part("depth").textContent = rollout ? `${rollout.done}/${rollout.planned} games` : searched;
  part("depth").setAttribute("aria-busy", `${running}`);
  rollOut.textContent = !rollout ? "Roll out" : running ? "Stop rollout" : "Close rollout";
  rollOut.disabled = !view.advice;
  part("margin-words").hidden = !rollout;
  const { advice, frame } = view;
  const said = [rollout?.verdict, running, lines[0]?.moves, lines.map((it) => it.trial?.isClose)];
  redraw(part("verdict"), said, () => (advice ? verdictWords(frame.edges, advice) : []));
}

/**
 * @param {View} next
 * @param {number} seatAtBottom
 */
export function showAnalysis(next, seatAtBottom) {
  if (next.revision !== view?.revision) [pointedAt, followed] = [null, undefined];
  [view, bottom] = [next, seatAtBottom];
  const names = view.engines.map((engine) => engine.name);
  redraw(analyst, names, () => names.map((name) => new Option(name, name)));
  if (document.activeElement !== analyst) analyst.value = view.analyst ?? "";
  analyst.hidden = names.length < 2;
  toggle.disabled = view.practice?.answer === null;
  toggle.setAttribute("aria-pressed", `${view.analyst !== null}`);
  part("analysis").hidden = view.analyst === null || view.frame.outcome !== null;
  showLines();
  showSequel();
  drawArrows();
}
