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
export function showEntry({ studying, retry, frame, faces, countsPlaces }) {
  // A turn of a record that lacks its dice can be tried again only once they are set.
  const needsDice = retry?.ply === frame.ply && frame.moves.length === 0;
  part("entering").hidden = !studying || frame.outcome !== null || (retry !== null && !needsDice);
  const example = faces.length > 0 ? "35 a2a3 b1c3" : countsPlaces ? "b1c3 or Ne4-f6" : "b1c3";
  typed.placeholder = `Type a turn: ${example}`;
  if (!typed.value) part("typed-error").textContent = "";
}
