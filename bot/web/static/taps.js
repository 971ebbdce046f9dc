// A tap counts only for what the player can have seen. Buttons are guarded here, whoever makes
// them. The cards take no clicks, and so ask `isMeant` themselves.

import { byId } from "./dom.js";

/** @typedef {{x: number, y: number, time: number, thing: Element | null, label: string}} Tap */

const SECOND_TAP = 500; // milliseconds after the first
const REACTION = 350; // and after something has appeared
const NEAR = 40; // pixels
const THINGS = "button, a, label, #board, .head, .body, dialog, section";

let changedAt = -Infinity;
/** @type {Tap | null} */
let pressed = null;
/** The last tap that counted. @type {Tap | null} */
let previous = null;
let isStray = false;
let liftedAt = -Infinity;

/** @param {number} x @param {number} y */
function under(x, y) {
  const thing = document.elementFromPoint(x, y)?.closest(THINGS) ?? null;
  return { thing, label: (thing?.matches("button") && thing.textContent) || "" };
}

/** Whether something else lies there by now. @param {Tap} tap */
function isReplaced({ x, y, time, thing, label }) {
  if (changedAt < time) return false;
  const now = under(x, y);
  return now.thing !== thing || now.label !== label;
}

/** @param {number} x @param {number} y @param {number} time */
export function isTooSoon(x, y, time) {
  const isFresh = time - changedAt < REACTION;
  // Around a dialog there is nothing to aim at, so this was for what the dialog has covered.
  if (isFresh && under(x, y).thing === byId("dialog")) return true;
  if (!previous || Math.hypot(x - previous.x, y - previous.y) > NEAR) return false;
  return (isFresh || time - liftedAt < SECOND_TAP) && isReplaced(previous);
}

/** Of the tap that is just ending. */
export const isMeant = () => !isStray;

export function guardTaps() {
  const observer = new MutationObserver(() => {
    changedAt = performance.now();
  });
  // To set `hidden` again counts as a change, so what each view does uses `toggleAttribute`.
  const attributeFilter = ["hidden", "open"];
  observer.observe(byId("game"), { attributeFilter });
  for (const id of ["gate", "lobby", "controls", "way-back", "offer", "panel", "dialog"]) {
    observer.observe(byId(id), { attributeFilter, childList: true, subtree: true });
  }
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", lift, true);
  addEventListener("click", click, true);
}

/** @param {PointerEvent} event */
function press({ clientX: x, clientY: y, timeStamp: time, isPrimary }) {
  if (!isPrimary) return;
  isStray = isTooSoon(x, y, time);
  pressed = { x, y, time, ...under(x, y) };
}

/** @param {PointerEvent} event */
function lift({ timeStamp, isPrimary }) {
  if (!isPrimary || !pressed) return;
  liftedAt = timeStamp;
  // After a stray tap the first one still stands, so that a third is caught like the second.
  if (!isStray) previous = pressed;
  isStray ||= isReplaced(pressed);
}

/** @param {MouseEvent} event */
function click(event) {
  const tap = pressed;
  pressed = null;
  // Keys and screen readers click with no pointer.
  if (!tap || !event.detail || event.timeStamp - liftedAt > SECOND_TAP) return;
  // A finger's click goes to what lies there afterwards, which its own lifting may have brought.
  if (!isStray && !isReplaced(tap)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
