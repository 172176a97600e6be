// What kind of game this is, and the buttons by which a person lets its main line change.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { onPress, part } from "./dom.js";
import { openPlayOn, openPlayers } from "./setup.js";
import { GAME_KINDS, counted, describeTurn } from "./words.js";

/** @type {View} */
let view;

const resume = onPress("resume", () => act({ do: "resume" }));
const enter = onPress("enter-turns", () =>
  act({ do: view.mode === "entering" ? "stop-entering" : "resume" }),
);
const playOn = onPress("play-on", () => openPlayOn(view));
const players = onPress("open-players", () => openPlayers(view));
const correct = onPress("correct", () => act({ do: "correct", revision: view.revision }));
const endCorrection = onPress("end-correction", () => act({ do: "end-correction" }));

/** @param {View} view */
function explanation({ kind, mode }) {
  if (mode === "playing") return "It is played on this board.";
  if (mode === "entering") return "Turns at the end go into the record. No engine moves.";
  return {
    play: "The game waits. Turns that you try are side lines.",
    record: "A game that was played elsewhere. Turns that you try are side lines.",
    study: "Turns that you try are side lines, until you promote one.",
  }[kind];
}

function showCorrection() {
  const { correction, mayCorrect, frame } = view;
  part("correcting").hidden = !mayCorrect && !correction;
  correct.hidden = !mayCorrect;
  endCorrection.hidden = mayCorrect || !correction?.later;
  if (mayCorrect || !correction) {
    part("correction").textContent = "This is a side line. Was it what was played?";
    return;
  }
  const { illegal, later } = correction;
  const rest = later > 0 ? `, and ${counted(later, "later turn")} will follow` : "";
  const was = describeTurn(frame.edges, illegal);
  part("correction").textContent =
    `A correction is half done. In round ${illegal.round} this is no longer legal: ${was} Enter that turn again${rest}.`;
}

/** @param {View} next */
export function showKind(next) {
  view = next;
  const { kind, mode, frame, analyst, review } = view;
  const isIdle = mode === "exploring" && !analyst && !review;
  part("main").dataset.mode = mode;
  part("main").classList.toggle("reviewing", review !== null);
  part("kind-name").textContent = GAME_KINDS[kind];
  part("kind-variant").textContent = view.variant;
  part("kind-words").textContent = explanation(view);
  resume.hidden = kind !== "play" || mode === "playing";
  enter.hidden = kind !== "record";
  enter.setAttribute("aria-pressed", `${mode === "entering"}`);
  playOn.hidden = mode === "playing";
  playOn.disabled = frame.outcome !== null;
  playOn.classList.toggle("primary", isIdle && !playOn.disabled);
  players.hidden = kind === "study";
  showCorrection();
}
