// The verdict on one turn of a review, and going from mistake to mistake to try each again.

/** @import { Slip, Verdict, View } from "./types.js" */
import { act } from "./api.js";
import { find, onPress, part } from "./dom.js";
import { SEATS, SEAT_NAMES, counted, describeLoss } from "./words.js";

/** @type {View} */
let view;
/** @type {Slip[]} */
let slips = [];

const retry = onPress("retry", () => act({ do: "retry", ply: slipShown()?.ply }));
const reveal = onPress("reveal", () => act({ do: "reveal", ply: slipShown()?.ply }));
const nextMistake = onPress("next-mistake", () => visitNext(mistakes()));

/** The slip being tried again, or else the one just played, or in analysis the one to come. */
function slipShown() {
  const ply = view.retry?.ply ?? view.frame.ply - (view.analyst ? 0 : 1);
  const isBefore = view.analyst !== null || view.retry !== null;
  const last = (view.review?.shared ?? 0) - (isBefore ? 0 : 1);
  return slips.find((slip) => slip.ply === ply && ply <= last);
}

/** The mistakes and blunders of the people at the table, or of everyone if they made none. */
function mistakes() {
  const all = slips.filter((slip) => slip.class !== "inaccuracy");
  const own = all.filter((slip) => !view.players[SEATS.indexOf(slip.seat)]?.engine);
  return own.length > 0 ? own : all;
}

/**
 * Shows the next of these slips, or the first after the last.
 * @param {Slip[]} among
 */
export function visitNext(among) {
  const from = slipShown()?.ply ?? view.frame.ply - 1;
  const slip = among.find(({ ply }) => ply > from) ?? among[0];
  if (slip) void act({ do: "visit", ply: slip.ply + 1 });
}

/** @param {string} name */
const withArticle = (name) => `${name === "inaccuracy" ? "an" : "a"} ${name}`;

/** @typedef {{grade: string, words: string, tone?: string | null}} Judgement */

/**
 * @param {Verdict | null} verdict
 * @returns {Judgement}
 */
function ofAttempt(verdict) {
  if (!verdict) return { grade: "Judging your turn", words: "" };
  const words = verdict.loss > 0 ? `It loses ${describeLoss(view, verdict.loss)}.` : "";
  if (verdict.class)
    return { grade: `That is ${withArticle(verdict.class)}`, words, tone: verdict.class };
  return { grade: words ? "A good turn" : "That is the best turn", words, tone: "good" };
}

/**
 * A slip as the list of turns writes it, if the line that is shown has it.
 * @param {Slip} slip
 */
function turnName({ ply }) {
  const turn = view.list.turns.find((it) => it.ply === ply && ply < (view.review?.shared ?? 0));
  if (!turn) return "The game's turn";
  if (turn.exit) return "Resigning";
  const moves = turn.moves.map(
    ({ from, to, captures }) => `${from}${captures[0] ? "×" : "–"}${to}`,
  );
  return turn.site ?? (moves.join(" ") || "The pass");
}

/** @returns {Judgement} */
function ofGame() {
  const count = mistakes().length;
  if (count === 0) return { grade: "No mistakes", words: "No turn was worse than an inaccuracy." };
  return {
    grade: `${counted(count, "mistake")} to look at`,
    words: "Go to the next one, or choose a turn on the chart.",
  };
}

/** @returns {Judgement} */
function judgement() {
  if (view.retry && view.frame.ply > view.retry.ply) return ofAttempt(view.retry.verdict);
  const slip = slipShown();
  const mover = SEAT_NAMES[slip?.seat ?? view.frame.seat];
  const words = slip ? `${turnName(slip)} lost ${describeLoss(view, slip.loss, 1)}.` : "";
  if (view.retry) return { grade: `Find a better turn for ${mover}`, words };
  if (!slip) return ofGame();
  // A reason may name the best turn, so it waits until that has been asked for.
  const why = view.analyst ? ` ${slip.reason ?? ""}` : "";
  return { grade: `${mover}'s ${slip.class}`, words: words + why, tone: slip.class };
}

/**
 * @param {View} next
 * @param {Slip[] | null} found Null until the review is done.
 */
export function showCoach(next, found) {
  view = next;
  slips = found ?? [];
  const { review } = view;
  part("coach").hidden = !review;
  part("reviewing").hidden = found !== null;
  part("judgement").hidden = part("coach-tools").hidden = found === null;
  find("review-progress", HTMLProgressElement).value = review ? review.done / review.turns : 0;
  const { grade, words, tone } = judgement();
  // A screen reader says again whatever is written again.
  if (part("grade").textContent !== grade) part("grade").textContent = grade;
  if (part("slip").textContent !== words) part("slip").textContent = words;
  part("grade").className = tone ?? "";
  retry.disabled = !slipShown();
  reveal.disabled = !slipShown() || view.analyst !== null;
  nextMistake.disabled = mistakes().length === 0;
}
