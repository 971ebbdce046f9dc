// The start page, and the page that stands in its place until the player is signed in.

import { fan, useWidth } from "./deck.js";
import { openHelp } from "./dialogs.js";
import { button, byId, make, meta } from "./dom.js";
import { activity, inviteButton } from "./frame.js";
import { openSettings } from "./settings.js";
import { showShelves } from "./shelves.js";
import { say } from "./words.js";

/** @import {Shelf} from "./shelves.js" */
/** @import {Enter} from "./types.js" */

const ROYALS = ["JD", "QC", "KH"];
let greeted = "";

/** @param {"gate" | "lobby" | "game"} name */
export function showScreen(name) {
  for (const id of ["gate", "lobby", "game"]) byId(id).toggleAttribute("hidden", id !== name);
  if (name !== "game") document.title = say("title");
}

/** @param {string} text @param {...Node} content */
export function showGate(text, ...content) {
  const emblem = make("img", { src: new URL("icon.svg", import.meta.url).href, alt: "" });
  const message = make("p", { role: "status" }, text);
  const title = make("h1", "", say("title"));
  byId("gate").replaceChildren(emblem, title, message, ...content, policyLinks());
  showScreen("gate");
}

/** @param {string} text @param {string} label @returns {Promise<void>} the button's click */
export function waitAtGate(text, label) {
  return new Promise((resolve) => {
    const onward = button("primary", resolve, label);
    showGate(text, onward);
    onward.focus();
  });
}

/** Also for each change. @param {string} name @param {Shelf[]} sections @param {Enter} enter */
export function showLobby(name, sections, enter) {
  const greeting = say("greeting", { name });
  const shelves = showShelves(sections, enter);
  if (!byId("lobby").hidden && greeting === greeted) return;
  greeted = greeting;
  const title = make("h1", { tabindex: "-1" }, say("title"));
  const hero = make("div", "hero", fan(ROYALS), make("div", "", title, make("p", "", greeting)));
  const settings = button("plain", openSettings, say("settings"));
  const extras = make("div", "answers", settings, button("plain", openHelp, say("help")));
  const invite = inviteButton().map((one) => make("div", "answers", one));
  byId("lobby").replaceChildren(hero, ...invite, shelves, extras, policyLinks());
  showScreen("lobby");
  useWidth(60);
  title.focus();
}

function policyLinks() {
  const links = ["privacy", "terms"].map((name) => {
    const href = `${name}?language=${document.documentElement.lang}`;
    const link = make("a", { href, target: "_blank" }, say(name));
    // Discord's frame may open no window itself.
    link.addEventListener("click", (event) => {
      if (!activity) return;
      event.preventDefault();
      activity.openOutside(meta("address") + href);
    });
    return link;
  });
  return make("div", "policies", ...links);
}
