// The grid: it asks for a page of indices, then swaps each cell as its sample arrives.

import * as address from "./address.js";
import * as blanks from "./blanks.js";
import * as browse from "./browse.js";
import * as detail from "./detail.js";
import { byId, copies, html } from "./dom.js";
import * as live from "./live.js";

const WATCH_EVERY = 200; // milliseconds
const LANES = 2; // requests at a time; more would only queue up in front of the next change

const grid = byId("grid");
const samples = new WeakMap(); // by cell
const about = await address.ask("about");
const mode = { live, browse }[about.mode];
let view, outline, shownQuery, blanksOf;
let revision = about.revision;
let turn = 0;

function say(error) {
  byId("error").hidden = !error;
  byId("error").textContent = error?.message ?? "";
  if (error && location.search && !view) byId("error").append(" ", html("a", { href: "./" }, "Start afresh"));
}

function change(changes) {
  address.set(changes);
  redraw();
}

async function redraw() {
  const mine = ++turn;
  const current = () => mine === turn;
  const query = address.changed({ sample: "" });
  grid.setAttribute("aria-busy", "true");
  try {
    const fresh = await address.ask("view", query);
    if (!current()) return;
    [view, shownQuery] = [fresh, query];
    say(null);
    layOut();
    const waiting = [...view.indices.entries()];
    const lane = async () => {
      while (waiting.length && current()) {
        const [place, index] = waiting.shift();
        await address.ask(`samples/${index}`, query).then(
          (sample) => current() && fill(grid.children[place], sample),
          (error) => current() && say(error),
        );
      }
    };
    const wanted = address.get("sample");
    const elsewhere = wanted && !view.indices.includes(Number(wanted));
    await Promise.all([elsewhere && open(wanted), ...Array.from({ length: LANES }, lane)]);
  } catch (error) {
    if (current()) say(error);
  }
  if (current() && blanksOf !== revision) {
    blanksOf = revision;
    // A fault in the recipe is on show already, and the last blanks stay.
    await address.ask("blanks").then(blanks.show, () => {});
  }
  if (current()) grid.setAttribute("aria-busy", "false");
}

function layOut() {
  // The controls are built again only when their choices change, which keeps the focus where it is.
  const offered = JSON.stringify(mode.outline(view));
  if (offered !== outline) {
    const go = (index) => change({ start: index, sample: index });
    const reset = html("a", { href: "./", class: "quiet" }, "Reset");
    byId("controls").replaceChildren(...mode.controls(view, change, go), reset);
    outline = offered;
  }
  mode.show(view);
  byId("status").textContent = mode.status(view);
  byId("notes").replaceChildren(...view.notes.map((note) => html("li", {}, note)));
  for (const way of ["previous", "next"]) byId(way).disabled = view[way] === null;
  grid.classList.toggle("crops", view.crops);
  while (grid.children.length > view.indices.length) grid.lastChild.remove();
  for (const cell of grid.children) cell.classList.add("stale");
  while (grid.children.length < view.indices.length) grid.append(html("a", { class: "cell waiting" }));
}

function fill(cell, sample) {
  const { index, kind, lang, text } = sample.record;
  samples.set(cell, sample);
  cell.className = "cell";
  cell.href = address.changed({ sample: index });
  cell.dataset.index = index;
  cell.replaceChildren(
    html("img", { src: sample.pictures.image, alt: text.slice(0, 80) || "No legible text" }),
    html("p", {}, html("b", {}, String(index)), html("span", {}, kind), html("span", { class: "quiet" }, sample.languages[lang].name)),
  );
  if (address.get("sample") === String(index)) present(sample);
}

const cellOf = (index) => [...grid.children].find((cell) => cell.dataset.index === String(index));

function present(sample) {
  const cell = cellOf(sample.record.index);
  address.set({ sample: sample.record.index });
  detail.show(sample);
  byId("earlier").disabled = !cell || (!cell.previousSibling && view.previous === null);
  byId("later").disabled = !cell || (!cell.nextSibling && view.next === null);
}

async function open(index) {
  try {
    const sample = await address.ask(`samples/${Number(index)}`, shownQuery);
    if (address.get("sample") === index) present(sample);
  } catch (error) {
    address.set({ sample: "" });
    say(error);
  }
}

/** The next or previous sample, on another page if need be. */
function step(by) {
  const cell = cellOf(address.get("sample"));
  const neighbour = by > 0 ? cell?.nextSibling : cell?.previousSibling;
  if (samples.has(neighbour)) present(samples.get(neighbour));
  else if (cell && !neighbour && by > 0 && view.next !== null) change({ start: view.next, sample: view.next });
  else if (cell && !neighbour && by < 0 && view.previous !== null) change({ start: view.previous, sample: view.before });
}

async function watch() {
  const now = await address.ask("about").then((answer) => answer.revision, say);
  const changed = now && now !== revision;
  revision = now;
  if (changed) redraw();
  setTimeout(watch, now ? WATCH_EVERY : 10 * WATCH_EVERY);
}

grid.addEventListener("click", (event) => {
  const sample = samples.get(event.target.closest(".cell"));
  if (!sample || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  present(sample);
});
grid.addEventListener("keydown", (event) => {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!by || event.altKey) return;
  event.preventDefault();
  const place = [...grid.children].indexOf(event.target);
  grid.children[place < 0 ? 0 : place + by]?.focus();
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && byId("detail").open && !event.altKey && event.target.type !== "radio") step(by);
});
byId("detail").addEventListener("close", () => {
  cellOf(address.get("sample"))?.focus();
  address.set({ sample: "" });
});
byId("close").addEventListener("click", () => byId("detail").close());
byId("earlier").addEventListener("click", () => step(-1));
byId("later").addEventListener("click", () => step(1));
for (const way of ["previous", "next"]) byId(way).addEventListener("click", () => change({ start: view[way] || "" }));
for (const button of document.querySelectorAll("[data-copy]")) copies(button, () => byId(button.dataset.copy).textContent);
copies(byId("link"), () => location.href);

const narrow = matchMedia("(max-width: 800px)");
const fold = () => (byId("panel").open = !narrow.matches);
narrow.addEventListener("change", fold);
fold();
document.title = `${about.name} · ocrgen`;
byId("name").textContent = about.name.split(/[\\/]/).at(-1);
byId("name").title = about.name;
byId("mode").textContent = mode.label;
redraw();
if (about.revision) setTimeout(watch, WATCH_EVERY);
