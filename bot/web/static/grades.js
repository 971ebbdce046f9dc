// The start page's choice of how hard a new solo game is to be. This browser remembers it.

import { make, option } from "./dom.js";
import { keep, recall } from "./storage.js";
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
  const options = Object.entries(labels).map(([value, label]) =>
    option("radio", "grade", label, value === grade(), () => {
      chosen = value;
      keep("localStorage", "grade", value);
    }),
  );
  return make("div", { class: "grades", role: "radiogroup", "aria-label": heading }, ...options);
}
