// The puzzle that is posed.

/** @import { Practice, View } from "./types.js" */
/** @import { Judgement } from "./verdicts.js" */
import { act } from "./api.js";
import { onPress, part, redraw } from "./dom.js";
import { toast } from "./notices.js";
import { capital, ofAttempt, say, stripsOf } from "./verdicts.js";
import { SEAT_NAMES, counted } from "./words.js";

/** @type {View} */
let view;

const again = onPress("puzzle-again", () => act({ do: "go", ply: 0 }));
const giveUp = onPress("give-up", () => act({ do: "give-up" }));
const next = onPress("next-puzzle", async () => {
  await act({ do: "next-puzzle", now: Date.now() });
  if (!view.practice) toast("That was the last puzzle for now.");
});
onPress("stop-practising", () => act({ do: "stop-practising" }));

/**
 * @param {Practice} practice
 * @returns {Judgement}
 */
function judgement({ seat, source, isJudging, isAccepted, attempt, answer }) {
  if (isJudging || isAccepted === false) return ofAttempt(view, attempt);
  if (!answer) return { grade: `Find the best turn for ${SEAT_NAMES[seat]}`, words: source };
  const { mistake } = answer;
  const game = mistake?.reason ? `The game had ${mistake.played}. ${mistake.reason}` : "";
  if (!isAccepted) return { grade: `${capital(answer.words)} is best`, words: game };
  const other = attempt?.played === answer.words ? "" : `That is as good as ${answer.words}. `;
  return { grade: "Solved", words: other + game, tone: "good" };
}

/** @param {View} shown */
export function showPractice(shown) {
  view = shown;
  const { practice, frame } = view;
  part("practice").hidden = !practice;
  part("main").classList.toggle("practising", practice !== null);
  part("main").classList.toggle("answered", practice !== null && frame.ply > 0);
  if (!practice) return;
  const { isAccepted, attempt, answer, outcome, left } = practice;
  say("puzzle-grade", "puzzle-words", judgement(practice));
  const verdict = isAccepted === false ? (attempt?.namesBest ? null : attempt) : answer?.mistake;
  const hasBest = answer !== null;
  redraw(part("puzzle-lines"), [verdict, hasBest], () => stripsOf(verdict, hasBest));
  part("puzzles-left").textContent = `${counted(left, "more puzzle")}`;
  again.disabled = frame.ply === 0;
  giveUp.disabled = answer !== null;
  next.textContent = left === 0 ? "Finish" : outcome ? "Next puzzle" : "Skip";
  next.classList.toggle("primary", answer !== null);
}
