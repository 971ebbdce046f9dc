// How long each move is on show before the next.

import { stillness } from "./dom.js";

/** @import {Step, View} from "./types.js" */

export const RIVAL_PACE = 560; // milliseconds between moves
const OWN_PACE = 130;
const RIFFLE = 70;
const TURNING = 200; // more, so that a card is seen before it leaves
const LONG_ROW = 12; // card moves, past which they speed up

export class Pace {
  #draws = 0; // in a row, up to the last step
  #steppedAt = -Infinity;
  #notBefore = 0;

  /** Whether the first is of a run of turns with only a draw. @param {Step[]} steps @param {View} view */
  isRiffle([step, next], view) {
    const isIdle = view.variant.match && step?.move === "d" && this.#draws > 0;
    return isIdle && (this.#draws > 1 || next?.move === "d");
  }

  /** Milliseconds until the first of them is due. @param {Step[]} steps @param {View} view */
  wait(steps, view) {
    if (document.hidden) return 0;
    const pause = this.#pause(steps, view);
    return Math.max(pause && this.#steppedAt + pause, this.#notBefore) - performance.now();
  }

  /** Until the last move of a leg has been seen, and the next may be dealt. */
  waitForTheLast() {
    return document.hidden ? 0 : this.#steppedAt + RIVAL_PACE - performance.now();
  }

  /** @param {Step[]} steps @param {View} view */
  #pause(steps, view) {
    const [{ seat, move }] = steps;
    // Its first draw leaves time to see the move before it.
    if (this.isRiffle(steps, view)) return this.#draws > 1 ? RIFFLE : OWN_PACE;
    const isLong =
      steps.filter((step) => !view.variant.match || step.move !== "d").length > LONG_ROW;
    const isDrawnForThem = view.variant.match && move === "d";
    const own = stillness.matches && !isDrawnForThem ? 0 : OWN_PACE;
    return (seat === view.seat ? own : RIVAL_PACE) / (isLong ? 2 : 1);
  }

  /** @param {Step[]} steps that have just been shown @param {boolean} isRiffle */
  note(steps, isRiffle) {
    for (const { move } of steps) this.#draws = move === "d" ? this.#draws + 1 : 0;
    const last = steps.at(-1);
    const turns = (last?.turned || last?.move === "d") && !isRiffle && !stillness.matches;
    if (last) this.#steppedAt = performance.now() + (turns ? TURNING : 0);
  }

  /** Nothing is due for so long. @param {number} time */
  hold(time) {
    this.#notBefore = performance.now() + time;
  }
}
