// The games, in IndexedDB. A tab holds a Web Lock on the game that it shows, so two never write one.

/** After a reload, the page before it may hold its lock for a moment. */
const LOCK_PATIENCE_MS = 1000;

/** @type {Promise<IDBDatabase> | null} */
let opening = null;
/** @type {Map<number, () => void>} */
const releases = new Map();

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

  /** @type {(id: number, text: string) => Promise<void>} */
  write: (id, text) =>
    transact("readwrite", (games) => void games.put({ id, changed: Date.now(), text })),

  /** @param {number} id */
  remove: (id) => transact("readwrite", (games) => void games.delete(id)),
};
