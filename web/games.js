// The dialog for records: saving, loading, copying a FEN, and going back to an earlier game.

/** @import { SavedGame, View } from "./types.js" */
import { reason, request } from "./api.js";
import { button, find, html, icon, onPress, part } from "./dom.js";
import { host } from "./host.js";
import { download, submitGame } from "./switching.js";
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

onPress("save-record", () => download("record"));
onPress("save-pgn4", () => download("pgn4"));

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
const showGameLink = copier(
  "copy-game-link",
  find("game-link", HTMLInputElement),
  "Copy link to game",
);
const showPositionLink = copier(
  "copy-position-link",
  find("position-link", HTMLInputElement),
  "Copy link to position",
);
const showFen4 = copier("copy-fen4", find("fen4", HTMLInputElement), "Copy FEN4");

file.addEventListener("change", async () => {
  const chosen = file.files?.[0];
  if (!chosen) return;
  if (chosen.size > MOST_BYTES) return complain("The file is larger than 4 MiB.");
  complain("");
  // The program reads the bytes, so that a file means here what it means to the commands.
  try {
    text.value = await (await request("api/text", { method: "POST", body: chosen })).text();
  } catch (error) {
    text.value = "";
    complain(`${chosen.name}, ${reason(error)}`);
  }
  file.value = "";
});

part("load-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await submitGame(dialog, { do: "load", record: text.value, number: number.valueAsNumber });
});

/** @param {SavedGame} game */
function shelfRow({ id, changed, variant, origin, names, points, turns, sideTurns, over }) {
  const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const sides = sideTurns > 0 && `${sideTurns} in side lines`;
  const isEntered = origin === "entered" && "entered";
  const facts = [
    when,
    variant,
    isEntered,
    `${turns} turn${turns === 1 ? "" : "s"}`,
    sides,
    over && "finished",
  ]
    .filter(Boolean)
    .join(" · ");
  const seats = SEATS.map((seat, index) => {
    const name = html("bdi", {}, names[index] ?? "");
    return html("span", {}, icon(`seat-${seat}`), name, html("b", {}, `${points[index]}`));
  });
  const row = button("", () => submitGame(dialog, { do: "open", id }), { class: "shelved" });
  row.append(html("small", {}, facts), ...seats);
  return row;
}

/** @param {View} view */
async function showLinks({ variant, frame }) {
  part("links").hidden = !host.linkTo;
  if (!host.linkTo) return;
  showGameLink("");
  showPositionLink(await host.linkTo(`[Variant "${variant}"] [FEN "${frame.fen}"] *`));
  showGameLink(await host.linkTo(await (await request("api/record")).text()));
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
    const games = await (await request("api/games")).json();
    part("shelf").replaceChildren(...games.map(shelfRow));
    await showLinks(view);
  } catch (error) {
    complain(error);
  }
}
