// The dialog for records: saving, copying a FEN or a link, and going back to an earlier game.

/** @import { SavedGame, View } from "./types.js" */
import { reason, request } from "./api.js";
import { find, onPress, part } from "./dom.js";
import { host } from "./host.js";
import { onGamesLoaded } from "./keeping.js";
import { gameRow } from "./loading.js";
import { download, submitGame } from "./switching.js";
import { GAME_KINDS } from "./words.js";

const dialog = find("games", HTMLDialogElement);
/** @type {number | null} That of the view which the fields show. */
let revision = null;

/** @param {unknown} error */
function complain(error) {
  part("games-error").textContent = reason(error);
}

onPress("save-record", () => download("record"));
onPress("save-pgn4", () => download("pgn4"));

/**
 * Makes a button copy a field, and gives the way to fill that.
 * @param {string} id
 * @param {HTMLInputElement} field
 * @param {string} label
 */
function copier(id, field, label) {
  const copy = onPress(id, async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse it anywhere.
      field.focus();
      copy.textContent = "Selected: copy it";
    }
  });
  return (/** @type {string} */ value) => ([field.value, copy.textContent] = [value, label]);
}

const showFen = copier("copy-fen", find("fen", HTMLInputElement), "Copy FEN");
const showGameLink = copier(
  "copy-game-link",
  find("game-link", HTMLInputElement),
  "Copy link to game",
);
const showPositionLink = copier(
  "copy-position-link",
  find("position-link", HTMLInputElement),
  "Copy link to position",
);
const showFen4 = copier("copy-fen4", find("fen4", HTMLInputElement), "Copy FEN4");

/** @param {SavedGame} game */
function shelfRow(game) {
  const when = new Date(game.changed).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const kind = game.kind === "play" ? "Played here" : GAME_KINDS[game.kind];
  return gameRow([when, kind], game, () => submitGame(dialog, { do: "open", id: game.id }));
}

async function showShelf() {
  /** @type {SavedGame[]} */
  const games = await (await request("api/games")).json();
  part("shelf").replaceChildren(...games.map(shelfRow));
}

onGamesLoaded(showShelf);

/** @param {View} view */
async function showLinks(view) {
  const { linkTo } = host;
  part("links").hidden = !linkTo;
  if (!linkTo) return;
  showGameLink("");
  const position = await linkTo(
    `[Variant "${view.variant}"] [FEN "${view.frame.fen}"] [Mode "study"] *`,
  );
  if (view.revision === revision) showPositionLink(position);
  const game = await linkTo(await (await request("api/record")).text());
  if (view.revision === revision) showGameLink(game);
}

/**
 * Keeps the fields in step with a game that goes on behind the dialog.
 * @param {View} view
 */
export function showGames(view) {
  if (!dialog.open || view.revision === revision) return;
  revision = view.revision;
  showFen(view.frame.fen);
  showFen4(view.frame.fen4 ?? "");
  part("for-site").hidden = view.frame.fen4 === null;
  showLinks(view).catch(complain);
}

/** @param {View} view */
export function openGames(view) {
  complain("");
  part("shelf").replaceChildren();
  dialog.showModal();
  revision = null;
  showGames(view);
  showShelf().catch(complain);
}
