// Making elements. A string always goes in as text, never as markup.

/** @typedef {string | Record<string, string>} Attributes a string is the class */

const SVG = "http://www.w3.org/2000/svg";

/** @type {Record<string, string>} */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  skip: "M5 5l9 7-9 7zM19 5v14",
  hint: "M10 21h4m-5-4h6c0-3 3-4 3-8A6 6 0 0 0 6 9c0 4 3 5 3 8",
  follow: "M7 4v16l13-8z",
  home: "M3 12l9-8 9 8M6 10v10h12V10m-6 10v-5",
  next: "m5 6 6 6-6 6m8-12 6 6-6 6",
  more: "M4 7h16M4 12h16M4 17h16",
  react: "M12 3a9 9 0 1 0 .01 0M9 9v1.5M15 9v1.5M8 14a4.5 4.5 0 0 0 8 0",
  lobby: "m15 5-7 7 7 7",
  step_back: "M16 5v14L7 12z",
  step_on: "M8 5v14l9-7z",
  close: "M6 6l12 12M18 6 6 18",
  again: "M19 8a8 8 0 1 0 1 5m0-10v5h-5",
  restart: "M5 8a8 8 0 1 1-1 5m0-10v5h5",
  redeal: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2m5 6v6m-3-3h6",
  result: "M8 4h8v6a4 4 0 0 1-8 0zm0 2H4c0 4 2 5 4 5m8-5h4c0 4-2 5-4 5m-4 3v6m-4 0h8",
  count: "M7 5v14m5-14v14m5-14v14M4 16l16-8",
  "play-on": "M7 4v16l13-8z",
};

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** What the bot has written into the page's head. @param {string} name */
export const meta = (name) =>
  document.querySelector(`meta[name="${name}"]`)?.getAttribute("content");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Node | string)} children
 */
export function make(tag, attributes = "", ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Node} children */
export function shape(tag, attributes, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Attributes} attributes @param {() => void} act @param {...(Node | string)} children */
export function button(attributes, act, ...children) {
  const element = make("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/** @param {string} name @param {string} label @param {() => void} act */
export const iconButton = (name, label, act) =>
  button({ class: "round", "aria-label": label, title: label }, act, icon(name));

/** @param {string} name */
export const icon = (name) =>
  shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d: ICONS[name] }));

/**
 * A checkbox or a radio button, in its label.
 * @param {string} type @param {string} name @param {string} label @param {boolean} checked
 * @param {(input: HTMLInputElement) => void} changed
 */
export function option(type, name, label, checked, changed) {
  const input = make("input", { type, name });
  input.checked = checked;
  input.addEventListener("change", () => changed(input));
  return make("label", "", input, label);
}

/** Writing the same text again would cost a layout. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
