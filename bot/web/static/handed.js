// A layout for the other hand: its mirror image, in which columns still count from the left.

import { isColumn, nameOf, seatOf } from "./piles.js";

/** @import {Box, Layout, Place} from "./layout.js" */

/**
 * @param {Layout} layout @param {string} stock the player's @param {number} width of the table
 * @param {boolean} isLeftHanded
 * @returns {Layout} with that stock on the side of the player's hand
 */
export function toHand(layout, stock, width, isLeftHanded) {
  if (layout.places[stock].x < width / 2 === isLeftHanded) return layout;
  const flip = (/** @type {Box} */ box) => ({ ...box, x: width - box.x - box.w });
  const keys = Object.keys(layout.places);
  const rowOf = (/** @type {string} */ key) =>
    isColumn(key) || nameOf(key) === "f" ? `${seatOf(key)} ${layout.places[key].y}` : key;
  /** @type {Record<string, Place>} */
  const places = {};
  for (const key of keys) {
    const row = keys.filter((other) => rowOf(other) === rowOf(key));
    const { behind, ...place } = layout.places[row[row.length - 1 - row.indexOf(key)]];
    // Cards still fan out to the right, or their ranks would be covered.
    places[key] = { ...flip(place), across: behind ?? place.across };
    places[key].x -= place.across ?? 0;
  }
  return { places, rail: flip(layout.rail), halves: layout.halves.map(flip) };
}
