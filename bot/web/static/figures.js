// The time and the moves of a solo game. The bot keeps the time, and is told when to stop it.

import { byId, make, write } from "./dom.js";
import { onPreferences, preferences } from "./preferences.js";
import { minutes, showTicking } from "./ticking.js";
import { say } from "./words.js";

/** @import {Message, Tile, View} from "./types.js" */

const ROUNDING = 1500; // milliseconds by which two of the bot's readings may differ

export class Figures {
  /** @type {View | null} */
  #view = null;
  /** When the time would have been nought, had it never stopped. */
  #zero = 0;
  #ticking = 0;
  #isResuming = false;
  #time = make("b");
  #moves = make("small");
  #ask;

  /** @param {(message: Message) => Promise<unknown>} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#time.setAttribute("role", "timer");
    byId("figures").append(this.#time, this.#moves);
    onPreferences(() => this.#tick());
    document.addEventListener("visibilitychange", () => this.#switch(!document.hidden));
  }

  /** @param {View} view */
  show(view) {
    const { figures } = view;
    const zero = Date.now() - 1000 * (figures?.seconds ?? 0);
    // Or each move would make the seconds stumble.
    if (!this.#view || Math.abs(zero - this.#zero) > ROUNDING) this.#zero = zero;
    this.#view = view;
    clearInterval(this.#ticking);
    this.#tick();
    if (!figures) return;
    this.#time.title = say("time");
    write(this.#moves, say("moves", { count: figures.moves }));
    if (figures.runs_for !== 0) this.#ticking = setInterval(() => this.#tick(), 250);
    // It was stopped when the game was left, or by another tab.
    else if (!document.hidden && !this.#isResuming) this.#switch(true);
  }

  close() {
    this.#switch(false);
    clearInterval(this.#ticking);
    this.#view = null;
  }

  #tick() {
    const figures = this.#view?.figures;
    const isShown = Boolean(figures && preferences.figures);
    if (byId("figures").hidden === isShown) byId("figures").hidden = !isShown;
    if (!figures) return;
    const { seconds, runs_for } = figures;
    const passed = Math.floor((Date.now() - this.#zero) / 1000);
    const shown = runs_for === 0 ? seconds : Math.min(passed, seconds + (runs_for ?? Infinity));
    showTicking(this.#time, minutes(Math.max(0, shown)));
  }

  /** @param {boolean} runs */
  async #switch(runs) {
    const view = this.#view;
    const mayStop = typeof view?.figures?.runs_for === "number";
    if (!view || !mayStop || view.status !== "running" || view.seat === null) return;
    this.#isResuming = runs;
    await this.#ask({ type: "time", game: view.game, runs });
    this.#isResuming = false;
  }
}

/** For a result, unless the player has hidden them. @param {Tile[]} [tiles] */
export function resultFigures(tiles) {
  if (!tiles?.length || !preferences.figures) return [];
  const tile = (/** @type {Tile} */ { label, value, note }) =>
    make("div", "", make("span", "", label), make("b", "", value), make("small", "", note));
  return [make("div", "figures", ...tiles.map(tile))];
}
