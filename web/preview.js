// Lines to step through. The board shows where one leads, and the game is not changed by it.

/** @import { Frame, LineStep } from "./types.js" */
import { postJson, reason } from "./api.js";
import { button, html, icon, part } from "./dom.js";
import { smallDice } from "./figures.js";
import { toast } from "./notices.js";
import { SEAT_NAMES } from "./words.js";

/** @typedef {{ply: number, turns: string[], count: number}} Place So many turns into a line that starts at `ply`. */

/** @type {Place | null} */
let place = null;
/** @type {Frame | null} */
let frame = null;
let redrawPage = () => {};

/** @param {() => void} listener */
export const onPreview = (listener) => void (redrawPage = listener);

/** The frame to draw in place of the game's, if any. */
export const previewed = () => frame;

/** @param {Place} place */
const keyOf = ({ ply, turns, count }) => `${ply} ${turns.slice(0, count).join(" ")}`;

/** Marks the turn that the board shows. */
export function markPreview() {
  const key = place && keyOf(place);
  for (const chip of document.querySelectorAll(".strip button"))
    chip.setAttribute("aria-pressed", `${chip.getAttribute("data-line") === key}`);
  part("main").classList.toggle("previewing", frame !== null);
  part("previewing").hidden = frame === null;
}

/** Forgets it, for a page that is about to be drawn anyway. */
export function dropPreview() {
  place = frame = null;
}

function endPreview() {
  if (!place) return;
  dropPreview();
  redrawPage();
}

/** @param {Place} next */
async function preview(next) {
  place = next;
  try {
    const turns = next.turns.slice(0, next.count);
    const answer = await postJson("api/preview", { ply: next.ply, turns });
    if (place !== next) return;
    frame = answer;
    redrawPage();
    const chip = document.querySelector('.strip [aria-pressed="true"]');
    if (chip instanceof HTMLElement && chip.parentElement)
      chip.parentElement.scrollTo(
        chip.offsetLeft - chip.parentElement.clientWidth / 2,
        chip.offsetTop,
      );
  } catch (error) {
    endPreview();
    toast(reason(error));
  }
}

/**
 * Steps within the line that is previewed, and says whether there is one.
 * @param {number} by
 */
export function stepPreview(by) {
  if (!place) return false;
  const count = Math.min(place.count + by, place.turns.length);
  if (count > 0) void preview({ ...place, count });
  else endPreview();
  return true;
}

/**
 * A line as a row of buttons, or nothing if it is empty.
 * @param {string} label
 * @param {number} ply How many turns of the shown line come before it.
 * @param {LineStep[]} steps
 */
export function strip(label, ply, steps) {
  const turns = steps.map((step) => step.played);
  const chips = steps.map(({ seat, dice, words }, index) => {
    const count = index + 1;
    const key = keyOf({ ply, turns, count });
    const press = () =>
      place && keyOf(place) === key ? endPreview() : preview({ ply, turns, count });
    const chip = button("", press, { "data-line": key });
    chip.append(html("span", { class: "unseen" }, `${SEAT_NAMES[seat]}: `));
    chip.append(icon(`seat-${seat}`), dice.length > 0 ? smallDice(dice) : "", words);
    return chip;
  });
  const attributes = { class: "strip", role: "group", "aria-label": label };
  return (
    steps.length > 0 && html("div", attributes, html("small", {}, label), html("div", {}, ...chips))
  );
}

part("previewing").addEventListener("click", endPreview);
part("squares").addEventListener("pointerup", endPreview);
document.addEventListener("keydown", ({ key }) => key === "Escape" && endPreview());
