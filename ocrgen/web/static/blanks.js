// The picture that a template stands on, with its boxes. Dragging over it measures a new box.

import { byId, chip, copies, html, svg } from "./dom.js";
import { pixelOf, showsPixel } from "./pointer.js";

export function show({ blanks }) {
  const old = [...byId("blanks").children];
  byId("blanks").replaceChildren(...blanks.map((blank, at) => panel(blank, old[at])));
}

const rectangle = ([left, top, right, bottom], ...children) =>
  svg("rect", { x: left, y: top, width: right - left, height: bottom - top }, ...children);

function copyButton(label, text) {
  const button = html("button", {}, label);
  copies(button, text);
  return button;
}

/** It stays as open and as large as the `old` one that it replaces. */
function panel({ name, picture, width, height, boxes, printed }, old) {
  const size = Math.max(width, height) / 70;
  const named = ({ name, box, key }) => [
    rectangle(box, svg("title", {}, `${key}\nbox: [${box.join(", ")}]`)),
    svg("text", { x: box[0], y: Math.max(size, box[1] - size / 4), "font-size": size }, name),
  ];
  const word = ({ text, quad }) => svg("polygon", { points: quad.join(" ") }, svg("title", {}, text));
  const dragged = svg("g", { class: "order" });
  const sheet = svg("svg", { viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": `The boxes of ${name}` },
    svg("image", { href: picture, width, height }),
    svg("g", { class: "words" }, printed.map(word)),
    svg("g", { class: "blocks" }, boxes.flatMap(named)),
    dragged);
  const pixel = html("output", { class: "pixel", "aria-live": "off" });
  const measured = html("code", {});
  const copyBox = copyButton("Copy the box", () => measured.textContent);
  copyBox.hidden = true;
  showsPixel(sheet, pixel);
  measuresBoxes(sheet, (box) => {
    dragged.replaceChildren(rectangle(box));
    measured.textContent = `box: [${box.join(", ")}]`;
    copyBox.hidden = false;
  });
  const actual = old?.classList.contains("actual") ?? false;
  const zoom = chip("actual size", { checked: actual, change: ({ target }) => whole.classList.toggle("actual", target.checked) });
  const rows = () => printed.map(({ text, quad }) => `${quad},"${text.replaceAll('"', '""')}"\n`).join("");
  const whole = html("details", { class: actual ? "blank actual" : "blank", open: old?.open ?? true },
    html("summary", {}, `${name} · ${width}×${height} · drag to measure a box`),
    html("div", { class: "row" }, zoom, printed.length && copyButton("Copy the printed words", rows), pixel, measured, copyBox),
    html("div", { class: "sheet" }, sheet));
  return whole;
}

function measuresBoxes(sheet, report) {
  let start;
  sheet.addEventListener("pointerdown", (event) => {
    start = pixelOf(sheet, event);
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (!sheet.hasPointerCapture(event.pointerId)) return;
    const { x, y } = pixelOf(sheet, event);
    report([Math.min(start.x, x), Math.min(start.y, y), Math.max(start.x, x), Math.max(start.y, y)]);
  });
}
