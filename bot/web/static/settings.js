// The dialog of the player's settings.

import { canNotify, isNotifying, startNotifying } from "./away.js";
import { backAt } from "./deck.js";
import { openDialog } from "./dialogs.js";
import { button, make, option } from "./dom.js";
import { post } from "./post.js";
import { change, preferences } from "./preferences.js";
import { play } from "./sound.js";
import { forget, isGuest, sessions } from "./storage.js";
import { say, words } from "./words.js";

/** @import {Settings} from "./types.js" */

const hasMotor = "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;

export function openSettings() {
  const looks = /** @type {(keyof Settings)[]} */ (Object.keys(words.looks));
  const sound = toggle("sound");
  sound.addEventListener("change", () => play("turn"));
  const vibrating = hasMotor ? [toggle("vibration")] : [];
  const signingOut = sessions().length ? [button("plain", signOut, say("sign_out"))] : [];
  openDialog(
    say("settings"),
    group(say("playing"), toggle("one_tap"), toggle("left_handed"), toggle("figures")),
    group(say("signals"), sound, toggle("reactions"), ...vibrating, ...notifying()),
    group(say("looks"), ...looks.map((key) => toggle(key, words.looks[key]))),
    swatches("felt"),
    swatches("back"),
    radios("autoplay"),
    radios("end_turn"),
    // A guest who signed out could never come back.
    ...(isGuest() ? [] : [radios("streak_reminder"), ...signingOut]),
  );
}

/** The browser forgets first, so that it is signed out even if the bot is out of reach. */
async function signOut() {
  const ended = [...new Set(sessions())];
  for (const session of ended) forget(session);
  await Promise.all(ended.map((session) => post("sign-out", { session }, 5000)));
  location.reload();
}

/** @param {keyof Settings} key */
function toggle(key, label = say(key)) {
  const isOn = Boolean(preferences[key]);
  return option("checkbox", key, label, isOn, ({ checked }) => change({ [key]: checked }));
}

/** The browser has a say too, and may have been told never to ask again. */
function notifying() {
  if (!canNotify) return [];
  const refusal = make("small", { role: "status" });
  const box = option("checkbox", "notify", say("notify"), isNotifying(), async (input) => {
    if (!input.checked) return change({ notify: false });
    input.checked = await startNotifying();
    refusal.textContent = input.checked ? "" : say("notify_refused");
    if (input.checked) change({ notify: true });
  });
  return [box, refusal];
}

/** @param {keyof Settings} key */
function radios(key) {
  const { heading, labels } = words.choices[key];
  const options = Object.entries(labels).map(([name, label]) => {
    const value = { on: true, off: false }[name] ?? name;
    const isOn = value === preferences[key];
    return option("radio", key, label, isOn, () => change({ [key]: value }));
  });
  return group(heading, ...options);
}

/** Each choice shows itself, and has its name for a screen reader. @param {"felt" | "back"} key */
function swatches(key) {
  const element = radios(key);
  const names = Object.keys(words.choices[key].labels);
  for (const [i, label] of element.querySelectorAll("label").entries()) {
    const sample = make("span", { class: "sample", [`data-${key}`]: names[i] });
    if (key === "back") sample.style.backgroundImage = `url("${backAt(names[i])}")`;
    label.title = label.textContent ?? "";
    label.lastChild?.replaceWith(sample, make("span", "unseen", label.title));
  }
  element.className = "swatches";
  return element;
}

/** @param {string} legend @param {...Node} options */
const group = (legend, ...options) => make("fieldset", "", make("legend", "", legend), ...options);
