// All stored games as one file. Every release must load what an earlier one saved.

/** @import { Loaded } from "../types.js" */
/** @import { Game } from "./storage.js" */
import { addGames, allGames } from "./storage.js";

/** The key that tells this file from other JSON. Its value is the version. */
const KEY = "chaturaji-games";
const VERSION = 1;
const MOST_MEBIBYTES = 256;

/** @typedef {(text: string) => Promise<{isBlank?: boolean, flaw?: string}>} Inspect Reads a game as the board would. */

/**
 * @param {Error} cause
 * @returns {never}
 */
function storageFailed(cause) {
  throw new Error(`the browser's storage failed, since ${cause.message}.`, { cause });
}

/** @param {Blob} file */
function checkSize(file) {
  if (file.size > MOST_MEBIBYTES << 20)
    throw new Error(`a file of all games has at most ${MOST_MEBIBYTES} MiB.`);
}

/** @param {Inspect} inspect */
export async function saveAll(inspect) {
  /** @type {Game[]} */
  const games = [];
  // A game that cannot be read is saved too: it may be from a later release.
  for (const { changed, text } of await allGames().catch(storageFailed))
    if (!(await inspect(text)).isBlank) games.push({ changed, text });
  if (games.length === 0) throw new Error("the browser's storage has no game with a turn in it.");
  const file = new Blob([JSON.stringify({ [KEY]: VERSION, games }, null, 1)], {
    type: "application/json",
  });
  checkSize(file);
  return { file, count: games.length };
}

/**
 * @param {Blob} file
 * @returns {Promise<(Partial<Game> | null)[]>}
 */
async function entriesOf(file) {
  checkSize(file);
  const text = await file.text();
  if (!text.includes(`"${KEY}"`))
    throw new Error("it was not made by Save all games. A record goes under Load a record.");
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    // Told below, with other damage.
  }
  if (content?.[KEY] > VERSION)
    throw new Error(`it is in format ${content[KEY]}, and this release reads format ${VERSION}.`);
  if (content?.[KEY] !== VERSION || !Array.isArray(content.games))
    throw new Error("it is damaged, or was cut short.");
  return content.games;
}

/**
 * @param {Blob} file
 * @param {Inspect} inspect
 * @returns {Promise<Loaded>}
 */
export async function loadAll(file, inspect) {
  /** @type {Game[]} */
  const games = [];
  const refused = [];
  for (const [index, entry] of (await entriesOf(file)).entries()) {
    const { changed, text } = entry ?? {};
    if (typeof text !== "string" || typeof changed !== "number" || changed < 0) {
      refused.push({ number: index + 1, cause: "it lacks its text or its time" });
      continue;
    }
    const { flaw } = await inspect(text);
    // A time from a clock that ran ahead would make this the newest game for ever.
    if (flaw === undefined)
      games.push({ changed: Math.min(Math.floor(changed), Date.now()), text });
    else refused.push({ number: index + 1, cause: flaw });
  }
  const added = await addGames(games).catch(storageFailed);
  return { added, known: games.length - added, refused };
}
