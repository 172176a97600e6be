// Analysis: dice set by hand, and the best turns as a table and as arrows. Also the hint.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { showArrows } from "./arrows.js";
import { button, find, html, onPress, part, redraw } from "./dom.js";
import { dieFace, dieName } from "./figures.js";
import { figureHeads, lineCells } from "./lines.js";

/** @type {View} */
let view;
let bottom = 0;
/** @type {(number | undefined)[]} The faces picked, while the other die is still to be set. */
let picked = [];
/** @type {number | null} The line under the pointer, whose arrows alone are drawn. */
let pointedAt = null;

const analyst = find("analyst", HTMLSelectElement);
analyst.addEventListener("change", () => act({ do: "analyse", engine: analyst.value }));
const toggle = onPress("analyse", () => act({ do: view.analyst ? "leave" : "analyse" }));
onPress("throw", () => act({ do: "dice", revision: view.revision }));
const rollOut = onPress("roll-out", () =>
  act(view.advice?.rollout ? { do: "end-rollout" } : { do: "roll-out", revision: view.revision }),
);
onPress("play-on", () => act({ do: "play-on" }));

/**
 * @param {number} die
 * @param {number} face
 */
function pick(die, face) {
  picked[die] = face;
  if (picked[0] && picked[1]) {
    void act({ do: "dice", dice: picked.join(""), revision: view.revision });
  }
  showPicker();
}

/**
 * Two digits typed in a row set the dice.
 * @param {number} face
 */
export function typeFace(face) {
  if (!view.analyst || !view.faces.some((known) => known.face === face)) return;
  if (picked[0] && picked[1]) picked = [];
  pick(picked[0] ? 1 : 0, face);
}

function showPicker() {
  const { seat } = view.frame;
  const picker = part("picker");
  /** @type {(die: number, face: number) => HTMLElement} */
  const key = (die, face) => {
    const label = `${die === 0 ? "First" : "Second"} die ${dieName(view, face)}`;
    return button("", () => pick(die, face), { class: "die", "aria-label": label });
  };
  redraw(picker, view.faces, () =>
    [0, 1].map((die) => html("div", {}, ...view.faces.map(({ face }) => key(die, face)))),
  );
  [...picker.children].forEach((row, die) =>
    view.faces.forEach(({ face }, index) => {
      const element = row.children.item(index);
      element?.setAttribute("aria-pressed", `${picked[die] === face}`);
      if (element) redraw(element, seat, () => dieFace(view, face, seat));
    }),
  );
}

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
  rollOut.disabled = !rollout && lines.length === 0;
}

/**
 * @param {View} next
 * @param {number} seatAtBottom
 */
export function showAnalysis(next, seatAtBottom) {
  if (next.revision !== view?.revision) {
    picked = next.frame.dice.map((die) => die.face);
    pointedAt = null;
  }
  [view, bottom] = [next, seatAtBottom];
  const names = view.engines.map((engine) => engine.name);
  redraw(analyst, names, () => names.map((name) => new Option(name, name)));
  if (document.activeElement !== analyst) analyst.value = view.analyst ?? "";
  analyst.hidden = names.length < 2;
  toggle.ariaPressed = `${view.analyst !== null}`;
  // A turn of a record that lacks its dice can be tried again only once they are set.
  const { retry, frame } = view;
  const needsDice = retry?.ply === frame.ply && frame.moves.length === 0;
  part("analysis").hidden = view.analyst === null || (retry !== null && !needsDice);
  part("dice-setting").hidden = view.faces.length === 0 || view.frame.outcome !== null;
  showPicker();
  showLines();
  drawArrows();
}
