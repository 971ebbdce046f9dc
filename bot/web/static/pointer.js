// Fingers and mice. A drag only changes transforms and opacities, so it causes no layout.

import { overlap } from "./layout.js";
import { nameOf } from "./piles.js";
import { preferences } from "./preferences.js";
import { isMeant, isTooSoon } from "./taps.js";

/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Grip, Spot} from "./types.js" */

/**
 * @typedef {object} Press
 * @property {number} x
 * @property {number} y
 * @property {number} time
 * @property {Spot | null} spot
 * @property {() => boolean} isMeant
 * @property {number} reach the furthest that it has been from its start
 * @property {number} dx from its start
 * @property {number} dy
 *
 * @typedef {object} Drag
 * @property {Press} press
 * @property {Grip} grip
 * @property {Grip | null} before what a tap had picked up
 * @property {Press[]} draws of the other thumb, which wait until the cards are down
 * @property {{dx: number, tilt: number}[]} trail of the last frames, newest first
 */

const SLOP = 4; // pixels before a card follows the pointer
const NUDGE = 12; // and before that is more than a sloppy tap
const TRAIL = 7; // frames by which the end of a long run lags
const DOUBLE_TAP = 400; // milliseconds
const TOGETHER = 250; // within which the two fingers of a pinch come down
const RESTING = 700; // after which a finger beside another is no longer a tap
const RIGHT_BUTTON = 2;

