// Starts the page, and hands each view to the parts that show it.

/** @import { View } from "./types.js" */
import { showAnalysis, typeFace } from "./analysis.js";
import { UNREACHABLE, act, follow, request } from "./api.js";
import { showBoard } from "./board.js";
import { find, onPress, parseSvg, part } from "./dom.js";
import { openGames } from "./games.js";
import { toast } from "./notices.js";
import { showReview } from "./review.js";
import { showSeats } from "./seats.js";
import { openSetup } from "./setup.js";
import { showStatus } from "./status.js";
import "./traffic.js";
import { showTurns } from "./turns.js";

/** @type {View} */
let view;
/** Quarter turns that the person has added to the board's own choice. */
let turned = 0;

/** @param {View} next */
function render(next) {
  view = next;
  const person = view.players.findIndex((player) => !player.engine);
  const bottom = (Math.max(0, person) + turned) % 4;
  showBoard(view, bottom);
  showSeats(view, bottom);
  showStatus(view);
  showAnalysis(view, bottom);
  showTurns(view);
  showReview(view);
  part("main").dataset.revision = `${view.revision}`;
  document.body.inert = false;
}

/** @param {string | null} theme */
function setTheme(theme) {
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  if (theme) document.documentElement.dataset.theme = theme;
  part("theme").ariaPressed = `${dark}`;
}

onPress("theme", () => {
  const theme = part("theme").ariaPressed === "true" ? "light" : "dark";
  localStorage.setItem("theme", theme);
  setTheme(theme);
});
onPress("rotate", () => {
  turned += 1;
  render(view);
});
onPress("new-game", async () => {
  if (view.turns.length > 0) toast("The last game is kept under Games.");
  await act({ do: "again" });
});
onPress("open-setup", () => openSetup(view));
onPress("open-games", () => openGames(view));
onPress("open-rules", () => {
  const [own, other] = view.variant === "modern" ? ["modern", "historic"] : ["historic", "modern"];
  part(`${own}-rules`).after(part(`${other}-rules`));
  find("rules", HTMLDialogElement).showModal();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}

// A button's key is the one that its `aria-keyshortcuts` names.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const typing = target instanceof Element && target.closest("dialog, select, #traffic");
  if (!view || typing || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(key)) return typeFace(Number(key));
  const owner = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  if (!(owner instanceof HTMLButtonElement) || owner.hidden) return;
  event.preventDefault();
  owner.click();
});

setTheme(localStorage.getItem("theme"));
part("sprite").append(parseSvg(await (await request("/pieces.svg")).text()));
await follow(render, (reached) => (part("offline").textContent = reached ? "" : UNREACHABLE));
