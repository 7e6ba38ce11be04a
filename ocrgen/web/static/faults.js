// The one place where an error shows: above the grid, or in the open sample.

import { byId, html } from "./dom.js";

const faults = { page: null, cells: null, sample: null };

/** Sets or clears the messages of the whole `page`, of some `cells`, or of the open `sample`. */
export function say(messages = {}) {
  Object.assign(faults, messages);
  const [alert, open] = [byId("error"), byId("detail").open];
  const text = faults.page ?? (open ? faults.sample : faults.cells) ?? "";
  const home = open ? byId("detail") : document.querySelector("main");
  if (alert.parentNode !== home) open ? home.firstElementChild.after(alert) : home.prepend(alert);
  alert.hidden = !text;
  if (alert.firstChild?.textContent !== text) alert.replaceChildren(text);
  const stuck = faults.page && location.search && !byId("controls").firstChild;
  if (stuck && !alert.firstElementChild) alert.append(" ", html("a", { href: "./" }, "Start afresh"));
}
