// Whose turn it is, the dice, the buttons for a turn, and how the game ended.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { button, html, icon, onPress, part, redraw } from "./dom.js";
import { dieFace, dieName } from "./figures.js";
import { announce, toast } from "./notices.js";
import { download } from "./switching.js";
import { SEATS, SEAT_NAMES, describeMoves, describeTurn } from "./words.js";

/** For this long after a turn, the next seat cannot pass or resign: a second tap was not meant for it. */
const HANDOVER_MS = 800;

/** @type {View | undefined} */
let shown;
/** The timer of a handover that is under way. */
let handover = 0;

const end = onPress("end", () => act({ do: "end", revision: shown?.revision }));
const resign = onPress("resign", () =>
  act({ do: "play", turn: "resign", revision: shown?.revision }),
);
const hint = onPress("hint", () => act({ do: "hint" }));
const undo = onPress("undo", () => act({ do: "undo" }));
const redo = onPress("redo", () => act({ do: "redo" }));
const hurry = onPress("hurry", () => act({ do: "hurry" }));

/**
 * What a move on the board will do.
 * @param {View} view
 */
function effectOfMove({ mode, atHead, retry, practice }) {
  if (mode === "playing" || retry || practice) return "Move a marked piece.";
  if (mode === "entering" && atHead) return "Enter the turn that was played.";
  if (mode === "entering") return "Another turn here can correct the record.";
  return "A turn here is a side line.";
}

/**
 * A headline, and a line that says what to do.
 * @param {View} view
 */
function statusWords(view) {
  const { frame, players, analyst, mode, atHead, faults } = view;
  const index = SEATS.indexOf(frame.seat);
  const name = SEAT_NAMES[frame.seat];
  const isPlaying = mode === "playing";
  const alone = players.filter((player) => !player.engine).length === 1;
  const player = players[index];
  const mover = !alone && player?.name && !player.engine ? `${player.name} (${name})` : name;
  const toMove = alone && isPlaying ? "Your turn" : `${mover} to move`;
  if (frame.outcome) return [frame.outcome.headline, frame.outcome.reason];
  if (view.blunder) return ["The game waits", "Take the turn back, or play on."];
  const hinted = !analyst && view.advice?.running === false && view.advice.lines[0];
  if (hinted) {
    if (hinted.turn === "resign") {
      const aim = frame.resignation === "Claim the win" ? "claim the win" : "save your place";
      return [toMove, `Hint: ${aim} by resigning.`];
    }
    const rest = hinted.moves.slice(frame.made.length);
    const ends = rest.length === 0 && frame.made.length > 0;
    return [toMove, `Hint: ${ends ? "end the turn" : describeMoves(frame.edges, rest)}.`];
  }
  if (frame.made.length > 0) return [toMove, "Use the other die, or end the turn."];
  if (view.kind === "record" && mode === "exploring" && atHead && !analyst && !view.review)
    return [toMove, "The record ends here."];
  if (frame.moves.length > 0) return [toMove, effectOfMove(view)];
  if (!isPlaying) return [toMove, frame.mayEnd ? "No move is possible, so pass." : "Set the dice."];
  if (!atHead) {
    const last = frame.recent.at(-1)?.seat;
    const when = last ? `After ${SEAT_NAMES[last]}'s turn` : "The start";
    return [when, `You are looking back. ${name} moves next.`];
  }
  if (faults.some(({ post }) => post === index)) return [`${name} cannot play`, ""];
  if (view.hurried) return ["The engines are finishing the game", ""];
  if (view.faces.length > 0 && !frame.dice.some((die) => die.usable)) {
    return [`${name} must pass`, "No move is possible."];
  }
  return player?.engine ? [`${name} is thinking`, ""] : [`${name} must pass`, ""];
}

/** @param {View} view */
function showDice(view) {
  const { dice, seat, ply, outcome } = view.frame;
  const tray = part("dice");
  redraw(tray, [dice.map((die) => die.face), seat, ply, outcome], () => [
    ...(outcome?.winners.map((winner) => icon(`${winner}K`, "trophy")) ?? []),
    ...dice.map(({ face }) => html("span", { role: "img" }, ...dieFace(view, face, seat))),
  ]);
  dice.forEach(({ face, used, usable }, index) => {
    const state = used ? "used" : usable ? "unused" : "blocked";
    const die = tray.children[index];
    die?.setAttribute("class", `die ${state}`);
    die?.setAttribute("title", `${dieName(view, face)}: ${state}`);
  });
}

