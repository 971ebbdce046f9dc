// The words around the cards: heading, scores, clock, notes, and the counts on the piles.

import { showClock } from "./clock.js";
import { byId, make, write } from "./dom.js";
import { nameOf, seatOf } from "./piles.js";
import { onPreferences, preferences } from "./preferences.js";
import { say, spell } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {View} from "./types.js" */

const squeezeHeading = () => squeeze(byId("heading"), 41);
const squeezeNote = () => squeeze(byId("notes"), 36);

onPreferences(squeezeHeading);
addEventListener("resize", squeezeHeading);
addEventListener("resize", squeezeNote);

/**
 * Words that are too long for their row get smaller, as a row that grows would move the cards.
 * @param {HTMLElement} row @param {number} room pixels of height
 */
function squeeze(row, room) {
  for (const scale of [1, 0.9, 0.8]) {
    row.style.setProperty("--squeeze", String(scale));
    if ([...row.children].reduce((sum, child) => sum + child.clientHeight, 0) <= room) break;
  }
}

/** @param {View} view @param {View | null} before */
export function showStatus(view, before) {
  const { match, shared, name } = view.variant;
  const heading = spell(view.heading);
  const isRacing = Boolean(view.race) && !shared;
  if (heading !== byId("heading").dataset.text) {
    const [title, ...details] = heading.split(" · ");
    const small = make("small", "", details.filter((one) => !isOwnName(one, view)).join(" · "));
    byId("heading").replaceChildren(make("span", "", title), " ", small);
    byId("heading").dataset.text = heading;
    byId("heading").classList.toggle("detailed", details.length > 0);
  }
  const cards = (13 * view.foundations.flat().length) / view.seats.length;
  const progress = view.seats[view.seat ?? 0].home / cards;
  byId("felt").style.setProperty("--progress", String(progress));
  document.title = isYourTurn(view) ? `${say("your_turn")} · ${name}` : name;
  const { classList } = byId("game");
  classList.toggle("match", match);
  classList.toggle("shared", shared);
  classList.toggle("racing", isRacing);
  classList.toggle("guided", Boolean(view.instruction));
  if (!isRacing) byId("scores").replaceChildren(...(match ? scores(view) : []));
  // In a simultaneous game the last move that was worth telling stays.
  const keepsNote = shared && before && !before.notes.length && !view.notes.length;
  if (view.instruction) showNote(spell(view.instruction), true);
  else if (!keepsNote) showNote(noteOf(view) || heading, view.notes.length > 0);
  showClock(view);
  squeezeHeading();
}

/** A phone has no room to tell players who they are. @param {string} text @param {View} view */
const isOwnName = (text, { seat, seats }) =>
  seat !== null && text.replace(/[\u200b\u2068\u2069]/g, "") === seats[seat].name;

/** @param {View} view */
export const isYourTurn = ({ variant, status, turn, seat }) =>
  variant.match && status === "running" && turn === seat;

/** What matters most of all that the view says. @param {View} view */
function noteOf({ notes, told, dealt, seat, seats, turn, variant, status }) {
  const help = say(preferences.one_tap ? "help_one_tap" : "help_drag");
  if (status === "countdown") return help;
  const news = notes.map(spell).join(" ");
  const last = news || spell(told.at(-1));
  if (status !== "running") return last;
  const isRivals = variant.match && turn !== null && turn !== seat;
  const whose = isRivals ? `${say("turn_of", { name: seats[turn].name })} ` : "";
  if (seat === null) return `${say("watching")} ${whose}${last}`;
  if (isRivals) return whose + last;
  const text = !news && (dealt || variant.shared) ? help : last;
  return variant.match ? `${say("your_turn")} · ${text}` : text;
}

/** @param {string} text */
export function showNote(text, isUrgent = false) {
  byId("notes").replaceChildren(make("span", isUrgent ? "urgent" : "", text));
  squeezeNote();
}

/** @param {number | null} seat */
export function showTurn(seat) {
  byId("scores").dataset.turn = String(seat);
}

/** @param {View} view */
function scores({ seats }) {
  const hasTotals = seats.some(({ home, total }) => total !== home);
  return seats.map(({ name, home, total }, seat) => {
    const chip = make("div", `score seat-${seat}`, make("span", "symbol"), make("bdi", "", name));
    const inAll = say("total", { count: total });
    chip.append(make("b", "home", String(home), hasTotals ? make("small", "total", inAll) : ""));
    chip.setAttribute("role", "img");
    chip.title = say("score", { name, count: home }) + (hasTotals ? ` (${inAll})` : "");
    return chip;
  });
}

/** @param {Board} board @param {View} view */
export function tagPiles(board, view) {
  for (const [key, { tag, slot, sprites }] of board.parts) {
    if (nameOf(key) === "r") write(slot.children[0], say("reserve"));
    if (nameOf(key) !== "d") continue;
    const seat = view.seats[seatOf(key) ?? 0];
    const isYours = view.variant.match && !view.result && seatOf(key) === view.seat;
    tag.dataset.count = sprites.length ? String(sprites.length) : "";
    write(tag.children[0], isYours ? say("ends_turn") : (seat.stock_note ?? ""));
    slot.classList.toggle("spent", !seat.may_redeal || !seat.waste.count);
  }
  if (!view.variant.shared) return;
  // Each rival's corner has their name and count.
  for (const [seat, { name, home }] of view.seats.entries()) {
    const half = board.halves[seat];
    if (seat === view.seat) continue;
    if (!half.children.length) half.append(make("bdi", "", name), make("b"));
    write(half.children[1], String(home));
  }
}
