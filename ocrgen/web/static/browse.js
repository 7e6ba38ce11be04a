// The filters of a dataset.

import * as address from "./address.js";
import { byId, figure, group, html, indexForm, select, spaced } from "./dom.js";

export const label = "dataset";
export const outline = (view) => view.counts;
export const status = ({ first, indices, matches }) =>
  matches ? `${figure(first + 1)}–${figure(first + indices.length)} of ${figure(matches)}` : "No sample matches";

export function show({ count, shards, seed }) {
  byId("mode").textContent = `samples ${figure(count)} · shards ${figure(shards)} · seed ${seed}`;
}

export function controls({ counts, names }, change, go) {
  const filter = (name, title, text) => {
    const options = Object.entries(counts[name]).map(([value, count]) => [value, `${text(value)} · ${figure(count)}`]);
    options.sort((one, other) => one[1].localeCompare(other[1], "en"));
    const menu = select([["", "Any"], ...options], address.get(name), {
      id: name,
      "aria-label": title,
      change: (event) => change({ [name]: event.target.value, start: "" }),
    });
    return group(title, html("div", { class: "row" }, menu));
  };
  return [
    indexForm(go),
    filter("lang", "Language", (tag) => names[tag]),
    filter("kind", "Kind", spaced),
    filter("degradation", "Degradation", spaced),
  ];
}
