// The position editor. It only writes a FEN; the host says whether that is legal.

/** @import { Action, Check, Seat, View } from "./types.js" */
import { postJson, reason } from "./api.js";
import { button, find, html, icon, onPress, part, redraw } from "./dom.js";
import { keptDraft, keepDraft, readFen, recast, writeFen } from "./draft.js";
import { coordinate, seatLabel, variantOptions } from "./figures.js";
import { squareAt } from "./geometry.js";
import { openPlayFrom } from "./setup.js";
import { submitGame } from "./switching.js";
import { SEATS, SEAT_NAMES, linesOf, pieceName } from "./words.js";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const dialog = find("editor", HTMLDialogElement);
const variant = find("editor-variant", HTMLSelectElement);
const mover = find("editor-seat", HTMLSelectElement);
const fenField = find("editor-fen", HTMLInputElement);

/** @type {string[]} The squares from a8 to h1, each with its piece as in a FEN, or nothing. */
let squares = Array(64).fill("");
/** The quiet turns and the round, which only the FEN shows. */
let counters = "0 1";
/** @type {Pick<Check, "pieces" | "countsKings" | "edges" | "out">} What the host last said of the draft. */
let rules = { pieces: [], countsKings: true, edges: { files: [], ranks: [] }, out: [] };
/** @type {string | null} What a press on a square puts there; an empty text clears it. */
let brush = null;
/** @type {number | null} With no brush, the square whose piece the next press moves. */
let lifted = null;
/** @type {{from: HTMLElement, ghost?: Element} | null} */
let drag = null;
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
    const [file, rank] = linesOf(rules.edges, cell.dataset.name ?? "");
    const isDead = rules.out.some((seat) => seat === piece[0]);
    const label = [`${file}${rank}`, piece ? pieceName(piece) : "empty", isDead && "dead"];
    cell.setAttribute("aria-label", label.filter(Boolean).join(", "));
    cell.setAttribute("aria-pressed", `${index === lifted}`);
    redraw(cell, [piece, isDead, file, rank], () => [
      piece ? icon(piece, `seat-${piece[0]}${isDead ? " dead" : ""}`) : null,
      index % 8 === 0 && coordinate("left", rank),
      index >= 56 && coordinate("low", file),
    ]);
  });
  for (const tool of dialog.querySelectorAll("[data-brush]")) {
    tool.setAttribute("aria-pressed", `${tool.getAttribute("data-brush") === brush}`);
  }
}

/** Shows the pieces and the fields that the variant has. */
function drawTools() {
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
}

/**
 * Asks whether a FEN is legal, and says so. Gives the answer, unless the draft has changed since.
 * @param {string} fen
 */
async function check(fen) {
  fenField.value = fen;
  const asked = { variant: variant.value, fen };
  /** @type {Check | string} */
  const answer = await postJson("api/check", asked).catch(reason);
  if (fenField.value !== fen || variant.value !== asked.variant) return null;
  const problem = typeof answer === "string" ? answer : answer.problem;
  part("editor-error").textContent = problem;
  part("editor-note").textContent = "";
  for (const action of part("editor-actions").querySelectorAll("button"))
    action.disabled = problem !== null;
  if (typeof answer === "string") return null;
  if (!problem)
    part("editor-note").textContent = answer.isOver
      ? "Legal, but the game is over here."
      : "This position is legal.";
  play.disabled ||= answer.isOver;
  rules = answer;
  variant.value = answer.variant;
  drawTools();
  drawBoard();
  return answer;
}

/**
 * Draws as much of a FEN as can be read, so that one which is not legal can be mended.
 * @param {string} fen
 */
async function load(fen) {
  const answer = await check(fen);
  const known = rules.pieces.map(([, name]) => name);
  const draft = answer && readFen(answer.fen ?? fen, known);
  if (!draft) return;
  squares = draft.squares;
  counters = draft.counters;
  mover.value = draft.mover;
  points.forEach((field, index) => (field.value = draft.points[index] ?? "0"));
  flags().forEach((flag) => (flag.checked = draft.flags.includes(flag.value)));
  drawBoard();
  if (answer.fen && document.activeElement !== fenField) fenField.value = answer.fen;
}

const draftShown = () => ({
  squares,
  mover: mover.value,
  points: points.map((field) => field.value || "0"),
  flags: flags().flatMap((flag) => (flag.checked ? [flag.value] : [])),
  counters,
});

/** The draft as it is kept and sent. */
const position = () => ({ variant: variant.value, fen: fenField.value });

function changed() {
  drawBoard();
  void check(writeFen(draftShown()));
  keepDraft(position());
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
  drag = from instanceof HTMLElement && from.querySelector(".icon") ? { from } : null;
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
onPress("editor-start", () => {
  keepDraft(null);
  return load("");
});
onPress("editor-clear", () => {
  squares.fill("");
  changed();
});
mover.addEventListener("change", changed);
part("editor-seats").addEventListener("input", changed);
fenField.addEventListener("input", () => {
  keepDraft(position());
  if (fenField.value) void load(fenField.value);
});
variant.addEventListener("change", async () => {
  const draft = draftShown();
  const { countsKings } = rules;
  brush = null;
  const start = await check("");
  if (!start) return;
  await load(writeFen(start.countsKings === countsKings ? draft : recast(draft, countsKings)));
  keepDraft(position());
});

/** @param {Action} action */
async function begin(action) {
  if (await submitGame(dialog, { ...action, ...position() })) keepDraft(null);
}

const play = onPress("editor-play", () => {
  const seat = SEATS.find((it) => it === mover.value) ?? "r";
  openPlayFrom(view, { ...position(), seat, out: rules.out }, () => {
    keepDraft(null);
    dialog.close();
  });
});
onPress("editor-analyse", () => begin({ do: "study" }));
onPress("editor-enter", () => begin({ do: "enter", names: ["", "", "", ""] }));

/** @param {{variant: string, fen: string}} start */
function startFrom(start) {
  variant.value = start.variant;
  return load(start.fen);
}

const current = () => ({ variant: view.variant, fen: view.frame.fen });

onPress("editor-current", () => {
  keepDraft(null);
  return startFrom(current());
});

/**
 * It begins as the position shown, unless a draft waits.
 * @param {View} shown
 */
export async function openEditor(shown) {
  view = shown;
  await startFrom(keptDraft() ?? current());
  dialog.showModal();
}
