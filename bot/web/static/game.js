// One open game: the bot's newest view, the moves that wait for its answer, and what to show.

import { placesFor } from "./fits.js";
import { line, newId } from "./line.js";
import { Pace, RIVAL_PACE } from "./pace.js";
import { drawn, holds, moved, nameOf, notation, parse, pilesOf, stepped } from "./piles.js";
import { keep, recall } from "./storage.js";
import { say, spell } from "./words.js";

/** @import {Done, Grip, Message, Piles, Step, View, Wish} from "./types.js" */

/**
 * @typedef {{piles: Piles, step?: Step, view?: View}} Frame
 *
 * @typedef {object} Listener
 * @property {(message: Message) => Promise<Done>} ask
 * @property {(piles: Piles) => void} show
 * @property {(step: Step, isRiffle: boolean) => void} step a move is being shown
 * @property {(view: View) => void} caughtUp all moves up to this view have been shown
 * @property {(text: string) => void} refused
 */

const TAP_LASTS = 2000; // milliseconds, for a button, behind what is still unanswered

export class Game {
  /** Resolves once no move waits for an answer. */
  sent = Promise.resolve();
  /** @type {Wish[]} */
  #wishes = [];
  /** The version that the first of them is sent with. */
  #madeOn = 0;
  /** @type {Wish | null} */
  #unshown = null;
  /** Moves that are yet to be shown. @type {Frame[]} */
  #frames = [];
  /** Views that came while a command was out. @type {View[] | null} */
  #early = null;
  #timer = 0;
  #pace = new Pace();
  #drewAt = -Infinity;
  #closed = false;
  #shown;
  #listener;

  /** @param {View} view @param {Listener} listener */
  constructor(view, listener) {
    this.view = view;
    this.#listener = listener;
    this.#shown = pilesOf(view);
  }

  get seat() {
    return this.view.seat ?? 0;
  }

  /** The cards as the player sees them, with the moves that are not yet confirmed. */
  get piles() {
    let piles = this.#shown;
    for (const wish of this.#wishes.filter((one) => !one.wrong && one !== this.#unshown)) {
      if ("grip" in wish) piles = moved(piles, this.seat, wish.grip, wish.target);
      else if ("draw" in wish) piles = drawn(piles, this.seat);
    }
    return piles;
  }

  get isIdle() {
    return !this.#wishes.length && !this.#frames.length;
  }

  get isPlaying() {
    return this.view.status === "running" && this.view.seat !== null;
  }

  get isOnTurn() {
    const ending = this.view.variant.match && this.#wishes.some((wish) => "draw" in wish);
    return this.isPlaying && this.view.turn === this.seat && !ending;
  }

