// What the bot writes over a game: its rules, its moves, its review, a daily's result to share.

import { choice, closeDialog, openDialog, paragraphs } from "./dialogs.js";
import { button, make } from "./dom.js";
import { shareButton } from "./frame.js";
import { line } from "./line.js";
import { toast } from "./notices.js";
import { say, spell } from "./words.js";

/** @import {Enter, Message, Text} from "./types.js" */

/**
 * @typedef {{text: Text, strong: boolean} | {heading: Text, lines: Text[]} | {png: string, alt: string} | {label: string, send: Message}} Item
 * @typedef {{kind: string, game: string, items: Item[], progress: number | null,
 *   paste: string | null}} Sheet
 */

/** @type {{message: Message, element: HTMLElement} | null} */
let opened = null;

/** @param {Message} message */
export async function openSheet(message) {
  const attributes = { class: "sheet", "data-kind": message.type, "aria-live": "polite" };
  const element = make("div", attributes, progressBar(null));
  opened = { message, element };
  openDialog(say(message.type), element);
  const done = await line.ask(message);
  if (done.outcome === "ok" || !element.closest("dialog[open]")) return;
  closeDialog();
  toast(spell(done.text));
}

/** @param {Sheet} sheet @param {Enter} enter */
export function fillSheet({ kind, game, items, progress, paste }, enter) {
  if (opened?.message.type !== kind || opened.message.game !== game) return;
  const { element } = opened;
  const bar = element.querySelector("progress[value]");
  // Only the bar changes, or a screen reader would read the same words again and again.
  if (bar && progress !== null) return bar.setAttribute("value", String(progress));
  element.replaceChildren(...items.map((item) => show(item, enter)));
  if (progress !== null) element.append(progressBar(progress));
  if (kind === "story") element.lastElementChild?.scrollIntoView();
  if (paste) element.append(...toPaste(paste));
}

/** @param {Item} item @param {Enter} enter */
function show(item, enter) {
  if ("send" in item) {
    const go = choice(item.label, () => enter(item.send), "primary");
    return make("div", "answers onward", go);
  }
  if ("heading" in item) {
    return make("div", "block", make("h3", "", spell(item.heading)), ...paragraphs(item.lines));
  }
  if ("text" in item) return make("p", item.strong ? "strong" : "", spell(item.text));
  return make("img", { src: `data:image/png;base64,${item.png}`, alt: item.alt });
}

/** @param {number | null} share */
function progressBar(share) {
  const bar = make("progress", { "aria-label": say("working") });
  if (share !== null) bar.value = share;
  return bar;
}

/** @param {string} text */
export function toPaste(text, label = say("copy")) {
  const lines = make("p", "paste", text);
  const copy = button("primary", copyIt, label);
  async function copyIt() {
    getSelection()?.selectAllChildren(lines);
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = say("copied");
    } catch {
      // Plain HTTP and some frames have no clipboard.
      copy.textContent = say(document.execCommand("copy") ? "copied" : "copy_yourself");
    }
  }
  return [lines, make("div", "answers", ...shareButton(text), copy)];
}
