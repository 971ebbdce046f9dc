// What only a race has: the wait for its start, the rivals' progress, and the plot of its result.

import { openDialog, paragraphs } from "./dialogs.js";
import { button, byId, make, shape } from "./dom.js";
import { showScreen } from "./lobby.js";
import { say } from "./words.js";

/** @import {Message, Racer, Room} from "./types.js" */

const IN_THE_STRIP = 10;
const COLOURS = 6;
let waiting = 0;
/** @type {Racer[]} */
let latest = [];

/** @param {Room} room @param {(message: Message) => void} send @param {() => void} leave */
export function showRoom({ title, lines, controls, racers = [] }, send, leave) {
  const answers = controls.map((control) =>
    button(
      ["start", "join"].includes(control.name) ? "primary" : "plain",
      () => send(control.send),
      control.label,
    ),
  );
  answers.push(button("plain", leave, say("lobby")));
  const news = make("div", "room", ...paragraphs(lines));
  news.setAttribute("role", "status");
  const flag = make("div", "flag", "🏁");
  flag.setAttribute("aria-hidden", "true");
  byId("gate").replaceChildren(
    flag,
    make("h1", "", title),
    news,
    ...(racers.length ? [make("div", "standings", ...listOf(racers))] : []),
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
  document.querySelector("dialog .standings")?.replaceChildren(...listOf(racers));
}

function openStandings() {
  openDialog(say("standings"), make("div", "standings", ...listOf(latest)));
}

/** Every racer, and once the race is over its plot. @param {Racer[]} racers */
const listOf = (racers) => raceResult(racers).slice(racers[0].trail ? 0 : 1);

/** @param {Racer} racer */
function chip({ name, short, own, place, home, share, note }) {
  const figures = make("span", "", make("small", "", place ? `${place}.` : "…"));
  figures.append(make("b", "", share === 1 ? "🏁" : String(home)));
  const element = make("div", own ? "racer own" : "racer", make("bdi", "", short || name), figures);
  element.style.setProperty("--share", `${100 * share}%`);
  element.setAttribute("role", "img");
  element.title = [say("score", { name, count: home }), note].filter(Boolean).join(", ");
  return element;
}

/** Each racer's cards home over time, and then the places. @param {Racer[]} racers */
export function raceResult(racers) {
  const trails = racers.map((racer) => racer.trail ?? []);
  const end = Math.max(1, ...trails.flat().map(([seconds]) => seconds));
  const most = Math.max(1, ...trails.flat().map(([, home]) => home));
  const colour = (/** @type {number} */ i) => {
    const { seat, own } = racers[i];
    if (typeof seat === "number") return `seat-${seat}`;
    return i < COLOURS ? `seat-${(i + COLOURS - 1) % COLOURS}` : own ? "" : "faint";
  };
  const lines = trails.map((trail, i) => {
    const steps = trail.map(([at, home]) => `H${(300 * at) / end}V${100 - (100 * home) / most}`);
    const classes = `${colour(i)} ${racers[i].own ? "own" : ""}`;
    return shape("path", { d: `M0 100${steps.join("")}`, class: classes });
  });
  const plot = shape("svg", { viewBox: "-4 -4 308 108", class: "plot", role: "img" });
  plot.setAttribute("aria-label", say("plot"));
  plot.append(...lines.reverse());
  const rows = racers.map(({ name, own, place, home, note }, i) => {
    const who = make("span", "", make("bdi", "", name), make("small", "", note));
    const count = make("b", "", String(home));
    return make(
      "li",
      `${colour(i)} ${own ? "own" : ""}`,
      make("i", "", String(place ?? "…")),
      who,
      count,
    );
  });
  return [plot, make("ol", "places", ...rows)];
}
