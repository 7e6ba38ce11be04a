// Building the page. Strings only ever become text nodes or attribute values, never markup.

export const byId = (id) => document.getElementById(id);
export const spaced = (name) => name.replaceAll("_", " ");
export const figure = (number) => number.toLocaleString("en");

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const group = (title, ...children) =>
  html("fieldset", {}, html("legend", { class: "label" }, title), ...children);

export const chip = (text, input, label = {}) =>
  html("label", { ...label, class: `chip ${label.class ?? ""}` }, html("input", { type: "checkbox", ...input }), text);

export const select = (options, chosen, attributes) =>
  html("select", attributes, options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)));

export function indexForm(open) {
  const input = html("input", { type: "number", id: "index", min: 0, required: true, "aria-label": "Index" });
  const submit = (event) => {
    event.preventDefault();
    open(input.valueAsNumber);
  };
  return group("Go to index", html("form", { class: "row", submit }, input, html("button", {}, "Open")));
}

export function copies(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    button.textContent = await navigator.clipboard.writeText(text()).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (button.textContent = label), 1200);
  });
}
