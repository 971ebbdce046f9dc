// On a home screen the page has no address bar, and on an iPhone no link leads to it.

import { make } from "./dom.js";
import { say } from "./words.js";

const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** A place to paste a sign-in link, where it is needed. */
export function linkField() {
  if (!isInstalled) return [];
  const input = make("input", { type: "url", autocomplete: "off" });
  const problem = make("small", { role: "alert" });
  input.addEventListener("input", () => {
    const [fragment] = input.value.match(/#link=[\w-]{43}/) ?? [];
    problem.textContent = fragment || !input.value ? "" : say("no_link");
    if (!fragment) return;
    history.replaceState(null, "", location.pathname + fragment);
    location.reload();
  });
  return [make("label", "field", say("paste_link"), input, problem)];
}
