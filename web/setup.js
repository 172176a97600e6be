// The dialog that seats players: for a new game, for playing on from a position, or in this game.
// It has one button, so Enter does what that says.

/** @import { Action, Player, Seat, View } from "./types.js" */
import { find, part } from "./dom.js";
import { variantOptions } from "./figures.js";
import { chooseSeats, drawSeating, seatedPlayers } from "./seating.js";
import { submitGame, tellKept } from "./switching.js";
import { SEATS } from "./words.js";

/**
 * @typedef {object} Purpose
 * @property {string} title
 * @property {string} note
 * @property {string} label That of the button.
 * @property {string[]} fields Those of `FIELDS` that it shows.
 * @property {() => Action} action The players and the pace are added to it.
 * @property {() => void} [done]
 */

const FIELDS = ["seat-choice", "pace-field", "variant-field", "start-field"];

const dialog = find("setup", HTMLDialogElement);
const variant = find("variant", HTMLSelectElement);
const pace = find("pace", HTMLSelectElement);
const fen = find("start-fen", HTMLTextAreaElement);

variant.append(...variantOptions());

/** @type {Purpose} */
let purpose;
/** What the fields were last filled from. What was typed stays for as long as that does. */
let filledFrom = "";

/**
 * @param {View} view
 * @param {Purpose} next
 * @param {() => void} seat Draws the players.
 * @param {unknown} [place] Whatever else they depend on.
 */
function open(view, next, seat, place) {
  purpose = next;
  const source = JSON.stringify([next.title, view.game, view.players, view.pace, place]);
  if (source !== filledFrom) {
    filledFrom = source;
    seat();
    variant.value = view.variant;
    pace.value = `${view.pace}`;
    if (pace.selectedIndex < 0)
      pace.add(new Option(`${view.pace} ms`, `${view.pace}`, false, true));
  }
  part("setup-title").textContent = next.title;
  part("setup-note").textContent = next.note;
  part("setup-submit").textContent = next.label;
  part("setup-error").textContent = "";
  FIELDS.forEach((id) => (part(id).hidden = !next.fields.includes(id)));
  dialog.showModal();
  // The focus would go to the first seat's button, where Enter would choose that seat.
  if (next.fields.includes("seat-choice")) part("setup-submit").focus();
}

/** @param {View} view */
export function openSetup(view) {
  const done = () => {
    fen.value = "";
    tellKept(view);
  };
  const setUp = {
    title: "Set up a game",
    note: "Choose your seat, or give each seat to a person or an engine.",
    label: "Start new game",
    fields: FIELDS,
    action: () => ({ do: "new", variant: variant.value, fen: fen.value }),
    done,
  };
  open(view, setUp, () => drawSeating(view, view.seating));
}

/** @param {View} view */
export function openPlayers(view) {
  const namesOnly = view.kind !== "play";
  const people = view.players.map(({ name }) => ({ name, engine: null, level: null }));
  const change = {
    title: "The players of this game",
    note: "",
    label: "Change players",
    fields: namesOnly ? [] : ["pace-field"],
    action: () => ({ do: "seat" }),
  };
  open(view, change, () => drawSeating(view, namesOnly ? people : view.players, { namesOnly }));
}

/**
 * The person is offered the seat to move, unless these players are a person in the game against engines.
 * @param {View} view
 * @param {Player[]} players
 * @param {{seat: Seat, out: Seat[]}} position
 * @param {Pick<Purpose, "action" | "done">} start
 */
function openPlay(view, players, { seat, out }, start) {
  const play = {
    title: "Play from here",
    note: "Choose your seat. A new game starts, and what is on the board now stays under Games.",
    label: "Start playing",
    fields: ["seat-choice", "pace-field"],
    ...start,
  };
  const hasPerson = SEATS.some((it, index) => !out.includes(it) && !players[index]?.engine);
  const draw = () => {
    drawSeating(view, players, { out });
    if (!hasPerson || !players.some((player) => player.engine)) chooseSeats(seat);
  };
  open(view, play, draw, [players, seat, out]);
}

/**
 * Offers to play on from the position that is shown.
 * @param {View} view
 */
export function openPlayOn(view) {
  const { seat, standings } = view.frame;
  const out = standings.flatMap((standing) => (standing.out ? [standing.seat] : []));
  openPlay(view, view.players, { seat, out }, { action: () => ({ do: "play-on" }) });
}

/**
 * The same for a position of the editor.
 * @param {View} view
 * @param {{variant: string, fen: string, seat: Seat, out: Seat[]}} position
 * @param {() => void} done
 */
export function openPlayFrom(view, position, done) {
  const nameless = SEATS.map(() => ({ name: "", engine: null, level: null }));
  const action = () => ({ do: "new", variant: position.variant, fen: position.fen });
  openPlay(view, nameless, position, { action, done });
}

part("setup-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { action, done } = purpose;
  const seating = { players: seatedPlayers(), pace: Number(pace.value) };
  if (await submitGame(dialog, { ...action(), ...seating })) done?.();
});
