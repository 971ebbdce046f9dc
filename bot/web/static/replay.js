// Steps through a finished game, move by move, on the game's own table.

import { dialog } from "./dialogs.js";
import { button, byId, icon, make, write } from "./dom.js";
import { pilesOf, stepped } from "./piles.js";
import { showNote, showStatus, showTurn, tagPiles } from "./status.js";
import { say } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Enter, Piles, Seat, Step, View} from "./types.js" */

/**
 * @typedef {{name: string, seats: Seat[], steps: Step[]}} Leg
 * @typedef {{game: string, legs: Leg[], take_up: string | null}} Story
 *
 * `at` counts the moves over all legs, and `turn` is the seat that moves next, if one does.
 * @typedef {{piles: Piles, seats: Seat[], at: number, turn: number | null, text: string}} Frame
 */

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

export class Replay {
  #slider = make("input", { type: "range", "aria-label": say("replay") });
  #count = make("output");
  #bar = make("div", "stepper");
  #listening = new AbortController();
  #index = 0;
  #board;
  #frames;
  #back;
  #forward;
  #takeUp;

  /**
   * @param {Board} board @param {View} view @param {Story} story
   * @param {{enter: Enter, leave: () => void}} actions
   */
  constructor(board, view, story, { enter, leave }) {
    this.view = view;
    this.#board = board;
    this.#frames = framesOf(view, story.legs);
    this.#back = tool("step_back", say("step_back"), () => this.#go(this.#index - 1));
    this.#forward = tool("step_on", say("step_on"), () => this.#go(this.#index + 1));
    this.#takeUp = tool("follow", story.take_up ?? "", () => {
      const { at } = this.#frames[this.#index];
      enter({ type: "start", kind: "practice", game: story.game, at });
    });
    this.#takeUp.hidden = !story.take_up;
    this.#slider.max = String(this.#frames.length - 1);
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    const tools = [tool("close", say("close"), leave), this.#back, this.#forward, this.#takeUp];
    const track = make("div", "track", this.#slider, this.#count);
    this.#bar.append(track, make("div", "tools", ...tools));
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (dialog.open) return;
      if (event.key === "Escape") return leave();
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      this.#go(this.#index + KEYS[event.key]);
    };
    addEventListener("keydown", onKey, { signal: this.#listening.signal });
    byId("game").append(this.#bar);
    byId("game").classList.add("replaying");
    byId("notes").inert = true;
    board.reset(this.#frames[0].piles, view.seat ?? 0, view.variant.shared);
    this.#go(0);
    this.#slider.focus();
  }

  close() {
    this.#listening.abort();
    this.#bar.remove();
    byId("game").classList.remove("replaying");
    byId("notes").inert = false;
  }

  /** @param {number} wanted */
  #go(wanted) {
    const last = this.#frames.length - 1;
    this.#index = Math.max(0, Math.min(last, wanted));
    const { piles, seats, turn, text } = this.#frames[this.#index];
    const view = { ...this.view, seats };
    this.#board.show(piles);
    tagPiles(this.#board, view);
    if (!view.variant.shared) this.#board.light(turn);
    showStatus(view, null);
    showTurn(view.variant.shared ? null : turn);
    showNote(text);
    this.#slider.value = String(this.#index);
    this.#slider.setAttribute("aria-valuetext", `${this.#index}: ${text}`);
    write(this.#count, `${this.#index} / ${last}`);
    this.#back.setAttribute("aria-disabled", String(this.#index === 0));
    this.#forward.setAttribute("aria-disabled", String(this.#index === last));
    this.#takeUp.setAttribute("aria-disabled", String(turn === null));
  }
}

/** @param {string} name @param {string} label @param {() => void} act */
function tool(name, label, act) {
  const press = () => element.getAttribute("aria-disabled") !== "true" && act();
  const element = button("tool", press, icon(name), make("span", "", label));
  element.dataset.control = name;
  return element;
}

/** @param {View} view @param {Leg[]} legs */
function framesOf(view, legs) {
  /** @type {Frame[]} */
  const frames = [];
  const foundations = view.foundations.map((tops) => tops.map(() => null));
  let at = 0;
  for (const { name, seats: dealt, steps } of legs) {
    const carried = frames.at(-1)?.seats;
    let seats = dealt.map((seat, n) => ({ ...seat, total: carried?.[n].total ?? 0 }));
    let piles = pilesOf({ ...view, seats, foundations });
    const text = [name, say("the_deal")].filter(Boolean).join(" · ");
    frames.push({ piles, seats, at, turn: steps[0]?.seat ?? null, text });
    for (const [i, step] of steps.entries()) {
      const gain = Number(step.move.includes("-f")) - Number(step.move[0] === "f");
      piles = stepped(piles, step);
      seats = seats.map((seat, n) =>
        n === step.seat ? { ...seat, home: seat.home + gain, total: seat.total + gain } : seat,
      );
      frames.push({ piles, seats, at: ++at, turn: steps[i + 1]?.seat ?? null, text: step.text });
    }
  }
  return frames;
}
