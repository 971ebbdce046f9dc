// Fingers and mice. A drag only changes transforms and opacities, so it causes no layout.

import { overlap } from "./layout.js";
import { nameOf } from "./piles.js";
import { isMeant } from "./taps.js";

/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Grip, Spot} from "./types.js" */

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {Spot | null} spot
 * @property {Grip | null} grip once it is a drag
 * @property {Grip | null} before what a tap had picked up
 * @property {number} reach the furthest that it has been from its start
 * @property {number} dx from its start
 * @property {number} dy
 * @property {{dx: number, tilt: number}[]} trail of the last frames, newest first
 */

const SLOP = 4; // pixels before a card follows the pointer
const NUDGE = 12; // and before that is more than a sloppy tap
const TRAIL = 7; // frames by which the end of a long run lags
const DOUBLE_TAP = 400; // milliseconds

/** @param {Board} board @param {Hand} hand */
export function followPointer(board, hand) {
  const { element } = board;
  /** @type {Press | null} */
  let press = null;
  let lastTap = { pile: "", index: -1, time: 0 };
  let pressedAt = -Infinity;
  let nextFrame = 0;

  /** Bare felt below a column counts for it. @param {PointerEvent} event @returns {Spot | null} */
  function spotUnder(event) {
    if (event.target !== element) return board.spotOf(event.target);
    const point = { x: event.offsetX - 2, y: event.offsetY - 2, w: 4, h: 4 };
    const pile = [...board.parts.keys()].find((key) => overlap(point, board.zone(key)));
    return pile ? { pile, index: board.piles[pile].length } : null;
  }

  /** The pile that a card is over. One that takes it wins, even if it is only grazed. */
  function pileUnder(/** @type {Press} */ { dx, dy }, /** @type {Grip} */ grip) {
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
    if (!press?.grip || press.grip !== hand.grip) return finish(null);
    const { dx, dy, trail } = press;
    const lean = trail[0].tilt * 0.75 + (dx - trail[0].dx) * 0.22;
    trail.unshift({ dx, tilt: Math.round(Math.max(-9, Math.min(9, lean)) * 100) / 100 });
    trail.splice(TRAIL);
    board.carry((i) => ({ dy, ...trail[Math.min(i, trail.length - 1)] }));
    const over = pileUnder(press, press.grip);
    board.markPiles("over", over ? [over] : []);
    nextFrame = requestAnimationFrame(carry);
  }

  /** @param {string | null} pile */
  function finish(pile) {
    const grip = press?.grip;
    press = null;
    if (!grip) return;
    cancelAnimationFrame(nextFrame);
    board.markPiles("over", []);
    if (grip === hand.grip) hand.drop(pile);
    board.release();
  }

  /** @param {Spot | null} spot @param {number} time */
  function tap(spot, time) {
    const isSame = spot?.pile === lastTap.pile && spot.index === lastTap.index;
    const isDouble = isSame && time - lastTap.time < DOUBLE_TAP;
    lastTap = { pile: "", index: -1, ...(isDouble ? null : spot), time };
    if (spot && isDouble && hand.gripAt(spot)) hand.sendHome(spot);
    else hand.choose(spot, true);
    board.open(spot);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    finish(null);
    const { pointerId: id, clientX: x, clientY: y } = event;
    const still = { grip: null, reach: 0, dx: 0, dy: 0, trail: [{ dx: 0, tilt: 0 }] };
    press = { id, x, y, spot: spotUnder(event), before: hand.grip, ...still };
    element.setPointerCapture(id);
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    press.dx = event.clientX - press.x;
    press.dy = event.clientY - press.y;
    press.reach = Math.max(press.reach, Math.hypot(press.dx, press.dy));
    if (press.grip || press.reach < SLOP) return;
    press.grip = press.spot && hand.gripAt(press.spot);
    if (!press.grip) return;
    hand.hold(press.grip);
    board.lift(press.grip);
    carry();
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { grip, spot, before, reach } = press;
    pressedAt = event.timeStamp;
    if (grip && reach >= NUDGE) return finish(grip === hand.grip ? pileUnder(press, grip) : null);
    finish(null);
    if (grip) hand.hold(before);
    if (reach < 3 * NUDGE && isMeant()) tap(spot, event.timeStamp);
  });

  element.addEventListener("pointercancel", (event) => {
    if (press?.id === event.pointerId) finish(null);
  });

  // A screen reader clicks with no pointer.
  element.addEventListener("click", (event) => {
    if (event.timeStamp - pressedAt > DOUBLE_TAP) hand.choose(board.spotOf(event.target));
  });

  // Or a quick drag ends as a fling, and the browser spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
