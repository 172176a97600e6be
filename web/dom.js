// Building elements. Text only ever becomes a text node, so no name or comment is read as markup.

/** @typedef {Node | string | null | false} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A symbol of `pieces.svg`.
 * @param {string} symbol
 */
export function icon(symbol, className = "") {
  const attributes = { class: `icon ${className}`, viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${symbol}` }));
}

/**
 * The content of a button: a sentence for screen readers, and a shorthand for the eye.
 * @param {string} sentence
 * @param {Element[]} shorthand
 */
export function worded(sentence, ...shorthand) {
  shorthand.forEach((element) => element.setAttribute("aria-hidden", "true"));
  return [...shorthand, html("span", { class: "unseen" }, sentence)];
}

/** @param {string} text */
export function parseSvg(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {Attributes} attributes
 */
export function button(label, press, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", press);
  return element;
}

/**
 * The element of `index.html` with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => unknown} press
 */
export function onPress(id, press) {
  const element = find(id, HTMLButtonElement);
  element.addEventListener("click", press);
  return element;
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function offerFile(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children, but only if `data` has changed: that keeps focus, text
 * selections and running animations.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  element.replaceChildren();
  fill(element, {}, build());
  return true;
}
