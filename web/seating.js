// The fields that give each seat to a person or an engine, and the buttons that choose one's own seat.

/** @import { Player, Seat, View } from "./types.js" */
import { button, html, part } from "./dom.js";
import { seatLabel } from "./figures.js";
import { SEATS, SEAT_NAMES } from "./words.js";

/** The level that is offered where no engine has one yet. */
const FIRST_LEVEL = 5;

/** @type {ReturnType<typeof seatRow>[]} */
let rows = [];

/**
 * @param {Seat} seat
 * @param {Player} player
 * @param {View} view
 */
function seatRow(seat, player, { engines, seating }) {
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
  level.value = `${player.level ?? seating.find((it) => it.level !== null)?.level ?? FIRST_LEVEL}`;
  const adapt = () => {
    name.hidden = who.value !== "";
    level.hidden = !engines[who.selectedIndex - 1]?.levels;
  };
  who.addEventListener("change", refresh);
  return { seat, who, name, level, adapt };
}

/** The seats of people, as the buttons that choose them name them. */
const people = () => rows.flatMap(({ seat, who }) => (who.value === "" ? [seat] : [])).join("");

function refresh() {
  rows.forEach((row) => row.adapt());
  for (const choice of part("seat-choice").querySelectorAll("button"))
    choice.setAttribute("aria-pressed", `${choice.value === people()}`);
}

/**
 * Gives these seats to people, and the others to engines.
 * @param {string} seats
 */
export function chooseSeats(seats) {
  const former = rows.find((row) => row.seat === people());
  const chosen = rows.find((row) => row.seat === seats);
  if (former && chosen && !chosen.name.value) {
    chosen.name.value = former.name.value;
    former.name.value = "";
  }
  for (const { seat, who } of rows)
    who.selectedIndex = seats.includes(seat) ? 0 : Math.max(1, who.selectedIndex);
  refresh();
}

/**
 * @param {View} view
 * @param {Player[]} players
 * @param {{out?: Seat[], namesOnly?: boolean}} options `out` are the seats that cannot be chosen.
 */
export function drawSeating(view, players, { out = [], namesOnly = false } = {}) {
  rows = players.map((player, index) => seatRow(SEATS[index] ?? "r", player, view));
  const cells = rows.flatMap(({ seat, who, name, level }) => {
    who.hidden = namesOnly;
    return [seatLabel(seat), who, html("span", {}, name, level)];
  });
  part("seating").replaceChildren(...cells);
  part("seating").classList.toggle("names", namesOnly);
  const choices = SEATS.map((seat) => {
    const attributes = { value: seat, "aria-label": `Play as ${SEAT_NAMES[seat]}` };
    const choice = button("", () => chooseSeats(seat), attributes);
    choice.append(seatLabel(seat));
    choice.disabled = out.includes(seat);
    return choice;
  });
  const everyone = SEATS.join("");
  const all = button("All four", () => chooseSeats(everyone), { value: everyone });
  part("seat-choice").replaceChildren(...choices, all);
  refresh();
}

/** @returns {Player[]} */
export const seatedPlayers = () =>
  rows.map(({ who, name, level }) => ({
    name: name.value,
    engine: who.value || null,
    level: level.hidden ? null : Number(level.value),
  }));
