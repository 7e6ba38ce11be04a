// Keeps the page in step with its address and with the files: the controls, the grid and the open sample.

import * as address from "./address.js";
import * as blanks from "./blanks.js";
import * as browse from "./browse.js";
import * as detail from "./detail.js";
import { byId, copies, html } from "./dom.js";
import { say } from "./faults.js";
import * as grid from "./grid.js";
import * as live from "./live.js";
import { ask, watch } from "./server.js";

const LANES = 2; // requests at a time; more would only queue up in front of the next change

const about = await ask("about");
const mode = { live, browse }[about.mode];
let drawing; // what has been asked for since the last change: { query, view, samples }
let view, outline; // the last sound view, and what its controls were built from
let opened; // the sample that is open or on its way: { index, drawing }
let blanksAreStale = true;
let opening = Promise.resolve();
let stepping = Promise.resolve();

/** Gives { sample } or { error }. Those of the grid are asked for once. */
function sampleAt(index, { query, samples }) {
  const asked = samples.get(index) ?? ask(`samples/${encodeURIComponent(index)}`, query).then((sample) => ({ sample }), ({ message }) => ({ error: message }));
  if (samples.has(index)) samples.set(index, asked);
  return asked;
}

function update(travelled) {
  if (address.ofGrid() !== drawing?.query) {
    if (travelled && view) buildControls();
    redraw();
  }
  openSample();
}

async function redraw() {
  const query = address.ofGrid();
  const mine = (drawing = { query, view: ask("view", query), samples: new Map() });
  grid.setBusy(true);
  try {
    const fresh = await mine.view;
    if (mine !== drawing) return;
    view = fresh;
    say({ page: null, cells: null });
    layOut();
    await fillGrid(mine);
  } catch ({ message }) {
    if (mine === drawing) say({ page: message });
  }
  if (mine === drawing && blanksAreStale) {
    blanksAreStale = false;
    // A fault in the recipe is on show already, and the last blanks stay.
    await ask("blanks").then(blanks.show, () => {});
  }
  if (mine === drawing) grid.setBusy(false);
}

function fillGrid(mine) {
  const waiting = [...view.indices.map(String).entries()];
  const errors = [];
  for (const [, index] of waiting) mine.samples.set(index, undefined);
  const lane = async () => {
    while (waiting.length) {
      const [place, index] = waiting.shift();
      const answer = await sampleAt(index, mine);
      if (mine !== drawing) return;
      grid.fill(place, index, answer);
      if (answer.error && errors.push(answer.error)) say({ cells: `${errors.length} of these samples failed: ${errors[0]}` });
    }
  };
  return Promise.all(Array.from({ length: LANES }, lane));
}

function buildControls() {
  const open = (index) => address.go({ start: index || "", sample: index, ...detail.lastChoices() });
  byId("controls").replaceChildren(...mode.controls(view, open), html("a", { href: "./", class: "quiet" }, "Reset"));
}

function layOut() {
  // The controls are built again only when their choices change, which keeps the focus where it is.
  const offered = JSON.stringify(mode.outline(view));
  if (offered !== outline) buildControls();
  outline = offered;
  mode.show(view);
  byId("status").textContent = mode.status(view);
  byId("notes").replaceChildren(...view.notes.map((note) => html("li", {}, note)));
  for (const way of ["previous", "next"]) byId(way).disabled = view[way] === null;
  grid.layOut(view);
}

function openSample() {
  const index = address.get("sample");
  if (!index) {
    detail.close();
    grid.cellOf(opened?.index)?.focus();
    opened = undefined;
  } else if (index === opened?.index && drawing === opened.drawing) {
    detail.draw();
  } else {
    const mine = (opened = { index, drawing });
    detail.expect(index);
    opening = opening.then(() => load(mine)); // one at a time, so that samples stepped past are never drawn
  }
  say(index ? {} : { sample: null });
}

const neighboursOf = (index) =>
  ask(`neighbours/${encodeURIComponent(index)}`, address.ofGrid()).catch(() => ({ earlier: null, later: null }));

async function load(mine) {
  const sound = await mine.drawing.view.then(() => true, () => false);
  if (mine !== opened) return;
  if (!sound) return detail.showOutOfDate(grid.sampleOf(mine.index));
  const [{ sample, error }, neighbours] = await Promise.all([sampleAt(mine.index, mine.drawing), neighboursOf(mine.index)]);
  if (mine !== opened) return;
  for (const way of ["earlier", "later"]) byId(way).disabled = neighbours[way] === null;
  say({ sample: error });
  detail.show(sample);
}

/** Opens the "earlier" or "later" sample. The grid turns its page when that lies just past its end. */
function step(way) {
  stepping = stepping.then(async () => {
    const from = address.get("sample");
    const to = from ? (await neighboursOf(from))[way] : null;
    if (to === null || from !== address.get("sample")) return;
    const leaves = view?.indices.includes(Number(from)) && !view.indices.includes(to);
    const start = leaves ? view[way === "later" ? "next" : "previous"] || "" : address.get("start");
    address.amend({ start, sample: to, zoom: "" });
  });
}

grid.onOpen((index) => address.go({ sample: index, ...detail.lastChoices() }));
detail.onStep(step);
for (const way of ["previous", "next"]) byId(way).addEventListener("click", () => address.go({ start: view[way] || "" }));
for (const button of document.querySelectorAll("[data-copy]")) copies(button, () => byId(button.dataset.copy).textContent);

const narrow = matchMedia("(max-width: 800px)");
const fold = () => (byId("panel").open = !narrow.matches);
narrow.addEventListener("change", fold);
fold();
document.title = `${about.name} · ocrgen`;
byId("name").textContent = about.name.split(/[\\/]/).at(-1);
byId("name").title = about.name;
byId("mode").textContent = mode.label;
address.follow(update);
update();
watch(about, () => {
  blanksAreStale = true;
  redraw();
  openSample();
});
