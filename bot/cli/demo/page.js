// What the demo adds to simcord's page: scrolling, links between channels, and Enter.

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`simcord's page has no #${id}`);
  return element;
}

const timeline = byId("channel-timeline");
const list = byId("channel-message-list");
const form = /** @type {HTMLFormElement} */ (byId("channel-composer"));
const input = /** @type {HTMLTextAreaElement} */ (byId("channel-composer-input"));
const viewer = /** @type {HTMLSelectElement} */ (byId("viewer-picker"));
const address = new URL(location.href);

// Scrolling. Pictures load late and boards change height, so a position has to be held.

/**
 * A message, and how far its foot is above the timeline's. The buttons are at the foot.
 * @type {{message: Element, gap: number} | null}
 */
let held = null;
let newestId = 0n;
let linkedId = address.searchParams.get("message");

/** @param {Element} message */
function gapUnder(message) {
  return timeline.getBoundingClientRect().bottom - message.getBoundingClientRect().bottom;
}

function keepPosition() {
  if (!held?.message.isConnected) return;
  const drift = held.gap - gapUnder(held.message);
  if (Math.abs(drift) >= 1) timeline.scrollTop += drift;
}

/** @param {Element | null} message */
function hold(message, gap = 12) {
  held = message && { message, gap };
  keepPosition();
}

/** @param {string | null} id */
function messageWith(id) {
  return id ? list.querySelector(`[data-message-id="${CSS.escape(id)}"]`) : null;
}

function followNewMessages() {
  const last = list.lastElementChild;
  const id = BigInt(last?.getAttribute("data-message-id") ?? 0);
  if (id > newestId) {
    hold(messageWith(linkedId) ?? last);
    linkedId = null;
  }
  if (id > newestId || !last) newestId = id;
}

/** The page shows 50 messages at a time, and these may be old ones. */
function returnToPresent() {
  if (byId("history-newer").hidden) return;
  byId("new-messages").click(); // ignored while the command is under way
  setTimeout(returnToPresent, 200);
}

for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  document.addEventListener(type, () => hold(null), { capture: true, passive: true });
}
list.addEventListener(
  "click",
  ({ target }) => {
    const message = target instanceof Element && target.closest(".channel-message");
    if (message) hold(message, gapUnder(message));
  },
  true,
);
timeline.addEventListener("scroll", keepPosition);
const sizes = new ResizeObserver(keepPosition);
sizes.observe(list);
sizes.observe(timeline);
document.addEventListener(
  "submit",
  ({ target }) => {
    if (target !== form) return;
    hold(list.lastElementChild);
    setTimeout(returnToPresent); // once the page has taken the command
  },
  true,
);

// Links. The proxy reads the channel, the viewer and the message from this page's address.

/** @param {Record<string, string>} place */
function linkTo(place) {
  return `/?${new URLSearchParams({ ...place, viewer: viewer.value })}${location.hash}`;
}

function keepLinksInTheDemo() {
  for (const link of list.querySelectorAll("a")) {
    const found = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/.exec(link.href);
    if (!found) continue;
    const [, channel, message = ""] = found;
    link.href = linkTo(message ? { channel, message } : { channel });
    link.removeAttribute("target");
    link.addEventListener("click", (event) => {
      if (!messageWith(message)) return;
      event.preventDefault();
      hold(messageWith(message));
    });
  }
}

// A thread has the id of the message that it was started from.
list.addEventListener("click", ({ target }) => {
  const summary = target instanceof Element ? target.closest(".thread-summary") : null;
  const channel = summary?.closest(".channel-message")?.getAttribute("data-message-id");
  if (channel) location.assign(linkTo({ channel }));
});

const wayBack = Object.assign(document.createElement("a"), {
  id: "leave-thread",
  textContent: "← Channel",
});
if (document.body.hasAttribute("data-in-thread")) {
  byId("channel-name").closest("header")?.prepend(wayBack);
}

viewer.addEventListener(
  "change",
  () => {
    address.searchParams.set("viewer", viewer.value);
    address.searchParams.delete("message");
    history.replaceState(null, "", address);
  },
  true,
);

new MutationObserver(() => {
  followNewMessages();
  keepLinksInTheDemo();
  wayBack.href = linkTo({});
}).observe(list, { childList: true, subtree: true });

// Enter sends a command that is typed in full. simcord would only pick it from the list.

form.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || event.target !== input || event.isComposing) return;
    const offered = form.querySelector(".command-entry.is-active strong")?.textContent;
    if (offered !== input.value.trim().toLowerCase()) return;
    event.preventDefault();
    event.stopPropagation();
    form.requestSubmit();
  },
  true,
);
