// Keys and clicks for the whole page. One press does one thing, however it bounces.

import { settled } from "./api.js";
import { typeFace } from "./dice.js";

/** @param {EventTarget | null} target */
const controlAt = (target) =>
  target instanceof Element ? target.closest("button, summary") : null;

document.addEventListener(
  "click",
  (event) => {
    const control = controlAt(event.target);
    if (!(control instanceof HTMLElement) || event.detail === 0) return;
    // A later Space or Enter is not meant for what the pointer pressed.
    if (!control.closest("dialog")) control.blur();
    if (event.detail === 1 || control.closest("[data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A button's key is the one that its `aria-keyshortcuts` names.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.repeat && key === "Enter" && !controlAt(target)?.closest("[data-repeats]"))
    event.preventDefault();
  const typing = target instanceof Element && target.closest("input, select, #traffic");
  if (document.body.inert || document.querySelector("dialog[open]") || typing) return;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(key)) return event.repeat ? undefined : typeFace(Number(key));
  const owner = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  if (!(owner instanceof HTMLButtonElement) || owner.closest("[hidden]")) return;
  event.preventDefault();
  const repeats = owner.closest("[data-repeats]");
  // A step that is not possible now may be so after the keys before it, as an arrow is after Home.
  if (owner.disabled && repeats) void settled().then(() => owner.click());
  else if (!event.repeat || repeats) owner.click();
});
