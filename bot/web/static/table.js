// The screen of a game. It joins the cards, the hand, the words and the buttons to a `Game`.

import { Board } from "./board.js";
import { startCascade, stopCascade } from "./cascade.js";
import { showClock } from "./clock.js";
import { Controls } from "./controls.js";
import { cueCards, cueNews, cueStart } from "./cues.js";
import { closeDialog, dialog, openDialog, paragraphs } from "./dialogs.js";
import { button, byId, make, stillness } from "./dom.js";
import { closeFigures, showFigures } from "./figures.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { followKeys } from "./keys.js";
import { line } from "./line.js";
import { announce, hideToast, toast } from "./notices.js";
import { offerOneTap } from "./offer.js";
import { gathered, isColumn, nameOf } from "./piles.js";
import { followPointer } from "./pointer.js";
import { Replay } from "./replay.js";
import { play } from "./sound.js";
import { nameAll } from "./speech.js";
import { isYourTurn, showNote, showStatus, showTurn, tagPiles } from "./status.js";
import { say, spell } from "./words.js";

/** @import {Story} from "./replay.js" */
/** @import {Done, Enter, Message, Piles, Step, View} from "./types.js" */

/**
 * @typedef {object} Host
 * @property {(message: Message) => Promise<Done>} ask
 * @property {Enter} enter
 * @property {() => void} lobby
 */

const DEAL = 900; // milliseconds
const ROW = 45; // between the cards of a row
const LONGEST_HOLD = 15_000; // for which a rival's moves wait until they can be seen

