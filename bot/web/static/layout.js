// Geometry: where each pile goes on a table of some size, and where each card goes in its pile.
// A layout is for either hand, and handed.js turns it round for the other.

import { isColumn, nameOf, seatOf } from "./piles.js";

/** @import {Piles} from "./types.js" */

/**
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * A pile's first card, and how far its cards may fan out: to the right, downwards, or to the
 * left behind a top card that stays put.
 * @typedef {Box & {across?: number, down?: number, behind?: number}} Place
 * @typedef {{places: Record<string, Place>, rail: Box, halves: Box[]}} Layout
 * @typedef {{columns: string[], stock: string, spare?: string}} Side the waste or reserve is spare
 */

const TALL = 4 / 3;
const FILL = 0.93; // of the distance between columns, what a card takes
const WIDEST = 132; // that distance at most
const FINGER = 26; // pixels of a covered card that are easy to hit
const INDEX = 0.28; // of a card's height, what must show for it to be read
const NUMBERS = 15; // pixels above the columns, for their numbers
const NOTE = 22; // and below a stock, for two short lines
const ROOMY = 460; // pixels of height from which the players of a match sit face to face

/**
 * @param {Piles} piles @param {number} near the seat that gets the most room @param {Box} table
 * @param {boolean} [isShared] all seats play at once
 */
export function layOut(piles, near, table, isShared) {
  const keys = Object.keys(piles);
  const homes = keys.filter((key) => nameOf(key) === "f");
  /** @param {number} seat @returns {Side} */
  const side = (seat) => ({
    columns: keys.filter((key) => seatOf(key) === seat && isColumn(key)),
    stock: `${seat}:d`,
    spare: [`${seat}:w`, `${seat}:r`].find((key) => key in piles),
  });
  const wide = table.w > table.h * 1.15;
  if (!("1:d" in piles)) return (wide ? wideSolo : tallSolo)(side(0), homes, table);
  if (isShared) {
    const seats = keys.filter((key) => nameOf(key) === "d").map((_, seat) => side(seat));
    const [own] = seats.splice(near, 1);
    const layout = (wide ? wideRace : tallRace)(own, seats, homes, table);
    layout.halves.splice(near, 0, { x: 0, y: 0, w: 0, h: 0 });
    return layout;
  }
  const arrange = !wide ? tallMatch : table.h < ROOMY ? wideMatch : deskMatch;
  const layout = arrange(side(near), side(1 - near), homes, table);
  if (near) layout.halves.reverse();
  return layout;
}

/** A card in the middle of a lane. @param {number} x @param {number} y @param {number} pitch */
function cardAt(x, y, pitch) {
  const w = Math.round(pitch * FILL);
  return { x: Math.round(x + (pitch - w) / 2), y: Math.round(y), w, h: w * TALL };
}

/**
 * @param {string[]} keys @param {number} x @param {number} y @param {number} pitch
 * @param {number} [perRow] @param {number} [floor] how far down the piles may reach
 * @returns {Record<string, Place>}
 */
function grid(keys, x, y, pitch, perRow = keys.length, floor = 0) {
  const entries = keys.map((key, i) => {
    const top = y + Math.floor(i / perRow) * rowHeight(pitch);
    const card = cardAt(x + (i % perRow) * pitch, top, pitch);
    return [key, floor ? { ...card, down: floor - top - card.h } : card];
  });
  return Object.fromEntries(entries);
}

/** @param {number} pitch */
const rowHeight = (pitch) => pitch * (FILL * TALL + 1 - FILL);

/** The stock, and below it the waste or reserve. */
function talon(/** @type {Side} */ side, /** @type {Box} */ { x, y, w, h }) {
  const places = grid([side.stock], x, y, w);
  const top = y + rowHeight(w) + Math.min(Math.max(22, w * 0.3), Math.max(0, h - 2 * rowHeight(w)));
  return side.spare ? { ...places, ...grid([side.spare], x, top, w, 1, y + h) } : places;
}

/**
 * Foundations above the columns, and the stock under the thumb.
 * @param {Side} side @param {string[]} homes @param {Box} table @returns {Layout}
 */
