// Fetching a net once, and keeping it for use offline.

/** `scripts/build-site.sh` writes this list. A net's file is named after its content. */
const LIST = new URL("nets.json", import.meta.url);
/** `sw.js` adds the nets that no game has needed yet, and renews them. */
const CACHE = `chaturaji nets ${new URL("..", import.meta.url)}`;

/** @typedef {{file: string, bytes: number, sha256: string}} Entry */
/** @typedef {(share: number) => void} Progress */

/** @type {Map<string, Promise<Uint8Array>>} */
const underWay = new Map();

/** @param {string} variant */
export const netOf = (variant) => (variant === "modern" ? "modern" : "default");

/** @param {URL} url */
async function get(url) {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response;
  const cause = response ? `the server answers ${response.status}` : "there is no connection";
  throw new Error(`its net could not be fetched, since ${cause}`);
}

/**
 * @param {Response} response
 * @param {Entry} entry
 * @param {Progress} report
 */
async function read(response, entry, report) {
  const [bytes, reader] = [new Uint8Array(entry.bytes), response.body?.getReader()];
  const next = () =>
    reader?.read().then(
      ({ value }) => value,
      () => undefined,
    );
  let length = 0;
  for (let chunk; (chunk = await next()) && length + chunk.length <= bytes.length;) {
    bytes.set(chunk, length);
    report((length += chunk.length) / bytes.length);
  }
  // Without HTTPS there is no digest, and no cache to spoil. The engine checks the file again.
  const digest = await crypto.subtle?.digest("SHA-256", bytes);
  const hex =
    digest &&
    Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (length < bytes.length || (hex && hex !== entry.sha256))
    throw new Error("its net arrived damaged or cut short");
  return bytes;
}

/**
 * @param {string} name
 * @param {Progress} report
 */
async function fetchNet(name, report) {
  /** @type {Entry} */
  const entry = (await (await get(LIST)).json())[name];
  const url = new URL(entry.file, LIST);
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const cached = await cache?.match(url);
  const kept = cached && (await read(cached, entry, () => {}).catch(() => undefined));
  if (kept) return kept;
  try {
    report(0);
    const bytes = await read(await get(url), entry, report);
    // With no room for it, it is fetched again at the next visit.
    await cache?.put(url, new Response(bytes)).catch(() => {});
    return bytes;
  } finally {
    report(1);
  }
}

/**
 * @param {string} name
 * @param {Progress} report
 */
export function loadNet(name, report) {
  // A net that has arrived is kept, since the cache may have had no room.
  const loading = underWay.get(name) ?? fetchNet(name, report);
  underWay.set(name, loading);
  loading.catch(() => underWay.delete(name));
  return loading;
}
