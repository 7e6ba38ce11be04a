// The controls of a recipe.

import * as address from "./address.js";
import { byId, chip, figure, group, html, indexForm, select, spaced } from "./dom.js";

export const label = "live preview";
export const outline = (view) => [view.choices, view.recipe];
export const status = (view) => `${figure(view.indices[0])}–${figure(view.indices.at(-1))}`;

export function show(view) {
  byId("takeaway").hidden = false;
  byId("command").textContent = view.command;
  byId("yaml").textContent = view.yaml;
}

export function controls({ choices, names, recipe }, open) {
  const chips = (name) => {
    const chosen = address.list(name);
    const read = () => address.go({ [name]: [...box.querySelectorAll(":checked")].map((input) => input.value) });
    const one = (value) => {
      const title = name === "lang" ? names[value] : null;
      return chip(value, { name, value, checked: chosen.includes(value), "aria-label": title }, { title });
    };
    const box = html("div", { class: "chips", change: read }, choices[name].map(one));
    return box;
  };
  const menu = (name, title, text) =>
    html("div", { class: "row" },
      select([["", "As in the recipe"], ...choices[name].map((value) => [value, text(value)])], address.get(name), {
        id: name,
        "aria-label": title,
        change: (event) => address.go({ [name]: event.target.value }),
      }));
  const extra = (name, text) =>
    chip(text, {
      name,
      checked: address.get(name) ? address.get(name) === "true" : recipe[name],
      change: ({ target }) => address.go({ [name]: target.checked === recipe[name] ? "" : target.checked }),
    });
  return [
    group("Seed", seed(recipe.seed)),
    group("Kinds", chips("kinds")),
    group("Languages", chips("lang")),
    group("Font styles", chips("styles")),
    group("Degradation", menu("degrade", "Preset", (preset) => preset), effects(choices.effects)),
    group("Translate into", menu("to", "Translate into", (tag) => names[tag])),
    group("Add", html("div", { class: "chips" }, extra("twin", "twin"), extra("masks", "mask"))),
    indexForm(open),
  ];
}

function seed(usual) {
  let typing = false; // the digits of one number are one change
  const read = () => {
    if (!input.validity.valid || input.value === address.get("seed")) return;
    (typing ? address.amend : address.go)({ seed: input.value });
    typing = true;
  };
  const done = () => (typing = false);
  const value = address.get("seed") || usual;
  const input = html("input", { type: "number", id: "seed", value, "aria-label": "Seed", input: read, change: done, blur: done });
  const shuffle = () => {
    input.value = Math.floor(Math.random() * 1e5);
    address.go({ seed: input.value });
  };
  return html("div", { class: "row" }, input, html("button", { click: shuffle }, "Shuffle"));
}

function effects(names) {
  const wishes = new Map(address.list("effects").map((wish) => wish.split(":")));
  const row = (name) => {
    const wish = wishes.get(name) ?? "";
    const forced = wish !== "" && wish !== "off";
    const id = `effect-${name}`;
    const mode = select([["", "auto"], ["off", "never"], ["on", "always"]], forced ? "on" : wish, { id });
    const strength = html("input", {
      type: "range", min: 0, max: 1, step: 0.05, value: forced ? wish : 0.5, "aria-label": `Strength of ${spaced(name)}`,
    });
    const dress = () => {
      strength.hidden = mode.value !== "on";
      strength.title = `strength ${strength.value}`;
      line.classList.toggle("changed", mode.value !== "");
    };
    const read = () => {
      if (mode.value) wishes.set(name, mode.value === "on" ? strength.value : "off");
      else wishes.delete(name);
      dress();
      address.go({ effects: [...wishes].map((pair) => pair.join(":")) });
    };
    const line = html("div", { class: "effect", change: read }, html("label", { for: id }, spaced(name)), mode, strength);
    dress();
    return line;
  };
  const hint = html("p", { class: "quiet" }, "“Always” means in every scene that it suits.");
  return html("details", { open: wishes.size > 0 }, html("summary", {}, "Each degradation"), hint, names.map(row));
}
