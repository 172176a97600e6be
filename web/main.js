// Starts the page, and hands each view to the parts that show it.

/** @import { View } from "./types.js" */
import { showAnalysis } from "./analysis.js";
import { follow } from "./api.js";
import { showBoard } from "./board.js";
import { showDiceSetting } from "./dice.js";
import { find, onPress, parseSvg, part } from "./dom.js";
import { openEditor } from "./editor.js";
import { openEntry, showEntry } from "./entry.js";
import { showExplorer } from "./explorer.js";
import { openGames, showGames } from "./games.js";
import { host } from "./host.js";
import "./input.js";
import { protectGames } from "./keeping.js";
import { showKind } from "./kind.js";
import { showPractice } from "./practice.js";
import { dropPreview, markPreview, onPreview, previewed } from "./preview.js";
import { openProgress, showProgress } from "./progress.js";
import { showReview } from "./review.js";
import { showRolls } from "./rolls.js";
import { showSeats } from "./seats.js";
import { withSettings } from "./settings.js";
import { openSetup } from "./setup.js";
import { showStatus } from "./status.js";
import { showStudy } from "./study.js";
import { startGame, switchGame, tellKept } from "./switching.js";
import { showThreats } from "./threats.js";
import "./traffic.js";
import { showTurns } from "./turns.js";
import { showTutor } from "./tutor.js";
import { SEATS } from "./words.js";

/** @type {View} */
let view;
/** Quarter turns that the person has added to the board's own choice. */
let turned = 0;

/** @param {View} next */
function render(next) {
  if (next.game !== view?.game) turned = 0;
  if (next.revision !== view?.revision) dropPreview();
  view = next;
  const person = view.players.findIndex((player) => !player.engine);
  const own = view.practice ? SEATS.indexOf(view.practice.seat) : Math.max(0, person);
  const bottom = (own + turned) % 4;
  const table = { ...view, frame: previewed() ?? view.frame };
  showBoard(table, bottom, previewed());
  showSeats(table, bottom);
  showKind(view);
  showStatus(view);
  showDiceSetting(view);
  showEntry(view);
  showAnalysis(view, bottom);
  showRolls(view);
  showStudy(view);
  showTurns(view);
  showReview(view);
  showThreats(view);
  showExplorer(view);
  showTutor(view);
  showPractice(view);
  showProgress(view);
  showGames(view);
  markPreview();
  void protectGames(view);
  part("main").dataset.revision = `${view.revision}`;
  document.body.inert = false;
}

/** @param {string | null} theme */
function setTheme(theme) {
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  if (theme) document.documentElement.dataset.theme = theme;
  part("theme").setAttribute("aria-pressed", `${dark}`);
}

onPress("theme", () => {
  const theme = part("theme").getAttribute("aria-pressed") === "true" ? "light" : "dark";
  setTheme(theme);
  withSettings((settings) => settings.setItem("theme", theme));
});
onPress("rotate", () => {
  turned += 1;
  render(view);
});
onPress("new-game", async () => {
  const last = view;
  if (await startGame({ do: "again" })) tellKept(last);
});
onPress("open-setup", () => openSetup(view));
onPress("open-entry", () => openEntry(view));
onPress("open-editor", () => openEditor(view));
onPress("open-games", () => openGames(view));
onPress("open-progress", openProgress);
onPreview(() => render(view));
onPress("open-rules", () => {
  const [own, other] = view.variant === "modern" ? ["modern", "historic"] : ["historic", "modern"];
  part(`${own}-rules`).after(part(`${other}-rules`));
  find("rules", HTMLDialogElement).showModal();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}

setTheme(null);
withSettings((settings) => setTheme(settings.getItem("theme")));
void fetch("pieces.svg").then(async (pieces) => {
  part("sprite").append(parseSvg(await pieces.text()));
  void follow(render, (reached) => (part("offline").textContent = reached ? "" : host.unreachable));
  host.onLink?.((record) => switchGame({ do: "load", record, number: 1 }));
});
