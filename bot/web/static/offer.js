// The first game asks whether one tap should play a card. It covers no card, and needs no answer.

import { button, byId, make } from "./dom.js";
import { toast } from "./notices.js";
import { change, onPreferences, preferences } from "./preferences.js";
import { say } from "./words.js";

/** @import {View} from "./types.js" */

// Milliseconds. Taking the question away lays the cards out anew, which would cut their flight.
const LANDING = 2500;

/** The game that it was shown in. */
let shownIn = "";

onPreferences(() => preferences.one_tap === null || hide());

function hide() {
  byId("offer").toggleAttribute("hidden", true);
}

/** @param {View} view */
export function offerOneTap({ game, race, seat, status, instruction }) {
  if (preferences.one_tap !== null) return;
  // Whoever has played a game to its end without an answer is content.
  if (status === "over" && game === shownIn) {
    setTimeout(() => preferences.one_tap === null && change({ one_tap: false }), LANDING);
    return;
  }
  if (status !== "running" || seat === null || race || instruction) return hide();
  if (game === shownIn && !byId("offer").hidden) return;
  shownIn = game;
  const answer = (/** @type {boolean} */ isOn) => () => {
    change({ one_tap: isOn });
    toast(say("in_settings"));
  };
  byId("offer").replaceChildren(
    make("span", "", say("offer_one_tap")),
    button("plain", answer(false), say("no")),
    button("primary", answer(true), say("yes")),
  );
  byId("offer").hidden = false;
}
