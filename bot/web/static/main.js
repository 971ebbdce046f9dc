// Signs in, opens the line, and shows the screen that the bot's messages call for.

import { LOBBY, placeInAddress, showInAddress } from "./address.js";
import { Calls } from "./calls.js";
import { button, byId, make } from "./dom.js";
import { activity, tellDiscord } from "./frame.js";
import { byInvitation, closeInvitation, isGuest, showInvitation } from "./guests.js";
import { Line } from "./line.js";
import { Lobby, showGate, showScreen } from "./lobby.js";
import { toast, trouble } from "./notices.js";
import { adopt, keepPreferencesBy } from "./preferences.js";
import { showProgress, showRoom } from "./race.js";
import { openReactions, showReaction } from "./reactions.js";
import { Sheets } from "./review.js";
import { openSettings } from "./settings.js";
import { forget, isReturning, meta, showSignedOut, signIn } from "./signin.js";
import { Table } from "./table.js";
import { guardTaps } from "./taps.js";
import { say, spell, useClock, useWords } from "./words.js";

/** @import {Call} from "./calls.js" */
/** @import {Invitation} from "./guests.js" */
/** @import {Shelf} from "./shelves.js" */
/** @import {State} from "./line.js" */
/** @import {Story} from "./replay.js" */
/** @import {Sheet} from "./review.js" */
/** @import {Message, Racer, Room, Settings, View} from "./types.js" */

const SHEETS = ["review", "share", "rules", "story", "record"];
const PATIENCE = 700; // milliseconds before a wait is worth a word

