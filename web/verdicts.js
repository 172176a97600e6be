// A verdict in words, and its two lines.

/** @import { Verdict, View } from "./types.js" */
import { part } from "./dom.js";
import { strip } from "./preview.js";
import { describeLoss } from "./words.js";

/** @typedef {{grade: string, words: string, tone?: string | null}} Judgement */

/** @param {string} name */
export const withArticle = (name) => `${name === "inaccuracy" ? "an" : "a"} ${name}`;

/** @param {Verdict} verdict */
export const closeCall = ({ isClose }) => (isClose ? " (close call)" : "");

/**
 * A turn at the start of a sentence. A square keeps its small letter.
 * @param {string} words
 */
export const capital = (words) => words.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase());

/**
 * That of a turn which the person has just tried. Only a reason that lies in the turn's own line is given, since
 * any other would name the best turn.
 * @param {View} view
 * @param {Verdict | null} verdict
 * @returns {Judgement}
 */
export function ofAttempt(view, verdict) {
  if (!verdict) return { grade: "Judging your turn", words: "" };
  const words = verdict.loss >= 0.005 ? `It loses ${describeLoss(view, verdict.loss)}.` : "";
  if (!verdict.class)
    return { grade: words ? "A good turn" : "That is the best turn", words, tone: "good" };
  return {
    grade: `That is ${withArticle(verdict.class)}${closeCall(verdict)}`,
    words: `${words} ${verdict.namesBest ? "There is a better turn." : verdict.reason}`,
    tone: verdict.class,
  };
}

/**
 * @param {Verdict | null | undefined} verdict
 * @param {boolean} hasBest Whether the best turn may be seen.
 */
export const stripsOf = (verdict, hasBest) =>
  verdict
    ? [
        strip("Played", verdict.ply, verdict.line),
        hasBest && strip("Best", verdict.ply, verdict.bestLine),
      ]
    : [];

/**
 * @param {string} heading The id of the element for the grade.
 * @param {string} text And that of the one for the words.
 * @param {Judgement} judgement
 */
export function say(heading, text, { grade, words, tone }) {
  // A screen reader says again whatever is written again.
  if (part(heading).textContent !== grade) part(heading).textContent = grade;
  if (part(text).textContent !== words) part(text).textContent = words;
  part(heading).className = tone ?? "";
}