function tallSolo({ columns, stock, spare }, homes, { w, h }) {
  const pitch = Math.min((w - 4) / columns.length, h / 7, WIDEST);
  const left = (w - pitch * columns.length) / 2;
  const rail = { x: 0, y: 0, w, h: rowHeight(pitch) + 10 };
  const places = grid(columns, left, rail.h + NUMBERS, pitch, columns.length, h - 4);
  Object.assign(places, grid(homes, (w - pitch * homes.length) / 2, 6, pitch));
  const large = Math.min(Math.max(pitch * 1.2, 62), h / 7, WIDEST);
  const top = h - rowHeight(large) - NOTE;
  places[stock] = cardAt(w - left - large - 12, top, large);
  const fan = !spare ? 0 : large * (nameOf(spare) === "r" ? 2.4 : 1.1);
  const beside = cardAt(places[stock].x - 1.2 * large, top, large);
  const from = spare ? beside.x - Math.round(fan) : places[stock].x;
  if (spare) {
    const isWaste = nameOf(spare) === "w";
    places[spare] = isWaste ? { ...beside, behind: fan } : { ...beside, x: from, across: fan };
  }
  for (const place of columns.map((key) => places[key])) {
    if (place.x + place.w > from) place.down = top - 12 - place.y - place.h;
  }
  return { places, rail, halves: [] };
}

/**
 * Stock on one side and foundations on the other, which leaves the columns the whole height.
 * @param {Side} side @param {string[]} homes @param {Box} table @returns {Layout}
 */
function wideSolo(side, homes, { w, h }) {
  const files = homes.length / 4;
  const count = side.columns.length;
  const pitch = Math.min(w / (count + files + 1.9), (h - 22) / rowHeight(4), WIDEST);
  const gap = Math.min((w - pitch * (count + files + 1)) / 5, pitch * 0.4);
  const left = (w - pitch * (count + files + 1) - 3 * gap) / 2;
  const top = Math.max(NUMBERS, pitch * 0.18);
  const right = left + pitch * (count + 1) + 2.4 * gap;
  const places = {
    ...talon(side, { x: left, y: top, w: pitch, h: h - top - 4 }),
    ...grid(side.columns, left + pitch + gap, top, pitch, count, h - 4),
    ...grid(homes, right, top, pitch, files),
  };
  const rim = Math.min(gap * 0.7, top - 3);
  const rail = { x: right - rim, y: top - rim, w: pitch * files + 2 * rim, h: 0 };
  rail.h = rowHeight(4 * pitch) + 2 * rim - pitch * (1 - FILL);
  return { places, rail, halves: [] };
}

/** One seat's cards of a match. @param {Side} side @param {Box} box @param {number} tallest */
function half(side, { x, y, w, h }, tallest) {
  const count = side.columns.length;
  const pitch = Math.min((w - 8) / (count + 1.15), tallest, WIDEST);
  const left = x + (w - pitch * (count + 1.15)) / 2;
  const top = y + Math.max(NUMBERS, pitch * 0.18);
  return {
    ...talon(side, { x: left, y: top, w: pitch, h: y + h - top - 5 }),
    ...grid(side.columns, left + 1.15 * pitch, top, pitch, count, y + h - 5),
  };
}

/**
 * The player's own on an upright screen, with the stock in the corner where a solo game has it.
 * @param {Side} side @param {Box} box @param {number} tallest
 */
function nearHalf(side, box, tallest) {
  const places = half(side, box, tallest);
  const first = places[side.stock];
  const stock = { ...first, y: Math.round(box.y + box.h - first.h - NOTE - 2) };
  const lowest = stock.y - 10 - first.h;
  const y = Math.max(first.y, Math.round(lowest - first.h * 0.6));
  const spare = side.spare ? { [side.spare]: { ...first, y, down: lowest - y } } : {};
  return { ...places, [side.stock]: stock, ...spare };
}

/** @param {Side} near @param {Side} far @param {string[]} homes @param {Box} table */
function tallMatch(near, far, homes, { w, h }) {
  const pitch = Math.min((w - 8) / 8.15, h / 10, WIDEST);
  const railHeight = rowHeight(pitch) + 8;
  const above = { x: 0, y: 0, w, h: Math.round((h - railHeight) * 0.39) };
  const rail = { x: 0, y: above.h, w, h: railHeight };
  const below = { x: 0, y: rail.y + rail.h, w, h: h - rail.y - rail.h };
  const places = {
    ...nearHalf(near, below, pitch),
    ...half(far, above, pitch * 0.88),
    ...grid(homes, (w - pitch * homes.length) / 2, rail.y + 5, pitch),
  };
  return { places, rail, halves: [below, above] };
}