class App {
  /** A game's id, a race's, LOBBY, or null until the bot has said. */
  #place = placeInAddress();
  #isPlaying = false;
  #isFollowing = false;
  #name = "";
  /** The request for another game, until it is answered. @type {Message | null} */
  #entering = null;
  /** Resolves once the bot has the page's game open again. @type {Promise<unknown>} */
  #resumed = Promise.resolve();
  #warning = 0;
  #session;
  #line;
  #sheets = new Sheets(
    (message) => this.#line.ask(message),
    (message) => this.enter(message),
  );
  #table = new Table({
    ask: (message) => this.#command(message),
    isUp: () => this.#line.isUp,
    enter: (message) => this.enter(message),
    lobby: () => this.#leave(),
    settings: openSettings,
  });
  #lobby = new Lobby((message) => this.enter(message), openSettings);
  #calls = new Calls({
    place: () => (this.#entering || !this.#line.isUp ? null : this.#place),
    isAtTheStart: () => this.#place === LOBBY,
    isPlaying: () => this.#isPlaying,
    open: (game) => this.enter({ type: "open", game }),
  });

  /** @param {string} session */
  constructor(session) {
    this.#session = session;
    this.#line = new Line(
      session,
      (message) => this.#hear(message),
      (state) => this.#report(state),
      () => this.#place === LOBBY && !byId("lobby").hidden,
    );
    keepPreferencesBy((changes) => this.#store(changes));
    addEventListener("popstate", () => this.#followTheAddress());
    showGate(say("connecting"));
    this.#line.connect();
  }

  /** After Back or Forward. What can't be opened gives its place in the history up. */
  async #followTheAddress() {
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    let [place, tried] = [placeInAddress(), this.#place];
    // Back may be pressed again before the first has been answered.
    while (place !== null && place !== tried && place !== this.#place) {
      await (place === LOBBY ? this.#leave() : this.enter({ type: "open", game: place }));
      [place, tried] = [placeInAddress(), place];
    }
    this.#isFollowing = false;
    if (place !== null) showInAddress(this.#place, true);
  }

  /** Open or start a game, or open a sheet over it. @param {Message} message */
  async enter(message) {
    if (!this.#line.isUp) return toast(say("offline"));
    if (SHEETS.includes(message.type)) return this.#sheets.open(message);
    if (message.type === "reactions") return openReactions(message, (one) => this.#tell(one));
    if (this.#entering) return;
    await this.#table.sent();
    if (this.#entering) return;
    this.#entering = message;
    const busy = message.type === "replay" ? "working" : "dealing";
    const waiting = setTimeout(() => trouble(say(busy)), PATIENCE);
    const done = await this.#line.ask(message);
    this.#entering = null;
    clearTimeout(waiting);
    trouble("");
    if (done.outcome !== "ok") toast(spell(done.text));
    this.#calls.attend();
  }

  /** What leads nowhere else. @param {Message} message */
  async #tell(message) {
    const done = await this.#line.ask(message);
    if (done.outcome !== "ok") toast(spell(done.text));
  }

  /** The next move needs the view that this one led to. @param {Message} message */
  async #command(message) {
    const done = await this.#line.ask(message);
    await this.#resumed;
    return done;
  }

  async #leave() {
    if (!this.#line.isUp) return toast(say("offline"));
    await this.#table.sent();
    // From here on no view comes, so the cards must take no more moves.
    this.#table.close();
    this.#goTo(LOBBY);
    this.#line.send({ type: "lobby" });
    const isStuck = () => this.#place === LOBBY && !byId("game").hidden;
    setTimeout(() => isStuck() && showGate(say("connecting")), PATIENCE);
  }

  /** @param {string} place @param {boolean} [instead] of the last, which Back then skips */
  #goTo(place, instead = false) {
    if (place === this.#place) return;
    showInAddress(place, instead);
    this.#place = place;
    this.#isPlaying = false;
  }

  /** @param {Message} message */
  #hear(message) {
    tellDiscord(message);
    if (message.settings) adopt(/** @type {Settings} */ (message.settings));
    if (message.now) useClock(Number(message.now));
    if (message.type === "welcome") {
      if (message.words) {
        useWords(/** @type {Parameters<typeof useWords>[0]} */ (message.words));
        this.#table.label();
      }
      this.#name = String(message.name);
      const game = /** @type {string | null} */ (isReturning ? message.running : message.game);
      this.#resumed = this.#resume(this.#place ?? game ?? LOBBY);
      // Only then is it known whether the player is in a game.
      this.#resumed.then(() => this.#calls.receive(/** @type {Call[]} */ (message.calls)));
    } else if (message.type === "calls") {
      this.#resumed.then(() => this.#calls.receive(/** @type {Call[]} */ (message.calls)));
    } else if (message.type === "view") {
      const view = /** @type {View & Message} */ (message);
      if (![view.game, view.race].includes(this.#place) && !this.#entering) return;
      this.#goTo(view.game, view.race === this.#place);
      this.#isPlaying = view.seat !== null && ["countdown", "running"].includes(view.status);
      closeInvitation();
      showScreen("game");
      this.#table.receive(view, this.#entering?.type === "start");
    } else if (message.type === "rivals") {
      this.#table.receiveRivals(message);
    } else if (message.type === "room") {
      const room = /** @type {Room & Message} */ (message);
      if (room.game !== this.#place && !this.#entering) return;
      this.#goTo(room.game);
      this.#table.close();
      showRoom(
        room,
        (send) => this.enter(send),
        () => this.#leave(),
      );
    } else if (message.type === "onward") {
      if (this.#place !== LOBBY) this.enter({ type: "open", game: message.game });
    } else if (message.type === "reaction") {
      showReaction(message);
    } else if (message.type === "standings") {
      showProgress(/** @type {Racer[]} */ (message.racers));
    } else if (message.type === "replay") {
      this.#table.replay(/** @type {Story & Message} */ (message));
    } else if (message.type === "sheet") {
      this.#sheets.receive(/** @type {Sheet & Message} */ (message));
    } else if (message.type === "invitation") {
      showInvitation(/** @type {Invitation & Message} */ (message), (send) => this.enter(send));
    } else if (message.type === "lobby") {
      this.#goTo(LOBBY, true);
      if (byId("lobby").hidden) this.#table.close();
      this.#lobby.show(this.#name, /** @type {Shelf[]} */ (message.sections));
      this.#calls.attend();
    }
  }

  /** @param {string} place */
  async #resume(place) {
    this.#goTo(place, true);
    if (place === LOBBY) return this.#line.send({ type: "lobby" });
    const done = await this.#line.ask({ type: "open", game: place });
    if (done.outcome === "ok" || place !== this.#place) return;
    toast(spell(done.text));
    this.#resume(LOBBY);
  }

  /** @param {State} state */
  async #report(state) {
    byId("controls").classList.toggle("offline", state === "down");
    if (state === "down") {
      this.#warning ||= setTimeout(() => trouble(say("reconnecting")), PATIENCE);
      return;
    }
    clearTimeout(this.#warning);
    this.#warning = 0;
    trouble("");
    if (state === "signed out") {
      forget(this.#session);
      this.#table.close();
      if (isGuest(this.#session)) showGate(say("guest_gone"));
      else showSignedOut();
    } else if (state === "displaced") {
      await showGate(say("displaced"), say("play_here"));
      this.#line.connect();
    }
  }

  /** @param {Partial<Settings>} changes */
  async #store(changes) {
    if (!this.#line.isUp && !Object.keys(changes).length) return; // the welcome will bring them
    const done = await this.#line.ask({ type: "settings", changes });
    if (done.outcome !== "ok") toast(spell(done.text));
  }
}

/** @param {App} app @param {{links: {label: string, href: string}[]}} demo */
function showDemoBar(app, { links }) {
  const bar = byId("demo");
  const start = () => app.enter({ type: "start", kind: "computer", level: "easy" });
  const anchors = links.map(({ label, href }) =>
    Object.assign(make("a", "", label), { href, target: "_blank", rel: "noopener" }),
  );
  bar.append(button("", start, say("computer")), ...anchors);
  bar.setAttribute("aria-label", say("demo"));
  bar.hidden = false;
}

// A new link that opens in this tab changes only the fragment, which loads nothing by itself.
addEventListener(
  "hashchange",
  () => /^#(link|session|invite)=/.test(location.hash) && location.reload(),
);

guardTaps();
const invitation = new URLSearchParams(location.hash.slice(1)).get("invite");
const session = await (invitation === null ? signIn() : byInvitation(invitation));
if (session) {
  const app = new App(session);
  const demo = meta("demo");
  if (demo && !activity && !isGuest(session)) showDemoBar(app, JSON.parse(demo));
}
