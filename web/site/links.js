// Links that hold a record: `#game=` and the record under gzip, in base64url. No server sees that part.

import { dropNews, showNews } from "./news.js";

const PREFIX = "#game=";
const MOST_CHARACTERS = 64_000;
const MOST_RECORD_BYTES = 1 << 20;

/** @param {string} record */
export async function linkTo(record) {
  const text = new Blob([record]);
  const packed = await new Response(
    text.stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > MOST_CHARACTERS || text.size > MOST_RECORD_BYTES) {
    throw new Error("This game is too long for a link. Send its record as a file.");
  }
  return new URL(PREFIX + code, location.href).href;
}

/** @param {string} code */
async function unpack(code) {
  if (code.length > MOST_CHARACTERS) throw new RangeError();
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const chunks = [];
  for (let size = 0, chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
    if ((size += chunk.length) > MOST_RECORD_BYTES) throw new RangeError();
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(chunks).arrayBuffer());
}

/** @param {(record: string) => Promise<unknown>} open */
export function onLink(open) {
  /** @param {string} cause */
  const refuse = (cause) =>
    showNews("link", `The link was not opened, and your games are as they were. ${cause}`, "Close");
  const follow = async () => {
    if (!location.hash.startsWith(PREFIX)) return;
    const code = location.hash.slice(PREFIX.length);
    // A reload then goes on with the game, and does not open it again.
    history.replaceState(null, "", location.pathname + location.search);
    dropNews("link");
    await unpack(code).then(
      (record) => open(record).catch((/** @type {Error} */ error) => refuse(error.message)),
      (error) =>
        refuse(
          error instanceof RangeError
            ? "It is larger than a link may be."
            : "It is damaged, or was cut short.",
        ),
    );
  };
  addEventListener("hashchange", follow);
  void follow();
}
