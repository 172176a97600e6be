// The cells of the table of best turns, for a search and for a rollout.

/** @import { Line } from "./types.js" */
import { html, icon } from "./dom.js";
import { figurines } from "./figures.js";
import { SEATS, SEAT_NAMES, describeMoves, signed } from "./words.js";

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
    const first = trial.isClose ? "too close" : "best";
    const behind = trial.loss > 0 ? trial.loss.toFixed(2) : first;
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

/** @param {Line} line */
export function lineCells(line) {
  const turn = line.site
    ? html("span", {}, line.site)
    : figurines(line.moves, true, line.turn === "resign");
  turn.role = "img";
  turn.ariaLabel = describeMoves(line.moves, line.turn === "resign");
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
