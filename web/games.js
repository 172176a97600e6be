// The dialog for records: saving, loading, copying a FEN, and going back to an earlier game.

/** @import { Action, SavedGame, View } from "./types.js" */
import { attempt, reason, request } from "./api.js";
import { button, find, html, icon, onPress, part } from "./dom.js";
import { SEATS } from "./words.js";

/** The server's limit on a request. A larger file is not even read. */
const MOST_BYTES = 4 * 1024 * 1024;

const dialog = find("games", HTMLDialogElement);
const text = find("record", HTMLTextAreaElement);
const number = find("game-number", HTMLInputElement);
const file = find("file", HTMLInputElement);

/** @param {unknown} error */
function complain(error) {
  part("games-error").textContent = reason(error);
}

/** @param {Action} action */
const switchTo = (action) => attempt(action).then(() => dialog.close(), complain);

/**
 * Makes a button copy a field, and gives the way to fill that.
 * @param {string} id
 * @param {HTMLInputElement} field
 * @param {string} label
 */
function copier(id, field, label) {
  const copy = onPress(id, async () => {
    field.select();
    const copied = navigator.clipboard.writeText(field.value).then(() => "Copied");
    copy.textContent = await copied.catch(() => "Press Ctrl+C");
  });
  return (/** @type {string} */ value) => ([field.value, copy.textContent] = [value, label]);
}

const showFen = copier("copy-fen", find("fen", HTMLInputElement), "Copy FEN");
const showFen4 = copier("copy-fen4", find("fen4", HTMLInputElement), "Copy FEN4");

file.addEventListener("change", async () => {
  const chosen = file.files?.[0];
  if (!chosen) return;
  if (chosen.size > MOST_BYTES) return complain("The file is larger than 4 MiB.");
  complain("");
  // The program reads the bytes, so that a file means here what it means to the commands.
  try {
    text.value = await (await request("/api/text", { method: "POST", body: chosen })).text();
  } catch (error) {
    text.value = "";
    complain(`${chosen.name}, ${reason(error)}`);
  }
  file.value = "";
});

part("load-form").addEventListener("submit", (event) => {
  event.preventDefault();
  void switchTo({ do: "load", record: text.value, number: number.valueAsNumber });
});

/** @param {SavedGame} game */
function shelfRow({ id, changed, variant, names, points, turns, over }) {
  const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = `${when} · ${variant} · ${turns} turns${over ? " · finished" : ""}`;
  const seats = SEATS.map((seat, index) => {
    const name = html("bdi", {}, names[index] ?? "");
    return html("span", {}, icon(`seat-${seat}`), name, html("b", {}, `${points[index]}`));
  });
  const row = button("", () => switchTo({ do: "open", id }), { class: "shelved" });
  row.append(html("small", {}, facts), ...seats);
  return row;
}

/** @param {View} view */
export async function openGames(view) {
  showFen(view.frame.fen);
  showFen4(view.frame.fen4 ?? "");
  part("for-site").hidden = view.frame.fen4 === null;
  complain("");
  part("shelf").replaceChildren();
  dialog.showModal();
  try {
    /** @type {SavedGame[]} */
    const games = await (await request("/api/games")).json();
    part("shelf").replaceChildren(...games.map(shelfRow));
  } catch (error) {
    complain(error);
  }
}
