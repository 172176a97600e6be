// The cells of the table of best turns, for a search and for a rollout.

/** @import { Advice, Edges, Line } from "./types.js" */
import { html, icon } from "./dom.js";
import { figurines } from "./figures.js";
import { SEATS, SEAT_NAMES, counted, describeMoves, signed } from "./words.js";

/**
 * A figure with a smaller one below it.
 * @param {string} name For screen readers, which have no column heads here.
 * @param {string} figure
 * @param {string} below
 */
function stacked(name, figure, below, className = "") {
  const label = html("span", { class: "unseen" }, name);
  return html("span", { class: `stacked ${className}` }, label, figure, html("small", {}, below));
}

/** @param {number | undefined} chance */
const percent = (chance) => (chance === undefined ? "" : `${Math.round(100 * chance)}%`);

/** @param {number | null} [margin] */
const within = (margin) => (margin ? `±${margin.toFixed(2)}` : "");

/** @param {Line} line */
function figures({ forecast, trial }) {
  if (trial) {
    const behind = trial.loss > 0 ? trial.loss.toFixed(2) : "–";
    return [
      stacked("Behind", behind, within(trial.lossMargin), "wide"),
      stacked("Wins", percent(trial.wins), "", "wide"),
    ];
  }
  return SEATS.map((seat, index) => {
    const [points, wins] = [forecast?.points[index], forecast?.wins?.[index]];
    if (points === undefined) return null;
    const figure = forecast?.places?.[index]?.toFixed(2) ?? points.toFixed(1);
    return stacked(SEAT_NAMES[seat], figure, percent(wins), "forecast");
  });
}

/**
 * @param {Edges} edges
 * @param {Line} line
 */
function drawn(edges, line) {
  const exit = line.turn === "resign" ? "resign" : null;
  const words = exit ? "Resigning" : line.site;
  const turn = words ? html("span", {}, words) : figurines(line.moves, true);
  turn.setAttribute("role", "img");
  turn.setAttribute("aria-label", describeMoves(edges, line.moves, exit));
  return turn;
}

/**
 * What a rollout has shown, with its turns drawn as in the table.
 * @param {Edges} edges
 * @param {Advice} advice
 */
export function verdictWords(edges, { rollout, lines, running }) {
  const [first] = lines;
  if (!rollout) return [];
  if (!first) return ["Playing the first games."];
  const close = counted(lines.filter((line) => line.trial?.isClose).length, "turn");
  const turn = drawn(edges, first);
  return {
    open: running ? [turn, " leads so far."] : ["Stopped too early to tell. ", turn, " leads."],
    "only-turn": ["There is only one turn, so there is nothing to compare."],
    "first-is-best": [turn, " is best, by more than the margins."],
    "too-close": [`Too close to call: ${close} may each be best.`],
  }[rollout.verdict];
}

/**
 * @param {Edges} edges
 * @param {Line} line
 */
export function lineCells(edges, line) {
  const tags = [line.played && "played", line.exact && "exact", line.trial?.isClose && "close"];
  const turn = html(
    "span",
    { class: "tagged" },
    drawn(edges, line),
    html(
      "span",
      { class: "tags" },
      ...tags.map((tag) => (tag ? html("small", { class: "tag" }, tag) : null)),
    ),
  );
  const lead = line.lead === null ? "" : signed(line.lead, 2);
  const [name, figure] = line.place === null ? ["Lead", lead] : ["Place", line.place.toFixed(2)];
  return [turn, stacked(name, figure, within(line.trial?.margin), "lead"), ...figures(line)];
}

/**
 * The heads of the columns after the lead.
 * @param {boolean} rollout
 */
export function figureHeads(rollout) {
  if (!rollout) return SEATS.map((seat) => icon(`seat-${seat}`));
  return ["Behind", "Wins"].map((head) => html("span", { class: "wide" }, head));
}
