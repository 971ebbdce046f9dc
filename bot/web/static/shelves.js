// The start page's shelves. They change while they are looked at, so what is unchanged stays put.

import { fan } from "./deck.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { button, make, write } from "./dom.js";
import { gradePicker, withGrade } from "./grades.js";
import { spell } from "./words.js";

/** @import {Enter, Message, Text} from "./types.js" */

/**
 * @typedef {{label: string, detail: Text, send: Message | null, cards: (string | null)[],
 *   actions: Entry[], urgent: boolean, behind: Entry[]}} Entry
 * @typedef {{name: string, title: string, note: Text, within: string | null, small: boolean,
 *   entries: Entry[]}} Shelf
 */

const REACTION = 350; // milliseconds in which a tap was still aimed at what lay there before
const AGEING = 20000; // between two rewrites of "3 minutes ago"

const root = make("div", "shelves");
/** What is on show, by what it shows. @type {Map<string, HTMLElement>} */
let shown = new Map();
let settling = 0;
let ageing = 0;

/** @param {Shelf[]} shelves @param {Enter} enter */
export function showShelves(shelves, enter) {
  const [before, places, focused] = [shown, placesInSight(), document.activeElement];
  shown = new Map();
  /** @param {string} key @param {() => HTMLElement} create */
  const keep = (key, create) => {
    const element = before.get(key) ?? create();
    shown.set(key, element);
    return element;
  };
  /** @param {string | null} parent @returns {HTMLElement[]} */
  const within = (parent) =>
    shelves
      .filter((shelf) => shelf.within === parent)
      .map(({ name, title, note, small, entries }) => {
        const element = keep(name, () => frame(name, parent ? "h3" : "h2", small));
        const [heading, about] = element.children;
        const list = /** @type {Element} */ (element.querySelector(".tiles"));
        const picker = name === "solo" ? [keep(`grades ${title}`, gradePicker)] : [];
        write(heading, title);
        write(about, spell(note));
        const tiles = entries.map((entry) =>
          keep(JSON.stringify([name, entry, spell(entry.detail)]), () => tile(entry, enter)),
        );
        arrange(list, tiles);
        return arrange(element, [heading, about, ...picker, list, ...within(name)]);
      });
  arrange(root, within(null));
  if (focused instanceof HTMLElement && !focused.isConnected) {
    const successor = buttons().find((one) => one.dataset.key === focused.dataset.key);
    successor?.focus({ preventScroll: true });
  }
  if (places && places !== placesInSight()) {
    clearTimeout(settling);
    root.classList.add("settling");
    settling = setTimeout(() => root.classList.remove("settling"), REACTION);
  }
  clearTimeout(ageing);
  ageing = setTimeout(() => root.offsetParent && showShelves(shelves, enter), AGEING);
  return root;
}

/** @param {Entry} entry @param {Enter} enter @returns {HTMLElement} */
function tile(entry, enter) {
  /** @param {string} classes @param {Entry} entry @param {...(Node | string)} content */
  const buttonFor = (classes, { label, send, behind }, ...content) => {
    const act = () => {
      closeDialog();
      if (send) enter(withGrade(send));
      else openDialog(label, make("div", "tiles", ...behind.map((one) => tile(one, enter))));
    };
    return button({ class: classes, "data-key": JSON.stringify(send ?? label) }, act, ...content);
  };
  const { label, detail, cards, actions, urgent } = entry;
  const text = make("span", "", make("b", "", make("bdi", "", label)));
  if (detail.length) text.append(make("small", "", spell(detail)));
  const content = cards.length ? [fan(cards), text] : [text];
  const classes = urgent ? "tile calling" : "tile";
  if (entry.send || entry.behind.length) return buttonFor(classes, entry, ...content);
  const answers = actions.map((one) => buttonFor(one.urgent ? "primary" : "plain", one, one.label));
  const group = { class: classes, role: "group", "aria-label": label };
  return make("div", group, ...content, make("div", "answers", ...answers));
}

const buttons = () => [...root.querySelectorAll("button")];

/** Of the buttons. Those of a hidden page have no box. */
function placesInSight() {
  return buttons()
    .map((one) => ({ key: one.dataset.key, box: one.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > 0 && box.top < innerHeight)
    .map(({ key, box }) => [key, Math.round(box.top / 8)])
    .join();
}

/** @param {string} name @param {"h2" | "h3"} level @param {boolean} small */
function frame(name, level, small) {
  const list = make("div", small ? "tiles small" : "tiles");
  return make("section", { class: "shelf", "data-shelf": name }, make(level), make("p"), list);
}

/**
 * Like `replaceChildren`, but a child that stays keeps its focus and a press that is under way.
 * @template {Element} Parent @param {Parent} parent @param {Element[]} children
 */
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
  return parent;
}
