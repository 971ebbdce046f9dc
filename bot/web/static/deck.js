// The pictures of the cards: which strips to load, and where on them a card is.

import { make } from "./dom.js";
import { rankOf, SUITS } from "./piles.js";
import { onPreferences, preferences } from "./preferences.js";

const SMALL_WIDTH = 180; // of a card on the smaller strips, in the screen's pixels
const LARGE = 80; // a card from this width on has room for all its pips

/** The pictures on show: a strip for each suit, and backs. @type {Record<string, HTMLImageElement>} */
export const strips = {};

let theme = 0;
let scale = 2;
let faces = "cards";
let wanted = "";
let loading = Promise.resolve();

onPreferences(() => {
  const { four_colour, high_contrast, light, felt } = preferences;
  theme = Number(four_colour) + 2 * Number(high_contrast) + 4 * Number(light);
  Object.assign(document.documentElement.dataset, { theme, felt });
  const rail = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", rail);
  if (wanted) load();
});

/** Resolves once cards this wide can be shown sharp. @param {number} width */
export function useWidth(width) {
  if (width * devicePixelRatio > SMALL_WIDTH) scale = 3;
  faces = width >= LARGE ? "pips" : "cards";
  return load();
}

/** @param {string} kind @param {string} name */
const address = (kind, name) =>
  new URL(`${kind}-${theme}-${scale}-${name}.webp`, import.meta.url).href;

/** @param {string} colour */
export const backAt = (colour) => address("back", colour);

function load() {
  const addresses = {
    ...Object.fromEntries([...SUITS].map((suit) => [suit, address(faces, suit)])),
    // Where there are several seats, the backs tell them apart, and so are not a matter of taste.
    first: backAt("blue"),
    second: backAt("orange"),
    chosen: backAt(preferences.back ?? "blue"),
  };
  if (JSON.stringify(addresses) !== wanted) {
    wanted = JSON.stringify(addresses);
    loading = swapIn(addresses);
  }
  return loading;
}

/** The old cards stay until all the new ones have come. @param {Record<string, string>} addresses */
async function swapIn(addresses) {
  const isWanted = () => JSON.stringify(addresses) === wanted;
  const images = Object.values(addresses).map((src) => Object.assign(new Image(), { src }));
  try {
    await Promise.all(images.map((image) => image.decode()));
  } catch {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (isWanted()) return swapIn(addresses);
  }
  if (!isWanted()) return loading;
  for (const [i, name] of Object.keys(addresses).entries()) {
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
