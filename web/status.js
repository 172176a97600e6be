// Whose turn it is, the dice, the buttons for a turn, and how the game ended.

/** @import { Verdict, View } from "./types.js" */
import { act } from "./api.js";
import { button, html, icon, onPress, part, redraw } from "./dom.js";
import { dieFace, dieName } from "./figures.js";
import { announce, toast } from "./notices.js";
import { download } from "./switching.js";
import { SEATS, SEAT_NAMES, describeLoss, describeMoves, describeTurn } from "./words.js";

/** @type {View | undefined} */
let shown;

const end = onPress("end", () => act({ do: "end", revision: shown?.revision }));
const resign = onPress("resign", () =>
  act({ do: "play", turn: "resign", revision: shown?.revision }),
);
const hint = onPress("hint", () => act({ do: "hint" }));
const undo = onPress("undo", () => act({ do: "undo" }));

const redo = onPress("redo", () => act({ do: "redo" }));

/** @type {Record<string, string | undefined>} */
const ORIGINS = { entered: "entered game", pasted: "from chess.com" };

/**
 * @param {View} view
 * @param {Verdict | null} verdict
 */
function verdictWords(view, verdict) {
  if (!verdict) return ["Judging your turn", ""];
  const loses = `It loses ${describeLoss(view, verdict.loss)}.`;
  if (verdict.class)
    return [`That is ${verdict.class === "inaccuracy" ? "an" : "a"} ${verdict.class}`, loses];
  return verdict.loss > 0 ? ["A good turn", loses] : ["That is the best turn", ""];
}

/**
 * A headline, and a line that says what to do.
 * @param {View} view
 */
function statusWords(view) {
  const { frame, players, analyst, studying, atHead, faults, retry } = view;
  const index = SEATS.indexOf(frame.seat);
  const name = SEAT_NAMES[frame.seat];
  const alone = players.filter((player) => !player.engine).length === 1;
  const player = players[index];
  const isNamed = !alone && player && !player.engine && !["Guest", name].includes(player.name);
  const mover = isNamed ? `${player.name} (${name})` : name;
  const usual = alone && !studying ? "Your turn" : `${mover} to move`;
  const toMove = retry ? `Find a better turn for ${name}` : usual;
  if (retry && frame.ply > retry.ply) return verdictWords(view, retry.verdict);
  if (frame.outcome) return [frame.outcome.headline, frame.outcome.reason];
  const hinted = (!analyst || retry) && view.advice?.running === false && view.advice.lines[0];
  if (hinted) {
    if (hinted.turn === "resign") return [toMove, "Hint: claim the win by resigning."];
    const rest = hinted.moves.slice(frame.made.length);
    const ends = rest.length === 0 && frame.made.length > 0;
    return [toMove, `Hint: ${ends ? "end the turn" : describeMoves(rest)}.`];
  }
  if (frame.made.length > 0) return [toMove, "Use the other die, or end the turn."];
  const corrects =
    view.origin === "entered" &&
    !analyst &&
    frame.ply < view.list.length &&
    frame.ply <= view.list.main &&
    !atHead;
  if (corrects) return [toMove, "Another turn here corrects the game."];
  if (frame.moves.length > 0) return [toMove, "Move a marked piece."];
  if (studying) return [toMove, frame.mayEnd ? "No move is possible, so pass." : "Set the dice."];
  if (!atHead) {
    const last = frame.recent.at(-1)?.seat;
    const when = last ? `After ${SEAT_NAMES[last]}'s turn` : "The start";
    return [when, `You are looking back. ${name} moves next.`];
  }
  if (faults.some(({ post }) => post === index)) return [`${name} cannot play`, ""];
  if (view.faces.length > 0 && !frame.dice.some((die) => die.usable)) {
    return [`${name} must pass`, "No move is possible."];
  }
  return players[index]?.engine ? [`${name} is thinking`, ""] : [`${name} must pass`, ""];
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
  const { recent, ply, moves, dice, outcome } = view.frame;
  const before = shown?.frame.ply ?? ply;
  const news = ply < before ? recent.slice(-1) : recent.filter((turn) => turn.ply >= before);
  news.forEach((turn) => announce(describeTurn(turn.seat, turn.dice, turn.steps, turn.resigns)));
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
export function showStatus(view) {
  const { frame, analyst } = view;
  const words = statusWords(view);
  part("headline").textContent = words[0] ?? "";
  part("detail").textContent = words[1] ?? "";
  showDice(view);
  showAlerts(view);
  end.textContent = frame.made.length > 0 ? "End turn" : "Pass";
  end.disabled = !frame.mayEnd;
  end.classList.toggle("primary", frame.made.length > 0);
  undo.textContent = frame.made.length > 0 ? "Take back" : "Undo";
  undo.disabled = !view.mayUndo;
  redo.disabled = !view.mayRedo;
  part("game-kind").textContent = [view.variant, ORIGINS[view.origin]].filter(Boolean).join(" · ");
  hint.disabled = frame.moves.length === 0;
  hint.hidden = frame.outcome !== null || (analyst !== null && !view.retry);
  end.hidden = frame.outcome !== null || (view.countsPlaces && !frame.mayEnd);
  resign.hidden = frame.outcome !== null || !view.countsPlaces;
  resign.disabled = frame.resignation === null;
  resign.textContent = frame.resignation ?? "Resign";
  hint.ariaBusy = `${view.advice?.running ?? false}`;
  if (view.revision !== shown?.revision) narrate(view, words);
  else if (`${words}` !== `${statusWords(shown)}`) announce(words.join(". "));
  shown = view;
}
