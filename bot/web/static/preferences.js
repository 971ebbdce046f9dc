// The player's settings. The bot keeps them, so they hold in every tab and on every device.

import { line } from "./line.js";

/** @import {Settings} from "./types.js" */

/** Empty until the bot has said. */
export const preferences = /** @type {Settings} */ ({});

/** @type {(() => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel("preferences");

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
  await line.tell({ type: "settings", changes });
  otherTabs.postMessage(null);
}

/** Another tab may be another player's, so each asks for its own. A welcome brings them too. */
const askAgain = () => line.isUp && line.tell({ type: "settings", changes: {} });

otherTabs.onmessage = askAgain;
document.addEventListener("visibilitychange", () => document.hidden || askAgain());
