// The keyboard: a cursor that moves over the cards, and the shortcuts.

import { dialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { toast } from "./notices.js";
import { isColumn, nameOf } from "./piles.js";
import { change, preferences } from "./preferences.js";
import { say } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Controls} from "./controls.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Spot} from "./types.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Keys {
  /** @type {Spot} */
  #cursor = { pile: "", index: 0 };
  /** @type {HTMLElement | null} */
  #stop = null;
  #hasFocus = false;
  /** How often H was pressed, while the answer to the first is out. */
  #hints = 0;
  #board;
  #hand;
  #buttons;

  /** @param {Board} board @param {Hand} hand @param {Controls} buttons */
  constructor(board, hand, buttons) {
    this.#board = board;
    this.#hand = hand;
    this.#buttons = buttons;
    document.addEventListener("keydown", (event) => {
      if (hand.game && !event.altKey && !dialog.open && this.#press(event)) event.preventDefault();
    });
    document.addEventListener("focusin", ({ target }) => {
      const spot = board.spotOf(target);
      this.#hasFocus = spot !== null;
      if (spot && target !== this.#stop) this.#cursor = spot;
    });
    document.addEventListener("pointerdown", () => {
      this.#hasFocus = false;
    });
  }

  /** Keep the one tab stop on the cursor's card, and the focus with it, as cards come and go. */
  refresh() {
    const board = this.#board;
    if (!board.parts.has(this.#cursor.pile)) {
      this.#cursor = { pile: `${this.#hand.game?.seat ?? 0}:1`, index: Infinity };
    }
    const { pile } = this.#cursor;
    if (!board.parts.has(pile)) return;
    const { sprites, slot } = board.pile(pile);
    const sprite = sprites[this.#spot().index];
    const stop = sprite?.card ? sprite.element : slot;
    if (this.#stop && this.#stop !== stop) this.#stop.tabIndex = -1;
    this.#stop = stop;
    stop.tabIndex = 0;
    if (this.#hasFocus && document.activeElement !== stop) stop.focus({ preventScroll: true });
  }

  /** The cursor, brought onto a card that shows. */
  #spot() {
    const { pile, index } = this.#cursor;
    const last = this.#board.piles[pile].length - 1;
    return { pile, index: Math.min(last, Math.max(this.#firstStop(pile), index)) };
  }

  /** @param {string} pile */
  #firstStop(pile) {
    const cards = this.#board.piles[pile];
    const first = isColumn(pile) || nameOf(pile) === "r" ? cards.findIndex(Boolean) : -1;
    return first < 0 ? cards.length - 1 : first;
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was for the table */
  #press({ key, code, ctrlKey, metaKey, shiftKey, repeat, target }) {
    const hand = this.#hand;
    const letter = meaning(key, code);
    const isOnBoard = this.#board.spotOf(target) !== null;
    const column = `${hand.game?.seat}:${letter}`;
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.#buttons.use(letter === "y" || shiftKey ? "redo" : "undo");
    } else if (key in ARROWS) {
      this.#go(isOnBoard ? this.#towards(...ARROWS[key]) : this.#cursor);
    } else if (/^\d$/.test(letter) && this.#board.parts.has(column)) {
      this.#go({ pile: column, index: Infinity });
    } else if (repeat) {
      return false;
    } else if ((key === "Enter" || key === " ") && isOnBoard) {
      const spot = this.#spot();
      if (hand.grip && hand.grip.pile !== spot.pile) this.#cursor.index = Infinity;
      hand.choose(spot);
    } else if (letter === "f" && isOnBoard) {
      hand.sendHome(hand.grip ?? this.#spot());
    } else if (letter === "d") {
      hand.draw();
    } else if (letter === "h") {
      this.#hint();
    } else if (letter === "m") {
      change({ sound: !preferences.sound });
      toast(say(preferences.sound ? "sound_on" : "sound_off"));
    } else if (key === "Escape" && !byId("panel").hidden && hand.game?.view.result) {
      this.#buttons.hidePanel();
      /** @type {HTMLElement | null} */ (document.querySelector("[data-control=result]"))?.focus();
    } else if (key === "Escape") {
      hand.letGo();
    } else {
      return false;
    }
    return true;
  }

  /** A second H plays the hint, also if that has yet to come. */
  async #hint() {
    const { game } = this.#hand;
    if (this.#hints++) return;
    const wasHinted = Boolean(game?.view.hint);
    this.#buttons.use("hint", "follow");
    await game?.sent;
    const isWanted = this.#hints > 1 && game === this.#hand.game;
    this.#hints = 0;
    if (isWanted) this.#buttons.use(wasHinted ? "hint" : "follow");
  }

  /** @param {Spot} spot */
  #go(spot) {
    this.#cursor = spot;
    this.#hasFocus = true;
    this.#board.open(this.#spot());
    this.refresh();
  }

  /**
   * Left and right go through all piles in the order that they lie, so none can be missed. Up and
   * down go along a column, and then on to the nearest pile that way.
   * @param {number} dx @param {number} dy @returns {Spot}
   */
  #towards(dx, dy) {
    const { pile, index } = this.#spot();
    const { places } = this.#board.layout;
    const isCrowded = this.#hand.game?.view.variant.shared;
    const keys = Object.keys(places).filter((key) => !isCrowded || this.#hand.reaches(key));
    if (dx) {
      keys.sort((a, b) => places[a].y - places[b].y || places[a].x - places[b].x);
      return { pile: keys[(keys.indexOf(pile) + dx + keys.length) % keys.length], index: Infinity };
    }
    const along = index + dy;
    const isInside = along >= this.#firstStop(pile) && along < this.#board.piles[pile].length;
    if (isInside && !this.#hand.grip) return { pile, index: along };
    const from = places[pile];
    const distance = (/** @type {string} */ key) =>
      Math.abs(places[key].x - from.x) + Math.abs(places[key].y - from.y);
    const ahead = keys.filter((key) => (places[key].y - from.y) * dy > 0);
    const [nearest] = ahead.sort((a, b) => distance(a) - distance(b));
    return nearest ? { pile: nearest, index: Infinity } : { pile, index };
  }
}

/**
 * A Latin letter is itself, wherever it lies: Z on a German keyboard. A key of another alphabet
 * is the Latin letter in its place, and the top row is digits, as in France it is only with Shift.
 * @param {string} key @param {string} code
 */
function meaning(key, code) {
  const [, kind, place] = code.match(/^(Key|Digit)(.)$/) ?? [];
  const goesByPlace = kind === "Digit" || (kind === "Key" && !/^[!-~]$/.test(key));
  return (goesByPlace ? place : key).toLowerCase();
}
