// The list of turns, a round to a row, and stepping through it.

/** @import { Slip, Turn, View } from "./types.js" */
import { act } from "./api.js";
import { html, onPress, part, redraw } from "./dom.js";
import { figurines, kindsOf, seatLabel, smallDice } from "./figures.js";
import { SEATS, describeTurn, kindOf } from "./words.js";

const list = part("turns");
const first = onPress("first", () => act({ do: "go", ply: 0 }));
const previous = onPress("previous", () => act({ do: "step", by: -1 }));
const next = onPress("next", () => act({ do: "step", by: 1 }));
const last = onPress("last", () => act({ do: "go" }));

part("turn-heads").append(html("span"), ...SEATS.map(seatLabel));

list.addEventListener("click", ({ target }) => {
  const ply = target instanceof Element && target.closest("button")?.dataset.ply;
  if (ply) void act({ do: "go", ply: Number(ply) });
});

/**
 * @param {Turn} turn
 * @param {View} view
 */
function cell({ ply, seat, dice, moves, resigns, comment }, view) {
  const attributes = {
    class: `turn by-${seat}${comment ? " commented" : ""}`,
    tabindex: -1,
    "data-ply": ply + 1,
    "aria-label": describeTurn(seat, dice, moves, resigns),
  };
  // Each die stands beside the move that it allowed.
  const swapped = moves[0] && dice[0] && !kindsOf(view, dice[0]).includes(kindOf(moves[0].piece));
  const ordered = swapped ? [...dice].reverse() : dice;
  return html("button", attributes, smallDice(ordered), figurines(moves, false, resigns));
}

/** @param {View} view */
function showRounds(view) {
  /** @type {Turn[][]} */
  const rounds = [];
  for (const turn of view.turns) {
    const round = rounds.at(-1);
    if (round?.[0]?.round === turn.round) round.push(turn);
    else rounds.push([turn]);
  }
  while (list.childElementCount > rounds.length) list.lastElementChild?.remove();
  const rows = [...list.children];
  rounds.forEach((round, index) => {
    const row = rows[index] ?? list.appendChild(html("div", { class: "round" }));
    redraw(row, round, () => [
      html("span", {}, `${round[0]?.round}`),
      ...round.map((turn) => cell(turn, view)),
    ]);
  });
}

/** Not by `scrollIntoView`, which on a phone would scroll the board away. */
function centreCurrent() {
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}
new ResizeObserver(centreCurrent).observe(list);

let revision = 0;

/** @param {View} view */
export function showTurns(view) {
  if (view.revision === revision) return;
  revision = view.revision;
  const { turns, frame } = view;
  showRounds(view);
  const current = list.querySelector(`[data-ply="${frame.ply}"]`);
  const marked = list.querySelector("[aria-current]");
  if (current !== marked) {
    marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    requestAnimationFrame(centreCurrent);
  }
  part("comment").textContent = turns[frame.ply - 1]?.comment ?? "";
  first.disabled = previous.disabled = frame.ply === 0;
  next.disabled = last.disabled = frame.ply === turns.length;
  last.classList.toggle("primary", !last.disabled && !view.analyst);
}

/**
 * Puts the review's signs, such as ??, on their turns.
 * @param {Slip[]} slips
 */
export function showSigns(slips) {
  const signs = new Map(slips.map((slip) => [`${slip.ply + 1}`, slip]));
  const turns = slips.length > 0 ? "button" : "button[data-sign]";
  for (const turn of list.querySelectorAll(turns)) {
    const slip = signs.get(turn.getAttribute("data-ply") ?? "");
    if (slip?.sign) turn.setAttribute("data-sign", slip.sign);
    else turn.removeAttribute("data-sign");
    turn.ariaDescription = slip?.class ?? null;
  }
}
