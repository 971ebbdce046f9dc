// What opens over the table: questions, the menu, settings and help.

import { button, byId, iconButton, make } from "./dom.js";
import { preferences } from "./preferences.js";
import { say, spell, words } from "./words.js";

/** @import {Text} from "./types.js" */

export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
// A key whose name differs between languages stands here by its sentence.
const KEYS = {
  "← ↑ ↓ →": "key_arrows",
  keys_enter: "key_enter",
  "1 – 9": "key_digits",
  F: "key_home",
  D: "key_draw",
  H: "key_hint",
  M: "key_sound",
  keys_escape: "key_escape",
  keys_undo: "key_undo",
};

let hasKeys = matchMedia("(any-hover: hover)").matches;
addEventListener("keydown", ({ target }) => {
  hasKeys ||= !(target instanceof HTMLInputElement); // a phone's own keys come up for those
});

dialog.addEventListener("click", ({ target }) => target === dialog && closeDialog());

export const closeDialog = () => dialog.close();

/** @param {string} title @param {...Node} content */
export function openDialog(title, ...content) {
  const heading = make("h2", { id: "dialog-title" }, title);
  const head = make("div", "head", heading, iconButton("close", say("close"), closeDialog));
  const body = make("div", "body", ...content);
  body.tabIndex = 0; // so that keys can scroll it
  // One that is open stays so, as its `close` would come late, and be taken for this one's.
  dialog.replaceChildren(head, body);
  if (!dialog.open) dialog.showModal();
  body.focus();
}

/** A button that closes the dialog first. @param {string} label @param {() => void} act */
export function choice(label, act, className = "plain") {
  const closeAndAct = () => {
    closeDialog();
    act();
  };
  return button(className, closeAndAct, label);
}

/** @param {Text[]} lines */
export const paragraphs = (lines) => lines.map((line) => make("p", "", spell(line)));

/**
 * @param {string} label @param {Text} question @param {() => void} act
 * @returns {() => void} takes the question back, if it is still open
 */
export function confirmFirst(label, question, act) {
  const answers = [button("plain", closeDialog, say("cancel")), choice(label, act, "primary")];
  openDialog(label, ...paragraphs([question]), make("div", "answers", ...answers));
  return () => answers[0].isConnected && closeDialog();
}

export function openHelp() {
  const keys = Object.entries(KEYS).flatMap(([key, what]) => [
    make("dt", "", make("kbd", "", words.sentences[key] ?? key)),
    make("dd", "", say(what)),
  ]);
  const moving = preferences.one_tap ? "help_one_tap" : "help_drag";
  const touch = [moving, "help_home", "help_long"].map((key) => make("p", "", say(key)));
  openDialog(say("help"), ...touch, ...(hasKeys ? [make("dl", "", ...keys)] : []));
}
