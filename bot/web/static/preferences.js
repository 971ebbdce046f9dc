// The player's settings. The bot keeps them, so they hold in every tab and on every device.

/** @import {Settings} from "./types.js" */

/** Empty until the bot has said. */
export const preferences = /** @type {Settings} */ ({});

/** @type {(() => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel("preferences");
/** @type {(changes: Partial<Settings>) => Promise<unknown>} */
let store = async () => {};

/** @param {() => void} listener */
export const onPreferences = (listener) => listeners.push(listener);

/** @param {Partial<Settings>} values */
export function adopt(values) {
  const before = JSON.stringify(preferences);
  if (JSON.stringify(Object.assign(preferences, values)) === before) return;
  for (const listener of listeners) listener();
}

/** It shows at once. @param {Partial<Settings>} changes */
export async function change(changes) {
  adopt(changes);
  await store(changes);
  otherTabs.postMessage(null);
}

/** @param {typeof store} send its answer brings all settings, also if it changes none */
export function keepPreferencesBy(send) {
  store = send;
  // Another tab may be another player's, so each asks for its own.
  otherTabs.onmessage = () => send({});
  document.addEventListener("visibilitychange", () => document.hidden || send({}));
}
