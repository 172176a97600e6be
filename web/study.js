// The tools for lines: commenting on a turn, making its line the main one, and deleting it.

/** @import { View } from "./types.js" */
import { act, attempt, reason } from "./api.js";
import { find, onPress, part } from "./dom.js";

const dialog = find("commenting", HTMLDialogElement);
const text = find("comment-text", HTMLTextAreaElement);

/** @type {View} */
let view;
/** The turn that the dialog was opened for, and its comment then. */
let subject = { node: 0, game: 0, comment: "" };

onPress("add-comment", () => {
  subject = { node: view.frame.node, game: view.game, comment: view.frame.comment };
  text.value = subject.comment;
  part("commenting-error").textContent = "";
  dialog.showModal();
});
onPress("keep-comment", () => dialog.close());

// However the dialog is closed, what was written is kept.
dialog.addEventListener("close", () => {
  const { node, game, comment } = subject;
  if (text.value === comment) return;
  attempt({ do: "comment", node, game, text: text.value }).catch((error) => {
    subject.comment = text.value;
    part("commenting-error").textContent =
      `${reason(error)} If you close this as it is, it is not kept.`;
    dialog.showModal();
  });
});

const main = onPress("to-main", () => act({ do: "main" }));
const promote = onPress("promote", () => act({ do: "promote", revision: view.revision }));
const remove = onPress("delete", () => act({ do: "delete", revision: view.revision }));

/** @param {View} next */
export function showStudy(next) {
  view = next;
  const { list, frame } = view;
  const isPlaying = view.mode === "playing";
  const isAside = list.main < list.length;
  part("comment").textContent = frame.comment;
  part("line-tools").hidden = isPlaying && !isAside;
  part("add-comment").hidden = promote.hidden = remove.hidden = isPlaying;
  main.disabled = promote.disabled = !isAside;
  remove.disabled = frame.ply === 0;
}
