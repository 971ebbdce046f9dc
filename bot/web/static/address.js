// The page's address: `#start`, or `#game=` and the id of a game or a race.

export const LOBBY = "lobby";

/** @returns {string | null} null if the address names none */
export function placeInAddress() {
  if (location.hash === "#start") return LOBBY;
  const game = new URLSearchParams(location.hash.slice(1)).get("game");
  return game && /^\d{1,19}$/.test(game) && BigInt(game) < 2n ** 63n ? game : null;
}

/** @param {string | null} place @param {boolean} replace so that Back skips where it was */
export function showInAddress(place, replace) {
  const hash = place === null ? "" : place === LOBBY ? "#start" : `#game=${place}`;
  if (hash === location.hash) return;
  const isNew = !replace && placeInAddress() !== null;
  const address = location.pathname + location.search + hash;
  if (isNew) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
