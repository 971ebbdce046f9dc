// The start page's choice of how hard a new solo game is to be. This browser remembers it.

import { make } from "./dom.js";
import { keep, recall } from "./signin.js";
import { words } from "./words.js";

/** @import {Message} from "./types.js" */

/** @type {string | undefined} */
let chosen;

function grade() {
  chosen ??= recall("localStorage", "grade") ?? "";
  return chosen in words.choices.grade.labels ? chosen : "";
}

/** @param {Message} message @returns {Message} */
export const withGrade = (message) =>
  message.kind === "solo" ? { ...message, grade: grade() } : message;

export function gradePicker() {
  const { heading, labels } = words.choices.grade;
  const options = Object.entries(labels).map(([value, label]) => {
    const checked = value === grade();
    const input = Object.assign(make("input"), { type: "radio", name: "grade", checked });
    input.addEventListener("change", () => {
      chosen = value;
      keep("localStorage", "grade", value);
    });
    return make("label", "", input, make("span", "", label));
  });
  const picker = make("div", "grades", ...options);
  picker.setAttribute("role", "radiogroup");
  picker.setAttribute("aria-label", heading);
  return picker;
}
