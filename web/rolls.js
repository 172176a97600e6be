// Before the throw: the best turn for every roll, and what it is worth.

/** @import { RollRow, View } from "./types.js" */
import { act } from "./api.js";
import { button, html, part, redraw, worded } from "./dom.js";
import { figurines, smallDice } from "./figures.js";
import { describeMoves, signed } from "./words.js";

/** @type {View} */
let view;

/** @param {RollRow} row */
function cells({ dice, moves, lead }) {
  return [smallDice(dice), figurines(moves, true), html("b", {}, signed(lead))];
}

/** @param {View} next */
export function showRolls(next) {
  view = next;
  const { rows = [], depth = null, mean = null, running = false } = view.rolls ?? {};
  part("rolls").hidden = !view.rolls;
  part("rolls-head").setAttribute("aria-busy", `${running}`);
  const basis = view.rolls?.exact ? "exact" : `at depth ${depth}`;
  part("rolls-head").textContent =
    mean === null ? "" : `The lead is ${signed(mean)}. By roll, ${basis}:`;
  const table = part("roll-rows");
  while (table.childElementCount > rows.length) table.lastElementChild?.remove();
  rows.forEach((row, index) => {
    const play = () =>
      act({ do: "play", turn: view.rolls?.rows[index]?.played, revision: view.revision });
    const element = table.children[index] ?? table.appendChild(button("", play, { class: "roll" }));
    const [chance, wins] = [row.chance, row.wins].map((share) => Math.round(100 * share));
    const figures = `Lead ${signed(row.lead)}, wins ${wins}%`;
    element.setAttribute("title", `Thrown ${chance}% of the time. ${figures}`);
    const sentence = `With ${row.dice.join(" and ")}: ${describeMoves(view.frame.edges, row.moves)}. ${figures}`;
    redraw(element, row, () => worded(sentence, ...cells(row)));
  });
}
