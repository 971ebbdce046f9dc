// The moves that the bot has yet to confirm, kept in the browser so that they outlive the page.

import { keep, recall } from "./storage.js";

/** @import {View, Wish} from "./types.js" */

/** By seat, as two people may share a browser. @param {View} view */
const keyOf = ({ game, seat }) => `moves ${game} ${seat}`;

/** @param {View} view @param {number} version the first was made on @param {Wish[]} wishes */
export function keepMoves(view, version, wishes) {
  const moves = wishes.filter((wish) => !("message" in wish || wish.wrong));
  const kept = moves.length ? JSON.stringify({ version, moves }) : null;
  keep("localStorage", keyOf(view), kept);
}

/** @param {View} view @returns {{version: number, moves: Wish[]} | null} */
export function keptMoves(view) {
  return JSON.parse(recall("localStorage", keyOf(view)) ?? "null");
}
