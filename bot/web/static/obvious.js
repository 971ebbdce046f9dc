// Where one tap sends a card: to the one place that is worth going to, if there is just one.

import { buildsOn } from "./fits.js";
import { homeOf, isColumn, nameOf, seatOf } from "./piles.js";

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
  const gainsNothing = isBuilt || !places.length || !isNeeded(piles, seat, grip.card);
  return mayGoHome && gainsNothing ? "f" : null;
}

/**
 * Whether a card in sight could be built on it, and has nowhere else to go.
 * @param {Piles} piles @param {number} seat @param {string} card
 */
function isNeeded(piles, seat, card) {
  const own = Object.keys(piles).filter((key) => seatOf(key) === seat);
  const tops = own.filter(isColumn).map((key) => piles[key].at(-1) ?? null);
  const hasPlace = (/** @type {string} */ one) =>
    homeOf(piles, one) || tops.some((top) => top !== card && buildsOn(one, top));
  return own.some((key) => {
    const cards = nameOf(key) === "w" ? piles[key].slice(-1) : piles[key];
    const isLoose = (/** @type {number} */ i) => !buildsOn(cards[i], cards[i - 1]);
    return cards.some((one, i) => one && buildsOn(one, card) && isLoose(i) && !hasPlace(one));
  });
}
