// The start page, and the page that stands in its place until the player is signed in.

import { fan, useWidth } from "./deck.js";
import { openHelp } from "./dialogs.js";
import { button, byId, make } from "./dom.js";
import { inviteButton } from "./frame.js";
import { policyLinks } from "./policies.js";
import { openSettings } from "./settings.js";
import { Shelves } from "./shelves.js";
import { say } from "./words.js";

/** @import {Shelf} from "./shelves.js" */
/** @import {Message} from "./types.js" */

const ROYALS = ["JD", "QC", "KH"];
const AGEING = 20000; // milliseconds between two rewrites of "3 minutes ago"

/** @param {"gate" | "lobby" | "game"} name */
export function showScreen(name) {
  for (const id of ["gate", "lobby", "game"]) byId(id).toggleAttribute("hidden", id !== name);
  if (name !== "game") document.title = say("title");
}

/** @param {string} text @param {string} [label] @returns {Promise<void>} the button's click */
export function showGate(text, label) {
  return new Promise((resolve) => {
    const action = label ? [button("primary", resolve, label)] : [];
    const emblem = make("img", { src: new URL("icon.svg", import.meta.url).href, alt: "" });
    const message = make("p", { role: "status" }, text);
    const title = make("h1", "", say("title"));
    byId("gate").replaceChildren(emblem, title, message, ...action, policyLinks());
    showScreen("gate");
    action[0]?.focus();
  });
}

export class Lobby {
  /** @type {Shelf[]} */
  #latest = [];
  #greeting = "";
  #shelves;

  /** @param {(message: Message) => void} enter */
  constructor(enter) {
    this.#shelves = new Shelves(enter);
    setInterval(() => byId("lobby").hidden || this.#shelves.show(this.#latest), AGEING);
  }

  /** Also for each change while it is on show. @param {string} name @param {Shelf[]} shelves */
  show(name, shelves) {
    const greeting = say("greeting", { name });
    const isNew = byId("lobby").hidden || greeting !== this.#greeting;
    [this.#latest, this.#greeting] = [shelves, greeting];
    this.#shelves.show(shelves);
    if (!isNew) return;
    const title = make("h1", { tabindex: "-1" }, say("title"));
    const hero = make("div", "hero", fan(ROYALS), make("div", "", title, make("p", "", greeting)));
    const settings = button("plain", openSettings, say("settings"));
    const extras = make("div", "answers", settings, button("plain", openHelp, say("help")));
    const invite = inviteButton().map((one) => make("div", "answers", one));
    byId("lobby").replaceChildren(hero, ...invite, this.#shelves.element, extras, policyLinks());
    showScreen("lobby");
    useWidth(60);
    title.focus();
  }
}
