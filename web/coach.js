// The verdict on one turn of a review, and going from mistake to mistake to try each again.

/** @import { Findings, Verdict, View } from "./types.js" */
/** @import { Judgement } from "./verdicts.js" */
import { act } from "./api.js";
import { find, onPress, part, redraw } from "./dom.js";
import { capital, closeCall, ofAttempt, say, stripsOf, withArticle } from "./verdicts.js";
import { SEATS, SEAT_NAMES, counted, describeLoss } from "./words.js";

/** @type {View} */
let view;
/** @type {Verdict[]} */
let slips = [];
/** @type {Map<number, string | null>} The first class of each turn that a deeper look has corrected. */
let corrections = new Map();

const retry = onPress("retry", () => act({ do: "retry", ply: slipShown()?.ply }));
const reveal = onPress("reveal", () => act({ do: "reveal", ply: slipShown()?.ply }));
const nextMistake = onPress("next-mistake", () => visitNext(mistakes()));

/** That of the reviewed turn being tried again, or else of the one just played, or in analysis of the one to come. */
function plyShown() {
  const ply = view.retry?.ply ?? view.frame.ply - (view.analyst ? 0 : 1);
  const isBefore = view.analyst !== null || view.retry !== null;
  const last = (view.review?.shared ?? 0) - (isBefore ? 0 : 1);
  return ply <= last ? ply : -1;
}

const slipShown = () => slips.find((slip) => slip.ply === plyShown());

/** The mistakes and blunders of the people at the table, or of everyone if they made none. */
function mistakes() {
  const all = slips.filter((slip) => slip.class !== "inaccuracy");
  const own = all.filter((slip) => !view.players[SEATS.indexOf(slip.seat)]?.engine);
  return own.length > 0 ? own : all;
}

/**
 * Shows the next of these slips, or the first after the last.
 * @param {Verdict[]} among
 */
export function visitNext(among) {
  const from = slipShown()?.ply ?? view.frame.ply - 1;
  const slip = among.find(({ ply }) => ply > from) ?? among[0];
  if (slip) void act({ do: "visit", ply: slip.ply + 1 });
}

/** @returns {Judgement} */
function ofGame() {
  const count = mistakes().length;
  if (!view.review?.ready)
    return {
      grade: `${counted(count, "mistake")} so far`,
      words: "Each is marked as it is found.",
    };
  if (count === 0) return { grade: "No mistakes", words: "No turn was worse than an inaccuracy." };
  return {
    grade: `${counted(count, "mistake")} to look at`,
    words: "Go to the next one, or choose a turn on the chart.",
  };
}

/** @param {string | null} name */
const called = (name) => (name ? withArticle(name) : "a sound turn");

/** @returns {Judgement} */
function judgement() {
  if (view.retry && view.frame.ply > view.retry.ply) return ofAttempt(view, view.retry.verdict);
  const slip = slipShown();
  const first = corrections.get(plyShown());
  const corrected =
    first === undefined
      ? ""
      : `A deeper look has corrected the review, which first called this ${called(first)}. `;
  const mover = SEAT_NAMES[slip?.seat ?? view.frame.seat];
  if (!slip && corrected) return { grade: "A sound turn", words: corrected, tone: "good" };
  const words = slip
    ? `${corrected}${capital(slip.played)} lost ${describeLoss(view, slip.loss, 1)}.`
    : "";
  if (view.retry) return { grade: `Find a better turn for ${mover}`, words };
  if (!slip) return ofGame();
  // A reason that names the best turn waits until that has been asked for.
  const isHeldBack = slip.namesBest && !view.analyst;
  const why = isHeldBack
    ? " There was a better turn: Show best says why."
    : ` ${slip.reason ?? ""}`;
  return {
    grade: `${mover}'s ${slip.class}${closeCall(slip)}`,
    words: words + why,
    tone: slip.class,
  };
}

/**
 * @param {View} next
 * @param {Findings | null} findings As far as the review has come.
 */
export function showCoach(next, findings) {
  view = next;
  slips = findings?.slips ?? [];
  corrections = new Map(findings?.corrections);
  const { review, retry: tried, analyst } = view;
  part("coach").hidden = !review;
  part("reviewing").hidden = review?.ready ?? true;
  part("judgement").hidden = part("coach-tools").hidden = findings === null;
  part("judgement").setAttribute("aria-live", review?.ready ? "polite" : "off");
  find("review-progress", HTMLProgressElement).value = review ? review.done / review.turns : 0;
  say("grade", "slip", judgement());
  const verdict = tried ? tried.verdict : slipShown();
  const explained = analyst || !verdict?.namesBest ? verdict : null;
  redraw(part("coach-lines"), [explained, analyst], () => stripsOf(explained, analyst !== null));
  retry.disabled = !slipShown();
  reveal.disabled = !slipShown() || analyst !== null;
  nextMistake.disabled = mistakes().length === 0;
}
