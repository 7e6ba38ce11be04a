// A sample's labels, beside its picture.

import * as address from "./address.js";
import { html, spaced } from "./dom.js";

const CODE = ["spot", "locate", "extract", "table", "formula"]; // these answers run left to right in any language
const QUOTATION = /("(?:[^"\\]|\\.)*"|“[^”]*”)/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

export const wordsOf = (record, legible) => record.lines.flatMap((line) => line.words).filter((word) => word.legible === legible);

/** A line's first letter does not tell its direction: Arabic may begin with a Latin name. */
export function directionOf(text, rtl, lines) {
  const drawn = lines.find((line) => line.text === text);
  return drawn?.direction.replace("ttb", "ltr") ?? (rtl && RIGHT_TO_LEFT.test(text) ? "rtl" : "auto");
}

/** The marker for lost words is the one part of a transcript that was never drawn. */
const markerOf = ({ text, lines }) => text.split(/\s/).find((run) => !lines.some((line) => line.text.includes(run)));

const heading = (text) => html("h3", { class: "label" }, text);

/** Quotations keep their own direction, so that Arabic does not reorder the JSON or the English round it. */
const isolated = (text) =>
  text.split(QUOTATION).flatMap((part, at) => (at % 2 ? [part[0], html("bdi", {}, part.slice(1, -1)), part.at(-1)] : part));
const paragraphs = (text) => text.split("\n").map((line) => html("p", { dir: "auto" }, isolated(line)));
const code = (text) => html("div", { class: "passage code", dir: "ltr", tabindex: 0 }, isolated(text));

/** A panel that stays as it was left when the next sample is shown. */
function folded(title, content) {
  const name = title.toLowerCase();
  const click = () => {
    const others = address.list("panels").filter((one) => one !== name);
    address.amend({ panels: panel.open ? others : [...others, name] });
  };
  const panel = html("details", { open: address.list("panels").includes(name) }, html("summary", { click }, title), content);
  return panel;
}

export function facts(record, languages) {
  const { translation, degradations, structure, lines, questions = [] } = record;
  const lost = wordsOf(record, false);

  const passage = (id, text, lang, marker) => {
    if (!text) return html("p", { class: "quiet", id }, "None.");
    const gap = () => html("bdi", { class: "gap quiet", title: "Words are lost here" }, marker);
    const paragraph = (said) => {
      const parts = marker ? said.split(/( )/).map((run) => (run === marker ? gap() : run)) : said;
      const own = lines.find((line) => line.text === said)?.lang ?? lang;
      return html("p", { lang: own, dir: directionOf(said, languages[lang].rtl, lines) }, parts);
    };
    return html("div", { class: "passage", id, tabindex: 0 }, text.split("\n").map(paragraph));
  };
  const exchange = ({ task, question, answer, reasoning }) =>
    html("section", { class: "exchange" },
      heading(task),
      paragraphs(question),
      CODE.includes(task) ? code(answer) : passage(null, answer, task === "translate" ? translation.lang : record.lang),
      html("div", { class: "reasoning quiet" }, paragraphs(reasoning)));
  const origin = translation.text && [languages[translation.lang].name, translation.by, !translation.complete && "partial"];
  const degradation = ({ name, strength }) =>
    html("li", {}, html("span", {}, spaced(name)), html("progress", { value: strength, "aria-hidden": "true" }), strength.toFixed(2));
  return [
    heading("Transcript"),
    passage("transcript", record.text, record.lang, lost.length && markerOf(record)),
    heading(["Translation", ...(origin || [])].filter(Boolean).join(" · ")),
    passage("translation", translation.text, translation.lang),
    heading("Degradations"),
    degradations.length ? html("ul", { id: "applied" }, degradations.map(degradation)) : html("p", { class: "quiet" }, "None."),
    lost.length && [
      heading(`Not legible, so not in the transcript · ${lost.length}`),
      html("div", { class: "chips", id: "lost" }, lost.map((word) => html("bdi", { class: "chip" }, word.text))),
    ],
    questions.length && folded("Questions", questions.map(exchange)),
    structure && folded("Structure", code(structure)),
    lines.length && folded("Fonts", html("pre", {}, [...new Set(lines.map((line) => line.font))].join("\n"))),
  ].flat().filter(Boolean);
}
