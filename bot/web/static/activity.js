// Signing in as a Discord Activity.

import { Bridge } from "./bridge.js";

const TIME_TO_CONSENT = 300_000; // milliseconds; the first time, Discord asks the player
const TIME_FOR_THE_BOT = 30_000;

/**
 * A frame shakes hands once, so a second try uses the same bridge.
 * @type {Bridge | undefined}
 */
let bridge;

/**
 * Gives the session token, or throws.
 * @param {string} clientId
 * @returns {Promise<string>}
 */
export async function signInWithDiscord(clientId) {
  bridge ??= new Bridge(clientId);
  await bridge.ready();
  const wish = {
    client_id: clientId,
    response_type: "code",
    state: "",
    prompt: "none",
    scope: ["identify"],
  };
  const { code } = await bridge.command("AUTHORIZE", wish, TIME_TO_CONSENT);
  const response = await fetch("activity", {
    method: "POST",
    body: JSON.stringify({ code }), // as plain text, which a frame with no origin may send unasked
    signal: AbortSignal.timeout(TIME_FOR_THE_BOT),
  });
  if (!response.ok) throw new Error(`The bot refused the sign-in: ${response.status}`);
  const answer = await response.json();
  await bridge.command("AUTHENTICATE", { access_token: answer.access_token });
  return answer.session;
}

/** Has Discord open a page in the player's browser. @param {string} url */
export async function openOutside(url) {
  await bridge?.command("OPEN_EXTERNAL_LINK", { url }, TIME_TO_CONSENT);
}