/** @param {Board} board @param {Hand} hand */
export function followPointer(board, hand) {
  const { element } = board;
  /** By pointer. @type {Map<number, Press>} */
  const presses = new Map();
  /** @type {Drag | null} */
  let drag = null;
  /** @type {{press: Press, time: number, hasPlayed: boolean} | null} */
  let lastTap = null;
  let liftedAt = -Infinity;
  let nextFrame = 0;

  /** The pile that a card is over. One that takes it wins, even if it is only grazed. */
  function pileUnder(/** @type {Drag} */ { press: { dx, dy }, grip }) {
    const lying = board.run(grip)[0].box;
    const box = { ...lying, x: lying.x + dx, y: lying.y + dy };
    const goesHome = hand.targets.find((key) => nameOf(key) === "f");
    let best = { pile: /** @type {string | null} */ (null), score: 0 };
    for (const key of board.parts.keys()) {
      if (key !== grip.pile && !hand.accepts(key)) continue;
      const pile = nameOf(key) === "f" ? (goesHome ?? key) : key;
      const share = overlap(box, board.zone(key)) / (box.w * box.h);
      const bonus = hand.targets.includes(pile) && share > 0.08 ? 0.7 : 0;
      if (share + bonus > best.score) best = { pile, score: share + bonus };
    }
    return best.pile;
  }

  /** Once a frame. The cards lean into the movement, and each swings behind the one above it. */
  function carry() {
    if (!drag || drag.grip !== hand.grip) return abandon();
    const { press, trail } = drag;
    const { dx, dy } = press;
    const lean = trail[0].tilt * 0.75 + (dx - trail[0].dx) * 0.22;
    trail.unshift({ dx, tilt: Math.round(Math.max(-9, Math.min(9, lean)) * 100) / 100 });
    trail.splice(TRAIL);
    board.carry((i) => ({ dy, ...trail[Math.min(i, trail.length - 1)] }));
    const over = pileUnder(drag);
    board.markPiles("over", over ? [over] : []);
    nextFrame = requestAnimationFrame(carry);
  }

  /** @param {string | null} pile */
  function finish(pile) {
    if (!drag) return;
    const { grip, draws } = drag;
    drag = null;
    cancelAnimationFrame(nextFrame);
    board.markPiles("over", []);
    if (grip === hand.grip) hand.drop(pile);
    board.release();
    for (const press of draws) tap(press, press.time);
  }

  /** The cards go back, and the pointer that had them does no more until it is lifted. */
  function abandon() {
    for (const [id, press] of presses) if (press === drag?.press) presses.delete(id);
    finish(null);
  }

  /** @param {Press} press @param {number} time */
  function begin(press, time) {
    if (!press.spot || !hand.gripAt(press.spot)) return;
    // The other thumb is still on the stock, and its draw came first.
    for (const [id, other] of presses) {
      if (other === press || !isOnStock(other)) continue;
      presses.delete(id);
      if (time - other.time < RESTING) tap(other, time);
    }
    const grip = hand.gripAt(press.spot);
    if (!grip) return;
    drag = { press, grip, before: hand.grip, draws: [], trail: [{ dx: 0, tilt: 0 }] };
    hand.hold(grip);
    board.lift(grip);
    carry();
  }

  /** @param {Press} press @param {number} time */
  function tap(press, time) {
    if (press.reach >= 3 * NUDGE || !press.isMeant()) return;
    const { spot } = press;
    const first = lastTap && time - lastTap.time < DOUBLE_TAP ? lastTap : null;
    const isNear =
      first && Math.hypot(press.x - first.press.x, press.y - first.press.y) < 2 * NUDGE;
    const isDouble = spot && first?.press.spot?.pile === spot.pile;
    lastTap = null;
    // The first tap has played the card, and the one under it was not meant.
    if (first?.hasPlayed && isNear) return;
    if (isDouble && first.press.spot?.index === spot.index && hand.gripAt(spot)) {
      hand.sendHome(spot);
    } else {
      const hasPlayed = Boolean(spot && preferences.one_tap && hand.playObvious(spot));
      if (!hasPlayed) hand.choose(spot, true);
      lastTap = { press, time, hasPlayed };
    }
    board.open(spot);
  }

  /** Two fingers that came down together are the browser's, to zoom with. */
  function isPinch() {
    const [first, second] = presses.values();
    if (drag || !second || isOnStock(first) || isOnStock(second)) return false;
    return second.time - first.time < TOGETHER;
  }

  /** @param {PointerEvent} event @returns {boolean} whether it has let go */
  function letGoByRightButton({ pointerType, buttons }) {
    if (pointerType !== "mouse" || !(buttons & RIGHT_BUTTON)) return false;
    presses.clear();
    finish(null);
    if (hand.grip) hand.letGo();
    return true;
  }

  element.addEventListener("pointerdown", (event) => {
    if (letGoByRightButton(event) || event.button !== 0) return;
    const { pointerId, isPrimary, clientX: x, clientY: y, timeStamp: time } = event;
    if (isPrimary) {
      presses.clear();
      finish(null);
    }
    const { left, top } = element.getBoundingClientRect();
    const isStray = isTooSoon(x, y, time);
    presses.set(pointerId, {
      ...{ x, y, time, reach: 0, dx: 0, dy: 0 },
      spot: board.spotAt(x - left, y - top),
      isMeant: isPrimary ? isMeant : () => !isStray,
    });
    element.setPointerCapture(pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press || letGoByRightButton(event)) return;
    press.dx = event.clientX - press.x;
    press.dy = event.clientY - press.y;
    press.reach = Math.max(press.reach, Math.hypot(press.dx, press.dy));
    if (!drag && press.reach >= SLOP && !isPinch()) begin(press, event.timeStamp);
  });

  element.addEventListener("pointerup", ({ pointerId, timeStamp: time }) => {
    const press = presses.get(pointerId);
    const liftedBefore = liftedAt;
    presses.delete(pointerId);
    liftedAt = time;
    if (!press) return;
    if (drag?.press === press) {
      const { grip, before } = drag;
      if (press.reach >= NUDGE) return finish(grip === hand.grip ? pileUnder(drag) : null);
      finish(null);
      hand.hold(before);
    }
    // A finger that only rested while the other played has nothing to say.
    if (time - press.time > RESTING && (presses.size || liftedBefore > press.time)) return;
    if (!drag) tap(press, time);
    else if (isOnStock(press)) drag.draws.push(press);
  });

  element.addEventListener("pointercancel", ({ pointerId }) => {
    if (drag && drag.press === presses.get(pointerId)) finish(null);
    presses.delete(pointerId);
  });

  // A screen reader clicks with no pointer.
  element.addEventListener("click", (event) => {
    if (event.timeStamp - liftedAt > DOUBLE_TAP) hand.choose(board.spotOf(event.target));
  });

  // Or a quick drag ends as a fling, and the browser spends the next tap on stopping it.
  const keepFromBrowser = (/** @type {TouchEvent} */ event) => {
    const hasCard = [...presses.values()].some(({ spot }) => spot && hand.gripAt(spot));
    const pans = element.classList.contains("zoomed") && !hasCard;
    if (event.cancelable && !isPinch() && !pans) event.preventDefault();
  };
  element.addEventListener("touchmove", keepFromBrowser, { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  visualViewport?.addEventListener("resize", () => {
    element.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1.01);
  });
}

/** @param {Press} press */
const isOnStock = ({ spot }) => spot !== null && nameOf(spot.pile) === "d";
