// Getting a session: from a link, from Discord, from the demo, or from an earlier visit.

import { placeInAddress, showInAddress } from "./address.js";
import { meta } from "./dom.js";
import { activity } from "./frame.js";
import { linkField } from "./installed.js";
import { showGate } from "./lobby.js";
import { post } from "./post.js";
import { keep, sessions } from "./storage.js";
import { say, spell } from "./words.js";

/** @import {Activity} from "./activity.js" */

/** With a sign-in from an earlier visit, whose link has long had its game shown. */
export let isReturning = false;

/** @returns {Promise<string | undefined>} none if there is no way in, which the page then says */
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
  const [earlier] = sessions();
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
async function byLink(/** @type {string} */ link, /** @type {string | undefined} */ earlier) {
  await showGate(say("link_ready"), say("enter"));
  for (;;) {
    showGate(say("connecting"));
    const { status, answer } = await post("sign-in", { link });
    // Until the link is spent it stays in the address, and so outlives a reload.
    if (answer.session || status === 401) showInAddress(null, true);
    if (answer.session) {
      keep("sessionStorage", "session", answer.session);
      keep("localStorage", "session", answer.session);
      return /** @type {string} */ (answer.session);
    }
    if (status === 401) {
      // A link that is used twice is mostly used by someone who is still signed in.
      const stays = showGate(spell(answer.text), earlier ? say("stay") : undefined);
      if (!earlier) offerToPaste();
      await stays;
      isReturning = true;
      return earlier;
    }
    await showGate(spell(answer.text) || say("unreachable"), say("try_again"));
  }
}
