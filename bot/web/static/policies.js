// Links to the privacy policy and the terms.

import { make } from "./dom.js";
import { say } from "./words.js";

/** Discord's frame may open no window itself. @param {MouseEvent} event @param {string} path */
async function leaveTheFrame(event, path) {
  const address = document.querySelector('meta[name="address"]')?.getAttribute("content");
  if (!address || !new URLSearchParams(location.search).has("frame_id")) return;
  event.preventDefault();
  (await import("./activity.js")).openOutside(address + path);
}

export function policyLinks() {
  const links = ["privacy", "terms"].map((name) => {
    const href = `${name}?language=${document.documentElement.lang}`;
    const link = Object.assign(make("a", "", say(name)), { href, target: "_blank" });
    link.addEventListener("click", (event) => leaveTheFrame(event, href));
    return link;
  });
  return make("div", "policies", ...links);
}
