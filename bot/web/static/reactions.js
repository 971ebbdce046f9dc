// The few fixed things that players can say to each other.

import { choice, openDialog } from "./dialogs.js";
import { byId, make } from "./dom.js";
import { line } from "./line.js";
import { announce } from "./notices.js";
import { change, preferences } from "./preferences.js";
import { say } from "./words.js";

/** @import {Message} from "./types.js" */

const SHOWN_FOR = 3500; // milliseconds

/** @param {Message} offer */
export function openReactions(offer) {
  const choices = /** @type {{label: string, send: Message}[]} */ (offer.choices);
  const buttons = choices.map((one) => choice(one.label, () => line.tell(one.send)));
  const isOn = preferences.reactions;
  const mute = choice(say(isOn ? "mute_reactions" : "reactions"), () =>
    change({ reactions: !isOn }),
  );
  openDialog(say("react"), make("div", "menu", ...buttons), make("div", "menu", mute));
}

/** A seat has one bubble at a time, and no bubble takes a tap. @param {Message} message */
export function showReaction({ seat, own, name, text }) {
  if (!own && !preferences.reactions) return;
  const who = make("bdi", "", String(name));
  const bubble = make("div", `bubble seat-${seat}`, who, make("span", "", String(text)));
  byId("said").querySelector(`.seat-${seat}`)?.remove();
  byId("said").append(bubble);
  announce(`${name}: ${text}`);
  setTimeout(() => bubble.remove(), SHOWN_FOR);
}
