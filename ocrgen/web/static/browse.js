// The filters of a dataset.

import * as address from "./address.js";
import { byId, figure, group, html, indexForm, select, spaced } from "./dom.js";

const FILTERS = { lang: "Language", kind: "Kind", degradation: "Degradation" };

export const label = "dataset";
export const outline = ({ counts }) => Object.values(counts).map((own) => Object.keys(own).sort());
export const status = ({ first, indices, matches }) =>
  matches ? `${figure(first + 1)}–${figure(first + indices.length)} of ${figure(matches)}` : "No sample matches";

const nameOf = (filter, value, names) => (filter === "lang" && names[value]) || spaced(value);

/** Each choice says how many samples it would leave, given the other filters. */
export function show({ count, shards, seed, counts, names }) {
  byId("mode").textContent = `samples ${figure(count)} · shards ${figure(shards)} · seed ${seed}`;
  for (const filter in FILTERS) {
    for (const option of byId(filter).options) {
      if (option.value) option.text = `${nameOf(filter, option.value, names)} · ${figure(counts[filter][option.value] ?? 0)}`;
    }
  }
}

export function controls({ counts, names }, open) {
  const menu = ([filter, title]) => {
    const values = new Set([...Object.keys(counts[filter]), address.get(filter)].filter(Boolean));
    const options = [...values].map((value) => [value, nameOf(filter, value, names)]);
    options.sort((one, other) => one[1].localeCompare(other[1], "en"));
    const change = (event) => address.go({ [filter]: event.target.value, start: "" });
    const attributes = { id: filter, "aria-label": title, change };
    return group(title, html("div", { class: "row" }, select([["", "Any"], ...options], address.get(filter), attributes)));
  };
  return [indexForm(open), ...Object.entries(FILTERS).map(menu)];
}
