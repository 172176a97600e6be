// The position editor. It only writes a FEN; the host says whether that is legal.

/** @import { Action, Check, Seat, View } from "./types.js" */
import { postJson, reason } from "./api.js";
import { button, find, html, icon, onPress, part, redraw } from "./dom.js";
import { seatLabel, variantOptions } from "./figures.js";
import { squareAt } from "./geometry.js";
import { submitGame } from "./switching.js";
import { SEATS, SEAT_NAMES, pieceName } from "./words.js";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const dialog = find("editor", HTMLDialogElement);
const variant = find("editor-variant", HTMLSelectElement);
const mover = find("editor-seat", HTMLSelectElement);
const fenField = find("editor-fen", HTMLInputElement);

/** @type {string[]} The squares from a8 to h1, each with its piece as in a FEN, or nothing. */
let squares = [];
/** The quiet turns and the round, which only the FEN shows. */
let counters = "0 1";
/** @type {Pick<Check, "pieces" | "countsKings">} */
let rules = { pieces: [], countsKings: true };
/** @type {string | null} What a press on a square puts there; an empty text clears it. */
let brush = null;
/** @type {number | null} With no brush, the square whose piece the next press moves. */
let lifted = null;
/** @type {{from: HTMLElement, ghost?: Element} | null} */
let drag = null;
/** Whether it holds work that has not yet led to a game. */
let isDraft = false;
/** @type {View} */
let view;

/** @param {string} piece */
const symbolOf = (piece) => rules.pieces.find(([, name]) => name === piece)?.[0] ?? piece;

variant.append(...variantOptions());
mover.append(...SEATS.map((seat) => new Option(SEAT_NAMES[seat], seat)));
const cells = EIGHT.flatMap((row) =>
  EIGHT.map((column) => {
    const [index, shade] = [8 * row + column, (row + column) % 2 === 0 ? "light" : "dark"];
    const attributes = { class: shade, tabindex: index === 0 ? 0 : -1, "data-index": index };
    return button("", () => press(index), { ...attributes, "data-name": squareAt(column, row, 0) });
  }),
);
part("editor-board").append(...cells);
const points = SEATS.map((seat) =>
  html("input", { type: "number", min: 0, "aria-label": `${SEAT_NAMES[seat]} points` }),
);
const flags = () =>
  [...part("editor-seats").querySelectorAll("input")].filter((it) => it.type === "checkbox");

/**
 * A seat's points, and either the kings that it has taken or whether it is out.
 * @param {Seat} seat
 * @param {number} index
 */
function seatRow(seat, index) {
  /** @type {(value: string, label: string, shown: Node | string) => HTMLElement} */
  const flag = (value, label, shown) =>
    html(
      "label",
      { title: label },
      html("input", { type: "checkbox", value, "aria-label": label }),
      shown,
    );
  const kings = SEATS.filter((other) => other !== seat).map((other) =>
    flag(
      seat + other,
      `${SEAT_NAMES[seat]} has taken the king of ${SEAT_NAMES[other]}`,
      icon(`${other}K`),
    ),
  );
  const rest = rules.countsKings ? kings : [flag(seat, `${SEAT_NAMES[seat]} is out`, "out")];
  return [seatLabel(seat), points[index] ?? null, html("span", {}, ...rest)];
}

function drawBoard() {
  cells.forEach((cell, index) => {
    const piece = symbolOf(squares[index] ?? "");
    cell.ariaLabel = `${cell.dataset.name}, ${piece ? pieceName(piece) : "empty"}`;
    cell.ariaPressed = `${index === lifted}`;
    redraw(cell, piece, () => [piece && icon(piece, `seat-${piece[0]}`)]);
  });
  for (const tool of dialog.querySelectorAll("[data-brush]")) {
    tool.ariaPressed = `${tool.getAttribute("data-brush") === brush}`;
  }
}

/** @param {Check} check */
function adopt(check) {
  rules = check;
  variant.value = check.variant;
  redraw(part("palette"), rules.pieces, () =>
    rules.pieces.map(([symbol, piece]) => {
      const tool = button("", () => choose(piece), {
        "data-brush": piece,
        "aria-label": pieceName(symbol),
      });
      tool.append(icon(symbol, `seat-${piece[0]}`));
      return tool;
    }),
  );
  const heads = ["", "Points", rules.countsKings ? "Kings taken" : ""].map((head) =>
    html("small", {}, head),
  );
  redraw(part("editor-seats"), rules.countsKings, () => [...heads, ...SEATS.flatMap(seatRow)]);
  const [board = "", seat = "r", scores = "", fourth = "", ...rest] = (check.fen ?? "").split(" ");
  squares = (board.match(/\d|\w\w/g) ?? []).flatMap((run) =>
    Number(run) ? Array(Number(run)).fill("") : [run],
  );
  [mover.value, counters] = [seat, rest.join(" ")];
  points.forEach((field, index) => (field.value = scores.split(",")[index] ?? "0"));
  flags().forEach((flag) => (flag.checked = fourth.split(",").includes(flag.value)));
  drawBoard();
}

