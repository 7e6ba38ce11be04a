// One sample, large, with its overlays and labels. The address says which of them show.

import * as address from "./address.js";
import { byId, chip, copies, svg } from "./dom.js";
import { facts, wordsOf } from "./facts.js";
import { showsPixel } from "./pointer.js";
import { Zoom } from "./zoom.js";

const LAYERS = { blocks: "blocks", lines: "lines", words: "words", illegible: "not legible", order: "reading order" };
const USUAL_LAYERS = "words,illegible";
const VERSIONS = { image: "image", twin: "twin", mask: "mask", clean: "no text" };
const PAN = 80; // screen pixels for each press of a key

const [dialog, picture] = [byId("detail"), byId("picture")];
const zoom = new Zoom(picture, (scale, byUser) => {
  byId("scale").textContent = sample ? `${Math.round(100 * scale)}%` : "";
  if (byUser) address.note({ zoom: zoom.text });
});
let sample, described;
let choices = {};

/** The overlays, picture and panels of the last open sample, for the next. */
export const lastChoices = () => choices;

/** Opens at once, and dims what is there until `show` is called. */
export function expect(index) {
  if (String(sample?.record.index) !== index && !dialog.open) show(undefined);
  byId("title").textContent = `Sample ${index}`;
  dialog.setAttribute("aria-busy", true);
  if (!dialog.open) dialog.showModal();
}

/** With no sample, as after a failure, nothing is left of the last one. */
export function show(shown) {
  sample = shown;
  dialog.setAttribute("aria-busy", false);
  byId("outdated").hidden = true;
  const names = Object.keys(VERSIONS).filter((name) => sample?.pictures[name]);
  const choice = (value) => chip(VERSIONS[value], { type: "radio", name: "version", value });
  byId("versions").replaceChildren(...(names.length > 1 ? names.map(choice) : []));
  draw();
}

/** For when nothing can be drawn: the sample as it last was, if it is at hand. */
export function showOutOfDate(inGrid) {
  show(String(sample?.record.index) === address.get("sample") ? sample : inGrid);
  byId("outdated").hidden = !sample;
}

export function close() {
  dialog.close();
}

export function draw() {
  choices = Object.fromEntries(["picture", "layers", "panels"].map((name) => [name, address.get(name)]));
  const layers = (choices.layers || USUAL_LAYERS).split(",");
  const version = Object.keys(sample?.pictures ?? {}).includes(choices.picture) ? choices.picture : "image";
  for (const input of byId("tools").querySelectorAll("input")) input.checked = [version, ...layers].includes(input.value);
  const record = version === "twin" ? sample.twin : sample?.record;
  if (record !== described) byId("facts").replaceChildren(...(record ? facts(record, sample.languages) : []));
  described = record;
  byId("save").hidden = !record;
  if (!record) return [picture, byId("about"), byId("scale")].forEach((part) => part.replaceChildren());
  const { index, kind, lang, width, height } = record;
  const href = sample.pictures[version];
  byId("about").textContent = `${kind} · ${sample.languages[lang].name} · ${width}×${height}`;
  byId("save").href = href;
  byId("save").download = `${String(index).padStart(9, "0")}-${version}`;
  picture.replaceChildren(svg("image", { href, width, height }), ...overlays(record, layers));
  zoom.show(record, address.get("zoom"));
}

function overlays(record, layers) {
  const outlines = (parts) =>
    parts.map(({ polygon, text, role, font }) =>
      svg("polygon", { points: polygon.join(" ") }, svg("title", {}, [text, role, font].filter(Boolean).join("\n"))));
  const drawn = {
    blocks: () => outlines(record.blocks),
    lines: () => outlines(record.lines),
    words: () => outlines(wordsOf(record, true)),
    illegible: () => outlines(wordsOf(record, false)),
    order: () => readingOrder(record),
  };
  return Object.keys(LAYERS).filter((name) => layers.includes(name)).map((name) => svg("g", { class: name }, drawn[name]()));
}

/** A path through the lines' beginnings, with a number on each block's first. */
function readingOrder({ lines, width, height }) {
  const radius = Math.max(width, height) / 100;
  const starts = lines.map(({ polygon, direction }) => polygon[direction === "ltr" ? 0 : polygon.length / 2 - 1]);
  const firsts = starts.filter((_, at) => lines[at].block !== lines[at - 1]?.block);
  const numbers = firsts.flatMap(([x, y], at) => [
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "font-size": radius * 1.15 }, String(at + 1)),
  ]);
  return [svg("polyline", { points: starts.join(" ") }), ...numbers];
}

/** `step` is given "earlier" or "later". */
export function onStep(step) {
  for (const way of ["earlier", "later"]) byId(way).addEventListener("click", () => step(way));
  document.addEventListener("keydown", (event) => {
    if (!dialog.open || event.altKey || event.ctrlKey || event.metaKey) return;
    zoom.actions[event.key]?.();
    const [across, down] = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
    if (across === undefined || event.target.type === "radio") return;
    if (event.shiftKey) zoom.pan(PAN * across, PAN * down);
    else if (across) step(across > 0 ? "earlier" : "later");
  });
}

const chosen = (id) => [...byId(id).querySelectorAll(":checked")].map((input) => input.value).join();
byId("layers").append(...Object.entries(LAYERS).map(([value, text]) => chip(text, { value }, { class: value })));
byId("layers").addEventListener("change", () =>
  address.amend({ layers: chosen("layers") === USUAL_LAYERS ? "" : chosen("layers") || "none" }));
byId("versions").addEventListener("change", () => address.amend({ picture: chosen("versions").replace("image", "") }));
for (const button of byId("zoom").querySelectorAll("button")) button.addEventListener("click", zoom.actions[button.value]);
byId("close").addEventListener("click", address.closeSample);
dialog.addEventListener("cancel", address.closeSample); // Escape, or a phone's Back
copies(byId("link"), address.link);
showsPixel(picture, byId("pixel"));
