// The win: the cards leap off their foundations and bounce away, each leaving its trail.

import { strips } from "./deck.js";
import { byId, make } from "./dom.js";
import { nameOf, rankOf } from "./piles.js";

/** @import {Board} from "./board.js" */
/** @import {Box} from "./layout.js" */

const TICK = 1000 / 60; // the trails are spaced alike on every screen
const canvas = /** @type {HTMLCanvasElement} */ (byId("cascade"));
let running = 0;

export function stopCascade() {
  cancelAnimationFrame(running);
  canvas.hidden = true;
  canvas.width = 0;
}

/** @param {Board} board */
export function startCascade(board) {
  stopCascade();
  const pen = canvas.getContext("2d");
  if (!pen || !strips.S) return;
  const { clientWidth: width, clientHeight: height } = board.element;
  const density = Math.min(devicePixelRatio, 2);
  Object.assign(canvas, { hidden: false, width: width * density, height: height * density });
  canvas.classList.remove("spent");
  pen.scale(density, density);
  const waiting = Object.entries(board.piles)
    .filter(([key]) => nameOf(key) === "f")
    .flatMap(([key, cards]) => cards.map((card) => ({ card: card ?? "", ...board.top(key) })))
    .sort((a, b) => rankOf(a.card) - rankOf(b.card))
    .slice(-52);
  /** @type {(Box & {dx: number, dy: number, picture: HTMLCanvasElement})[]} */
  let flying = [];
  let ticks = 0;

  const tick = () => {
    const next = ticks++ % 9 ? null : waiting.pop();
    if (next) {
      const way = Math.random() < next.x / width ? -1 : 1;
      const dx = (way * width * (1 + 2 * Math.random())) / 400;
      const dy = (-Math.random() * height) / 70;
      flying.push({ ...next, dx, dy, picture: cutOut(next.card, next.w * density) });
    }
    for (const one of flying) {
      one.dy += height / 1300;
      one.x += one.dx;
      one.y = Math.min(one.y + one.dy, height - one.h);
      if (one.y === height - one.h) one.dy *= -0.78;
      pen.drawImage(one.picture, one.x, one.y, one.w, one.h);
    }
    flying = flying.filter(({ x, w }) => x > -w && x < width);
  };

  let last = 0;
  const frame = (/** @type {number} */ now) => {
    for (last = Math.max(last, now - 4 * TICK); last < now; last += TICK) tick();
    if (waiting.length || flying.length) running = requestAnimationFrame(frame);
    else canvas.classList.add("spent");
  };
  running = requestAnimationFrame(frame);
}

/** @param {string} card @param {number} width */
function cutOut(card, width) {
  const picture = Object.assign(make("canvas"), { width, height: (width * 4) / 3 });
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  const strip = strips[card[1]];
  const [w, h] = [strip.naturalWidth / 13, strip.naturalHeight];
  pen.roundRect(0, 0, picture.width, picture.height, width * 0.09);
  pen.clip();
  pen.imageSmoothingQuality = "high";
  pen.drawImage(strip, (rankOf(card) - 1) * w, 0, w, h, 0, 0, picture.width, picture.height);
  return picture;
}
