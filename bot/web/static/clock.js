// The time that is left of a turn or a race.

import { byId, write } from "./dom.js";
import { play } from "./sound.js";
import { minutes, showTicking } from "./ticking.js";
import { say } from "./words.js";

/** @import {View} from "./types.js" */

const HURRY = 20; // seconds
const COUNTED = 3; // of those before a race
let ticking = 0;
/** At the last tick. */
let left = 0;

/** It goes by the bot's time, as this device's may be wrong. @param {View | null} view */
export function showClock(view) {
  const element = byId("clock");
  clearInterval(ticking);
  element.hidden = !view?.clock;
  if (!view?.clock) return;
  const { clock, race, seat, status, turn } = view;
  const end = Date.now() + (clock.deadline - clock.now) * 1000;
  const isOwn = status === "running" && seat !== null && seat === turn;
  element.title = say(clock.forfeits ? "clock_forfeits" : race ? "clock_race" : "clock");
  const tick = () => {
    const seconds = Math.max(0, Math.round((end - Date.now()) / 1000));
    if (status === "countdown" && seconds < left && seconds && seconds <= COUNTED) play("count");
    if (isOwn && seconds <= HURRY && left > HURRY) play("hurry");
    left = seconds;
    element.classList.toggle("hurry", clock.forfeits || seconds <= HURRY);
    showTicking(element, duration(seconds));
    const countdown = status === "countdown" && document.querySelector(".countdown");
    if (countdown) write(countdown, seconds ? String(seconds) : say("go"));
  };
  tick();
  ticking = setInterval(tick, 250);
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 3600) return minutes(seconds);
  const unit = /** @type {const} */ ({ style: "unit", unit: "hour", unitDisplay: "narrow" });
  return Math.round(seconds / 3600).toLocaleString(document.documentElement.lang, unit);
}
