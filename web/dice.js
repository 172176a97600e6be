// Outside play: setting the dice by hand.

/** @import { View } from "./types.js" */
import { act } from "./api.js";
import { button, html, onPress, part, redraw } from "./dom.js";
import { dieFace, dieName } from "./figures.js";

/** @type {View} */
let view;
/** @type {(number | undefined)[]} The faces picked, while the other die is still to be set. */
let picked = [];

onPress("throw", () => act({ do: "dice", revision: view.revision }));
const clear = onPress("clear-dice", () => act({ do: "clear-dice", revision: view.revision }));

/**
 * @param {number} die
 * @param {number} face
 */
function pick(die, face) {
  picked[die] = face;
  const dice = picked.join("");
  if (picked[0] && picked[1]) void act(({ revision }) => ({ do: "dice", dice, revision }));
  showPicker();
}

/**
 * Two digits typed in a row set the dice.
 * @param {number} face
 */
export function typeFace(face) {
  if (view.mode === "playing" || !view.faces.some((known) => known.face === face)) return;
  if (picked[0] && picked[1]) picked = [];
  pick(picked[0] ? 1 : 0, face);
}

function showPicker() {
  const { seat } = view.frame;
  const picker = part("picker");
  /** @type {(die: number, face: number) => HTMLElement} */
  const key = (die, face) => {
    const label = `${die === 0 ? "First" : "Second"} die ${dieName(view, face)}`;
    return button("", () => pick(die, face), { class: "die", "aria-label": label });
  };
  redraw(picker, view.faces, () =>
    [0, 1].map((die) => html("div", {}, ...view.faces.map(({ face }) => key(die, face)))),
  );
  [...picker.children].forEach((row, die) =>
    view.faces.forEach(({ face }, index) => {
      const element = row.children.item(index);
      element?.setAttribute("aria-pressed", `${picked[die] === face}`);
      if (element) redraw(element, seat, () => dieFace(view, face, seat));
    }),
  );
}

/** @param {View} next */
export function showDiceSetting(next) {
  const { dice, outcome } = next.frame;
  const isHalfPicked = picked.filter(Boolean).length === 1 && next.game === view.game;
  if (next.revision !== view?.revision && !isHalfPicked) picked = dice.map((die) => die.face);
  view = next;
  part("dice-setting").hidden = view.faces.length === 0 || outcome !== null;
  clear.hidden = view.analyst === null || view.faces.length === 0;
  clear.disabled = dice.length === 0;
  showPicker();
}
