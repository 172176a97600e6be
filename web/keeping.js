// Guarding games that a browser may clear: asking it not to, and all games as one file.

/** @import { Loaded, View } from "./types.js" */
import { reason } from "./api.js";
import { find, offerFile, onPress, part } from "./dom.js";
import { host } from "./host.js";
import { toast } from "./notices.js";
import { withSettings } from "./settings.js";
import { counted } from "./words.js";

const MOST_NAMED_REFUSALS = 3;

const { keeper } = host;
const file = find("all-file", HTMLInputElement);
let hasAsked = false;

/** @param {number} count */
const games = (count) => counted(count, "game");

async function ask() {
  if (hasAsked || !keeper) return;
  hasAsked = true;
  const isGranted = await keeper.protect().catch(() => false);
  part("unprotected").hidden = isGranted;
  if (isGranted) return;
  withSettings((settings) => {
    if (settings.getItem("told of clearing")) return;
    toast("This browser may clear your games. To keep them, use Save all games under Games.");
    settings.setItem("told of clearing", "yes");
  });
}

/**
 * Firefox puts the question to the person, so it waits until there is a turn to lose.
 * @param {View} view
 */
export const protectGames = (view) => view.list.length > 0 && ask();

/** @param {() => Promise<string>} work Gives what to say. */
async function report(work) {
  part("keeping-note").textContent = part("keeping-error").textContent = "";
  await work().then(
    (note) => (part("keeping-note").textContent = note),
    (error) => (part("keeping-error").textContent = reason(error)),
  );
  part("keeping").scrollIntoView({ block: "end" });
}

/** @param {Loaded["refused"]} refused */
function describe(refused) {
  const named = refused
    .slice(0, MOST_NAMED_REFUSALS)
    .map(({ number, cause }) => ` Game ${number}: ${cause}.`);
  return `Left out ${games(refused.length)} that cannot be read.${named.join("")}`;
}

/** @param {() => Promise<void>} refresh Called when a file has added games. */
export function onGamesLoaded(refresh) {
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (!chosen || !keeper) return;
    await report(async () => {
      const { added, known, refused } = await keeper.loadAll(chosen).catch((cause) => {
        throw new Error(`No game was added from ${chosen.name}: ${reason(cause)}`, { cause });
      });
      await refresh();
      if (added > 0) void ask();
      if (refused.length > 0) part("keeping-error").textContent = describe(refused);
      return `Added ${games(added)}${known > 0 ? `; ${known} already here` : ""}.`;
    });
    file.value = "";
  });
}

if (keeper) {
  part("keeping").hidden = false;
  keeper.isProtected().then(
    (isProtected) => (part("unprotected").hidden ||= isProtected),
    () => {},
  );
  onPress("save-all", () =>
    report(async () => {
      const { file, count } = await keeper.saveAll().catch((cause) => {
        throw new Error(`No file was made: ${reason(cause)}`, { cause });
      });
      offerFile("chaturaji-games.json", file);
      return `The file has ${games(count)}.`;
    }),
  );
}
