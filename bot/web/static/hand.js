// What a tap, a drop or a key means: which card is picked up, and where it is put down.

import { announce, toast } from "./notices.js";
import { obviousTarget } from "./obvious.js";
import { holds, homeOf, isColumn, nameOf, parse, seatOf } from "./piles.js";
import { play } from "./sound.js";
import { pileName } from "./speech.js";
import { say, words } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Game} from "./game.js" */
/** @import {Grip, Spot} from "./types.js" */

export class Hand {
  /** @type {Game | null} */
  game = null;
  /** @type {Grip | null} */
  grip = null;
  /** The piles that the card may go to. @type {string[]} */
  targets = [];
  #board;
  #changed;

  /** @param {Board} board @param {() => void} changed */
  constructor(board, changed) {
    this.#board = board;
    this.#changed = changed;
  }

  /** Whether the player has anything to do with a pile. @param {string} pile */
  reaches(pile) {
    return Boolean(this.game?.isPlaying) && [null, this.game?.seat].includes(seatOf(pile));
  }

  /** Whether cards can be put on a pile. @param {string} pile */
  accepts(pile) {
    return this.reaches(pile) && !"dw".includes(nameOf(pile));
  }

  /** @param {Spot} spot @returns {Grip | null} */
  gripAt({ pile, index: touched }) {
    const cards = this.#board.piles[pile];
    const index = isColumn(pile) || nameOf(pile) === "r" ? touched : cards.length - 1;
    const card = cards[index];
    return card && this.reaches(pile) && this.game?.isOnTurn ? { pile, index, card } : null;
  }

  /** @param {Grip | null} grip */
  hold(grip) {
    this.grip = grip;
    this.refresh();
  }

  /** Bring the marks up to date with the cards and the legal moves. */
  refresh() {
    const { game } = this;
    const { piles } = this.#board;
    if (this.grip && !(game?.isOnTurn && holds(piles, this.grip))) this.grip = null;
    const { grip } = this;
    this.targets = game && grip ? game.targets(grip).map((to) => this.#keyOf(grip, to)) : [];
    const hint = game?.isIdle && !grip ? game.view.hint : null;
    const hinted = game && hint ? parse(piles, game.seat, hint) : null;
    const hintedPile = hinted ? this.#keyOf(hinted.grip, hinted.target) : `${game?.seat}:d`;
    this.#board.markCards("picked", grip);
    this.#board.markPiles("target", this.targets);
    this.#board.markCards("hinted", hinted?.grip ?? null);
    this.#board.markPiles("hinted", hint ? [hintedPile] : []);
    this.#changed();
  }

  /** @param {Grip} grip @param {string} name */
  #keyOf(grip, name) {
    return name === "f"
      ? (homeOf(this.#board.piles, grip.card) ?? "")
      : `${this.game?.seat}:${name}`;
  }

  /** Put the card down on a pile, or back. @param {string | null} pile */
  drop(pile) {
    const { grip } = this;
    this.grip = null;
    const isMove = grip && pile && this.accepts(pile) && nameOf(pile) !== nameOf(grip.pile);
    if (isMove) this.game?.move(grip, nameOf(pile));
    else this.refresh();
  }

  /**
   * A tap or Enter: draw, pick up, or put down.
   * @param {Spot | null} spot
   * @param {boolean} [mayChange] a card that can move is picked up, if this one doesn't fit on it
   */
  choose(spot, mayChange = false) {
    const { game, grip } = this;
    if (!game || !spot || !this.reaches(spot.pile)) return this.letGo();
    if (nameOf(spot.pile) === "d") return this.draw();
    if (!game.isOnTurn) return toast(say("not_your_turn"));
    const other = this.gripAt(spot);
    if (grip && spot.pile !== grip.pile && this.accepts(spot.pile)) {
      const fits = game.mayFit(grip, nameOf(spot.pile));
      if (fits || !(mayChange && other && game.targets(other).length)) {
        if (!fits) this.#board.shake(grip);
        return this.drop(spot.pile);
      }
    }
    if (!other || (other.pile === grip?.pile && other.index === grip.index)) return this.letGo();
    this.hold(other);
    const card = words.cards[other.card];
    const places = this.targets.map(pileName).join(", ");
    announce(places ? say("picked", { card, places }) : say("picked_only", { card }));
  }

  /**
   * For those who play by one tap.
   * @param {Spot} spot
   * @returns {boolean} false if the tap is to pick up or put down, as it does for everyone
   */
  playObvious(spot) {
    const { game, grip: held } = this;
    const grip = this.gripAt(spot);
    if (!game || !grip || !this.#board.isReadable(grip)) return false;
    const isHeld = held?.pile === grip.pile && held.index === grip.index;
    if (held && (isHeld || game.mayFit(held, nameOf(grip.pile)))) return false;
    const targets = game.targets(grip);
    const { piles } = this.#board;
    const target = obviousTarget(piles, game.seat, grip, targets, !game.view.variant.match);
    if (!targets.length && !held && nameOf(grip.pile) !== "f") {
      play("wrong");
      this.#board.shake(grip);
    }
    if (!target) return false;
    this.grip = null;
    game.move(grip, target);
    return true;
  }

  /** @param {Spot} spot */
  sendHome(spot) {
    const grip = this.gripAt(spot);
    if (!grip || nameOf(grip.pile) === "f") return this.letGo();
    this.grip = null;
    if (!this.game?.mayFit(grip, "f")) this.#board.shake(grip);
    this.game?.move(grip, "f");
  }

  draw() {
    this.hold(null);
    if (this.game?.isOnTurn) this.game.draw();
    else if (this.game?.isPlaying) toast(say("not_your_turn"));
  }

  letGo() {
    if (this.grip) announce(say("let_go"));
    this.hold(null);
  }
}
