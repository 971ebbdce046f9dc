// Getting a session: from a link, from Discord, from the demo, or from an earlier visit.

import { placeInAddress, showInAddress } from "./address.js";
import { make, meta } from "./dom.js";
import { activity } from "./frame.js";
import { showGate, waitAtGate } from "./lobby.js";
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

/** On a home screen the page has no address bar, and on an iPhone no link leads to it. */
export function showSignedOut(text = say("signed_out")) {
  if (!matchMedia("(display-mode: standalone)").matches) return showGate(text);
  const input = make("input", { type: "url", autocomplete: "off" });
  const problem = make("small", { role: "alert" });
  input.addEventListener("input", () => {
    const [fragment] = input.value.match(/#link=[\w-]{43}/) ?? [];
    problem.textContent = fragment || !input.value ? "" : say("no_link");
    if (!fragment) return;
    history.replaceState(null, "", location.pathname + fragment);
    location.reload();
  });
  showGate(text, make("label", "field", say("paste_link"), input, problem));
}

/** @param {Activity} discord */
async function byDiscord(discord) {
  for (;;) {
    showGate(say("connecting"));
    const { session, text, failure, reason = "" } = await discord.signIn();
    if (session) return session;
    await waitAtGate(spell(text) || say(`activity_${failure}`, { reason }), say("try_again"));
  }
}

/** Only a click spends the link, so that a preview does not. */
async function byLink(/** @type {string} */ link, /** @type {string | undefined} */ earlier) {
  await waitAtGate(say("link_ready"), say("enter"));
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
      if (earlier) await waitAtGate(spell(answer.text), say("stay"));
      else showSignedOut(spell(answer.text));
      isReturning = true;
      return earlier;
    }
    await waitAtGate(spell(answer.text) || say("unreachable"), say("try_again"));
  }
}
