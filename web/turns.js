// The list of turns, a round to a row, with the lines that branch off; and stepping through it.

/** @import { Branch, Turn, Verdict, View } from "./types.js" */
import { act } from "./api.js";
import { button, html, onPress, part, redraw, worded } from "./dom.js";
import { figurines, kindsOf, seatLabel, smallDice } from "./figures.js";
import { previewed, stepPreview } from "./preview.js";
import { SEATS, describeTurn, kindOf } from "./words.js";

/** @type {Record<string, string | undefined>} */
const EVENT_SIGNS = {
  triumph: "T",
  promotion: "↑",
  waiting: "W",
  out: "†",
  kings: "K",
  checks: "+",
};

const list = part("turns");
const first = onPress("first", () => act({ do: "go", ply: 0 }));
const previous = onPress("previous", () => stepPreview(-1) || act({ do: "step", by: -1 }));
const next = onPress("next", () => stepPreview(1) || act({ do: "step", by: 1 }));
const last = onPress("last", () => act({ do: "go" }));

/** @type {View} */
let view;

part("turn-heads").append(html("span"), ...SEATS.map(seatLabel));
list.addEventListener("click", ({ target }) => {
  const ply = target instanceof Element && target.closest("button")?.dataset.ply;
  if (ply) void act({ do: "go", ply: Number(ply) });
});

/** @param {Turn} turn */
function drawn({ dice, moves, site }) {
  if (site) return [html("span", { class: "site" }, site)];
  // Each die stands beside the move that it allowed.
  const swapped = moves[0] && dice[0] && !kindsOf(view, dice[0]).includes(kindOf(moves[0].piece));
  return [smallDice(swapped ? [...dice].reverse() : dice), figurines(moves)];
}

/** @param {Turn} turn */
const described = (turn) => describeTurn(view.frame.edges, turn);

/** @param {Turn} turn */
function cell(turn) {
  const { ply, seat, marks, commented, events } = turn;
  const attributes = {
    class: `turn by-${seat}${ply >= view.list.main ? " aside" : ""}`,
    tabindex: -1,
    "data-ply": ply + 1,
  };
  const signs = events.map(({ kind, text }) =>
    html("i", { class: `event ${kind}`, title: text }, EVENT_SIGNS[kind] ?? ""),
  );
  const notes = html("span", { class: "notes" }, ...signs, marks, commented && "…");
  const sentence = [described(turn), ...events.map((event) => event.text)].join(" ");
  return html("button", attributes, ...worded(sentence, ...drawn(turn), notes));
}

/** @param {Branch} branch */
function branchButton({ opening, length, isMain }) {
  const [kind, more] = [isMain ? "Main line" : "Side line", length - opening.length];
  const select = () => act({ do: "select", node: opening[0]?.node, game: view.game });
  const label = `${kind}: ${opening.map(described).join(" ")}${more > 0 ? ` And ${more} more.` : ""}`;
  const element = button("", select, { class: "branch" });
  const rest = more > 0 ? [html("small", {}, `+${more}`)] : [];
  element.append(...worded(label, html("small", {}, kind), ...opening.flatMap(drawn), ...rest));
  return element;
}

function showRounds() {
  const { turns, branches, length, main } = view.list;
  /** @type {Map<number, {turns: Turn[], branches: Branch[]}>} */
  const rounds = new Map();
  const at = (round = 0) =>
    rounds.get(round) ?? rounds.set(round, { turns: [], branches: [] }).get(round);
  turns.forEach((turn) => at(turn.round)?.turns.push(turn));
  branches.forEach((branch) => at(branch.opening[0]?.round)?.branches.push(branch));
  const rows = part("rounds");
  while (rows.childElementCount > rounds.size) rows.lastElementChild?.remove();
  const old = [...rows.children];
  [...rounds].forEach(([number, round], index) => {
    const row = old[index] ?? rows.appendChild(html("div", { class: "round" }));
    redraw(row, [round, round.turns.map((turn) => turn.ply >= main)], () => [
      html("span", {}, `${number}`),
      ...round.turns.map(cell),
      round.branches.length > 0 &&
        html("div", { class: "branches" }, ...round.branches.map(branchButton)),
    ]);
  });
  const [from, to] = [turns[0]?.ply ?? 0, (turns.at(-1)?.ply ?? -1) + 1];
  Object.assign(part("earlier"), { hidden: from === 0 }).dataset.ply = `${from}`;
  Object.assign(part("later"), { hidden: to >= length }).dataset.ply = `${to + 1}`;
}

/** Not by `scrollIntoView`, which on a phone would scroll the board away. */
function centreCurrent() {
  const current = list.querySelector("[aria-current]");
  const middle = current instanceof HTMLElement ? current.offsetTop + current.offsetHeight / 2 : 0;
  list.scrollTop = middle - list.clientHeight / 2;
}
new ResizeObserver(centreCurrent).observe(list);

/** @param {View} shown */
export function showTurns(shown) {
  const isNew = shown.revision !== view?.revision;
  view = shown;
  const { ply } = view.frame;
  first.disabled = ply === 0;
  last.disabled = ply === view.list.length;
  previous.disabled = first.disabled && !previewed();
  next.disabled = last.disabled && !previewed();
  if (!isNew) return;
  showRounds();
  const current = list.querySelector(`.turn[data-ply="${ply}"]`);
  const marked = list.querySelector("[aria-current]");
  if (current !== marked) {
    marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    requestAnimationFrame(centreCurrent);
  }
  last.classList.toggle("primary", !last.disabled && view.mode === "playing");
}

/**
 * Puts the review's signs, such as ??, on their turns.
 * @param {Verdict[]} slips
 */
export function showSigns(slips) {
  const signs = new Map(slips.map((slip) => [`${slip.ply + 1}`, slip]));
  const turns = slips.length > 0 ? ".turn" : ".turn[data-sign]";
  for (const turn of list.querySelectorAll(turns)) {
    const slip = signs.get(turn.getAttribute("data-ply") ?? "");
    for (const signed of [turn, turn.querySelector(".notes")]) {
      if (slip?.sign) signed?.setAttribute("data-sign", slip.sign);
      else signed?.removeAttribute("data-sign");
    }
    if (slip?.class) turn.setAttribute("aria-description", slip.class);
    else turn.removeAttribute("aria-description");
  }
}
