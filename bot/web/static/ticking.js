// Text that goes on changing while a card is held. Even a digit costs a layout, which a drag must
// not, so for that while it is painted on a canvas that lies over the text.

import { make, write } from "./dom.js";

const [WIDTH, HEIGHT] = [96, 32]; // as in page.css
const SHARPNESS = 3;

/** As 3:05, or 1:03:05. @param {number} seconds */
export function minutes(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = hours ? [hours, ...rest] : rest;
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/** @param {HTMLElement} element @param {string} text */
export function showTicking(element, text) {
  if (!element.children.length) {
    const canvas = make("canvas", { "aria-hidden": "true" });
    Object.assign(canvas, { width: WIDTH * SHARPNESS, height: HEIGHT * SHARPNESS });
    element.append(make("span"), canvas);
    element.classList.add("ticking");
  }
  const isHeld = document.querySelector(".card.held") !== null;
  element.classList.toggle("painted", isHeld);
  if (!isHeld) return write(element.children[0], text);
  const pen = /** @type {HTMLCanvasElement} */ (element.children[1]).getContext("2d");
  if (!pen) return;
  const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, (WIDTH * SHARPNESS) / 2, (HEIGHT * SHARPNESS) / 2);
  pen.clearRect(-WIDTH, -HEIGHT, 2 * WIDTH, 2 * HEIGHT);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  pen.fillStyle = color;
  pen.textAlign = "center";
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = pen.measureText(text);
  pen.fillText(text, 0, (above - below) / 2);
}
