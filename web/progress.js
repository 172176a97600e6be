// The coach's dialog: adding many games, reviewing them all, the report on a player, and their puzzles.

/** @import { Progress, View } from "./types.js" */
import { attempt, postJson, reason } from "./api.js";
import { find, onPress, part } from "./dom.js";
import { reportOf } from "./insights.js";
import { importGames, textOf } from "./loading.js";
import { withSettings } from "./settings.js";
import { submitGame } from "./switching.js";
import { counted } from "./words.js";

/** While games are being reviewed, the report is made again no more often than this. */
const REFRESH_MS = 5000;

const dialog = find("progress", HTMLDialogElement);
const player = find("pupil", HTMLSelectElement);
const files = find("many-files", HTMLInputElement);
const effort = find("batch-effort", HTMLSelectElement);

/** @type {View} */
let view;
/** @type {string | null} */
let chosen = null;
withSettings((settings) => (chosen = settings.getItem("player")));
withSettings((settings) => (effort.value = settings.getItem("effort") ?? "standard"));
effort.addEventListener("change", () =>
  withSettings((settings) => settings.setItem("effort", effort.value)),
);
let requests = 0;
let refreshed = 0;

/** @param {unknown} error */
function complain(error) {
  part("progress-error").textContent = reason(error);
}

/** @param {{player: string, effort: string}} batch */
function startBatch(batch) {
  const remember = () =>
    withSettings((tab) => tab.setItem("batch", JSON.stringify(batch)), "sessionStorage");
  attempt({ do: "review-all", ...batch })
    .then(() => view.batch?.running && remember())
    .catch(complain);
}

/** On the site a reload ends the engine, and with it the reviews that it was making. */
function resumeBatch() {
  withSettings((tab) => {
    const batch = tab.getItem("batch");
    if (batch) startBatch(JSON.parse(batch));
  }, "sessionStorage");
}

const reviewAll = onPress("review-all", () =>
  startBatch({ player: player.value, effort: effort.value }),
);
onPress("stop-reviewing", () => attempt({ do: "stop-reviewing" }).catch(complain));
const practise = onPress("practise", () =>
  submitGame(dialog, { do: "practise", player: player.value, now: Date.now() }),
);

async function refresh() {
  const request = ++requests;
  refreshed = performance.now();
  /** @type {Progress} */
  const progress = await postJson("api/progress", { player: chosen, now: Date.now() });
  if (request !== requests) return;
  const { players, games, reviewed, puzzles, due, reports } = progress;
  const option = (/** @type {[string, number]} */ [name, count]) =>
    new Option(`${name || "No name"} (${counted(count, "game")})`, name);
  player.replaceChildren(...players.map(option));
  player.value = progress.player;
  part("pupil-tools").hidden = players.length === 0;
  part("no-games").hidden = players.length > 0;
  part("reviewed").textContent = `${reviewed} of ${counted(games, "game")} reviewed.`;
  reviewAll.disabled = reviewed === games;
  part("puzzles").textContent =
    puzzles > 0
      ? `${due} of ${counted(puzzles, "puzzle")} due. One that you miss comes back.`
      : "The mistakes that have one clear answer become puzzles.";
  practise.disabled = due === 0;
  part("reports").replaceChildren(...reports.map(reportOf));
}

player.addEventListener("change", () => {
  chosen = player.value;
  withSettings((settings) => settings.setItem("player", player.value));
  refresh().catch(complain);
});

files.addEventListener("change", async () => {
  const all = [...(files.files ?? [])];
  const problems = [];
  const notes = [];
  for (const [index, file] of all.entries()) {
    part("import-note").textContent = `Adding file ${index + 1} of ${all.length}.`;
    try {
      notes.push(`${file.name}: ${await importGames(await textOf(file))}`);
    } catch (error) {
      problems.push(`${file.name}: ${reason(error)}`);
    }
  }
  part("import-note").textContent = notes.join("\n");
  complain(problems.join("\n"));
  files.value = "";
  refresh().catch(complain);
});

export function openProgress() {
  complain("");
  part("import-note").textContent = "";
  dialog.showModal();
  refresh().catch(complain);
}

/** @param {View} next */
export function showProgress(next) {
  const before = view?.batch;
  const isFirst = view === undefined;
  view = next;
  const { batch } = view;
  const isRunning = batch?.running ?? false;
  if (isFirst && !batch) resumeBatch();
  else if (!isRunning && (batch || before))
    withSettings((tab) => tab.removeItem("batch"), "sessionStorage");
  part("batch").hidden = !isRunning;
  part("batch-start").hidden = isRunning;
  find("batch-progress", HTMLProgressElement).value =
    isRunning && batch ? batch.done / batch.total : 0;
  part("open-progress").setAttribute("aria-busy", `${isRunning}`);
  if (!dialog.open) return;
  if (batch?.trouble) complain(`A review could not be saved: ${batch.trouble}.`);
  // The dialog hides the page's own warning.
  if (before?.running && !batch && view.warning) complain(view.warning);
  const hasMore = Math.floor(batch?.done ?? 0) > Math.floor(before?.done ?? 0);
  const hasEnded = !isRunning && (before?.running || hasMore);
  if (hasEnded || (hasMore && performance.now() > refreshed + REFRESH_MS))
    refresh().catch(complain);
}
