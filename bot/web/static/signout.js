// Signing this browser out.

import { button } from "./dom.js";
import { forget, recall } from "./signin.js";
import { say } from "./words.js";

/** This tab's, and the one that a new tab would get. An Activity keeps none. */
const sessions = () =>
  [recall("sessionStorage", "session"), recall("localStorage", "session")].filter(
    (session) => session !== null,
  );

/** The browser forgets first, so that it is signed out even if the bot is out of reach. */
async function signOut() {
  const ended = [...new Set(sessions())].map((session) => {
    forget(session);
    const body = JSON.stringify({ session });
    return fetch("sign-out", { method: "POST", body, signal: AbortSignal.timeout(5000) });
  });
  await Promise.allSettled(ended);
  location.reload();
}

export const signOutButton = () =>
  sessions().length ? [button("plain", signOut, say("sign_out"))] : [];
