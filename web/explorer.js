// In analysis: what was played from this position in the saved games, and how they went.

/** @import { Continuation, View } from "./types.js" */
import { act, reason, request } from "./api.js";
import { button, find, html, part } from "./dom.js";
import { toast } from "./notices.js";
import { signed } from "./words.js";

const panel = find("explorer", HTMLDetailsElement);

/** @type {View} */
let view;
/** @type {number | null} That of the view which the rows are for. */
let revision = null;

/** @param {Continuation} continuation */
function row({ turn, words, games, result, wins }) {
  const play = () => act({ do: "play", turn, revision: view.revision });
  const figure = result === null ? "–" : view.countsPlaces ? result.toFixed(2) : signed(result);
  const cells = [`${games}`, figure, wins === null ? "–" : `${Math.round(100 * wins)}%`];
  const head = html("th", { scope: "row" }, button(words, play));
  return html("tr", {}, head, ...cells.map((cell) => html("td", {}, cell)));
}

async function refresh() {
  if (!panel.open || panel.hidden || view.revision === revision) return;
  const asked = (revision = view.revision);
  /** @type {Continuation[]} */
  const rows = await (await request("api/openings")).json();
  if (asked !== revision) return;
  part("explorer-merit").textContent = view.countsPlaces ? "Place" : "Lead";
  part("explorer-rows").replaceChildren(...rows.map(row));
  part("explorer-table").hidden = rows.length === 0;
  part("explorer-note").textContent = view.rolls
    ? "Set the dice first."
    : rows.length > 0
      ? "The results are the mover's, in the games that were finished."
      : "None of your other games has this position in its first 60 turns.";
}

const refreshOrTell = () => refresh().catch((error) => toast(reason(error)));
panel.addEventListener("toggle", refreshOrTell);

/** @param {View} next */
export function showExplorer(next) {
  view = next;
  panel.hidden = view.analyst === null || view.frame.outcome !== null;
  void refreshOrTell();
}