/** @param {View} view */
function showAlerts({ faults, warning, doubts, frame }) {
  const save = () => button("Save record", () => download("record"));
  redraw(part("alerts"), [faults, warning, doubts], () => [
    ...doubts.map((doubt) => html("div", { class: "alert" }, doubt)),
    warning && html("div", { class: "alert" }, html("p", {}, warning), save()),
    ...faults.map(({ post, message }) => {
      const restart = button("Restart engine", () => act({ do: "restart", post }));
      // The cause of a crash is usually the last line that the engine wrote.
      const [head = "", ...rest] = message.split("\n");
      const all =
        rest.length > 2 &&
        html(
          "details",
          {},
          html("summary", {}, "Earlier lines"),
          html("p", {}, rest.slice(0, -1).join("\n")),
        );
      return html(
        "div",
        { class: "alert" },
        html("p", {}, head),
        html("p", {}, rest.at(-1) ?? ""),
        all,
        restart,
      );
    }),
  ]);
  redraw(part("story"), frame.events, () =>
    frame.events.map(({ kind, text }) => html("li", { class: kind }, text)),
  );
  const left = frame.quietLeft;
  part("quiet").textContent =
    left === null ? "" : `Turns left without a capture or a pawn move: ${left}`;
}

/**
 * Tells a screen reader the turns just played, and what is asked of the person.
 * @param {View} view
 * @param {string[]} words
 */
function narrate(view, words) {
  const { recent, ply, moves, dice, outcome, edges } = view.frame;
  const before = shown?.frame.ply ?? ply;
  const news = ply < before ? recent.slice(-1) : recent.filter((turn) => turn.ply >= before);
  news.forEach((turn) => announce(describeTurn(edges, { ...turn, moves: turn.steps })));
  const told = shown?.frame.events.map((event) => event.text) ?? [];
  view.frame.events
    .filter(({ text }) => !told.includes(text))
    .forEach(({ text }) => announce(text));
  if (view.notice) toast(view.notice);
  if (moves.length === 0 && !outcome) return;
  const left = dice.filter((die) => !die.used).map((die) => `Die ${dieName(view, die.face)}.`);
  announce([`${words[0]}.`, ...left, words[1]].join(" "));
}

/** @param {View} view */
function showButtons(view) {
  const { frame, analyst, mayHurry } = view;
  const isHalfMade = frame.made.length > 0;
  const hasTurns = frame.outcome === null && !mayHurry;
  end.textContent = isHalfMade ? "End turn" : "Pass";
  end.disabled = !frame.mayEnd || (handover !== 0 && !isHalfMade);
  end.hidden = !hasTurns || (view.faces.length === 0 && !frame.mayEnd);
  end.classList.toggle("primary", isHalfMade);
  undo.textContent = isHalfMade ? "Take back" : "Undo";
  undo.disabled = !view.mayUndo;
  redo.disabled = !view.mayRedo;
  hint.disabled = frame.moves.length === 0;
  hint.hidden = !hasTurns || analyst !== null || view.practice !== null;
  hint.setAttribute("aria-busy", `${view.advice?.running ?? false}`);
  resign.hidden = !hasTurns || !view.countsPlaces;
  resign.disabled = frame.resignation === null || handover !== 0;
  resign.textContent = frame.resignation ?? "Resign";
  hurry.hidden = !mayHurry;
  hurry.disabled = view.hurried;
}

/**
 * Starts the wait when a person has made a turn of the game.
 * @param {View} view
 */
function watchHandover({ game, mode, frame }) {
  const wasPersons = shown && (shown.frame.moves.length > 0 || shown.frame.mayEnd);
  if (mode !== "playing" || game !== shown?.game) {
    clearTimeout(handover);
    handover = 0;
  } else if (wasPersons && frame.ply > shown.frame.ply) {
    clearTimeout(handover);
    handover = setTimeout(() => {
      handover = 0;
      if (shown) showButtons(shown);
    }, HANDOVER_MS);
  }
}

/** @param {View} view */
export function showStatus(view) {
  const words = statusWords(view);
  part("headline").textContent = words[0] ?? "";
  part("detail").textContent = words[1] ?? "";
  part("status").classList.toggle("over", view.frame.outcome !== null);
  showDice(view);
  showAlerts(view);
  watchHandover(view);
  showButtons(view);
  if (view.revision !== shown?.revision) narrate(view, words);
  else if (`${words}` !== `${statusWords(shown)}`) announce(words.join(". "));
  shown = view;
}
