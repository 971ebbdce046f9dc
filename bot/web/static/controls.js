// The buttons of a game: those always at hand, the menu, and the panel of a result or a challenge.

import { choice, confirmFirst, openDialog, openHelp, paragraphs } from "./dialogs.js";
import { button, byId, icon, iconButton, make } from "./dom.js";
import { resultFigures } from "./figures.js";
import { toast } from "./notices.js";
import { standingsOf } from "./race.js";
import { openSettings } from "./settings.js";
import { say, spell } from "./words.js";

/** @import {Control, Message, View} from "./types.js" */

const ON_BAR = ["undo", "redo", "hint", "follow", "home", "restart", "redeal"];
const ANSWERS = ["count", "play-on"];
const WHEN_NOT = [...ON_BAR, ...ANSWERS, "react", "skip"];
// An offer to count moves no button that a thumb may be on its way to.
const WHEN_ASKED = ["undo", "play-on", "home", "count", "react"];
const FOLDED = { stock: "from_stock", graded: "new_by_grade" };
const LEADING = ["accept", "rematch", "again", "standings", "share", "computer"];

export class Controls {
  /** @type {View | null} */
  #view = null;
  /** The last question. @type {{control: Control, takeBack: () => void} | null} */
  #asked = null;
  #actions;

  /** @param {{send: (message: Message) => void, lobby: () => void}} actions */
  constructor(actions) {
    this.#actions = actions;
    byId("notes").addEventListener("click", () => this.#openStory());
  }

  label() {
    byId("controls").setAttribute("aria-label", say("controls"));
    byId("leave").replaceChildren(iconButton("lobby", say("lobby"), this.#actions.lobby));
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    const bar = byId("controls");
    const named = (/** @type {string} */ name) => view.controls.filter((one) => one.name === name);
    const shown = (ANSWERS.flatMap(named).length > 1 ? WHEN_ASKED : WHEN_NOT).flatMap(named);
    /** @type {[string, string, boolean, boolean?][]} */
    const tools = shown.map((one) => [one.name, one.label, one.enabled, one.pressing]);
    if (view.result) tools.push(["result", say("result"), true]);
    tools.push(["more", say("more"), true]);
    // The buttons are kept, as a view may come between a press and its release.
    while (bar.children.length > tools.length) bar.lastElementChild?.remove();
    for (const [i, [name, label, enabled, pressing]] of tools.entries()) {
      const tool = /** @type {HTMLElement} */ (bar.children[i] ?? bar.appendChild(this.#tool()));
      if (tool.dataset.control !== name || tool.textContent !== label) {
        tool.replaceChildren(icon(name), make("span", "", label));
      }
      tool.dataset.control = name;
      tool.setAttribute("aria-disabled", String(!enabled));
      tool.classList.toggle("urgent", Boolean(pressing));
    }
    this.#showWayBack(named("rewind")[0]);
    if (view.status === "running") this.hidePanel();
    const asked = this.#asked;
    if (asked && spell(this.#current(asked.control)?.confirm) !== spell(asked.control.confirm)) {
      asked.takeBack();
    }
  }

  /** @param {Control | undefined} control */
  #showWayBack(control) {
    const strip = byId("way-back");
    if (control && strip.textContent !== control.label) {
      strip.replaceChildren(button("primary", () => this.use("rewind"), control.label));
    }
    strip.toggleAttribute("hidden", !control);
  }

  /** A menu or a question may have stood open while the game went on. @param {Control} control */
  #current({ name, label }) {
    return this.#view?.controls.find((one) => one.name === name && one.label === label);
  }

  #tool() {
    const tool = button("tool", () => {
      const name = tool.dataset.control ?? "";
      if (name === "more") this.#openMenu();
      else if (name === "result") this.showPanel();
      else if (tool.getAttribute("aria-disabled") !== "true") this.use(name);
    });
    return tool;
  }

  /** The first of these that the game has. If it is off, the bot says why. @param {...string} names */
  use(...names) {
    const control = this.#view?.controls.find(({ name }) => names.includes(name));
    if (control) this.#run(control);
  }

  /** @param {Control} shown */
  #run(shown) {
    const control = this.#current(shown);
    if (!control) return toast(say("moved_on"));
    const { label, confirm, send } = control;
    const act = () => this.#actions.send(send);
    if (confirm) this.#asked = { control, takeBack: confirmFirst(label, confirm, act) };
    else act();
  }

  #openMenu() {
    const controls = this.#view?.controls ?? [];
    const rest = controls.filter(
      ({ name, enabled }) => enabled && ![...ON_BAR, "react"].includes(name),
    );
    const choices = (/** @type {(name: string) => boolean} */ isWanted) =>
      rest
        .filter(({ name }) => isWanted(name))
        .map((one) => choice(one.label, () => this.#run(one)));
    // These can be many, and would push the rest out of sight.
    const folded = Object.entries(FOLDED).flatMap(([name, key]) => {
      const list = choices((other) => other === name);
      const open = () => openDialog(say(key), make("div", "menu", ...list));
      return list.length ? [choice(`${say(key)}…`, open)] : [];
    });
    const ofGame = [...folded, ...choices((name) => !(name in FOLDED))];
    const always = [
      choice(say("story"), () => this.#openStory()),
      choice(say("rules"), () => this.#actions.send({ type: "rules", game: this.#view?.game })),
      choice(say("settings"), openSettings),
      choice(say("help"), openHelp),
      choice(say("lobby"), this.#actions.lobby),
    ];
    const lists = [ofGame, always].filter((list) => list.length);
    openDialog(say("more"), ...lists.map((list) => make("div", "menu", ...list)));
  }

  #openStory() {
    const view = this.#view;
    if (view?.variant.match && ["running", "over"].includes(view.status)) {
      this.#actions.send({ type: "story", game: view.game });
    } else if (view)
      openDialog(say("story"), ...paragraphs([view.heading, ...view.told, ...view.notes]));
  }

  hidePanel() {
    byId("panel").toggleAttribute("hidden", true);
  }

  /** For a game that has not begun, or is over. */
  showPanel() {
    const view = this.#view;
    if (!view || view.status === "running") return;
    const panel = byId("panel");
    const isCountdown = view.status === "countdown";
    const title = view.result?.headline ?? (isCountdown ? say("get_ready") : spell(view.heading));
    const close = iconButton("close", say("close"), () => this.hidePanel());
    const offered = view.controls.filter(
      ({ name, enabled }) => enabled && !(name in FOLDED) && name !== "react",
    );
    const leading = offered.find(({ name }) => LEADING.includes(name));
    const answers = offered.map((control) =>
      button(control === leading ? "primary" : "plain", () => this.#run(control), control.label),
    );
    if (!isCountdown) answers.push(button("plain", this.#actions.lobby, say("lobby")));
    /** @type {Element[]} */
    const lines = paragraphs([...(view.result?.lines ?? []), ...view.notes]);
    if (isCountdown) lines.unshift(make("div", "countdown", "\u00a0"));
    lines.splice(1, 0, ...resultFigures(view.result?.figures));
    if (view.result?.racers?.length) lines.splice(1, 0, ...standingsOf(view.result.racers));
    panel.replaceChildren(
      make("div", "head", make("h2", "", title), view.result ? close : ""),
      make("div", "body", ...lines, make("div", "answers", ...answers)),
    );
    panel.setAttribute("aria-label", title);
    panel.hidden = false;
    panel.focus();
  }
}
