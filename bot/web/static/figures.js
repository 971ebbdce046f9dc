// The time and the moves of a solo game. The bot keeps the time, and is told when to stop it.

import { byId, make, write } from "./dom.js";
import { line } from "./line.js";
import { onPreferences, preferences } from "./preferences.js";
import { minutes, showTicking } from "./ticking.js";
import { say } from "./words.js";

/** @import {Tile, View} from "./types.js" */

const ROUNDING = 1500; // milliseconds by which two of the bot's readings may differ

const time = make("b", { role: "timer" });
const moves = make("small");
/** @type {View | null} */
let shown = null;
/** When the time would have been nought, had it never stopped. */
let zero = 0;
let ticking = 0;
let isResuming = false;

byId("figures").append(time, moves);
onPreferences(tick);
document.addEventListener("visibilitychange", () => runTime(!document.hidden));

/** @param {View} view */
export function showFigures(view) {
  const { figures } = view;
  const reading = Date.now() - 1000 * (figures?.seconds ?? 0);
  // Or each move would make the seconds stumble.
  if (!shown || Math.abs(reading - zero) > ROUNDING) zero = reading;
  shown = view;
  clearInterval(ticking);
  tick();
  if (!figures) return;
  time.title = say("time");
  write(moves, say("moves", { count: figures.moves }));
  if (figures.runs_for !== 0) ticking = setInterval(tick, 250);
  // It was stopped when the game was left, or by another tab.
  else if (!document.hidden && !isResuming) runTime(true);
}

export function closeFigures() {
  runTime(false);
  clearInterval(ticking);
  shown = null;
}

function tick() {
  const figures = shown?.figures;
  byId("figures").toggleAttribute("hidden", !(figures && preferences.figures));
  if (!figures) return;
  const { seconds, runs_for } = figures;
  const passed = Math.floor((Date.now() - zero) / 1000);
  const taken = runs_for === 0 ? seconds : Math.min(passed, seconds + (runs_for ?? Infinity));
  showTicking(time, minutes(Math.max(0, taken)));
}

/** @param {boolean} runs */
async function runTime(runs) {
  const mayStop = typeof shown?.figures?.runs_for === "number";
  if (!mayStop || shown?.status !== "running" || shown.seat === null) return;
  isResuming = runs;
  await line.ask({ type: "time", game: shown.game, runs });
  isResuming = false;
}

/** For a result, unless the player has hidden them. @param {Tile[]} [tiles] */
export function resultFigures(tiles) {
  if (!tiles?.length || !preferences.figures) return [];
  const tile = (/** @type {Tile} */ { label, value, note }) =>
    make("div", "", make("span", "", label), make("b", "", value), make("small", "", note));
  return [make("div", "figures", ...tiles.map(tile))];
}
