// Where one tap sends a card: to the one place that is worth going to, if there is just one.

import { buildsOn, isRed } from "./fits.js";
import { isColumn, nameOf, rankOf } from "./piles.js";

/** @import {Grip, Piles} from "./types.js" */

/**
 * @param {Piles} piles @param {number} seat @param {Grip} grip
 * @param {string[]} targets the names of the piles that the card may go to
 * @param {boolean} mayGoHome in a match a card at home may serve the rival, so it is never obvious
 * @returns {string | null} null if it is for the player to say
 */
export function obviousTarget(piles, seat, grip, targets, mayGoHome) {
  if (nameOf(grip.pile) === "f") return null;
  const columns = targets.filter((name) => /\d/.test(name));
  const built = columns.filter((name) => piles[`${seat}:${name}`].length);
  const isAtBottom = isColumn(grip.pile) && grip.index === 0;
  // Empty columns are all alike, and are not spent on a card that has another place.
  const places = built.length || isAtBottom ? built : columns.slice(0, 1);
  if (!targets.includes("f")) return places.length === 1 ? places[0] : null;
  const isBuilt = isColumn(grip.pile) && buildsOn(grip.card, piles[grip.pile][grip.index - 1]);
  const gainsNothing = isBuilt || !places.length || !isNeeded(piles, grip.card);
  return mayGoHome && gainsNothing ? "f" : null;
}

/** Whether a card that could be built on it is still out. @param {Piles} piles @param {string} card */
function isNeeded(piles, card) {
  const lacksIt = (/** @type {string} */ key) =>
    nameOf(key) === "f" &&
    isRed(`A${key[0]}`) !== isRed(card) &&
    piles[key].length < rankOf(card) - 1;
  return rankOf(card) > 2 && Object.keys(piles).some(lacksIt);
}
