// Entering a game from a real board or a score sheet: its players, and typed turns.

/** @import { View } from "./types.js" */
import { attempt, reason } from "./api.js";
import { find, html, part } from "./dom.js";
import { seatLabel, variantOptions } from "./figures.js";
import { submitGame } from "./switching.js";
import { SEATS } from "./words.js";

const dialog = find("entry", HTMLDialogElement);
const variant = find("entry-variant", HTMLSelectElement);
const typed = find("typed", HTMLInputElement);
/** @type {number | null} The game that what is typed is meant for. */
let typedFor = null;

variant.append(...variantOptions());
const names = SEATS.map((seat) => {
  const name = html("input", { maxlength: 60, placeholder: "Name" });
  part("entry-names").append(html("label", {}, seatLabel(seat), name));
  return name;
});

part("entry-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const game = { names: names.map((name) => name.value), variant: variant.value, fen: "" };
  await submitGame(dialog, { do: "enter", ...game });
});

typed.addEventListener("input", () => (part("typed-error").textContent = ""));

part("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed.value;
  if (!text.trim()) return;
  typed.value = "";
  try {
    await attempt(({ revision }) => ({ do: "type", text, revision }));
    part("typed-error").textContent = "";
  } catch (error) {
    typed.value = `${text} ${typed.value}`.trim();
    part("typed-error").textContent = reason(error);
  }
});

/** @param {View} view */
export function openEntry(view) {
  if (names.every((name) => !name.value)) variant.value = view.variant;
  part("entry-error").textContent = "";
  dialog.showModal();
}

/** @param {View} view */
export function showEntry({ mode, review, analyst, frame, faces, countsPlaces, game }) {
  if (game !== typedFor) typed.value = "";
  typedFor = game;
  // A review has no need of it, but where a turn lacks its dice.
  const lacksDice = faces.length > 0 && frame.dice.length === 0;
  const isNeeded = review === null || analyst !== null || lacksDice;
  part("entering").hidden = mode === "playing" || frame.outcome !== null || !isNeeded;
  part("entering").classList.toggle("foremost", mode === "entering" || (lacksDice && !analyst));
  const example = faces.length > 0 ? "35 a2a3 b1c3" : countsPlaces ? "Ne4-f6" : "b1c3";
  typed.placeholder = `Type: ${example}`;
  if (!typed.value) part("typed-error").textContent = "";
}
