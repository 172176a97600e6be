// Loading a game or a position from pasted text or a file. A text of several games shows their list.

/** @import { Contents, ListedGame, Summary } from "./types.js" */
import { attempt, postJson, reason, request } from "./api.js";
import { button, find, html, icon, onPress, part } from "./dom.js";
import { toast } from "./notices.js";
import { submitGame } from "./switching.js";
import { SEATS, SEAT_NAMES, counted } from "./words.js";

/** The server's limit on a request. A larger file is not even read. */
const MOST_BYTES = 4 * 1024 * 1024;

const dialog = find("games", HTMLDialogElement);
const text = find("record", HTMLTextAreaElement);
const file = find("file", HTMLInputElement);

/** @param {unknown} error */
function complain(error) {
  part("games-error").textContent = reason(error);
}

/**
 * A game in a list.
 * @param {(string | null)[]} heading
 * @param {Summary} game
 * @param {() => unknown} press
 */
export function gameRow(heading, { variant, names, points, turns, sideTurns, over }, press) {
  const sides = sideTurns > 0 && `${sideTurns} in side lines`;
  const facts = [...heading, variant, counted(turns, "turn"), sides, over && "finished"];
  const seats = SEATS.map((seat, index) => {
    const name = html("bdi", {}, names[index] || SEAT_NAMES[seat]);
    return html("span", {}, icon(`seat-${seat}`), name, html("b", {}, `${points[index]}`));
  });
  const row = button("", press, { class: "shelved" });
  row.append(html("small", {}, facts.filter(Boolean).join(" · ")), ...seats);
  return row;
}

/**
 * @param {string} record
 * @param {number} number
 */
const load = (record, number) => submitGame(dialog, { do: "load", record, number });

/**
 * @param {string} record
 * @param {ListedGame} game
 * @param {number} number
 */
function listedRow(record, game, number) {
  if ("problem" in game)
    return html("p", { class: "alert" }, `Game ${number} cannot be read, at ${game.problem}.`);
  return gameRow([`Game ${number}`, game.date], game.summary, async () => {
    if (await load(record, number))
      toast(`This is game ${number}. The others are listed under Games.`);
  });
}

function clearList() {
  addAll.hidden = true;
  part("contents-head").textContent = "";
  part("contents").replaceChildren();
}

/**
 * Lists the games of a text if it has several, and says whether it has.
 * @param {string} record
 */
async function listGames(record) {
  /** @type {Contents} */
  const { games, isCut } = await postJson("api/contents", record);
  clearList();
  if (games.length < 2) return false;
  addAll.hidden = false;
  part("contents-head").textContent = isCut
    ? `These are the first ${games.length} games. For a later one, split the file.`
    : `It holds ${games.length} games. Choose one.`;
  part("contents").append(...games.map((game, index) => listedRow(record, game, index + 1)));
  part("contents").scrollIntoView({ block: "nearest" });
  return true;
}

text.addEventListener("input", clearList);

/**
 * The program reads the bytes, so that a file means here what it means to the commands.
 * @param {File} chosen
 */
export async function textOf(chosen) {
  if ((await chosen.slice(0, 100).text()).includes('"chaturaji-games"'))
    throw new Error("it is a file of all games. On the site, Load all games takes it.");
  if (chosen.size > MOST_BYTES) throw new Error("it is larger than 4 MiB.");
  return (await request("api/text", { method: "POST", body: chosen })).text();
}

/**
 * Saves every game of a text, and gives the host's words on how that went.
 * @param {string} record
 */
export async function importGames(record) {
  const { notice } = await attempt({ do: "import", record });
  // The dialog says it.
  toast("");
  return notice ?? "";
}

const addAll = onPress("add-all", async () => {
  addAll.hidden = true;
  part("contents-head").textContent = "Adding the games.";
  const told = await importGames(text.value).catch(reason);
  part("contents-head").textContent = `${told} Coach reviews them, and reports on a player.`;
});

file.addEventListener("change", async () => {
  const chosen = file.files?.[0];
  if (!chosen) return;
  complain("");
  clearList();
  // Until the file is read, Load must not take the text before it.
  text.value = "";
  try {
    text.value = await textOf(chosen);
    await listGames(text.value);
  } catch (error) {
    text.value = "";
    complain(`${chosen.name}, ${reason(error)}`);
  }
  file.value = "";
});

part("load-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const record = text.value;
  complain("");
  try {
    if (!(await listGames(record))) await load(record, 1);
  } catch (error) {
    complain(error);
  }
});
