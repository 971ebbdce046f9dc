// Draws piles of cards. Given other piles, it works out which card went where, and lets it travel.

import { makeCard, paint, useWidth } from "./deck.js";
import { icon, make, stillness } from "./dom.js";
import { toHand } from "./handed.js";
import { isCramped, layOut, overlap, spread } from "./layout.js";
import { isColumn, nameOf, seatOf } from "./piles.js";
import { onPreferences, preferences } from "./preferences.js";

/** @import {Box, Layout} from "./layout.js" */
/** @import {Piles, Spot} from "./types.js" */

/**
 * @typedef {{element: HTMLElement, card: string | null, pile: string, box: Box}} Sprite
 * @typedef {{element: HTMLElement, slot: HTMLElement, ring: HTMLElement, tag: HTMLElement,
 *   sprites: Sprite[]}} Pile
 */

const TRAVEL = 280; // milliseconds, as in board.css
const FLYING = 400; // added to a card's z-index
const HELD = 800;
/** @type {Record<string, string>} */
const EMBLEMS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

export class Board {
  /** @type {Piles} */
  piles = {};
  /** @type {Map<string, Pile>} */
  parts = new Map();
  /** @type {Layout} */
  layout = { places: {}, rail: { x: 0, y: 0, w: 0, h: 0 }, halves: [] };
  /** @type {Sprite[]} */
  #held = [];
  /** @type {Set<Sprite>} */
  #flying = new Set();
  /** @type {Spot | null} */
  #open = null;
  #landing = 0;
  #landsAt = 0;
  #near = 0;
  #width = 1; // of a card's element, which is scaled down for the smaller piles
  #rail = make("div", "rail");
  #isShared = false;
  /** The felt under each seat's cards, if there are several. @type {HTMLElement[]} */
  halves = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    new ResizeObserver(() => this.#measure()).observe(element);
    onPreferences(() => this.#measure());
  }

  /**
   * Lay a new table. Resolves once its cards can be shown.
   * @param {Piles} piles @param {number} near @param {boolean} isShared all seats play at once
   */
  reset(piles, near, isShared) {
    const isMatch = "1:d" in piles;
    const seats = isMatch ? Object.keys(piles).filter((key) => nameOf(key) === "d") : [];
    this.halves = seats.map((_, n) => make("div", `half seat-${n}${n === near ? "" : " rival"}`));
    this.#near = near;
    this.#isShared = isShared;
    this.#held = [];
    this.#open = null;
    this.piles = Object.fromEntries(Object.keys(piles).map((key) => [key, []]));
    this.parts = new Map(Object.keys(piles).map((key) => [key, makePile(key, isMatch, near)]));
    const elements = [...this.parts.values()].map((pile) => pile.element);
    this.element.replaceChildren(...this.halves, this.#rail, ...elements);
    this.#measure();
    this.#instantly(() => this.show(piles));
    return useWidth(this.#width);
  }

  /**
   * @param {Piles} piles
   * @param {number} [stagger] milliseconds between cards that set out together
   * @returns {number} milliseconds until all have landed
   */
  show(piles, stagger = 0) {
    const arrivals = this.#assign(piles);
    this.piles = piles;
    // Changing its parent makes an element forget where it is in mid-flight.
    const starts = arrivals.map(({ element }) => getComputedStyle(element).transform);
    for (const [i, { element, pile }] of arrivals.entries()) {
      element.style.transform = starts[i];
      this.pile(pile).element.append(element);
    }
    if (arrivals.length) this.#settleStyles();
    for (const [i, { element }] of arrivals.entries()) {
      element.style.setProperty("--wait", `${i * stagger}ms`);
    }
    const time = arrivals.length ? TRAVEL + (arrivals.length - 1) * stagger : 0;
    this.#fly(arrivals, time);
    this.#place();
    return stillness.matches ? 0 : time;
  }

  /** Give each place a sprite. Returns those that change piles, lowest places first. */
  #assign(/** @type {Piles} */ piles) {
    /** @type {Sprite[]} */
    const loose = [];
    /** @type {Spot[]} */
    const gaps = [];
    for (const [pile, { sprites }] of this.parts) {
      const cards = piles[pile];
      const differs = (/** @type {Sprite} */ { card }, /** @type {number} */ i) =>
        i >= cards.length || Boolean(card && cards[i] && card !== cards[i]);
      const first = sprites.findIndex(differs);
      if (first >= 0) loose.push(...sprites.splice(first).reverse());
      for (let index = sprites.length; index < cards.length; index++) gaps.push({ pile, index });
    }
    gaps.sort((a, b) => a.index - b.index);
    /** @type {((sprite: Sprite, gap: Spot) => boolean)[]} */
    const likenesses = [
      (sprite, gap) => sprite.card !== null && sprite.card === piles[gap.pile][gap.index],
      (sprite, gap) => sprite.pile[0] === gap.pile[0],
      () => true,
    ];
    for (const alike of likenesses) {
      for (const gap of gaps) {
        const { sprites } = this.pile(gap.pile);
        const found = sprites[gap.index] ? -1 : loose.findIndex((one) => alike(one, gap));
        if (found >= 0) sprites[gap.index] = loose.splice(found, 1)[0];
      }
    }
    for (const { element } of loose) element.remove();
    return gaps.map(({ pile, index }) => {
      const { sprites } = this.pile(pile);
      sprites[index] ??= this.#makeSprite(pile);
      sprites[index].pile = pile;
      return sprites[index];
    });
  }

  /** @param {string} pile @returns {Sprite} */
  #makeSprite(pile) {
    const sprite = { element: makeCard(), card: null, pile, box: this.top(pile) };
    this.pile(pile).element.append(sprite.element);
    this.#put(sprite, sprite.box);
    return sprite;
  }

  #place() {
    for (const [key, { sprites, ring, slot }] of this.parts) {
      const cards = this.piles[key];
      const open = this.#open?.pile === key ? this.#open.index : undefined;
      const isSecond = this.#isShared ? seatOf(key) !== this.#near : seatOf(key) === 1;
      const boxes = spread(key, cards, this.layout.places[key], open);
      const isUnder = (/** @type {number} */ i, /** @type {number} */ depth) =>
        boxes[i + depth]?.x === boxes[i].x && boxes[i + depth].y === boxes[i].y;
      for (const [i, sprite] of sprites.entries()) {
        const { element } = sprite;
        sprite.box = boxes[i];
        if (sprite.card !== cards[i]) turn(sprite, cards[i]);
        if (seatOf(key) !== null) element.classList.toggle("second", isSecond);
        element.classList.toggle("buried", isUnder(i, 1));
        // Every card that is painted slows a drag a little, even if nothing of it shows.
        const isResting = !sprites.slice(i, i + 3).some((one) => this.#flying.has(one));
        element.classList.toggle("deep", isUnder(i, 2) && isResting && !isColumn(key));
        if (this.#held.includes(sprite)) continue;
        element.style.zIndex = String(1 + i + (this.#flying.has(sprite) ? FLYING : 0));
        this.#put(sprite, sprite.box);
      }
      ring.style.transform = `translate(${this.top(key).x}px, ${this.top(key).y}px)`;
      slot.classList.toggle("covered", cards.length > 0);
    }
  }

  /** @param {Sprite} sprite @param {Box} box */
  #put({ element }, { x, y, w }, tilt = 0) {
    const inset = (this.#width - w) / 2;
    const at = `translate(${x - inset}px, ${y - (inset * 4) / 3}px)`;
    element.style.transform = `${at} rotate(${tilt}deg) scale(${w / this.#width})`;
  }

  /** Keep cards above the others until all have landed. @param {Sprite[]} sprites */
  #fly(sprites, time = TRAVEL) {
    if (!sprites.length) return;
    for (const sprite of sprites) this.#flying.add(sprite);
    this.#landsAt = Math.max(this.#landsAt, performance.now() + time);
    clearTimeout(this.#landing);
    this.#landing = setTimeout(() => {
      for (const { element } of this.#flying) element.style.removeProperty("--wait");
      this.#flying.clear();
      this.#place();
    }, this.#landsAt - performance.now());
  }

  #measure() {
    const { clientWidth: w, clientHeight: h } = this.element;
    if (!this.parts.size || !w || !h) return;
    const layout = layOut(this.piles, this.#near, { x: 0, y: 0, w, h }, this.#isShared);
    this.layout = toHand(layout, `${this.#near}:d`, w, Boolean(preferences.left_handed));
    const { places, rail, halves } = this.layout;
    this.#width = Math.max(...Object.values(places).map((place) => place.w));
    this.element.style.setProperty("--w", `${this.#width}px`);
    useWidth(this.#width);
    frame(this.#rail, rail);
    this.#rail.classList.toggle("island", rail.x > 1 && rail.x + rail.w < w - 1);
    for (const [seat, box] of halves.entries()) frame(this.halves[seat], box);
    for (const [key, { element }] of this.parts) {
      const place = places[key];
      frame(element, place);
      element.style.setProperty("--size", `${place.w}px`);
      element.style.setProperty("--left", `${place.x + place.w / 2}px`);
      element.style.setProperty("--right", `${w - place.x - place.w / 2}px`);
      element.style.setProperty("--at", `${place.x}px, ${place.y}px`);
    }
    this.#instantly(() => this.#place());
  }

  /** @param {() => void} change */
  #instantly(change) {
    this.element.classList.add("still");
    change();
    this.#settleStyles();
    this.element.classList.remove("still");
  }

  /** A transition starts from the style that was last worked out. */
  #settleStyles() {
    this.element.getBoundingClientRect();
  }

  /** @param {string} key */
  pile(key) {
    return /** @type {Pile} */ (this.parts.get(key));
  }

  /** The box of a pile's last card, or of its empty place. @param {string} key @returns {Box} */
  top(key) {
    return this.pile(key).sprites.at(-1)?.box ?? this.layout.places[key];
  }

  /** Where a drop or a tap counts for a pile. @param {string} key @returns {Box} */
  zone(key) {
    const { x, y, w, h, across = 0, down = 0 } = this.layout.places[key];
    return { x, y, w: w + across, h: h + Math.max(0, down) };
  }

  /** The card or empty place that an element is. @param {unknown} element @returns {Spot | null} */
  spotOf(element) {
    for (const [pile, { sprites, slot }] of this.parts) {
      const index = sprites.findIndex((sprite) => sprite.element === element);
      if (index >= 0) return { pile, index };
      if (slot === element) return { pile, index: sprites.length - 1 };
    }
    return null;
  }

  /**
   * By where the cards belong, so one that is on its way takes no tap from the pile under it.
   * Bare felt below a column counts for it.
   * @param {number} x @param {number} y @returns {Spot | null}
   */
  spotAt(x, y) {
    const point = { x: x - 0.5, y: y - 0.5, w: 1, h: 1 };
    for (const [pile, { sprites }] of this.parts) {
      const index = sprites.map(({ box }) => overlap(point, box) > 0).lastIndexOf(true);
      if (index >= 0) return { pile, index };
    }
    const around = { x: x - 2, y: y - 2, w: 4, h: 4 };
    const pile = [...this.parts.keys()].find((key) => overlap(around, this.zone(key)));
    return pile ? { pile, index: this.piles[pile].length } : null;
  }

  /** Whether enough of a card shows to tell which it is. @param {Spot} spot */
  isReadable(spot) {
    const [card, next] = this.run(spot);
    return !next || !isCramped(card.box, next.box);
  }

  /** A card and all that lies on it. @param {Spot} spot */
  run({ pile, index }) {
    return this.pile(pile).sprites.slice(Math.max(0, index));
  }

  /** Take cards off the table, to follow a pointer. @param {Spot} spot */
  lift(spot) {
    this.#held = this.run(spot);
    for (const [i, { element }] of this.#held.entries()) {
      element.classList.add("held");
      element.style.zIndex = String(HELD + i);
    }
  }

  /** @param {(index: number) => {dx: number, dy: number, tilt: number}} shiftOf */
  carry(shiftOf) {
    for (const [i, sprite] of this.#held.entries()) {
      const { dx, dy, tilt } = shiftOf(i);
      this.#put(sprite, { ...sprite.box, x: sprite.box.x + dx, y: sprite.box.y + dy }, tilt);
    }
  }

  /** Let the lifted cards glide to wherever they now belong. */
  release() {
    for (const { element } of this.#held) element.classList.remove("held");
    this.#fly(this.#held);
    this.#held = [];
    this.#place();
  }

  /** Spread a crowded pile around one card. @param {Spot | null} spot */
  open(spot) {
    this.#open = spot;
    this.#place();
  }

  /** Give a class to these cards, and no others. @param {string} name @param {Spot | null} spot */
  markCards(name, spot) {
    const marked = spot ? this.run(spot) : [];
    for (const { sprites } of this.parts.values()) {
      for (const one of sprites) one.element.classList.toggle(name, marked.includes(one));
    }
  }

  /** Give a class to these piles, and no others. @param {string} name @param {string[]} keys */
  markPiles(name, keys) {
    for (const [key, { ring }] of this.parts) ring.classList.toggle(name, keys.includes(key));
  }

  /** Light the felt of the seat on turn. @param {number | null} seat */
  light(seat) {
    for (const [n, half] of this.halves.entries()) {
      half.classList.toggle("lit", n === seat);
      half.classList.toggle("waiting", seat !== null && n !== seat);
    }
  }

  /** @param {Spot} spot */
  shake(spot) {
    if (stillness.matches) return;
    const translate = ["0", "-7%", "6%", "-4%", "2%", "0"];
    for (const { element } of this.run(spot)) element.animate({ translate }, 320);
  }
}

/** @param {string} key @param {boolean} isMatch @param {number} near @returns {Pile} */
function makePile(key, isMatch, near) {
  const name = nameOf(key);
  const emblem = name === "d" ? icon("again") : (EMBLEMS[key[0]] ?? "");
  const slot = make("div", "slot", make("span", { "aria-hidden": "true" }, emblem));
  const ring = make("div", "ring");
  const tag = make("div", { class: "tag", "aria-hidden": "true" });
  const element = make("div", isColumn(key) ? "pile column" : "pile", slot, ring, tag);
  element.classList.toggle("rival", ![null, near].includes(seatOf(key)));
  element.dataset.pile = name;
  if (name === "d") tag.append(make("small"));
  if (isColumn(key)) tag.dataset.number = name;
  if (isMatch && name !== "f") element.dataset.seat = key[0];
  return { element, slot, ring, tag, sprites: [] };
}

/** @param {Sprite} sprite @param {string | null} card */
function turn(sprite, card) {
  sprite.card = card;
  paint(sprite.element, card);
  if (card) sprite.element.dataset.card = card;
  else delete sprite.element.dataset.card;
}

/** By margins, so that a pile does not become the origin of its cards. */
function frame(/** @type {HTMLElement} */ { style }, /** @type {Box} */ { x, y, w, h }) {
  style.margin = `${y}px 0 0 ${x}px`;
  style.width = `${w}px`;
  style.height = `${h}px`;
}
