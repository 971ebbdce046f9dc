// Signs in, opens the line, and shows the screen that the bot's messages call for.

import { LOBBY, placeInAddress, showInAddress } from "./address.js";
import { Calls } from "./calls.js";
import { button, byId, make, meta } from "./dom.js";
import { activity, tellDiscord } from "./frame.js";
import { byInvitation, closeInvitation, showInvitation } from "./guests.js";
import { line } from "./line.js";
import { showGate, showLobby, showScreen, waitAtGate } from "./lobby.js";
import { toast, trouble } from "./notices.js";
import { adopt } from "./preferences.js";
import { showProgress, showRoom } from "./race.js";
import { openReactions, showReaction } from "./reactions.js";
import { fillSheet, openSheet } from "./review.js";
import { isReturning, showSignedOut, signIn } from "./signin.js";
import { forget, isGuest } from "./storage.js";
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

/** A game's id, a race's, LOBBY, or null until the bot has said. @type {string | null} */
let place = null;
let isPlaying = false;
let isFollowing = false;
let name = "";
/** The request for another game, until it is answered. @type {Message | null} */
let entering = null;
/** Resolves once the bot has the page's game open again. @type {Promise<unknown>} */
let resumed = Promise.resolve();
let warning = 0;

const table = new Table({ ask: command, enter, lobby: leave });
const calls = new Calls({
  place: () => (entering || !line.isUp ? null : place),
  isPlaying: () => isPlaying,
  open: (game) => enter({ type: "open", game }),
});

/** After Back or Forward. What can't be opened gives its place in the history up. */
async function followTheAddress() {
  if (isFollowing) return;
  isFollowing = true;
  let [wanted, tried] = [placeInAddress(), place];
  // Back may be pressed again before the first has been answered.
  while (wanted !== null && wanted !== tried && wanted !== place) {
    await (wanted === LOBBY ? leave() : enter({ type: "open", game: wanted }));
    [wanted, tried] = [placeInAddress(), wanted];
  }
  isFollowing = false;
  if (wanted !== null) showInAddress(place, true);
}

/** Open or start a game, or open a sheet over it. @param {Message} message */
async function enter(message) {
  if (!line.isUp) return toast(say("offline"));
  if (SHEETS.includes(message.type)) return openSheet(message);
  if (message.type === "reactions") return openReactions(message);
  if (entering) return;
  await table.sent();
  if (entering) return;
  entering = message;
  const busy = message.type === "replay" ? "working" : "dealing";
  const waiting = setTimeout(() => trouble(say(busy)), PATIENCE);
  await line.tell(message);
  entering = null;
  clearTimeout(waiting);
  trouble("");
  calls.attend();
}

/** The next move needs the view that this one led to. @param {Message} message */
async function command(message) {
  const done = await line.ask(message);
  await resumed;
  return done;
}

async function leave() {
  if (!line.isUp) return toast(say("offline"));
  await table.sent();
  // From here on no view comes, so the cards must take no more moves.
  table.close();
  goTo(LOBBY);
  line.send({ type: "lobby" });
  const isStuck = () => place === LOBBY && !byId("game").hidden;
  setTimeout(() => isStuck() && showGate(say("connecting")), PATIENCE);
}

/** @param {string} next @param {boolean} [instead] of the last, which Back then skips */
function goTo(next, instead = false) {
  if (next === place) return;
  showInAddress(next, instead);
  place = next;
  isPlaying = false;
}

/** @param {Message} message */
function hear(message) {
  tellDiscord(message);
  if (message.settings) adopt(/** @type {Settings} */ (message.settings));
  if (message.now) useClock(Number(message.now));
  if (message.type === "welcome") {
    if (message.words) useWords(/** @type {Parameters<typeof useWords>[0]} */ (message.words));
    table.label();
    name = String(message.name);
    const game = /** @type {string | null} */ (isReturning ? message.running : message.game);
    resumed = resume(place ?? game ?? LOBBY);
  } else if (message.type === "view") {
    const view = /** @type {View & Message} */ (message);
    if (![view.game, view.race].includes(place) && !entering) return;
    goTo(view.game, view.race === place);
    isPlaying = view.seat !== null && ["countdown", "running"].includes(view.status);
    closeInvitation();
    showScreen("game");
    table.receive(view, entering?.type === "start");
  } else if (message.type === "rivals") {
    table.receiveRivals(message);
  } else if (message.type === "room") {
    const room = /** @type {Room & Message} */ (message);
    if (room.game !== place && !entering) return;
    goTo(room.game);
    table.close();
    showRoom(room, enter, leave);
  } else if (message.type === "onward") {
    if (place !== LOBBY) enter({ type: "open", game: message.game });
  } else if (message.type === "reaction") {
    showReaction(message);
  } else if (message.type === "standings") {
    showProgress(/** @type {Racer[]} */ (message.racers));
  } else if (message.type === "replay") {
    table.replay(/** @type {Story & Message} */ (message));
  } else if (message.type === "sheet") {
    fillSheet(/** @type {Sheet & Message} */ (message), enter);
  } else if (message.type === "invitation") {
    showInvitation(/** @type {Invitation & Message} */ (message), enter);
  } else if (message.type === "lobby") {
    goTo(LOBBY, true);
    if (byId("lobby").hidden) table.close();
    showLobby(name, /** @type {Shelf[]} */ (message.sections), enter);
    calls.attend();
  }
  // Only then is it known whether the player is in a game.
  if (message.calls) resumed.then(() => calls.receive(/** @type {Call[]} */ (message.calls)));
}

/** @param {string} wanted */
async function resume(wanted) {
  goTo(wanted, true);
  if (wanted === LOBBY) return line.send({ type: "lobby" });
  const done = await line.ask({ type: "open", game: wanted });
  if (done.outcome === "ok" || wanted !== place) return;
  toast(spell(done.text));
  resume(LOBBY);
}

/** @param {State} state @param {string} session */
async function report(state, session) {
  byId("controls").classList.toggle("offline", state === "down");
  if (state === "down") {
    warning ||= setTimeout(() => trouble(say("reconnecting")), PATIENCE);
    return;
  }
  clearTimeout(warning);
  warning = 0;
  trouble("");
  if (state === "signed out") {
    forget(session);
    table.close();
    if (isGuest(session)) showGate(say("guest_gone"));
    else showSignedOut();
  } else if (state === "displaced") {
    await waitAtGate(say("displaced"), say("play_here"));
    line.connect();
  }
}

/** @param {{links: {label: string, href: string}[]}} demo */
function showDemoBar({ links }) {
  const bar = byId("demo");
  const start = () => enter({ type: "start", kind: "computer", level: "easy" });
  const anchors = links.map(({ label, href }) => make("a", { href, target: "_blank" }, label));
  bar.append(button("", start, say("computer")), ...anchors);
  bar.setAttribute("aria-label", say("demo"));
  bar.hidden = false;
}

// A new link that opens in this tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => {
  if (/^#(link|session|invite)=/.test(location.hash)) location.reload();
});

guardTaps();
const invitation = new URLSearchParams(location.hash.slice(1)).get("invite");
const session = await (invitation === null ? signIn() : byInvitation(invitation));
if (session) {
  place = placeInAddress();
  addEventListener("popstate", followTheAddress);
  showGate(say("connecting"));
  const isAtRest = () => place === LOBBY && !byId("lobby").hidden;
  line.open(session, { hear, report: (state) => report(state, session), isAtRest });
  const demo = meta("demo");
  if (demo && !activity && !isGuest(session)) showDemoBar(JSON.parse(demo));
}
