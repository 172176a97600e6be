// In analysis: what the rivals would do if the mover passed.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { html, onPress, part, redraw } from "./dom.js";

/** @type {View} */
let view;

const toggle = onPress("show-threats", () => act({ do: "threats", on: !view.wantsThreats }));

/** @param {View} next */
export function showThreats(next) {
  view = next;
  const texts = view.threats?.map((threat) => threat.text) ?? [];
  if (view.threats?.length === 0) texts.push("No rival threatens to score on its next turn.");
  toggle.setAttribute("aria-pressed", `${view.wantsThreats}`);
  part("threats").hidden = texts.length === 0;
  redraw(part("threats"), texts, () => texts.map((text) => html("li", {}, text)));
}
