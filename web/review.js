// The review: its chart, each seat's account, and going to a mistake to try it again.

/** @import { Findings, Slip, View } from "./types.js" */
import { act, reason, request } from "./api.js";
import { button, find, html, icon, onPress, parseSvg, part, redraw } from "./dom.js";
import { seatLabel } from "./figures.js";
import { toast } from "./notices.js";
import { showSigns } from "./turns.js";
import { SEATS, SEAT_NAMES, describeLoss, signed } from "./words.js";

const CLASSES = ["inaccuracy", "mistake", "blunder"];

/** @type {View} */
let view;
/** @type {Findings | null} */
let findings = null;
/** The id of the review whose findings have been asked for. */
let fetched = 0;

/** On a phone its panel lies below the list of turns. */
async function begin() {
  await act({ do: "review" });
  part("review").scrollIntoView({ block: "nearest" });
}

const toggle = onPress("open-review", () => (view.review ? act({ do: "close-review" }) : begin()));
const offer = onPress("offer-review", begin);
const renew = onPress("renew-review", () => act({ do: "review" }));
const retry = onPress("retry", async () => {
  await act({ do: "retry", ply: slipShown()?.ply });
  part("status").scrollIntoView({ block: "nearest" });
});
const reveal = onPress("reveal", () => act({ do: "reveal", ply: slipShown()?.ply }));
const nextMistake = onPress("next-mistake", () => visitNext(mistakes()));

part("chart").addEventListener("click", ({ target }) => {
  const turn = target instanceof SVGElement && target.dataset.turn;
  if (turn) void act({ do: "visit", ply: Number(turn) });
});

/** How many turns of the line that is shown are reviewed. */
const shared = () => view.review?.shared ?? 0;

/** The slip being tried again, or else the one just played, or in analysis the one to come. */
function slipShown() {
  const ply = view.retry?.ply ?? view.frame.ply - (view.analyst ? 0 : 1);
  return findings?.slips.find(
    (slip) => slip.ply === ply && ply <= shared() - (view.analyst ? 0 : 1),
  );
}

/** The mistakes and blunders of the people at the table, or of everyone if they made none. */
function mistakes() {
  const all = findings?.slips.filter((slip) => slip.class !== "inaccuracy") ?? [];
  const own = all.filter((slip) => !view.players[SEATS.indexOf(slip.seat)]?.engine);
  return own.length > 0 ? own : all;
}

/**
 * Shows the next of these slips, or the first after the last.
 * @param {Slip[]} slips
 */
function visitNext(slips) {
  const from = slipShown()?.ply ?? view.frame.ply - 1;
  const slip = slips.find(({ ply }) => ply > from) ?? slips[0];
  if (slip) void act({ do: "visit", ply: slip.ply + 1 });
}

/**
 * @param {Findings["accounts"][number]} account
 * @param {Slip[]} slips
 */
function accountRow({ seat, loss, luck }, slips) {
  const counts = CLASSES.map((name) => {
    const own = slips.filter((slip) => slip.seat === seat && slip.class === name);
    const attributes = { class: name, title: `Next ${name} by ${SEAT_NAMES[seat]}` };
    return own.length > 0 ? button(`${own.length}`, () => visitNext(own), attributes) : "0";
  });
  const cells = [...counts, loss?.toFixed(2) ?? "–", luck === null ? "–" : signed(luck)];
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

async function fetchFindings() {
  const id = view.review?.ready ? view.review.id : 0;
  if (id === fetched) return;
  [fetched, findings] = [id, null];
  if (!id) return;
  /** @type {Findings | null} */
  const answer = await (await request("api/review")).json();
  if (id !== fetched) return;
  findings = answer;
  showReview(view);
}

function showFindings() {
  const { chart = "", accounts = [], slips = [], recaps = [], caveat = "" } = findings ?? {};
  redraw(part("recaps"), findings && fetched, () => recaps.map(recapOf));
  redraw(part("chart"), findings && fetched, () => [chart && parseSvg(chart)]);
  redraw(part("accounts"), findings && fetched, () => accounts.map((it) => accountRow(it, slips)));
  part("chart").querySelector(".current")?.classList.remove("current");
  part("chart").querySelector(`[data-turn="${view.frame.ply}"]`)?.classList.add("current");
  showSigns(slips.filter((slip) => slip.ply < shared()));
  const slip = slipShown();
  part("slip").className = slip?.class ?? "";
  part("slip").textContent = slip
    ? `${SEAT_NAMES[slip.seat]}'s ${slip.class} lost ${describeLoss(view, slip.loss, 1)}.`
    : caveat || "Choose a turn on the chart, or go to a mistake.";
  retry.disabled = !slip;
  reveal.disabled = !slip || (view.analyst !== null && !view.retry);
  nextMistake.disabled = mistakes().length === 0;
}

/** @param {View} next */
export function showReview(next) {
  view = next;
  fetchFindings().catch((error) => toast(reason(error)));
  const { review, frame, list } = view;
  toggle.ariaPressed = `${review !== null}`;
  toggle.disabled = !review && list.length === 0;
  const isWhole = shared() === list.length || view.retry !== null;
  part("review-reach").hidden = !findings || isWhole;
  part("reach").textContent = `The review covers ${shared()} of this line's ${list.length} turns.`;
  renew.textContent = shared() === review?.turns ? "Review all" : "Review this line";
  offer.hidden = !frame.outcome || review !== null || view.analyst !== null || toggle.disabled;
  part("review").hidden = !review;
  part("findings").hidden = !findings;
  part("reviewing").hidden = findings !== null;
  find("review-progress", HTMLProgressElement).value = review ? review.done / review.turns : 0;
  showFindings();
}
