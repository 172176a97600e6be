// Putting another game in the place of this one, which must not be lost by it; and saving records.

/** @import { Action, View } from "./types.js" */
import { attempt, reason, request } from "./api.js";
import { find, offerFile, onPress, part } from "./dom.js";
import { toast } from "./notices.js";

/** The status with which the host refuses to let go of a game that it could not save. */
const NOT_SAVED = 507;
const dialog = find("unsaved", HTMLDialogElement);

/**
 * Offers the record of this game as a file.
 * @param {"record" | "pgn4"} kind
 */
export async function download(kind) {
  try {
    const name = kind === "record" ? "chaturaji.pgn" : "chaturaji.pgn4";
    offerFile(name, await (await request(`api/${kind}`)).blob());
  } catch (error) {
    toast(reason(error));
  }
}

onPress("rescue", () => download("record"));
onPress("abandon", () => dialog.close("abandon"));

/**
 * Sends an action that opens another game, and says whether that happened. It fails as `attempt` does.
 * @param {Action} action
 */
export async function switchGame(action) {
  try {
    await attempt(action);
  } catch (error) {
    if (!(error instanceof Error) || error.cause !== NOT_SAVED) throw error;
    part("unsaved-cause").textContent = error.message;
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
    if (dialog.returnValue !== "abandon") return false;
    await attempt({ do: "abandon" });
    await attempt(action);
  }
  return true;
}

/**
 * Says where a game has gone that another has replaced.
 * @param {View} last
 */
export function tellKept({ list, warning }) {
  if (list.length + list.branches.length > 0 && !warning)
    toast("The last game is kept under Games.");
}

/**
 * Opens another game for a button of the page, which tells the person how it went.
 * @param {Action} action
 */
export const startGame = (action) => switchGame(action).catch((error) => void toast(reason(error)));

/**
 * The same for a dialog, which closes or else shows what is wrong.
 * @param {HTMLDialogElement} from
 * @param {Action} action
 */
export async function submitGame(from, action) {
  if (from.getAttribute("aria-busy") === "true") return false;
  from.setAttribute("aria-busy", "true");
  const isDone = await switchGame(action).catch((error) => {
    const message = part(`${from.id}-error`);
    message.textContent = reason(error);
    message.scrollIntoView({ block: "nearest" });
    return false;
  });
  from.removeAttribute("aria-busy");
  if (isDone) from.close();
  return isDone;
}
