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

/**
 * @param {Board} board @param {Hand} hand @param {Controls} buttons
 * @returns {() => void} to be called when the cards have changed
 */
export function followKeys(board, hand, buttons) {
  /** @type {Spot} */
  let cursor = { pile: "", index: 0 };
  /** @type {HTMLElement | null} */
  let stop = null;
  let hasFocus = false;
  /** How often H was pressed, while the answer to the first is out. */
  let hints = 0;

  /** Keep the one tab stop on the cursor's card, and the focus with it, as cards come and go. */
  function refresh() {
    if (!board.parts.has(cursor.pile)) {
      cursor = { pile: `${hand.game?.seat ?? 0}:1`, index: Infinity };
    }
    const { pile } = cursor;
    if (!board.parts.has(pile)) return;
    const { sprites, slot } = board.pile(pile);
    const sprite = sprites[onCard().index];
    const next = sprite?.card ? sprite.element : slot;
    if (stop && stop !== next) stop.tabIndex = -1;
    stop = next;
    stop.tabIndex = 0;
    if (hasFocus && document.activeElement !== stop) stop.focus({ preventScroll: true });
  }

  /** The cursor, brought onto a card that shows. */
  function onCard() {
    const { pile, index } = cursor;
    const last = board.piles[pile].length - 1;
    return { pile, index: Math.min(last, Math.max(firstStop(pile), index)) };
  }

  /** @param {string} pile */
  function firstStop(pile) {
    const cards = board.piles[pile];
    const first = isColumn(pile) || nameOf(pile) === "r" ? cards.findIndex(Boolean) : -1;
    return first < 0 ? cards.length - 1 : first;
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was for the table */
  function press({ key, code, ctrlKey, metaKey, shiftKey, repeat, target }) {
    const letter = meaning(key, code);
    const isOnBoard = board.spotOf(target) !== null;
    const column = `${hand.game?.seat}:${letter}`;
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      buttons.use(letter === "y" || shiftKey ? "redo" : "undo");
    } else if (key in ARROWS) {
      go(isOnBoard ? towards(...ARROWS[key]) : cursor);
    } else if (/^\d$/.test(letter) && board.parts.has(column)) {
      go({ pile: column, index: Infinity });
    } else if (repeat) {
      return false;
    } else if ((key === "Enter" || key === " ") && isOnBoard) {
      const spot = onCard();
      if (hand.grip && hand.grip.pile !== spot.pile) cursor.index = Infinity;
      hand.choose(spot);
    } else if (letter === "f" && isOnBoard) {
      hand.sendHome(hand.grip ?? onCard());
    } else if (letter === "d") {
      hand.draw();
    } else if (letter === "h") {
      hint();
    } else if (letter === "m") {
      change({ sound: !preferences.sound });
      toast(say(preferences.sound ? "sound_on" : "sound_off"));
    } else if (key === "Escape" && !byId("panel").hidden && hand.game?.view.result) {
      buttons.hidePanel();
      /** @type {HTMLElement | null} */ (document.querySelector("[data-control=result]"))?.focus();
    } else if (key === "Escape") {
      hand.letGo();
    } else {
      return false;
    }
    return true;
  }

  /** A second H plays the hint, also if that has yet to come. */
  async function hint() {
    const { game } = hand;
    if (hints++) return;
    const wasHinted = Boolean(game?.view.hint);
    buttons.use("hint", "follow");
    await game?.sent;
    const isWanted = hints > 1 && game === hand.game;
    hints = 0;
    if (isWanted) buttons.use(wasHinted ? "hint" : "follow");
  }

  /** @param {Spot} spot */
  function go(spot) {
    cursor = spot;
    hasFocus = true;
    board.open(onCard());
    refresh();
  }

  /**
   * Left and right go through all piles in the order that they lie, so none can be missed. Up and
   * down go along a column, and then on to the nearest pile that way.
   * @param {number} dx @param {number} dy @returns {Spot}
   */
  function towards(dx, dy) {
    const { pile, index } = onCard();
    const { places } = board.layout;
    const isCrowded = hand.game?.view.variant.shared;
    const keys = Object.keys(places).filter((key) => !isCrowded || hand.reaches(key));
    if (dx) {
      keys.sort((a, b) => places[a].y - places[b].y || places[a].x - places[b].x);
      return { pile: keys[(keys.indexOf(pile) + dx + keys.length) % keys.length], index: Infinity };
    }
    const along = index + dy;
    const isInside = along >= firstStop(pile) && along < board.piles[pile].length;
    if (isInside && !hand.grip) return { pile, index: along };
    const from = places[pile];
    const distance = (/** @type {string} */ key) =>
      Math.abs(places[key].x - from.x) + Math.abs(places[key].y - from.y);
    const ahead = keys.filter((key) => (places[key].y - from.y) * dy > 0);
    const [nearest] = ahead.sort((a, b) => distance(a) - distance(b));
    return nearest ? { pile: nearest, index: Infinity } : { pile, index };
  }

  document.addEventListener("keydown", (event) => {
    if (hand.game && !event.altKey && !dialog.open && press(event)) event.preventDefault();
  });
  document.addEventListener("focusin", ({ target }) => {
    const spot = board.spotOf(target);
    hasFocus = spot !== null;
    if (spot && target !== stop) cursor = spot;
  });
  document.addEventListener("pointerdown", () => {
    hasFocus = false;
  });
  return refresh;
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
