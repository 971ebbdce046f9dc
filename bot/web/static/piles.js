// Where the cards lie, and how a move in canonical notation shifts them. Nothing here judges one.

/** @import {Grip, Piles, Step, View} from "./types.js" */

const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";

/** `1` to `9`, `w`, `r`, `d` or `f`. @param {string} key */
export const nameOf = (key) => key[2];

/** @param {string} key */
export const isColumn = (key) => /\d/.test(nameOf(key));

/** @param {string} key */
export const seatOf = (key) => (nameOf(key) === "f" ? null : Number(key[0]));

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {number} count @returns {(string | null)[]} */
const unknown = (count) => Array(Math.max(0, count)).fill(null);

/** @param {View} view */
export function pilesOf(view) {
  /** @type {Piles} */
  const piles = {};
  for (const [n, seat] of view.seats.entries()) {
    const { count, up } = seat.waste;
    piles[`${n}:d`] = unknown(seat.stock);
    if (view.variant.waste) piles[`${n}:w`] = [...unknown(count - up.length), ...up];
    if (view.variant.reserve) piles[`${n}:r`] = seat.reserve;
    for (const [i, column] of seat.columns.entries()) {
      piles[`${n}:${i + 1}`] = [...unknown(column.down), ...column.up];
    }
  }
  for (const [s, tops] of view.foundations.entries()) {
    for (const [i, top] of tops.entries()) {
      const ranks = [...RANKS.slice(0, top ? rankOf(top) : 0)];
      piles[`${SUITS[s]}:f${i}`] = ranks.map((rank) => rank + SUITS[s]);
    }
  }
  return piles;
}

/** All cards back in the stock, as before a deal. @param {Piles} piles */
export function gathered(piles) {
  /** @type {Piles} */
  const stacked = {};
  for (const key in piles) stacked[key] = isColumn(key) ? [] : [...piles[key]];
  for (const key of Object.keys(piles).filter(isColumn)) {
    stacked[`${key[0]}:d`].push(...unknown(piles[key].length));
  }
  return stacked;
}

/** The foundation that a card would continue. @param {Piles} piles @param {string} card */
export function homeOf(piles, card) {
  const fits = (/** @type {string} */ key) => piles[key].length === rankOf(card) - 1;
  return Object.keys(piles).find((key) => key[0] === card[1] && fits(key));
}

/** Whether the card still lies where it was picked up. @param {Piles} piles @param {Grip} grip */
export const holds = (piles, grip) => piles[grip.pile]?.[grip.index] === grip.card;

/** @param {Piles} piles @param {Grip} grip @param {string} target a pile's name */
export function notation(piles, grip, target) {
  if (nameOf(grip.pile) === "f") return `f${grip.card}-${target}`;
  const count = piles[grip.pile].length - grip.index;
  return `${nameOf(grip.pile)}-${target}${count > 1 ? `/${count}` : ""}`;
}

/**
 * The card that a move picks up, and the name of its target.
 * @param {Piles} piles @param {number} seat @param {string} move
 * @returns {{grip: Grip, target: string} | null} null for a draw, or if there is no such card
 */
export function parse(piles, seat, move) {
  const [, source, taken, target, count = 1] = move.match(/^(.)(..)?-(.)(?:\/(\d+))?$/) ?? [];
  // Foundations are listed highest first, so of two that are level the last gives up its card.
  const tops = Object.keys(piles).filter((key) => taken && key[0] === taken[1]);
  const pile = tops.filter((key) => piles[key].at(-1) === taken).pop() ?? `${seat}:${source}`;
  const index = piles[pile]?.length - Number(count);
  const card = piles[pile]?.[index];
  return card ? { grip: { pile, index, card }, target } : null;
}

/** @param {Piles} piles @param {number} seat @param {Grip} grip @param {string} target */
export function moved(piles, seat, grip, target) {
  const to = target === "f" ? homeOf(piles, grip.card) : `${seat}:${target}`;
  if (!to || !piles[to] || to === grip.pile || !holds(piles, grip)) return piles;
  const from = piles[grip.pile];
  return {
    ...piles,
    [grip.pile]: from.slice(0, grip.index),
    [to]: [...piles[to], ...from.slice(grip.index)],
  };
}

/**
 * After a draw. Until the bot has said what came up, the cards travel face down.
 * @param {Piles} piles @param {number} seat @param {string[]} [cards]
 */
export function drawn(piles, seat, cards) {
  const stock = `${seat}:d`;
  const waste = `${seat}:w`;
  const next = { ...piles };
  if (next[waste] && !next[stock].length) {
    next[stock] = unknown(next[waste].length);
    next[waste] = [];
    if (!cards?.length) return next;
  }
  const columns = Object.keys(piles).filter((key) => seatOf(key) === seat && isColumn(key));
  for (const [i, key] of (next[waste] ? [waste] : columns).entries()) {
    if (!next[stock].length) break;
    next[stock] = next[stock].slice(1);
    next[key] = [...next[key], cards?.[i] ?? null];
  }
  return next;
}

/** @param {Piles} piles @param {Step} step */
export function stepped(piles, { seat, move, cards, turned }) {
  if (move === "d") return drawn(piles, seat, cards);
  // The step may play a card that had been buried in the waste, and so was not known.
  const waste = `${seat}:w`;
  const known = move[0] === "w" ? withTop(piles, waste, cards[0]) : piles;
  const parsed = parse(known, seat, move);
  if (!parsed) return piles;
  const next = moved(known, seat, parsed.grip, parsed.target);
  return turned ? withTop(next, parsed.grip.pile, turned) : next;
}

/** @param {Piles} piles @param {string} key @param {string} card */
function withTop(piles, key, card) {
  return { ...piles, [key]: [...piles[key].slice(0, -1), card] };
}
