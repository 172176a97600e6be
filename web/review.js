// The review: its chart, each seat's account, and each player's game in words.

/** @import { Findings, Verdict, View } from "./types.js" */
import { act, reason, request } from "./api.js";
import { showCoach, visitNext } from "./coach.js";
import { button, find, html, icon, onPress, parseSvg, part, redraw } from "./dom.js";
import { seatLabel } from "./figures.js";
import { toast } from "./notices.js";
import { withSettings } from "./settings.js";
import { showSigns } from "./turns.js";
import { SEAT_NAMES, signed } from "./words.js";

const CLASSES = ["inaccuracy", "mistake", "blunder"];

/** @type {View} */
let view;
/** @type {Findings | null} */
let findings = null;
/** Tells these findings from any others. */
let fetched = "";
let fetchedGame = 0;
let isFetching = false;

const effort = find("effort", HTMLSelectElement);
effort.addEventListener("change", () => {
  withSettings((settings) => settings.setItem("effort", effort.value));
  void act({ do: "review", effort: effort.value });
});

function startReview() {
  /** @type {string | null} */
  let chosen = null;
  withSettings((settings) => (chosen = settings.getItem("effort")));
  const known = [...effort.options].find((option) => option.value === chosen);
  return act({ do: "review", usual: known?.value });
}

const toggle = onPress("open-review", () =>
  view.review ? act({ do: "close-review" }) : startReview(),
);
const offer = onPress("offer-review", startReview);
const renew = onPress("renew-review", () => act({ do: "review" }));

part("chart").addEventListener("click", ({ target }) => {
  const turn = target instanceof SVGElement && target.dataset.turn;
  if (turn) void act({ do: "visit", ply: Number(turn) });
});

/**
 * @param {Findings["accounts"][number]} account
 * @param {Verdict[]} slips
 */
function accountRow({ seat, loss, luck }, slips) {
  const counts = CLASSES.map((name) => {
    const own = slips.filter((slip) => slip.seat === seat && slip.class === name);
    const attributes = { class: name, title: `Next ${name} by ${SEAT_NAMES[seat]}` };
    return own.length > 0 ? button(`${own.length}`, () => visitNext(own), attributes) : "0";
  });
  const lucks = view.faces.length > 0 ? [luck === null ? "–" : signed(luck)] : [];
  const cells = [...counts, loss?.toFixed(2) ?? "–", ...lucks];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, seatLabel(seat)),
    ...cells.map((it) => html("td", {}, it)),
  );
}

/**
 * @param {Findings["recaps"][number]} recap
 * @param {number} index
 */
function recapOf({ seat, name, sentences, turns }, index) {
  const head = html(
    "summary",
    {},
    icon(`seat-${seat}`),
    html("b", {}, name),
    ` ${sentences.join(" ")}`,
  );
  const links = turns.map(([ply, text]) =>
    button(text, () => act({ do: "visit", ply }), { class: "link" }),
  );
  const details = html("details", {}, head, ...links);
  details.open = !view.players[index]?.engine || view.players.every((player) => player.engine);
  return details;
}

/** One request at a time, however fast the verdicts come. What is there stays until the answer. */
async function fetchFindings() {
  const { game, review, players } = view;
  if (!review || game !== fetchedGame) {
    findings = null;
    fetched = "";
    fetchedGame = game;
  }
  const id = review ? JSON.stringify([game, review.id, players]) : "";
  if (id === fetched || isFetching) return;
  isFetching = true;
  /** @type {Findings | null} */
  const answer = await request("api/review")
    .then((response) => response.json())
    .finally(() => (isFetching = false));
  if (game === view.game) {
    findings = answer;
    fetched = id;
  }
  showReview(view);
}

/** @param {number} shared How many turns of the line that is shown are reviewed. */
function showFindings(shared) {
  const { chart = "", accounts = [], slips = [], recaps = [], caveat = "" } = findings ?? {};
  redraw(part("recaps"), recaps, () => recaps.map(recapOf));
  redraw(part("chart"), findings && fetched, () => [chart && parseSvg(chart)]);
  redraw(part("accounts"), findings && fetched, () => accounts.map((it) => accountRow(it, slips)));
  part("chart").querySelector(".current")?.classList.remove("current");
  part("chart").querySelector(`[data-turn="${view.frame.ply}"]`)?.classList.add("current");
  part("luck-head").hidden = view.faces.length === 0;
  part("caveat").textContent = caveat;
  showSigns(slips.filter((slip) => slip.ply < shared));
}

/** @param {View} next */
export function showReview(next) {
  view = next;
  fetchFindings().catch((error) => toast(reason(error)));
  const { review, frame, list } = view;
  toggle.setAttribute("aria-pressed", `${review !== null}`);
  toggle.disabled = view.practice !== null || (!review && list.length === 0);
  const shared = review?.shared ?? 0;
  part("review-reach").hidden = shared === list.length || view.retry !== null;
  part("reach").textContent = `The review covers ${shared} of this line's ${list.length} turns.`;
  renew.textContent = shared === review?.turns ? "Review all" : "Review this line";
  offer.hidden = !frame.outcome || review !== null || view.analyst !== null || toggle.disabled;
  part("findings").hidden = !findings?.chart;
  part("review-effort").hidden = !review;
  if (review && document.activeElement !== effort) effort.value = review.effort;
  showFindings(shared);
  showCoach(view, findings);
}
