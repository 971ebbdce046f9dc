// Passing words: a toast for the eye, and a log for screen readers.

import { byId, make, write } from "./dom.js";

const KEPT = 12;
let fading = 0;

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.replaceChildren(text);
  element.classList.add("shown");
  clearTimeout(fading);
  fading = setTimeout(hideToast, 2000 + 45 * text.length);
}

export function hideToast() {
  byId("toast").classList.remove("shown");
}

/** @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  if (text) log.append(make("p", "", text));
  if (log.children.length > KEPT) log.firstElementChild?.remove();
}

/** What stays until it is mended. @param {string} text empty when all is well */
export function trouble(text) {
  write(byId("trouble"), text);
}
