// A card for each seat, at the corner of the board where its army starts.

/** @import { Standing, View } from "./types.js" */
import { html, icon, part, redraw } from "./dom.js";
import { smallDice } from "./figures.js";
import { quarter } from "./geometry.js";
import { SEAT_NAMES, kindOf, listed, pieceName, placeName } from "./words.js";

const MOST_SINGLY = 4;

/** @param {Standing["kings"]} kings */
function kingsTaken(kings) {
  const taken = kings.filter((king) => king.taken).map((king) => SEAT_NAMES[king.seat]);
  const label = `Kings taken towards the 54: ${listed(taken) || "none"}`;
  const icons = kings.map((king) => (king.taken ? icon(`${king.seat}K`) : icon("K", "missing")));
  return html("span", { class: "kings", role: "img", title: label }, ...icons);
}

/** @param {Standing["captured"]} captured */
function spoils(captured) {
  const label = `Captured: ${listed(captured.map(pieceName)) || "nothing"}`;
  const kinds = [...new Set(captured.map(kindOf))].map((kind) =>
    captured.filter((piece) => kindOf(piece) === kind),
  );
  // A long row is counted by kind, so that it stays legible.
  const counted = kinds.map(([piece = "", ...more]) =>
    html("span", {}, icon(piece), more.length > 0 && `${more.length + 1}`),
  );
  const icons =
    captured.length > MOST_SINGLY
      ? counted
      : captured.map((piece) => html("span", {}, icon(piece)));
  return html("span", { class: "spoils", role: "img", title: label }, ...icons);
}

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return html("span", { class: "clock", title: "Time left" }, time);
}

/**
 * @param {View} view
 * @param {number} bottom
 */
export function showSeats({ frame, players, kind }, bottom) {
  const isAlone = kind === "play" && players.filter((player) => !player.engine).length === 1;
  frame.standings.forEach((standing, index) => {
    const { seat } = standing;
    const card = part(`corner-${quarter(index, bottom)}`);
    const name = players[index]?.name || (isAlone ? "You" : SEAT_NAMES[seat]);
    const moving = seat === frame.seat && !frame.outcome;
    const last = frame.recent.findLast((turn) => turn.seat === seat)?.dice ?? [];
    const dice = moving ? frame.dice.map((die) => die.face) : last;
    card.className = `card seat-${seat}`;
    card.classList.toggle("moving", moving);
    const winner = frame.outcome?.winners.includes(seat) ?? false;
    card.classList.toggle("out", standing.out && !winner);
    card.classList.toggle("winner", winner);
    card.setAttribute(
      "aria-label",
      SEAT_NAMES[seat] +
        (standing.out ? (standing.place === null ? ", with no pieces left" : ", out") : ""),
    );
    const places = frame.standings.map((other) => other.place);
    const place =
      standing.place &&
      html("span", { class: "place", title: "Place" }, placeName(standing.place, places));
    redraw(card, [standing, places, name, dice], () => [
      icon(`seat-${seat}`, "sign"),
      html(
        "span",
        { class: "who" },
        html("bdi", { title: name }, name),
        smallDice(dice),
        standing.clock !== null && clockFace(standing.clock),
      ),
      html(
        "span",
        { class: "haul" },
        place || kingsTaken(standing.kings),
        spoils(standing.captured),
      ),
      html("span", { class: "points", title: "Points" }, `${standing.points}`),
    ]);
  });
}