export class Table {
  #board = new Board(byId("board"));
  #hand = new Hand(this.#board, () => this.#describe());
  /** The view that the words are of. @type {View | null} */
  #told = null;
  /** What has not changed since may be left out of the next. @type {View | null} */
  #newest = null;
  /** @type {Replay | null} */
  #replay = null;
  #isLaying = false;
  #landsAt = 0;
  #pause = 0;
  #controls;
  #refreshKeys;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#controls = new Controls({
      lobby: host.lobby,
      send: (message) => {
        this.#hand.hold(null);
        if (message.type !== "command") host.enter(message);
        else if (line.isUp) this.#hand.game?.command(message);
        else toast(say("offline"));
      },
    });
    this.#refreshKeys = followKeys(this.#board, this.#hand, this.#controls);
    followPointer(this.#board, this.#hand);
  }

  /** What no view renews, and so has to be named again in another language. */
  label() {
    this.#board.element.setAttribute("aria-label", say("table"));
    this.#controls.label();
  }

  /** Resolves once no move waits for an answer. */
  async sent() {
    await this.#hand.game?.sent;
  }

  /** @param {View} view @param {boolean} isNew the player has just asked for a new game */
  receive(view, isNew) {
    view.seats = view.seats.map((seat, n) => seat ?? this.#newest?.seats[n]);
    this.#newest = view;
    if (this.#replay?.view.game === view.game) return;
    const { game } = this.#hand;
    const isSame = game?.view.game === view.game && game.view.seat === view.seat;
    const hasBegun =
      ["invited", "countdown"].includes(game?.view.status ?? "") && view.status === "running";
    if (hasBegun && !isNew) cueStart(spell(view.heading));
    if (isSame && !hasBegun) game.receive(view);
    else this.#open(view, view.dealt || isNew || hasBegun);
  }

  /** Moves that change nothing but the rivals' layouts. @param {Message} changes */
  receiveRivals(changes) {
    if (!this.#newest || !this.#hand.game) return;
    this.receive({ ...this.#newest, dealt: false, ...changes }, false);
  }

  /** Step through the finished game that is open. @param {Story} story */
  replay(story) {
    const { game } = this.#hand;
    if (game?.view.game !== story.game) return;
    const leave = () => this.#open(this.#newest ?? game.view, false);
    this.close();
    this.#replay = new Replay(this.#board, game.view, story, { enter: this.#host.enter, leave });
  }

  close() {
    this.#replay?.close();
    this.#replay = null;
    this.#hand.game?.close();
    this.#hand.game = this.#told = null;
    this.#hand.grip = null;
    this.#controls.hidePanel();
    clearTimeout(this.#pause);
    showClock(null);
    closeFigures();
    stopCascade();
    closeDialog();
    hideToast();
  }

  /** @param {View} view @param {boolean} deals */
  async #open(view, deals) {
    this.close();
    const game = new Game(view, {
      ask: (message) => this.#ask(message),
      show: (piles) => this.#show(piles),
      step: (step, isRiffle) => (isRiffle ? this.#riffle() : this.#tell(step)),
      caughtUp: (newest) => this.#catchUp(newest),
      refused: (text) => {
        play("wrong");
        toast(text);
      },
    });
    this.#hand.game = game;
    this.#catchUp(view);
    game.resume();
    if (view.variant.match) game.hold(LONGEST_HOLD);
    await this.#lay(game, deals && view.status === "running");
    if (view.variant.match) game.hold(this.#landsAt - performance.now());
  }

  /** @param {Message} message */
  async #ask(message) {
    const { classList } = byId("controls");
    classList.toggle("thinking", message.name === "hint");
    classList.toggle("waiting", !["hint", "play"].includes(String(message.name)));
    if (message.name === "hint") hideToast(); // or it would cover the hint's reason
    const done = await this.#host.ask(message);
    classList.remove("thinking", "waiting");
    return done;
  }

  /** @param {Game} game @param {boolean} deals */
  async #lay(game, deals) {
    const { element } = this.#board;
    this.#isLaying = true;
    element.setAttribute("aria-busy", "true");
    element.classList.add("unready");
    await this.#board.reset(
      deals ? gathered(game.piles) : game.piles,
      game.seat,
      game.view.variant.shared,
    );
    if (game !== this.#hand.game) return;
    element.classList.remove("unready");
    this.#isLaying = false;
    this.#light(game.view.status === "running" ? game.view.turn : null);
    // The button that led here has gone, and a screen reader would lose its place.
    if (byId("panel").hidden && !dialog.open) byId("heading").focus();
    const dealt = Object.keys(game.piles).flatMap((key) => (isColumn(key) ? game.piles[key] : []));
    this.#show(game.piles, deals ? Math.min(ROW, DEAL / dealt.length) : 0);
  }

  /** @param {Piles} piles @param {number} [stagger] */
  #show(piles, stagger) {
    const board = this.#board;
    const { game } = this.#hand;
    if (this.#isLaying || !game) return;
    cueCards(board.piles, piles, game.view);
    const time = board.show(piles, stagger ?? staggerFor(board.piles, piles));
    if (time) this.#landsAt = performance.now() + time;
    board.element.setAttribute("aria-busy", String(!game.isIdle));
    tagPiles(board, game.view);
    this.#hand.refresh();
  }

  #describe() {
    const { game, targets } = this.#hand;
    if (!game || this.#isLaying) return;
    nameAll(this.#board, game.view, targets);
    this.#refreshKeys();
  }

  /** @param {Step} step */
  #tell(step) {
    if (!step.text) return;
    if (step.seat === this.#told?.seat) hideToast();
    announce(step.text);
    showNote(step.text);
    this.#light(step.seat);
  }

  #riffle() {
    showNote(say("riffle"));
    this.#light(null);
  }

  /** @param {number | null} seat */
  #light(seat) {
    if (this.#told?.variant.shared) return;
    this.#board.light(seat);
    showTurn(seat);
  }

  /** @param {View} view */
  #catchUp(view) {
    const before = this.#told;
    const isRunning = view.status === "running";
    this.#told = view;
    showFigures(view); // first, as the heading gets the room that they leave
    showStatus(view, before);
    this.#controls.show(view);
    this.#light(isRunning ? view.turn : (view.result?.winner ?? null));
    announceNews(before, view);
    cueNews(before, view);
    offerOneTap(view);
    if (view.leg_result) {
      const onward = make("div", "answers", button("primary", closeDialog, say("next_leg")));
      openDialog(say("leg_over"), ...paragraphs(view.leg_result), onward);
      const { game } = this.#hand;
      game?.hold(LONGEST_HOLD);
      dialog.addEventListener("close", () => game?.hold(0), { once: true });
    }
    if (isRunning) stopCascade();
    else if (before?.status === "running") this.#finish(view);
    else if (hasNewsForThePanel(before, view)) this.#controls.showPanel();
  }

  /** @param {View} view */
  #finish({ result, seat, seats }) {
    const winner = result?.winner ?? null;
    const isWon = winner !== null && (seat === null || seat === winner) && seats[winner].home > 0;
    const showPanel = () => this.#controls.showPanel();
    if (isWon) play("win");
    if (!isWon || stillness.matches) return showPanel();
    const celebrate = () => {
      startCascade(this.#board);
      this.#pause = setTimeout(showPanel, 1800);
    };
    this.#pause = setTimeout(celebrate, this.#landsAt - performance.now() + 100);
  }
}

/** @param {View | null} before @param {View} view */
function hasNewsForThePanel(before, view) {
  if (before?.status !== view.status) return true;
  // One who is done with a race gets views of the others' moves, and in the end the result.
  return view.race ? before.result?.headline !== view.result?.headline : !byId("panel").hidden;
}

/** Cards that leave the stock or go home together go one after another. A run keeps together. */
function staggerFor(/** @type {Piles} */ before, /** @type {Piles} */ after) {
  const growth = (/** @type {string} */ name) =>
    Object.keys(after)
      .filter((key) => nameOf(key) === name)
      .reduce((sum, key) => sum + after[key].length - before[key].length, 0);
  const count = Math.max(growth("f"), -growth("d") - Math.max(0, growth("w")));
  return count > 1 ? Math.min(ROW, (2 * DEAL) / count) : 0;
}

/** What has changed besides the moves. @param {View | null} before @param {View} view */
function announceNews(before, view) {
  const known = before?.notes.map(spell) ?? [];
  const isUnexplained =
    !view.variant.shared && before && before.version !== view.version && !view.steps.length;
  const notes = view.notes.map(spell).filter((note) => !known.includes(note));
  if (isUnexplained && !notes.length) announce(spell(view.heading));
  for (const note of notes) announce(note);
  const wasAway = before?.turn !== view.turn || view.steps.some(({ seat }) => seat !== view.seat);
  if (isYourTurn(view) && wasAway) announce(say("your_turn"));
  if (view.instruction && before?.version !== view.version) announce(spell(view.instruction));
}
