// One sample, large, with its overlays and labels.

import { byId, chip, html, spaced, svg } from "./dom.js";
import { showsPixel } from "./pointer.js";

const LAYERS = { blocks: "blocks", lines: "lines", words: "words", illegible: "not legible", order: "reading order" };
const VERSIONS = { image: "image", twin: "twin", mask: "mask", clean: "no text" };
const layers = new Set(["words", "illegible"]);
let version = "image";
let sample;
const unfolded = new Set();

byId("layers").append(
  ...Object.entries(LAYERS).map(([name, text]) => {
    const change = ({ target }) => {
      layers[target.checked ? "add" : "delete"](name);
      draw();
    };
    return chip(text, { value: name, checked: layers.has(name), change }, { class: name });
  }),
);

showsPixel(byId("picture"), byId("pixel"));

export function show(shown) {
  sample = shown;
  if (!sample.pictures[version]) version = "image";
  const names = Object.keys(VERSIONS).filter((name) => sample.pictures[name]);
  const choice = (name) => {
    const change = () => {
      version = name;
      draw();
    };
    return chip(VERSIONS[name], { type: "radio", name: "version", value: name, checked: name === version, change });
  };
  byId("versions").replaceChildren(...(names.length > 1 ? names.map(choice) : []));
  draw();
  if (!byId("detail").open) byId("detail").showModal();
}

function draw() {
  const record = version === "twin" ? sample.twin : sample.record;
  const { index, kind, lang, width, height } = record;
  const href = sample.pictures[version];
  byId("title").textContent = `Sample ${index}`;
  byId("about").textContent = `${kind} · ${sample.languages[lang].name} · ${width}×${height}`;
  byId("save").href = href;
  byId("save").download = `${String(index).padStart(9, "0")}-${version}`;
  byId("picture").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("picture").replaceChildren(svg("image", { href, width, height }), ...overlays(record));
  byId("facts").replaceChildren(...facts(record).flat().filter(Boolean));
}

const wordsOf = (record, legible) => record.lines.flatMap((line) => line.words).filter((word) => word.legible === legible);

function overlays(record) {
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
  return Object.keys(LAYERS).filter((name) => layers.has(name)).map((name) => svg("g", { class: name }, drawn[name]()));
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

/** The marker for lost words is the one part of a transcript that was never drawn. */
const markerOf = ({ text, lines }) => text.split(/\s/).find((run) => !lines.some((line) => line.text.includes(run)));

function passage(id, text, lang, lines = [], marker = undefined) {
  if (!text) return html("p", { class: "quiet", id }, "None.");
  // A line's first letter does not tell its direction: Arabic may begin with a Latin name.
  const usual = sample.languages[lang].rtl ? "rtl" : "ltr";
  const paragraph = (said) => {
    const line = lines.find((one) => one.text === said);
    const gap = () => html("bdi", { class: "gap quiet", title: "Words are lost here" }, marker);
    const parts = marker ? said.split(/( )/).map((run) => (run === marker ? gap() : run)) : said;
    return html("p", { lang: line?.lang ?? lang, dir: line?.direction.replace("ttb", "ltr") ?? usual }, parts);
  };
  return html("div", { class: "passage", id, tabindex: 0 }, text.split("\n").map(paragraph));
}

/** A panel that stays as it was left when the next sample is shown. */
function folded(title, content) {
  const toggle = ({ target }) => unfolded[target.open ? "add" : "delete"](title);
  return html("details", { open: unfolded.has(title), toggle }, html("summary", {}, title), content);
}

function exchange({ task, question, answer, reasoning }) {
  const said = (text) => text.split("\n").map((line) => html("p", { dir: "auto" }, line));
  const answered = html("div", { class: "passage", tabindex: 0 }, said(answer));
  return html("section", { class: "exchange" }, html("h3", { class: "label" }, task), said(question), answered, html("pre", { class: "quiet" }, reasoning));
}

function facts(record) {
  const { translation, degradations, structure, questions = [] } = record;
  const heading = (text) => html("h3", { class: "label" }, text);
  const lost = wordsOf(record, false);
  const origin = translation.text && [sample.languages[translation.lang].name, translation.by, !translation.complete && "partial"];
  const degradation = ({ name, strength }) =>
    html("li", {}, html("span", {}, spaced(name)), html("progress", { value: strength, "aria-hidden": "true" }), strength.toFixed(2));
  return [
    heading("Transcript"),
    passage("transcript", record.text, record.lang, record.lines, lost.length && markerOf(record)),
    heading(["Translation", ...(origin || [])].filter(Boolean).join(" · ")),
    passage("translation", translation.text, translation.lang),
    heading("Degradations"),
    degradations.length ? html("ul", { id: "applied" }, degradations.map(degradation)) : html("p", { class: "quiet" }, "None."),
    lost.length && [
      heading(`Not legible, so not in the transcript · ${lost.length}`),
      html("div", { class: "chips", id: "lost" }, lost.map((word) => html("bdi", { class: "chip" }, word.text))),
    ],
    questions.length && folded("Questions", questions.map(exchange)),
    structure && folded("Structure", html("pre", {}, structure)),
    record.lines.length && folded("Fonts", html("pre", {}, [...new Set(record.lines.map((line) => line.font))].join("\n"))),
  ];
}