/** @param {Side} near @param {Side} far @param {string[]} homes @param {Box} table */
function wideMatch(near, far, homes, { w, h }) {
  const left = { x: 0, y: 0, w: Math.round(w * 0.57), h };
  const rest = w - left.w;
  const pitch = Math.min(left.w / 8.3, h / 6.8, WIDEST);
  const rail = { x: left.w, y: 0, w: rest, h: rowHeight(2 * pitch) + 14 };
  const right = { x: left.w, y: rail.h, w: rest, h: h - rail.h };
  const byDeck = ["0", "1"].flatMap((deck) => homes.filter((key) => key.endsWith(deck)));
  const places = {
    ...half(near, left, h / 5),
    ...half(far, right, right.h / 4),
    ...grid(byDeck, left.w + (rest - 4 * pitch) / 2, 8, pitch, 4),
  };
  return { places, rail, halves: [left, right] };
}

/**
 * Side by side, two fresh layouts would leave the lower half of a large screen bare.
 * @param {Side} near @param {Side} far @param {string[]} homes @param {Box} table
 */
function deskMatch(near, far, homes, { w, h }) {
  const pitch = Math.min(w / 11, h / 6.7, WIDEST);
  // The rail takes its share of what is left over, so that all cards together stay in the middle.
  const width = Math.round((w + 6.3 * pitch) / 2);
  const rail = { x: width, y: 0, w: w - width, h };
  const above = { x: 0, y: 0, w: width, h: Math.round(h * 0.42) };
  const below = { x: 0, y: above.h, w: width, h: h - above.h };
  /** @param {Box} box */
  const inner = (box) => ({ ...box, x: width - 8.7 * pitch, w: 8.7 * pitch });
  const places = {
    ...half(near, inner(below), pitch),
    ...half(far, inner(above), pitch * 0.78),
    ...grid(homes, width + 0.2 * pitch, (h - rowHeight(4 * pitch)) / 2, pitch, 2),
  };
  return { places, rail, halves: [below, above] };
}

/** The rivals of a race, small. @param {Side[]} sides @param {Box} box @param {number} perRow */
function corners(sides, { x, y, w, h }, perRow) {
  const [width, height] = [w / perRow, h / Math.ceil(sides.length / perRow)];
  const halves = sides.map((_, i) => {
    const row = Math.floor(i / perRow);
    const indent = (Math.max(0, (row + 1) * perRow - sides.length) * width) / 2;
    const left = x + indent + (i % perRow) * width;
    return { x: left + 2, y: y + row * height + 3, w: width - 4, h: height - 4 };
  });
  const places = halves.flatMap((box, i) => {
    const label = Math.min(22, Math.max(15, box.h * 0.14));
    const pitch = Math.min(box.w / 8.4, (box.h - label) / 3.2);
    const [left, top] = [box.x + (box.w - 8.15 * pitch) / 2, box.y + label];
    const { stock, spare = "", columns } = sides[i];
    return Object.entries({
      ...grid([stock, spare], left, top, pitch, 1),
      ...grid(columns, left + 1.15 * pitch, top, pitch, columns.length, box.y + box.h - 2),
    });
  });
  return { places: Object.fromEntries(places), halves };
}

/** Up to 24 foundations, in one row or two. @param {string[]} homes @param {Box} box at most */
function sharedRail(homes, { x, y, w, h }) {
  const perRow = homes.length > 12 ? homes.length / 2 : homes.length;
  const rows = homes.length / perRow;
  const pitch = Math.min((w - 6) / perRow, (h - 8) / rowHeight(rows), WIDEST);
  const places = grid(homes, x + (w - pitch * perRow) / 2, y + 5, pitch, perRow);
  return { places, rail: { x, y, w, h: rowHeight(pitch * rows) + 8 } };
}

