// The dialog that sets up a game: who sits where, the variant, the pace and the start.

/** @import { Player, Seat, View } from "./types.js" */
import { attempt, reason } from "./api.js";
import { find, html, part, redraw } from "./dom.js";
import { seatLabel, variantOptions } from "./figures.js";
import { submitGame } from "./switching.js";
import { SEATS, SEAT_NAMES } from "./words.js";

const dialog = find("setup", HTMLDialogElement);
const variant = find("variant", HTMLSelectElement);
const pace = find("pace", HTMLSelectElement);
const fen = find("start-fen", HTMLTextAreaElement);

variant.append(...variantOptions());

/** @type {(() => Player)[]} */
let readers = [];

/**
 * The controls for one seat, and a way to read them.
 * @param {Seat} seat
 * @param {Player} player
 * @param {View} view
 */
function seatRow(seat, player, { engines, players }) {
  /** @type {(what: string) => Record<string, string>} */
  const labelled = (what) => ({ "aria-label": `${SEAT_NAMES[seat]} ${what}` });
  const options = engines.map(({ name }) => new Option(name, name));
  const who = html("select", labelled("player"), new Option("Person", ""), ...options);
  const name = html("input", { ...labelled("name"), maxlength: 60, placeholder: "Name" });
  const level = html("select", labelled("level"));
  const top = Math.max(...engines.map((engine) => engine.levels ?? 0));
  for (let at = 0; at <= top; at++) level.add(new Option(`Level ${at}`, `${at}`));
  who.selectedIndex = 1 + engines.findIndex((engine) => engine.name === player.engine);
  name.value = player.engine ? "" : player.name;
  level.value = `${player.level ?? players.find((other) => other.level !== null)?.level ?? top}`;
  const adapt = () => {
    name.hidden = who.value !== "";
    level.hidden = !engines[who.selectedIndex - 1]?.levels;
  };
  who.addEventListener("change", adapt);
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    part("reseat").click();
  });
  adapt();
  const read = () => ({
    name: name.value,
    engine: who.value || null,
    level: level.hidden ? null : Number(level.value),
  });
  return { cells: [seatLabel(seat), who, html("span", {}, name, level)], read };
}

/**
 * What was typed stays from one opening to the next, unless the game or its players have changed.
 * @param {View} view
 */
export function openSetup(view) {
  redraw(part("seating"), [view.game, view.players, view.pace], () => {
    const rows = view.players.map((player, index) => seatRow(SEATS[index] ?? "r", player, view));
    readers = rows.map((row) => row.read);
    variant.value = view.variant;
    pace.value = `${view.pace}`;
    if (pace.selectedIndex < 0)
      pace.add(new Option(`${view.pace} ms`, `${view.pace}`, false, true));
    return rows.flatMap((row) => row.cells);
  });
  part("setup-error").textContent = "";
  dialog.showModal();
}

part("setup-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const seating = { players: readers.map((read) => read()), pace: Number(pace.value) };
  if (event.submitter?.id === "reseat") {
    const complain = (/** @type {unknown} */ error) =>
      (part("setup-error").textContent = reason(error));
    await attempt({ do: "seat", ...seating }).then(() => dialog.close(), complain);
  } else if (
    await submitGame(dialog, { do: "new", ...seating, variant: variant.value, fen: fen.value })
  ) {
    fen.value = "";
  }
});
