// What the browser keeps. Its storage throws in some frames and private windows.

/** @typedef {"sessionStorage" | "localStorage"} Store */

/** @param {Store} store @param {string} key */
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

/** @type {Store[]} */
const STORES = ["sessionStorage", "localStorage"];

/** This tab's, and then the one that a new tab would get. An Activity keeps none. */
export const sessions = () => STORES.flatMap((store) => recall(store, "session") ?? []);

/** @param {string} [session] by default this tab's */
export const isGuest = (session = sessions()[0]) => Boolean(session?.startsWith("guest."));

/** @param {string} session */
export function forget(session) {
  for (const store of STORES) {
    if (recall(store, "session") === session) keep(store, "session", null);
  }
}