  /** Whether the view's legal moves are those of the cards on show. */
  get #isSure() {
    return this.#wishes.every((wish) => wish.wrong);
  }

  /** The names of the piles that a card may go to. @param {Grip} grip */
  targets(grip) {
    const { variant, legal } = this.view;
    const piles = this.#isSure ? pilesOf(this.view) : this.piles;
    if (!holds(piles, grip)) return [];
    if (!this.#isSure) return placesFor(variant, piles, this.seat, grip);
    const isLegal = (/** @type {string} */ to) =>
      legal.some(({ move }) => move === notation(piles, grip, to));
    return [..."f123456789r"].filter(isLegal);
  }

  /** @param {Grip} grip @param {string} target */
  mayFit(grip, target) {
    return this.targets(grip).includes(target);
  }

  /** @param {Grip} grip @param {string} target */
  move(grip, target) {
    if (!this.mayFit(grip, target)) return this.#askWhyNot({ grip, target });
    // Of two foundations that are level, the view will show the last as the one taken from.
    const move = notation(this.piles, grip, target);
    const same = nameOf(grip.pile) === "f" && parse(this.piles, this.seat, move);
    this.#wish({ grip: same ? same.grip : grip, target });
  }

  draw() {
    // In a match a draw ends the turn, so a tap too many must not spill into the next one.
    const { match } = this.view.variant;
    if (match && performance.now() - this.#drewAt < RIVAL_PACE) return;
    if (match && this.#frames.length) return this.#skipAhead();
    this.#drewAt = performance.now();
    const turnsOver = !this.piles[`${this.seat}:d`].length;
    if (turnsOver && !this.#mayTurnOver) this.#askWhyNot({ draw: true, turnsOver });
    else this.#wish({ draw: true, turnsOver });
  }

  /** The view tells of one more pass only. In a match, no cards at all make a draw a pass. */
  get #mayTurnOver() {
    const { variant, seats } = this.view;
    const hasWaste = Boolean(this.piles[`${this.seat}:w`]?.length);
    const isFirst = !this.#wishes.some((wish) => "draw" in wish && wish.turnsOver);
    return variant.match || (seats[this.seat].may_redeal && hasWaste && isFirst);
  }

  /** @param {Message} message */
  command(message) {
    this.#wish({ message, madeAt: performance.now() });
  }

  /** Go on with the moves that an earlier page left unconfirmed. */
  resume() {
    const kept = JSON.parse(recall("localStorage", keyOf(this.view)) ?? "null");
    if (!kept) return;
    this.#wishes = kept.moves;
    // The first may have been stored, and then is among the cards already.
    if (kept.version !== this.view.version) this.#unshown = kept.moves[0];
    this.sent = this.#sendAll(kept.version);
  }

  /** @param {View} view */
  receive(view) {
    // Until the answer comes, there is no telling whether this view has the move in it.
    if (this.#early) this.#early.push(view);
    else if (view.variant.shared) this.#takeAtOnce([view]);
    else this.#take(view, false);
  }

  /** Show no further move for so many milliseconds. @param {number} time */
  hold(time) {
    this.#pace.hold(time);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#advance());
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  /** It is never queued: by its turn it might be legal, and be played unseen. @param {Wish} wish */
  #askWhyNot(wish) {
    if (!this.#wishes.length && line.isUp) return this.#wish({ ...wish, wrong: true });
    this.#listener.refused(say("no_move"));
    this.#show();
  }

  /** @param {Wish} wish */
  #wish(wish) {
    this.#wishes.push(wish);
    this.#skipAhead();
    this.#show();
    if (this.#early) this.#keep();
    else this.sent = this.#sendAll(this.view.version);
  }

  /** In the browser, so that the moves that are yet to be confirmed outlive the page. */
  #keep() {
    const moves = this.#wishes.filter((wish) => !("message" in wish || wish.wrong));
    const kept = moves.length ? JSON.stringify({ version: this.#madeOn, moves }) : null;
    keep("localStorage", keyOf(this.view), kept);
  }

  /** @param {number} version on which the first wish was made */
  async #sendAll(version) {
    for (this.#madeOn = version; this.#wishes.length; this.#madeOn = this.view.version) {
      const wish = this.#wishes[0];
      const message = this.#messageFor(wish, this.#madeOn);
      if (message) {
        this.#keep();
        this.#early = [];
        const done = await this.#listener.ask(message);
        if (this.#closed) return;
        this.#settle(wish, done);
      } else {
        this.#wishes.shift();
      }
      this.#show();
    }
    this.#keep();
  }

  /** @param {Wish} wish @param {Done} done */
  #settle(wish, done) {
    const views = this.#early ?? [];
    const isOk = done.outcome === "ok";
    const { shared } = this.view.variant;
    this.#early = null;
    this.#wishes.shift();
    if (done.outcome === "refused") this.#listener.refused(spell(done.text));
    // Where the game was played on elsewhere, or a turn was missed, the rest is no longer meant.
    const newest = (views.at(-1) ?? this.view).version;
    const isOvertaken = done.outcome === "stale" || (!shared && newest > this.#madeOn + 1);
    if (shared) {
      // A card that was beaten sets off back before its twin is seen to take the place.
      if (!isOk) this.#show();
      this.#takeAtOnce(views);
    } else {
      if (views.length) this.#skipAhead();
      // Only the first has the player's own move. The rest are the computer's answers.
      for (const [i, view] of views.entries()) this.#take(view, !i && isOk && !("message" in wish));
    }
    if (!isOvertaken) return;
    const dropped = this.#wishes.splice(0).length;
    if (dropped && (this.isPlaying || !isOk)) this.#listener.refused(say("moves_dropped"));
    else if (done.outcome === "stale") this.#listener.refused(say("moved_on"));
  }

  /** Null if it is no longer to be sent. @param {Wish} wish @param {number} version */
  #messageFor(wish, version) {
    const { game } = this.view;
    if ("message" in wish) {
      // Whoever taps a button that seems dead does not want it to act later, once for each tap.
      if (performance.now() - wish.madeAt < TAP_LASTS) return { ...wish.message, game, version };
      this.#listener.refused(say("too_slow"));
      return null;
    }
    const move = wish.sent?.move ?? ("draw" in wish ? "d" : this.#written(wish.grip, wish.target));
    if (!move) return null;
    wish.sent ??= { id: newId(), move };
    return { type: "command", name: "play", game, version, ...wish.sent };
  }

  /** Safe cards may have gone home since, so a move is written anew from its card. */
  #written(/** @type {Grip} */ grip, /** @type {string} */ target) {
    const truth = pilesOf(this.view);
    if (holds(truth, grip)) return notation(truth, grip, target);
    if (target !== "f") this.#listener.refused(say("moved_on"));
    return null;
  }

  /** With no turns, a table that lags would lose its player places. @param {View[]} views */
  #takeAtOnce(views) {
    const view = views.at(-1);
    if (!view || view.version < this.view.version) return;
    this.view = view;
    const piles = pilesOf(view);
    const steps = views.flatMap((one) => one.steps).map((step) => ({ piles, step }));
    this.#play([...steps, { piles, view }]);
  }

  /** @param {View} view @param {boolean} isEcho its first step is on show already */
  #take(view, isEcho) {
    if (view.version < this.view.version) return;
    let piles = pilesOf(this.view);
    // On connecting again, a player who has yet to move is sent the opening once more.
    const steps = view.version > this.view.version ? view.steps : [];
    const endsTurn = view.variant.match && steps.some((step) => step.move === "d");
    if (endsTurn || view.leg_result) this.#wishes = this.#wishes.filter((one) => "message" in one);
    this.view = view;
    for (const step of steps) {
      piles = stepped(piles, step);
      this.#frames.push({ piles, step });
    }
    const last = steps.length && !view.leg_result ? this.#frames.pop() : null;
    this.#frames.push({ piles: pilesOf(view), step: last?.step, view });
    // A player who is further on already does not wait for each safe card.
    if (isEcho) this.#play(this.#frames.splice(0, this.#wishes.length ? Infinity : 1));
    this.#advance();
  }

  #advance() {
    clearTimeout(this.#timer);
    while (this.#frames.length && !this.#closed) {
      const [first] = this.#frames;
      const steps = stepsOf(this.#frames);
      const wait = first.step
        ? this.#pace.wait(steps, this.view)
        : first.view?.leg_result && this.#pace.waitForTheLast();
      if (wait && wait > 0) {
        this.#timer = setTimeout(() => this.#advance(), wait);
        return;
      }
      const isRiffle = Boolean(first.step) && this.#pace.isRiffle(steps, this.view);
      this.#play(this.#frames.splice(0, 1), isRiffle);
    }
  }

  #skipAhead() {
    clearTimeout(this.#timer);
    this.#play(this.#frames.splice(0));
  }

  /** @param {Frame[]} frames */
  #play(frames, isRiffle = false) {
    if (!frames.length) return;
    this.#shown = frames[frames.length - 1].piles;
    if (this.#closed) return;
    this.#pace.note(stepsOf(frames), isRiffle);
    for (const step of stepsOf(frames)) this.#listener.step(step, isRiffle);
    this.#show();
    if (isRiffle && this.#frames.length) return; // its words would only flicker
    for (const { view } of frames) if (view) this.#listener.caughtUp(view);
  }

  #show() {
    if (!this.#closed) this.#listener.show(this.piles);
  }
}

/** By seat, as two people may share a browser. @param {View} view */
const keyOf = ({ game, seat }) => `moves ${game} ${seat}`;

/** @param {Frame[]} frames */
const stepsOf = (frames) => frames.flatMap(({ step }) => step ?? []);
