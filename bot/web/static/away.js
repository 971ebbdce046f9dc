// A notification for a player who has the page open, but is looking elsewhere.

import { preferences } from "./preferences.js";

// A frame, as Discord's is, may not ask for the permission.
export const canNotify = window === top && "Notification" in window && "serviceWorker" in navigator;

export const isNotifying = () =>
  canNotify && preferences.notify && Notification.permission === "granted";

/** Asks the browser, and so needs a tap. Gives whether it agreed. */
export async function startNotifying() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  return Boolean(await notifier());
}

/** Phones show a notification only through a service worker. */
async function notifier() {
  try {
    await navigator.serviceWorker.register("notifier.js");
    return await navigator.serviceWorker.ready;
  } catch {
    return null;
  }
}

/** It takes the place of the last one. @param {string} title @param {string} body */
export async function notify(title, body) {
  if (!document.hidden || !isNotifying()) return;
  await withdraw();
  const icon = new URL("icon-192.png", import.meta.url).href;
  await (await notifier())?.showNotification(title, { body, icon, silent: !preferences.sound });
}

export async function withdraw() {
  if (!isNotifying()) return;
  const worker = await navigator.serviceWorker.getRegistration();
  for (const shown of (await worker?.getNotifications()) ?? []) shown.close();
}

document.addEventListener("visibilitychange", () => document.hidden || withdraw());
