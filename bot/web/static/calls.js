// A challenge, match or race that is new: the player is taken to it, or asked.

import { LOBBY } from "./address.js";
import { cueChallenge, cueStart } from "./cues.js";
import { button, iconButton, make } from "./dom.js";
import { announce } from "./notices.js";
import { say } from "./words.js";

/**
 * @typedef {{game: string, source: string | null, begun: boolean, text: string}} Call
 * @typedef {object} Page
 * @property {() => string | null} place null while the page is on its way to another
 * @property {() => boolean} isPlaying
 * @property {(game: string) => void} open
 */

/** @param {Call} call */
const keyOf = ({ game, begun }) => `${game} ${begun}`;

export class Calls {
  /** Null until the first list, in which nothing is news. @type {Set<string> | null} */
  #known = null;
  /** Not yet followed or dismissed. @type {Call[]} */
  #waiting = [];
  /** Those that have been put to the player, who alone decides from then on. */
  #asked = new Set();
  #banner = make("div", "call");
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    document.addEventListener("visibilitychange", () => this.attend());
  }

  /** @param {Call[]} calls */
  receive(calls) {
    const known = this.#known;
    const fresh = calls.filter((call) => known && !known.has(keyOf(call)));
    const standing = new Set(calls.map(keyOf));
    this.#known = standing;
    this.#waiting = [...this.#waiting.filter((call) => standing.has(keyOf(call))), ...fresh];
    // A game that is open sounds its own start.
    for (const { begun, text } of fresh.filter((call) => !this.#isOpen(call))) {
      (begun ? cueStart : cueChallenge)(text);
      announce(text);
    }
    this.attend();
  }

  /** Also after each change of place. */
  attend() {
    const page = this.#page;
    // A tab that nobody looks at must not take a racer's seat.
    if (page.place() === null || document.hidden) return;
    // The start page lists challenges itself.
    this.#waiting = this.#waiting.filter(
      (call) => !this.#isOpen(call) && (call.begun || page.place() !== LOBBY),
    );
    const call = this.#waiting.at(-1);
    if (!call) return this.#banner.remove();
    if (call.begun && !page.isPlaying() && !this.#asked.has(call)) return this.#answer(call, true);
    if (this.#banner.isConnected && this.#banner.dataset.key === keyOf(call)) return;
    this.#asked.add(call);
    this.#banner.dataset.key = keyOf(call);
    this.#banner.replaceChildren(
      make("p", "", call.text),
      button("primary", () => this.#answer(call, true), say("go_there")),
      iconButton("close", say("not_now"), () => this.#answer(call, false)),
    );
    document.querySelector("main")?.append(this.#banner);
  }

  /** @param {Call} call */
  #isOpen({ game, source }) {
    const place = this.#page.place();
    return place === null || [game, source].includes(place);
  }

  /** @param {Call} call @param {boolean} goes */
  #answer(call, goes) {
    this.#waiting = this.#waiting.filter((one) => one !== call);
    this.#banner.remove();
    if (goes) this.#page.open(call.game);
    else this.attend();
  }
}
