// The page's sentences, which come from the same catalogue as chat's.

/** @import {Text} from "./types.js" */

/**
 * @type {{language: string, sentences: Record<string, string>,
 *   counted: Record<string, Record<string, string>>, cards: Record<string, string>,
 *   foundations: Record<string, string>, looks: Record<string, string>,
 *   choices: Record<string, {heading: string, labels: Record<string, string>}>}}
 */
export const words = await fetchWords();

/** The page shows that it is loading for as long as this takes. */
async function fetchWords() {
  const address = new URL(`words-${document.documentElement.lang}.json`, import.meta.url);
  for (let tries = 1; ; tries++) {
    try {
      return await (await fetch(address, { signal: AbortSignal.timeout(20_000) })).json();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 500 * Math.min(tries, 10)));
    }
  }
}

let plurals = new Intl.PluralRules(words.language);

let ahead = 0; // seconds, of this device's clock

/** @param {number} now the bot's time */
export function useClock(now) {
  ahead = Date.now() / 1000 - now;
}

/** The player's own language takes the place of the browser's. @param {typeof words} own */
export function useWords(own) {
  Object.assign(words, own);
  plurals = new Intl.PluralRules(words.language);
  document.documentElement.lang = words.language;
}

/** @param {string} key @param {Record<string, string | number>} [values] */
export function say(key, values = {}) {
  const forms = words.counted[key];
  const sentence = forms
    ? (forms[values.count] ?? forms[plurals.select(Number(values.count))] ?? forms.other)
    : words.sentences[key];
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A text of the bot's, with its times in the player's zone. @param {Text | null} [text] */
export function spell(text) {
  return (text ?? []).map((part) => (typeof part === "string" ? part : moment(part))).join("");
}

/** @param {{time: number, style: string}} part */
function moment({ time, style }) {
  // The browser's region writes the date, if it speaks the same language.
  const isOwn = navigator.language.split("-")[0] === words.language.split("-")[0];
  const locale = isOwn ? navigator.language : words.language;
  if (style !== "R") {
    const dateStyle = style === "f" ? "medium" : undefined;
    return new Date(time * 1000).toLocaleString(locale, { dateStyle, timeStyle: "short" });
  }
  const relative = new Intl.RelativeTimeFormat(words.language);
  const minutes = (time - Date.now() / 1000 + ahead) / 60;
  if (Math.abs(minutes) < 1) return relative.format(Math.round(minutes * 60), "second");
  if (Math.abs(minutes) < 90) return relative.format(Math.round(minutes), "minute");
  if (Math.abs(minutes) < 36 * 60) return relative.format(Math.round(minutes / 60), "hour");
  return relative.format(Math.round(minutes / (24 * 60)), "day");
}
