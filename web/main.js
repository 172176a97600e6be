// Starts the page, and hands each view to the parts that show it.

/** @import { View } from "./types.js" */
import { showAnalysis } from "./analysis.js";
import { follow } from "./api.js";
import { showBoard } from "./board.js";
import { showDiceSetting } from "./dice.js";
import { find, onPress, parseSvg, part } from "./dom.js";
import { openEditor } from "./editor.js";
import { openEntry, showEntry } from "./entry.js";
import { openGames, showGames } from "./games.js";
import { host } from "./host.js";
import "./input.js";
import { protectGames } from "./keeping.js";
import { showKind } from "./kind.js";
import { showReview } from "./review.js";
import { showRolls } from "./rolls.js";
import { showSeats } from "./seats.js";
import { withSettings } from "./settings.js";
import { openSetup } from "./setup.js";
import { showStatus } from "./status.js";
import { showStudy } from "./study.js";
import { startGame, switchGame, tellKept } from "./switching.js";
import "./traffic.js";
import { showTurns } from "./turns.js";

/** @type {View} */
let view;
/** Quarter turns that the person has added to the board's own choice. */
let turned = 0;

/** @param {View} next */
function render(next) {
  if (next.game !== view?.game) turned = 0;
  view = next;
  const person = view.players.findIndex((player) => !player.engine);
  const bottom = (Math.max(0, person) + turned) % 4;
  showBoard(view, bottom);
  showSeats(view, bottom);
  showKind(view);
  showStatus(view);
  showDiceSetting(view);
  showEntry(view);
  showAnalysis(view, bottom);
  showRolls(view);
  showStudy(view);
  showTurns(view);
  showReview(view);
  showGames(view);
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
