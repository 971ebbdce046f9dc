// The pictures of the cards: which strips to load, and where on them a card is.

import { make } from "./dom.js";
import { rankOf, SUITS } from "./piles.js";

/** @import {Settings} from "./types.js" */

const SMALL_WIDTH = 180; // of a card on the smaller strips, in pixels

/** The strips on show, by suit. @type {Record<string, HTMLImageElement>} */
export const strips = {};

let theme = 0;
let scale = 2;
let wanted = "";
let loading = Promise.resolve();

/** @param {Settings} settings */
export function useLook({ four_colour, high_contrast, light }) {
  theme = Number(four_colour) + 2 * Number(high_contrast) + 4 * Number(light);
  document.documentElement.dataset.theme = String(theme);
  if (wanted) load();
}

/** Resolves once cards this wide can be shown sharp. @param {number} width */
export function useWidth(width) {
  if (width * devicePixelRatio > SMALL_WIDTH) scale = 4;
  return load();
}

function load() {
  const stem = `cards-${theme}-${scale}`;
  if (stem !== wanted) {
    wanted = stem;
    loading = swapIn(stem);
  }
  return loading;
}

/** The old cards stay until all the new ones have come. @param {string} stem */
async function swapIn(stem) {
  const names = [...SUITS, "backs"];
  const images = names.map((name) => {
    const image = new Image();
    image.src = new URL(`${stem}-${name}.webp`, import.meta.url).href;
    return image;
  });
  try {
    await Promise.all(images.map((image) => image.decode()));
  } catch {
    setTimeout(() => stem === wanted && swapIn(stem), 2000);
    return;
  }
  if (stem !== wanted) return;
  for (const [i, name] of names.entries()) {
    strips[name] = images[i];
    document.documentElement.style.setProperty(`--strip-${name}`, `url("${images[i].src}")`);
  }
}

/** Face down. */
export const makeCard = () => make("span", "card", make("span", "back"), make("span", "face"));

/** @param {HTMLElement} element @param {string | null} card */
export function paint(element, card) {
  element.classList.toggle("up", card !== null);
  // On the card itself, these would make each frame of a drag restyle its two sides.
  const { style } = /** @type {HTMLElement} */ (element.lastElementChild);
  style.setProperty("--strip", card && `var(--strip-${card[1]})`);
  style.setProperty("--rank", card && String(rankOf(card) - 1));
}

/** A few cards for show. @param {(string | null)[]} cards */
export function fan(cards) {
  const hand = make("span", "fan");
  for (const [i, card] of cards.entries()) {
    const element = hand.appendChild(makeCard());
    paint(element, card);
    element.style.setProperty("--turn", String(i - (cards.length - 1) / 2));
  }
  return hand;
}
