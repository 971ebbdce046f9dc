// Whether a move can be played, for when the bot's list is of cards that have moved since.

import { homeOf, isColumn, nameOf, rankOf } from "./piles.js";

/** @import {Grip, Piles, Variant} from "./types.js" */

/** @param {string} card */
const isRed = (card) => "HD".includes(card[1]);

/** Nothing is known to build on a card that has yet to be turned over. */
export function buildsOn(/** @type {string | null} */ card, /** @type {string | null} */ lower) {
  return !!card && !!lower && rankOf(card) + 1 === rankOf(lower) && isRed(card) !== isRed(lower);
}

/**
 * The names of the piles that a card may go to.
 * @param {Variant} variant @param {Piles} piles @param {number} seat @param {Grip} grip
 */
export function placesFor(variant, piles, seat, { pile, index, card }) {
  const cards = piles[pile].slice(index);
  const isHome = nameOf(pile) === "f";
  const isRun = cards.every((one, i) => (i ? buildsOn(one, cards[i - 1]) : true));
  if (isHome ? !variant.take_back : !(isRun || variant.groups)) return [];
  const takes = (/** @type {string} */ key) => {
    const lying = piles[key];
    if (nameOf(key) === "r") return !isHome && !lying.length && !piles[`${seat}:d`].length;
    if (!isColumn(key)) return false;
    if (lying.length) return buildsOn(card, lying[lying.length - 1]);
    return !variant.kings_only || card[0] === "K";
  };
  const own = Object.keys(piles).filter((key) => key.startsWith(`${seat}:`) && key !== pile);
  const goesHome = !isHome && cards.length === 1 && homeOf(piles, card);
  return [...(goesHome ? ["f"] : []), ...own.filter(takes).map(nameOf)];
}
