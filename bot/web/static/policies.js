// Links to the privacy policy and the terms.

import { make, meta } from "./dom.js";
import { activity } from "./frame.js";
import { say } from "./words.js";

/** Discord's frame may open no window itself. @param {MouseEvent} event @param {string} path */
function leaveTheFrame(event, path) {
  if (!activity) return;
  event.preventDefault();
  activity.openOutside(meta("address") + path);
}

export function policyLinks() {
  const links = ["privacy", "terms"].map((name) => {
    const href = `${name}?language=${document.documentElement.lang}`;
    const link = make("a", { href, target: "_blank" }, say(name));
    link.addEventListener("click", (event) => leaveTheFrame(event, href));
    return link;
  });
  return make("div", "policies", ...links);
}
