// The report on one player's games: what to work on, and the losses as bars with their intervals.

/** @import { Report, ReportRow } from "./types.js" */
import { html, svg } from "./dom.js";
import { counted } from "./words.js";

/** @param {ReportRow} row */
const ends = (row) => row.loss_per_turn_interval ?? [row.loss_per_turn, row.loss_per_turn];

/**
 * @param {ReportRow} row
 * @param {number} longest
 */
function measure(row, longest) {
  const share = (value = 0) => `${((100 * value) / longest).toFixed(1)}%`;
  const [low, high] = ends(row);
  const interval = row.loss_per_turn_interval?.map((end) => end.toFixed(3)).join(" to ");
  return html(
    "div",
    { class: "measure" },
    html("span", {}, `${row.name} `, html("small", {}, counted(row.turns, "turn"))),
    html(
      "span",
      {},
      html("b", {}, row.loss_per_turn.toFixed(3)),
      html("small", {}, interval ? ` (${interval})` : ""),
    ),
    svg(
      "svg",
      { "aria-hidden": "true", height: 12 },
      svg("rect", { height: 12, width: share(row.loss_per_turn) }),
      svg("line", { x1: share(low), x2: share(high), y1: 6, y2: 6 }),
    ),
  );
}

/** @param {Report} report */
export function reportOf({ unit, games, work_on: advice, rows }) {
  const kind = unit === "places" ? "of modern" : "of the historic variants";
  const groups = [...new Set(rows.map((row) => row.by))].flatMap((by) => {
    const own = rows.filter((row) => row.by === by);
    const longest = Math.max(1e-9, ...own.map((row) => ends(row)[1] ?? 0));
    return [html("h4", {}, `By ${by}`), ...own.map((row) => measure(row, longest))];
  });
  return html(
    "section",
    {},
    html("h3", {}, `To work on, from ${counted(games, "game")} ${kind}`),
    advice.length > 0
      ? html("ol", {}, ...advice.map(({ text }) => html("li", {}, text)))
      : html(
          "p",
          {},
          "No pattern stands out from chance. It takes eight games or more to show one.",
        ),
    ...groups,
    html(
      "p",
      { class: "faint" },
      `Losses are in ${unit} a turn, with 95% intervals where there are games enough. A reason's loss is spread over all turns.`,
    ),
  );
}
