// Whether Discord frames this page, and what the page does differently there.

import { Activity } from "./activity.js";
import { button, byId, make, meta } from "./dom.js";
import { toast } from "./notices.js";
import { say, spell } from "./words.js";

/** @import {Call} from "./calls.js" */
/** @import {Message, View} from "./types.js" */

const clientId = meta("discord-client-id");

/** Null outside Discord. */
export const activity =
  clientId && new URLSearchParams(location.search).has("frame_id") ? new Activity(clientId) : null;

/** What covers the page while it is a small picture in a corner of Discord. */
const glance = make("section", { id: "glance" });
/** Its headline and detail. A challenge takes the detail's place. */
let shown = ["", ""];
let challenge = "";
let status = "";

/** Keeps the glance and the player's status in Discord up to date. @param {Message} message */
export function tellDiscord(message) {
  if (!activity) return;
  if (!glance.isConnected) {
    byId("game").after(glance);
    activity.onPictureInPicture((is) => document.body.classList.toggle("small", is));
  }
  if (message.calls) {
    challenge = /** @type {Call[]} */ (message.calls).find((one) => !one.begun)?.text ?? "";
  } else if (["view", "lobby", "room"].includes(message.type)) {
    const view = message.type === "view" ? /** @type {View & Message} */ (message) : null;
    shown = view ? atAGlance(view) : [say("title"), String(message.title ?? "")];
    // It names no rival, as people in other servers read it.
    const now = view ? view.variant.name : say("choosing");
    if (now !== status) activity.setStatus(now);
    status = now;
  } else return;
  const [headline, detail] = shown;
  glance.replaceChildren(make("b", "", headline), make("span", "", challenge || detail));
  glance.classList.toggle("yours", Boolean(challenge) || headline === say("your_turn"));
}

/** @param {View} view */
function atAGlance({ variant, status, result, turn, seat, seats, heading }) {
  if (!variant.match) return [result?.headline ?? variant.name, spell(heading)];
  const score = seats.map(({ name, total }) => `\u2068${name}\u2069 ${total}`).join(" · ");
  if (status !== "running" || turn === null) return [result?.headline ?? variant.name, score];
  return [turn === seat ? say("your_turn") : say("turn_of", { name: seats[turn].name }), score];
}

/** @param {string} label @param {() => Promise<boolean>} open */
function opener(label, open) {
  return button("primary", async () => (await open()) || toast(say("no_dialog")), label);
}

/** For the start page. None outside Discord. */
export const inviteButton = () =>
  activity ? [opener(say("invite_here"), () => activity.invite(say("come_play")))] : [];

/** @param {string} text */
export const shareButton = (text) =>
  activity ? [opener(say("share_in_discord"), () => activity.share(text))] : [];
