// Which changes of a game are heard, and which are worth a notification.

import { notify, withdraw } from "./away.js";
import { nameOf, seatOf } from "./piles.js";
import { play } from "./sound.js";
import { isYourTurn } from "./status.js";
import { say, spell } from "./words.js";

/** @import {Piles, View} from "./types.js" */

/** @param {Piles} before @param {Piles} after @param {View} view */
export function cueCards(before, after, { variant, seat }) {
  if (document.hidden) return;
  // Five rivals at once would be a din, so of theirs only what goes home is heard.
  const keys = Object.keys(after).filter(
    (key) => !variant.shared || (seatOf(key) ?? seat) === seat,
  );
  const growth = (/** @type {string} */ key) => after[key].length - before[key].length;
  const drawn = Math.max(...keys.map((key) => (nameOf(key) === "d" ? Math.abs(growth(key)) : 0)));
  if (keys.some((key) => nameOf(key) === "f" && growth(key) > 0)) play("home");
  else if (drawn) play(drawn > 3 ? "deal" : "draw");
  else if (keys.some(growth)) play("card");
}

/** @param {View | null} before of the same game @param {View} view */
export function cueNews(before, view) {
  if (!before) return;
  const wasAway = !isYourTurn(before) || view.steps.some(({ seat }) => seat !== view.seat);
  if (isYourTurn(view) && wasAway) {
    play("turn");
    notify(say("your_turn"), spell(view.told.at(-1)) || spell(view.heading));
  } else if (isYourTurn(before) && !isYourTurn(view)) {
    withdraw();
  }
  if (rematchIn(view) && !rematchIn(before)) cueChallenge(spell(view.notes.at(-1)));
}

/** @param {View} view */
const rematchIn = ({ controls }) => controls.some(({ send }) => send.kind === "accept");

/** @param {string} text */
export function cueChallenge(text) {
  play("challenge");
  notify(say("challenged"), text);
}

/** A race begins, or a match that was waited for. @param {string} text */
export function cueStart(text) {
  play("start");
  notify(say("go"), text);
}