/** @param {Side} own @param {Side[]} rivals @param {string[]} homes @param {Box} table */
function tallRace(own, rivals, homes, { w, h }) {
  const perRow = rivals.length === 4 ? 2 : Math.min(3, rivals.length);
  const above = { x: 0, y: 0, w, h: Math.round(h * ([2, 3].includes(rivals.length) ? 0.2 : 0.26)) };
  const far = corners(rivals, above, perRow);
  const { places, rail } = sharedRail(homes, { x: 0, y: above.h + 2, w, h: h * 0.17 });
  const below = { x: 0, y: rail.y + rail.h, w, h: h - rail.y - rail.h };
  return {
    places: { ...nearHalf(own, below, h / 10), ...far.places, ...places },
    rail,
    halves: far.halves,
  };
}

/** @param {Side} own @param {Side[]} rivals @param {string[]} homes @param {Box} table */
function wideRace(own, rivals, homes, { w, h }) {
  const left = { x: 0, y: 0, w: Math.round(w * 0.55), h };
  const { places, rail } = sharedRail(homes, { x: left.w, y: 0, w: w - left.w, h: h * 0.3 });
  const right = { ...rail, y: rail.h, h: h - rail.h };
  const far = corners(rivals, right, rivals.length > 2 ? 2 : 1);
  return {
    places: { ...half(own, left, h / 5), ...far.places, ...places },
    rail,
    halves: far.halves,
  };
}

/**
 * @param {string} key @param {(string | null)[]} cards @param {Place} place
 * @param {number} [open] the card around which a crowded pile spreads
 * @returns {Box[]}
 */
export function spread(key, cards, place, open) {
  const { x, y, w, h, behind = 0, across = behind, down = 0 } = place;
  if (nameOf(key) === "f") return cards.map(() => ({ x, y, w, h }));
  if (nameOf(key) === "d") {
    const lift = (/** @type {number} */ i) => Math.round((Math.floor(i / 12) * w) / 90);
    return cards.map((_, i) => ({ x: x - lift(i) / 2, y: y - lift(i), w, h }));
  }
  const room = Math.max(0, across || down);
  const widest = across ? w * 0.55 : Math.max(h * 0.3, isColumn(key) ? Math.min(FINGER, h / 2) : 0);
  const covered = cards.slice(0, -1);
  const steps =
    nameOf(key) === "w"
      ? covered.map((card, i) => (card && i >= cards.length - 3 ? Math.min(widest, room / 2) : 0))
      : fanned(covered, room, widest, h, open);
  let offset = behind ? -steps.reduce((sum, step) => sum + step, 0) : 0;
  return cards.map((_, i) => {
    offset += i ? steps[i - 1] : 0;
    const by = Math.round(offset);
    return across ? { x: x + by, y, w, h } : { x, y: y + by, w, h };
  });
}

/**
 * How much shows of each covered card. Backs give way first, then faces.
 * @param {(string | null)[]} covered @param {number} room @param {number} widest
 * @param {number} h @param {number} [open]
 */
function fanned(covered, room, widest, h, open) {
  const faces = covered.filter(Boolean).length;
  const backs = covered.length - faces;
  const spare = (room - faces * h * INDEX) / (backs || 1);
  const back = Math.min(h * 0.14, Math.max(spare, h * 0.04), room / (covered.length || 1));
  const left = room - backs * back;
  const face = Math.min(widest, left / (faces || 1));
  if (open === undefined || face >= h * INDEX * 0.8) return covered.map((c) => (c ? face : back));
  const reach = Math.min(3, Math.floor(left / (h * INDEX) / 4));
  const opened = covered.map((card, i) => Boolean(card) && Math.abs(i - open) <= reach);
  const count = opened.filter(Boolean).length;
  const wide = Math.min(h * INDEX, left / (count || 1));
  const narrow = (left - count * wide) / (faces - count || 1);
  return covered.map((card, i) => (opened[i] ? wide : card ? narrow : back));
}

/** Whether a card is all but hidden by the next. @param {Box} card @param {Box} next */
export const isCramped = (card, next) =>
  Math.max(next.x - card.x, next.y - card.y) < card.h * INDEX * 0.7;

/** The area that two boxes share. @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const w = Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x);
  const h = Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y);
  return Math.max(0, w) * Math.max(0, h);
}
