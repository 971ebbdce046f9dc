// The socket to the bot. It reconnects by itself, and sends again whatever had no answer.

import { toast } from "./notices.js";
import { spell, words } from "./words.js";

/** @import {Done, Message} from "./types.js" */

const QUIET = 5000; // milliseconds of silence before a ping
const AT_REST = 20000; // instead, where no move is waited for
const PONG = 5000; // and from then until the line is given up
const SEARCH = 25000; // instead, as the bot answers in order and may be looking for a hint or a deal
const SIGNED_OUT = 4401;
const DISPLACED = 4409;

/**
 * @typedef {"up" | "down" | "signed out" | "displaced"} State
 * @typedef {object} Listener
 * @property {(message: Message) => void} hear
 * @property {(state: State) => void} report
 * @property {() => boolean} isAtRest
 */

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {message: Message, resolve: (done: Done) => void}>} */
  #unanswered = new Map();
  /** @type {State} */
  #state = "down";
  #failures = 0;
  #again = 0;
  #watch = 0;
  #isResting = false;
  #session = "";
  /** @type {Listener | null} */
  #listener = null;

  /** @param {string} session @param {Listener} listener */
  open(session, listener) {
    this.#session = session;
    this.#listener = listener;
    const hurry = () => this.#state === "down" && !this.#socket && this.connect();
    addEventListener("online", hurry);
    addEventListener("offline", () => this.isUp && this.#lost(0));
    document.addEventListener("visibilitychange", hurry);
    this.connect();
  }

  get isUp() {
    return this.#state === "up";
  }

  connect() {
    clearTimeout(this.#again);
    this.#hangUp();
    const address = new URL("socket", document.baseURI);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    const hello = { type: "hello", session: this.#session, language: words.language };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lost(event.code);
    this.#socket = socket;
    this.#state = "down";
    this.#expectLife();
  }

  /** For what need not outlive this connection. @param {Message} message */
  send(message) {
    if (this.isUp) this.#socket?.send(JSON.stringify(message));
  }

  /** Resolves with the answer, however many connections that takes. @param {Message} message */
  ask(message) {
    const id = String(message.id ?? newId());
    /** @type {Promise<Done>} */
    const answer = new Promise((resolve) => {
      this.#unanswered.set(id, { message: { ...message, id }, resolve });
    });
    this.#sendAgain(id);
    if (this.#isResting) this.#expectLife(false);
    return answer;
  }

  /** Asks, and shows a refusal to the player. @param {Message} message */
  async tell(message) {
    const done = await this.ask(message);
    if (done.outcome !== "ok") toast(spell(done.text));
  }

  /** @param {string} id */
  #sendAgain(id) {
    const waiting = this.#unanswered.get(id);
    if (waiting) this.send(waiting.message);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#expectLife();
    if (message.type === "welcome") {
      const unanswered = [...this.#unanswered.keys()];
      this.#state = "up";
      this.#listener?.report("up");
      // The listener opens its game first, so that the moves sent again bring their views.
      this.#listener?.hear(message);
      for (const id of unanswered) this.#sendAgain(id);
    } else if (message.type === "done") {
      this.#answered(String(message.id), message);
    } else {
      // Not at the welcome, or a message that closes the line would be sent again without pause.
      if (message.type === "pong") this.#failures = 0;
      this.#listener?.hear(message);
    }
  }

  /** @param {string} id @param {Message} done */
  #answered(id, done) {
    if (done.outcome === "retry") {
      setTimeout(() => this.#sendAgain(id), 500 + 500 * Math.random());
      return;
    }
    this.#unanswered.get(id)?.resolve(/** @type {Done & Message} */ (done));
    this.#unanswered.delete(id);
    if (!this.#unanswered.size) this.#failures = 0;
  }

  #expectLife(mayRest = true) {
    clearTimeout(this.#watch);
    const isIdle = this.isUp && !this.#unanswered.size;
    this.#isResting = mayRest && isIdle && Boolean(this.#listener?.isAtRest());
    this.#watch = setTimeout(() => this.#ping(), this.#isResting ? AT_REST : QUIET);
  }

  #ping() {
    const asked = this.isUp ? [...this.#unanswered.values()] : [];
    const isSlow = asked.some(({ message }) => message.name !== "play");
    this.send({ type: "ping" });
    this.#watch = setTimeout(() => this.#lost(0), isSlow ? SEARCH : PONG);
  }

  #hangUp() {
    clearTimeout(this.#watch);
    this.#isResting = false;
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
      this.#socket = null;
    }
  }

  /** @param {number} code */
  #lost(code) {
    this.#hangUp();
    this.#state = code === SIGNED_OUT ? "signed out" : code === DISPLACED ? "displaced" : "down";
    this.#listener?.report(this.#state);
    if (this.#state !== "down") return;
    // At random, so that a restarted bot is not met by all its tables at once.
    const pause = Math.min(250 * 2 ** this.#failures++, 5000) * (0.5 + Math.random() / 2);
    this.#again = setTimeout(() => this.connect(), pause);
  }
}

export const line = new Line();
