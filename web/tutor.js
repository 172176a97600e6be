// The tutor of a game in play: its switch, and its warning.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { onPress, part, redraw } from "./dom.js";
import { capital, closeCall, say, stripsOf } from "./verdicts.js";
import { describeLoss } from "./words.js";

/** @type {View} */
let view;

const toggle = onPress("use-tutor", () => act({ do: "tutor", on: !view.hasTutor }));
onPress("take-back", () => act({ do: "undo" }));
onPress("insist", () => act({ do: "insist" }));

/** @param {View} next */
export function showTutor(next) {
  view = next;
  const { blunder, mode, players } = view;
  toggle.hidden = mode !== "playing" || players.every((player) => player.engine);
  toggle.setAttribute("aria-pressed", `${view.hasTutor}`);
  part("tutor").hidden = !blunder;
  redraw(part("tutor-lines"), blunder, () => stripsOf(blunder, blunder?.namesBest ?? false));
  const lost =
    blunder && `${capital(blunder.played)} loses ${describeLoss(view, blunder.loss, 1)}.`;
  say("tutor-grade", "tutor-words", {
    grade: blunder ? `That is a blunder${closeCall(blunder)}` : "",
    words: blunder ? `${lost} ${blunder.reason ?? ""}` : "",
    tone: "blunder",
  });
}
