// Analysis: the best turns as a table and as arrows, by a search or by a rollout. Also the hint.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { showArrows } from "./arrows.js";
import { button, find, onPress, part, redraw } from "./dom.js";
import { figureHeads, lineCells } from "./lines.js";
import { startGame } from "./switching.js";

/** @type {View} */
let view;
let bottom = 0;
/** @type {number | null} The line under the pointer, whose arrows alone are drawn. */
let pointedAt = null;

const analyst = find("analyst", HTMLSelectElement);
analyst.addEventListener("change", () => act({ do: "analyse", engine: analyst.value }));
const toggle = onPress("analyse", () => act({ do: view.analyst ? "leave" : "analyse" }));
const rollOut = onPress("roll-out", () => {
  if (!view.advice?.rollout) return act({ do: "roll-out", revision: view.revision });
  return act({ do: view.advice.running ? "stop-rollout" : "close-rollout" });
});
const playOn = onPress("play-on", () => startGame({ do: "play-on" }));

function drawArrows() {
  const lines = view.advice?.lines ?? [];
  const one = pointedAt === null ? undefined : lines[pointedAt];
  showArrows(one ? [one] : lines, view.frame.made.length, bottom);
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
  for (const type of ["pointerenter", "focus", "pointerleave", "blur"]) {
    row.addEventListener(type, () => {
      pointedAt = type === "pointerenter" || type === "focus" ? index : null;
      drawArrows();
    });
  }
  return row;
}

function showLines() {
  const { lines = [], depth = null, rollout = null, running = false } = view.advice ?? {};
  const table = part("lines");
  while (table.childElementCount > lines.length) table.lastElementChild?.remove();
  lines.forEach((line, index) => {
    const row = table.children[index] ?? table.appendChild(lineRow(index));
    redraw(row, line, () => lineCells(line));
  });
  redraw(part("line-figures"), rollout !== null, () => figureHeads(rollout !== null));
  part("merit").textContent = view.countsPlaces ? "Place" : "Lead";
  part("merit").title = view.countsPlaces
    ? "The mover's expected place, from 1 to 4"
    : "The mover's final points, less the mean of the others'";
  part("advice").hidden = !view.advice;
  const searched = depth === null ? "Turn" : `Depth ${depth}`;
  part("depth").textContent = rollout ? `${rollout.done}/${rollout.planned} games` : searched;
  part("depth").ariaBusy = `${running}`;
  rollOut.textContent = !rollout ? "Roll out" : running ? "Stop rollout" : "Close rollout";
  rollOut.disabled = !view.advice;
  part("rollout-words").hidden = !rollout;
  part("verdict").textContent = rollout?.verdict || "Playing the first games.";
}

/**
 * @param {View} next
 * @param {number} seatAtBottom
 */
export function showAnalysis(next, seatAtBottom) {
  if (next.revision !== view?.revision) pointedAt = null;
  [view, bottom] = [next, seatAtBottom];
  const names = view.engines.map((engine) => engine.name);
  redraw(analyst, names, () => names.map((name) => new Option(name, name)));
  if (document.activeElement !== analyst) analyst.value = view.analyst ?? "";
  analyst.hidden = names.length < 2;
  toggle.ariaPressed = `${view.analyst !== null}`;
  playOn.disabled = view.frame.outcome !== null;
  part("analysis").hidden = view.analyst === null || view.retry !== null;
  showLines();
  drawArrows();
}
