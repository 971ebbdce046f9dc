// What opens over the table: questions, the menu, settings and help.

import { button, byId, iconButton, make } from "./dom.js";
import { signOutButton } from "./signout.js";
import { say, spell, words } from "./words.js";

/** @import {Settings, Text} from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
// A key whose name differs between languages stands here by its sentence.
const KEYS = {
  "← ↑ ↓ →": "key_arrows",
  keys_enter: "key_enter",
  "1 – 9": "key_digits",
  F: "key_home",
  D: "key_draw",
  H: "key_hint",
  keys_escape: "key_escape",
  keys_undo: "key_undo",
};

dialog.addEventListener("click", ({ target }) => target === dialog && closeDialog());

export function closeDialog() {
  dialog.close();
}

/** @param {string} title @param {...Node} content */
export function openDialog(title, ...content) {
  const heading = make("h2", "", title);
  heading.id = "dialog-title";
  const head = make("div", "head", heading, iconButton("close", say("close"), closeDialog));
  const body = make("div", "body", ...content);
  body.tabIndex = 0; // so that keys can scroll it
  dialog.close();
  dialog.replaceChildren(head, body);
  dialog.showModal();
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
  const touch = ["help_drag", "help_home", "help_long"].map((key) => make("p", "", say(key)));
  openDialog(say("help"), ...touch, make("dl", "", ...keys));
}

/** @param {Settings} settings @param {(changes: Partial<Settings>) => void} change */
export function openSettings(settings, change) {
  const looks = Object.entries(words.looks).map(([key, label]) => {
    const isOn = Boolean(settings[/** @type {keyof Settings} */ (key)]);
    return option("checkbox", key, label, isOn, (on) => change({ [key]: on }));
  });
  /** @param {string} key @param {string} now @param {(value: string) => void} choose */
  const radios = (key, now, choose) => {
    const { heading, labels } = words.choices[key];
    const options = Object.entries(labels).map(([value, label]) =>
      option("radio", key, label, value === now, () => choose(value)),
    );
    return group(heading, options);
  };
  openDialog(
    say("settings"),
    group(say("looks"), looks),
    radios("autoplay", settings.autoplay ? "on" : "off", (to) => change({ autoplay: to === "on" })),
    radios("end_turn", settings.end_turn, (to) => change({ end_turn: to })),
    radios("streak_reminder", settings.streak_reminder ? "on" : "off", (to) =>
      change({ streak_reminder: to === "on" }),
    ),
    ...signOutButton(),
  );
}

/** @param {string} legend @param {Node[]} options */
const group = (legend, options) => make("fieldset", "", make("legend", "", legend), ...options);

/**
 * @param {string} type @param {string} name @param {string} label @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
function option(type, name, label, checked, changed) {
  const input = Object.assign(make("input"), { type, name, checked });
  input.addEventListener("change", () => changed(input.checked));
  return make("label", "", input, label);
}
