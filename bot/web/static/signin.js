// Getting a session: from a link, from Discord, from the demo, or from an earlier visit.

import { placeInAddress, showInAddress } from "./address.js";
import { activity } from "./frame.js";
import { linkField } from "./installed.js";
import { showGate } from "./lobby.js";
import { say, spell } from "./words.js";

/** @import {Activity} from "./activity.js" */
/** @typedef {"sessionStorage" | "localStorage"} Store */

/** With a sign-in from an earlier visit, whose link has long had its game shown. */
export let isReturning = false;

/** @param {string} name */
export const meta = (name) =>
  document.querySelector(`meta[name="${name}"]`)?.getAttribute("content");

/** Storage throws in some frames and private windows. @param {Store} store @param {string} key */
export function recall(store, key) {
  try {
    return window[store].getItem(key);
  } catch {
    return null;
  }
}

/** @param {Store} store @param {string} key @param {string | null} value */
export function keep(store, key, value) {
  try {
    if (value === null) window[store].removeItem(key);
    else window[store].setItem(key, value);
  } catch {
    // It then lasts as long as the page.
  }
}

/** @param {string} session */
export function forget(session) {
  for (const store of /** @type {Store[]} */ (["sessionStorage", "localStorage"])) {
    if (recall(store, "session") === session) keep(store, "session", null);
  }
}

/** @returns {Promise<string | null>} null if there is no way in, which the page then says */
export async function signIn() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const link = fragment.get("link");
  const given = meta("demo") ? fragment.get("session") : null;
  if (given) {
    showInAddress(placeInAddress(), true);
    keep("sessionStorage", "session", given);
    return given;
  }
  if (activity) return byDiscord(activity);
  const earlier = recall("sessionStorage", "session") ?? recall("localStorage", "session");
  if (link) return byLink(link, earlier);
  isReturning = true;
  if (!earlier) showSignedOut();
  return earlier;
}

export function showSignedOut() {
  showGate(say("signed_out"));
  offerToPaste();
}

const offerToPaste = () => document.querySelector("#gate > p")?.after(...linkField());

/** @param {Activity} discord */
async function byDiscord(discord) {
  for (;;) {
    showGate(say("connecting"));
    const { session, text, failure, reason = "" } = await discord.signIn();
    if (session) return session;
    await showGate(spell(text) || say(`activity_${failure}`, { reason }), say("try_again"));
  }
}

/** Only a click spends the link, so that a preview does not. */
async function byLink(/** @type {string} */ link, /** @type {string | null} */ earlier) {
  await showGate(say("link_ready"), say("enter"));
  for (;;) {
    showGate(say("connecting"));
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify({ link }) };
    const response = await fetch("sign-in", request).catch(() => null);
    const answer = await response?.json().catch(() => null);
    // Until the link is spent it stays in the address, and so outlives a reload.
    if (answer?.session || response?.status === 401) showInAddress(null, true);
    if (answer?.session) {
      keep("sessionStorage", "session", answer.session);
      keep("localStorage", "session", answer.session);
      return /** @type {string} */ (answer.session);
    }
    if (response?.status === 401) {
      // A link that is used twice is mostly used by someone who is still signed in.
      const stays = showGate(spell(answer?.text), earlier ? say("stay") : undefined);
      if (!earlier) offerToPaste();
      await stays;
      isReturning = true;
      return earlier;
    }
    await showGate(spell(answer?.text) || say("unreachable"), say("try_again"));
  }
}