/**
 * Asks whether a FEN is legal, and says so. Gives the answer, unless the draft has changed since.
 * @param {string} fen
 * @returns {Promise<Check | null>}
 */
async function check(fen) {
  fenField.value = fen;
  /** @type {Check} */
  const answer = await postJson("api/check", { variant: variant.value, fen }).catch((error) => ({
    problem: reason(error),
  }));
  if (fenField.value !== fen) return null;
  part("editor-error").textContent = answer.problem;
  part("editor-note").textContent = answer.problem
    ? ""
    : answer.isOver
      ? "Legal, but the game is over here."
      : "This position is legal.";
  for (const action of part("editor-actions").querySelectorAll("button"))
    action.disabled = answer.problem !== null;
  return answer;
}

/** @param {string} fen */
async function load(fen) {
  const answer = await check(fen);
  if (!answer?.fen) return;
  adopt(answer);
  if (document.activeElement !== fenField) fenField.value = answer.fen;
}

function changed() {
  isDraft = true;
  drawBoard();
  const rows = EIGHT.map((row) =>
    squares
      .slice(8 * row, 8 * row + 8)
      .map((piece) => piece || "_")
      .join(""),
  );
  const board = rows.join("/").replace(/_+/g, (gap) => `${gap.length}`);
  const fourth = flags().flatMap((flag) => (flag.checked ? [flag.value] : []));
  const scores = points.map((field) => field.value || "0");
  void check([board, mover.value, scores.join(), fourth.join() || "-", counters].join(" "));
}

/** @param {string} piece */
function choose(piece) {
  [brush, lifted] = [brush === piece ? null : piece, null];
  drawBoard();
}

/** @param {number} index */
function press(index) {
  if (brush !== null) {
    squares[index] = squares[index] === brush ? "" : brush;
  } else if (lifted === null) {
    lifted = squares[index] ? index : null;
  } else {
    [squares[lifted], squares[index], lifted] = ["", squares[lifted] ?? "", null];
  }
  changed();
}

dialog.addEventListener("pointerdown", ({ target }) => {
  const from = target instanceof Element && target.closest("#editor-board button, #palette button");
  drag = from instanceof HTMLElement && from.firstElementChild ? { from } : null;
});

/** @param {PointerEvent} event */
const under = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("button");

dialog.addEventListener("pointermove", (event) => {
  if (!drag || (!drag.ghost && under(event) === drag.from)) return;
  const piece = symbolOf(drag.from.dataset.brush ?? squares[Number(drag.from.dataset.index)] ?? "");
  drag.ghost ??= dialog.appendChild(icon(piece, `ghost seat-${piece[0]}`));
  if (drag.ghost instanceof SVGElement)
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
});

// A piece that is dropped off the board is removed.
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  dialog.addEventListener(type, (event) => {
    const { from, ghost } = drag ?? {};
    drag = null;
    ghost?.remove();
    const to = under(event)?.dataset.index;
    if (!from || !ghost || type === "pointercancel") return;
    const [index, piece] = [
      from.dataset.index,
      from.dataset.brush ?? squares[Number(from.dataset.index)] ?? "",
    ];
    if (index) squares[Number(index)] = "";
    if (to) squares[Number(to)] = piece;
    lifted = null;
    changed();
  });
}

part("editor-board").addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key];
  const next = step && cells[cells.findIndex((cell) => cell === event.target) + step];
  if (!next) return;
  event.preventDefault();
  cells.forEach((cell) => (cell.tabIndex = cell === next ? 0 : -1));
  next.focus();
});

onPress("eraser", () => choose(""));
onPress("editor-start", () => load(""));
onPress("editor-clear", () => {
  squares.fill("");
  changed();
});
mover.addEventListener("change", changed);
part("editor-seats").addEventListener("input", changed);
fenField.addEventListener("input", () => {
  isDraft = true;
  if (fenField.value) void load(fenField.value);
});
// A variant with other pieces begins from its own start.
variant.addEventListener("change", async () => {
  const answer = await check(fenField.value);
  if (answer && `${answer.pieces}` !== `${rules.pieces}`) await load("");
});

/** @param {Action} action */
async function begin(action) {
  if (await submitGame(dialog, { ...action, variant: variant.value, fen: fenField.value }))
    isDraft = false;
}

onPress("editor-play", () => begin({ do: "new" }));
onPress("editor-analyse", () => begin({ do: "new", analyse: true }));
onPress("editor-enter", () => begin({ do: "enter", names: ["", "", "", ""] }));

function loadShown() {
  [variant.value, isDraft] = [view.variant, false];
  return load(view.frame.fen);
}
onPress("editor-current", loadShown);

/**
 * It begins as the position shown, unless a draft waits.
 * @param {View} shown
 */
export async function openEditor(shown) {
  view = shown;
  if (!isDraft) await loadShown();
  dialog.showModal();
}
