// The games, in IndexedDB. A tab holds a Web Lock on the game that it shows, so two never write one.

/** After a reload, the page before it may hold its lock for a moment. */
const LOCK_PATIENCE_MS = 1000;

/** @type {Promise<IDBDatabase> | null} */
let opening = null;
/** @type {Map<number, () => void>} */
const releases = new Map();
let isWritten = false;

/** Whether the last change to this tab's game was stored. */
export const isKept = () => isWritten;

/** The number of this tab's game, if it has the lock on one. */
export const heldGame = () => [...releases.keys()].at(-1);

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("chaturaji", 1);
    request.onupgradeneeded = () =>
      request.result
        .createObjectStore("games", { keyPath: "id" })
        .createIndex("changed", "changed");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (opening = null);
      request.result.onversionchange = () => {
        request.result.close();
        opening = null;
      };
      resolve(request.result);
    };
  });
}

/**
 * Runs one transaction, which is done whole or not at all.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await (opening ??= open())).transaction("games", mode);
    const result = work(transaction.objectStore("games"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result;
  } catch (error) {
    const name = error instanceof Error ? error.name : "";
    if (name === "QuotaExceededError") throw new Error("it is full", { cause: error });
    opening = null;
    throw new Error(`it is forbidden or broken (${name})`, { cause: error });
  }
}

/** @param {number} id */
const find = async (id) => (await transact("readonly", (games) => games.get(id))).result;

/**
 * @param {number} id
 * @returns {Promise<boolean>} Whether this tab has got the lock.
 */
function acquire(id) {
  if (!navigator.locks) throw new Error("it can be used only on a site with HTTPS");
  return new Promise((resolve, reject) => {
    const hold = () => new Promise((release) => resolve(!!releases.set(id, () => release(null))));
    const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
    navigator.locks
      .request(`chaturaji game ${id}`, { signal }, hold)
      .catch((cause) =>
        signal.aborted ? resolve(false) : reject(new Error("it is forbidden", { cause })),
      );
  });
}

/** @param {number} id */
function unlock(id) {
  releases.get(id)?.();
  releases.delete(id);
}

/** @typedef {{changed: number, text: string}} Game */

/** @returns {Promise<Game[]>} The oldest first. */
export const allGames = async () =>
  (await transact("readonly", (games) => games.index("changed").getAll())).result;

/**
 * Adds all of these games that are not there yet, or else none, and gives their count.
 * @param {Game[]} offered
 */
export async function addGames(offered) {
  let added = 0;
  await transact("readwrite", (games) => {
    const request = games.getAll();
    request.onsuccess = () => {
      const texts = new Set(request.result.map(({ text }) => text));
      // A tab's new game takes the present time as its number, so these count up from 1.
      const taken = new Set(request.result.map(({ id }) => id));
      let id = 0;
      for (const { changed, text } of offered.filter((game) => !texts.has(game.text))) {
        while (taken.has(++id));
        games.add({ id, changed, text });
        added += 1;
      }
    };
  });
  return added;
}

/** The calls of `src/host/web/storage.rs`. */
export const storage = {
  list: () =>
    transact("readonly", (games) => {
      /** @type {IDBValidKey[][]} */
      const list = [];
      const request = games.index("changed").openKeyCursor(null, "prev");
      request.onsuccess = () => {
        if (request.result) list.push([request.result.primaryKey, request.result.key]);
        request.result?.continue();
      };
      return list;
    }),

  /** @param {number} id */
  async read(id) {
    const game = await find(id);
    if (!game) throw new Error(`it has no game ${id}`);
    return game.text;
  },

  /**
   * Gives the number that is locked, or null if another tab has it.
   * @param {number | null} id With none, a new one.
   */
  async lock(id) {
    if (id !== null) return (await acquire(id)) ? id : null;
    for (let fresh = Date.now(); ; fresh++) {
      if (releases.has(fresh) || (await find(fresh)) || !(await acquire(fresh))) continue;
      if (!(await find(fresh))) return fresh;
      unlock(fresh);
    }
  },

  unlock,

  /**
   * @param {number} id
   * @param {string} text
   * @param {number | null} changed The time that it keeps, if it is not this tab's game.
   */
  async write(id, text, changed) {
    const put = () =>
      transact("readwrite", (games) => games.put({ id, changed: changed ?? Date.now(), text }));
    if (changed !== null) return void (await put());
    isWritten = false;
    await put();
    isWritten = true;
  },

  /** @param {number} id */
  remove: (id) => transact("readwrite", (games) => void games.delete(id)),
};
