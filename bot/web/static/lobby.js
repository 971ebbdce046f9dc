// The start page, and the page that stands in its place until the player is signed in.

import { fan, useWidth } from "./deck.js";
import { openHelp } from "./dialogs.js";
import { button, byId, make } from "./dom.js";
import { policyLinks } from "./policies.js";
import { say, spell } from "./words.js";

/** @import {Entry, Message, Section} from "./types.js" */

const ROYALS = ["TS", "JD", "QC", "KH", "AS"];
const EMBLEMS = [
  ["KS", "KH"],
  ["8C", "7H"],
  ["QD", "AS"],
  ["TH", "9S"],
  ["JC", "JD"],
  ["QS", "QH"],
];

/** @param {"gate" | "lobby" | "game"} name */
export function showScreen(name) {
  for (const id of ["gate", "lobby", "game"]) byId(id).hidden = id !== name;
  if (name !== "game") document.title = say("title");
}

/** @param {string} text @param {string} [label] @returns {Promise<void>} the button's click */
export function showGate(text, label) {
  return new Promise((resolve) => {
    const action = label ? [button("primary", resolve, label)] : [];
    const message = make("p", "", text);
    message.setAttribute("role", "status");
    const emblem = Object.assign(make("img"), {
      src: new URL("icon.svg", import.meta.url),
      alt: "",
    });
    const title = make("h1", "", say("title"));
    byId("gate").replaceChildren(emblem, title, message, ...action, policyLinks());
    showScreen("gate");
    action[0]?.focus();
  });
}

/**
 * @param {string} name @param {Section[]} sections
 * @param {(message: Message) => void} enter @param {() => void} openSettings
 */
export function showLobby(name, sections, enter, openSettings) {
  /** @param {Entry} entry @param {(string | null)[]} cards */
  const tile = ({ label, detail, send }, cards) => {
    const text = make("span", "", make("b", "", label), make("small", "", spell(detail)));
    return button("tile", () => enter(send), fan(cards), text);
  };
  const lists = sections.map((section, n) => {
    const tiles = section.entries.map((entry, i) => {
      const [under, over] = EMBLEMS[(i + 2 * n) % EMBLEMS.length];
      return tile(entry, [section.name === "solo" ? under : null, over]);
    });
    return make("section", "shelf", make("h2", "", section.title), make("div", "tiles", ...tiles));
  });
  const title = make("h1", "", say("title"));
  const hero = make("div", "hero", fan(ROYALS), title, make("p", "", say("greeting", { name })));
  const extras = [
    button("plain", openSettings, say("settings")),
    button("plain", openHelp, say("help")),
  ];
  byId("lobby").replaceChildren(hero, ...lists, make("div", "answers", ...extras), policyLinks());
  showScreen("lobby");
  useWidth(60);
  title.tabIndex = -1;
  title.focus();
}
