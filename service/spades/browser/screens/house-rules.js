// The rules as form fields, and as a list to read. Their values come from the server; only labels are here.

import { field, select } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { words } from "../words/words.js";

/** The fields follow the preset. `chosen()` is the preset with whatever the player has changed. */
export function houseRules(presets) {
  const labels = Object.fromEntries(presets.map(({ name }) => [name, presetName(name)]));
  const preset = select("preset", labels);
  const options = Object.entries(words.rules.options);
  const controls = options.map(([name, { values }]) =>
    values ? select(name, values) : el("input", { name, type: "number" }),
  );
  const [target, ...otherFields] = options.map(([, { label }], place) => field(label, controls[place]));
  const about = el("p.about");
  const defaults = () => presets.find(({ name }) => name === preset.value).rules;

  function reset() {
    for (const control of controls) control.value = control.placeholder = defaults()[control.name] ?? "";
    fill(about, words.rules.presets[preset.value]?.about);
  }

  function chosen() {
    const changed = controls.filter(({ name, value }) => value !== "" && value !== String(defaults()[name]));
    return {
      preset: preset.value,
      ...Object.fromEntries(changed.map((control) => [control.name, valueOf(control)])),
    };
  }

  preset.addEventListener("change", reset);
  reset();
  return { mainFields: [field(words.rules.preset, preset), target], otherFields, about, chosen };
}

export function rulesInForce(rules) {
  const entries = Object.entries(words.rules.options)
    .filter(([name]) => name in rules)
    .map(([name, { label, values }]) => [
      el("dt", label),
      el("dd", values?.[rules[name]] ?? String(rules[name])),
    ]);
  const title = words.labelled(words.rules.preset, presetName(rules.preset));
  return el("details", el("summary", title), el("dl.rules", entries));
}

const presetName = (name) => words.rules.presets[name]?.name ?? name;

function valueOf({ type, value }) {
  if (type === "number") return Number(value);
  return { true: true, false: false }[value] ?? value;
}
