// A link for a friend: handing it over, and coming in by it.

import { showInAddress } from "./address.js";
import { choice, closeDialog, dialog, openDialog, paragraphs } from "./dialogs.js";
import { button, make, meta } from "./dom.js";
import { newId } from "./line.js";
import { showGate, waitAtGate } from "./lobby.js";
import { post } from "./post.js";
import { toPaste } from "./review.js";
import { isGuest, keep, recall } from "./storage.js";
import { say, spell } from "./words.js";

/** @import {Enter, Message, Text} from "./types.js" */

/** @typedef {{token: string, lines: Text[], withdraw: Message}} Invitation */

const PATIENCE = 15000; // milliseconds

/** @param {Invitation} invitation @param {Enter} enter */
export function showInvitation({ token, lines, withdraw }, enter) {
  // In an Activity the page's own address is Discord's.
  const url = new URL(`./#invite=${token}`, meta("address") ?? document.baseURI).href;
  const [link, answers] = toPaste(url, say("copy_link"));
  link.dataset.invite = url;
  if (navigator.canShare?.({ url })) {
    answers.prepend(button("plain", () => navigator.share({ url }).catch(() => {}), say("share")));
  }
  answers.prepend(choice(say("withdraw"), () => enter(withdraw)));
  openDialog(say("invite"), make("div", "sheet", ...paragraphs(lines), link, answers));
}

/** Once the friend has come, the link must not lie over the match. */
export function closeInvitation() {
  if (dialog.querySelector("[data-invite]")) closeDialog();
}

/** @param {string} link @returns {Promise<string | null>} null if it leads nowhere */
export async function byInvitation(link) {
  // Kept first, so that the seat is this browser's even if the answer is lost.
  const key = recall("localStorage", "guest key") ?? `${newId()}-${newId()}-${newId()}`;
  keep("localStorage", "guest key", key);
  /** @type {Text[] | undefined} */
  let lines;
  let name;
  for (;;) {
    const { status, answer } = await post("invitation", { link, key, name }, PATIENCE);
    if (answer.session) return remember(answer.session);
    const trouble = status === 200 ? "" : spell(answer.text) || say("unreachable");
    if (status === 410) {
      showGate(trouble);
      return null;
    }
    lines = answer.lines ?? lines;
    if (lines) name = await askName(lines, name ?? "", trouble);
    else await waitAtGate(trouble, say("try_again"));
  }
}

/** A member who uses this browser stays signed in. @param {string} session */
function remember(session) {
  const earlier = recall("localStorage", "session");
  showInAddress(null, true);
  keep("sessionStorage", "session", session);
  if (!earlier || isGuest(earlier)) keep("localStorage", "session", session);
  return session;
}

/**
 * @param {Text[]} lines @param {string} typed @param {string} trouble
 * @returns {Promise<string>}
 */
function askName([greeting, note], typed, trouble) {
  const hints = { autocomplete: "nickname", enterkeyhint: "go" };
  const input = make("input", { value: typed, maxlength: "32", ...hints });
  const seat = make("button", "primary", say("enter"));
  const alert = make("p", { role: "alert" }, trouble);
  const label = make("label", "field", say("your_name"), input);
  const form = make("form", "naming", label, alert, seat, make("small", "", spell(note)));
  showGate(spell(greeting), form);
  input.focus();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      seat.disabled = true;
      resolve(input.value);
    });
  });
}
