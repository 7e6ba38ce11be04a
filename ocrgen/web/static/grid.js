// The grid's cells. Each holds a sample or its failure, and is stale from a change until it is filled again.

import * as address from "./address.js";
import { byId, html } from "./dom.js";
import { directionOf } from "./facts.js";

const grid = byId("grid");
const samples = new WeakMap(); // by cell

export const cellOf = (index) => [...grid.children].find((cell) => cell.dataset.index === String(index));
export const sampleOf = (index) => samples.get(cellOf(index));

export function setBusy(busy) {
  grid.setAttribute("aria-busy", busy);
  if (busy) for (const cell of grid.children) cell.classList.add("stale");
}

export function layOut({ indices, crops }) {
  grid.classList.toggle("crops", crops);
  while (grid.children.length > indices.length) grid.lastChild.remove();
  while (grid.children.length < indices.length) grid.append(html("a", { class: "cell waiting" }));
}

export function fill(place, index, { sample, error }) {
  const cell = grid.children[place];
  samples.set(cell, sample);
  cell.className = error ? "cell failed" : "cell";
  cell.href = address.changed({ sample: index, zoom: "" });
  cell.dataset.index = index;
  const number = html("b", {}, String(index));
  if (error) return cell.replaceChildren(html("div", { title: error }, error), html("p", {}, number, "failed"));
  const { kind, lang, text, lines } = sample.record;
  const label = html("div", { class: "text", lang, dir: directionOf(text, sample.languages[lang].rtl, lines), title: text }, text);
  cell.replaceChildren(
    html("img", { src: sample.pictures.image, alt: text.slice(0, 80) || "No legible text" }),
    grid.classList.contains("crops") ? label : "",
    html("p", {}, number, html("span", {}, kind), html("span", { class: "quiet" }, sample.languages[lang].name)),
  );
}

export function onOpen(open) {
  grid.addEventListener("click", (event) => {
    const index = event.target.closest(".cell")?.dataset.index;
    if (!index || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(index);
  });
}

grid.addEventListener("keydown", (event) => {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!by || event.altKey) return;
  event.preventDefault();
  const place = [...grid.children].indexOf(event.target);
  grid.children[place < 0 ? 0 : place + by]?.focus();
});
byId("skip").addEventListener("click", (event) => {
  event.preventDefault(); // a fragment would add an entry to the history
  grid.focus();
});
