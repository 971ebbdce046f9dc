// What only a race has: the wait for its start, the rivals' progress, and the plot of its result.

import { openDialog, paragraphs } from "./dialogs.js";
import { button, byId, make, shape } from "./dom.js";
import { showScreen } from "./lobby.js";
import { say } from "./words.js";

/** @import {Enter, Racer, Room} from "./types.js" */

const IN_THE_STRIP = 10;
const COLOURS = 6;
let waiting = 0;
/** @type {Racer[]} */
let latest = [];

/** @param {Room} room @param {Enter} enter @param {() => void} leave */
export function showRoom({ title, lines, controls, racers = [] }, enter, leave) {
  const answers = controls.map(({ name, label, send }) =>
    button(["start", "join"].includes(name) ? "primary" : "plain", () => enter(send), label),
  );
  answers.push(button("plain", leave, say("lobby")));
  byId("gate").replaceChildren(
    make("div", { class: "flag", "aria-hidden": "true" }, "🏁"),
    make("h1", "", title),
    make("div", { class: "room", role: "status" }, ...paragraphs(lines)),
    ...(racers.length ? [make("div", "standings", ...standingsOf(racers))] : []),
    make("div", "answers", ...answers),
  );
  showScreen("gate");
}

/** In a crowd, the leader and those nearest to the player. A tap lists all. @param {Racer[]} racers */
export function showProgress(racers) {
  clearTimeout(waiting);
  // New text costs a layout, which a drag must not.
  if (document.querySelector(".card.held")) {
    waiting = setTimeout(() => showProgress(racers), 300);
    return;
  }
  const own = racers.findIndex((racer) => racer.own);
  const distance = (/** @type {number} */ i) => (i ? Math.abs(i - own + 0.1) : 0);
  const nearest = [...racers.keys()].sort((a, b) => distance(a) - distance(b));
  const shown = nearest.slice(0, IN_THE_STRIP).sort((a, b) => a - b);
  const strip = document.querySelector(".rivals") ?? button("rivals", openStandings);
  strip.classList.toggle("crowded", shown.length > 4);
  const label = make("span", "unseen", say("standings"));
  strip.replaceChildren(label, ...shown.map((i) => chip(racers[i])));
  if (!strip.isConnected) byId("scores").replaceChildren(strip);
  latest = racers;
  document.querySelector("dialog .standings")?.replaceChildren(...standingsOf(racers));
}

function openStandings() {
  openDialog(say("standings"), make("div", "standings", ...standingsOf(latest)));
}

/** @param {Racer} racer */
function chip({ name, short, own, place, home, share, note }) {
  const rank = make("small", "", place ? `${place}.` : "…");
  const figures = make("span", "", rank, make("b", "", share === 1 ? "🏁" : String(home)));
  const title = [say("score", { name, count: home }), note].filter(Boolean).join(", ");
  const attributes = { class: own ? "racer own" : "racer", role: "img", title };
  const element = make("div", attributes, make("bdi", "", short || name), figures);
  element.style.setProperty("--share", `${100 * share}%`);
  return element;
}

/** The places, and once the race is over its plot. @param {Racer[]} racers */
export function standingsOf(racers) {
  const rows = racers.map((racer, i) => {
    const rank = make("i", "", String(racer.place ?? "…"));
    const who = make("span", "", make("bdi", "", racer.name), make("small", "", racer.note));
    return make("li", colourOf(racer, i), rank, who, make("b", "", String(racer.home)));
  });
  const places = make("ol", "places", ...rows);
  return racers[0].trail ? [places, plot(racers)] : [places];
}

/** Each racer's cards home over time. @param {Racer[]} racers */
function plot(racers) {
  const trails = racers.map((racer) => racer.trail ?? []);
  const end = Math.max(1, ...trails.flat().map(([seconds]) => seconds));
  const most = Math.max(1, ...trails.flat().map(([, home]) => home));
  const lines = trails.map((trail, i) => {
    const steps = trail.map(([at, home]) => `H${(300 * at) / end}V${100 - (100 * home) / most}`);
    return shape("path", { d: `M0 100${steps.join("")}`, class: colourOf(racers[i], i) });
  });
  const frame = { viewBox: "-4 -4 308 108", class: "plot", role: "img", "aria-label": say("plot") };
  return shape("svg", frame, ...lines.reverse());
}

/** As classes. @param {Racer} racer @param {number} row */
function colourOf({ seat, own }, row) {
  const colour = seat ?? (row < COLOURS ? (row + COLOURS - 1) % COLOURS : null);
  if (colour === null) return own ? "own" : "faint";
  return own ? `seat-${colour} own` : `seat-${colour}`;
}
