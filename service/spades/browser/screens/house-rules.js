// The rules as form fields, and as a list to read. Their values come from the server; only labels are here.

import { field, select } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { words } from "../words/words.js";

/**
 * The fields follow the preset, but for those in `changes`, which holds what the player has set by hand.
 * `chosen()` is the preset with whatever differs from it.
 */
export function houseRules(presets, changes) {
  const labels = Object.fromEntries(presets.map(({ name }) => [name, presetName(name)]));
  const preset = select("preset", labels, changes.preset);
  const options = Object.entries(words.rules.options);
  const controls = options.map(([name, { values }]) =>
    values ? select(name, values) : el("input", { name, type: "number" }),
  );
  const [target, ...otherFields] = options.map(([, { label }], place) => field(label, controls[place]));
  const about = el("p.about");
  const defaults = () => presets.find(({ name }) => name === preset.value).rules;

  function reset() {
    for (const control of controls) {
      const { empty } = words.rules.options[control.name];
      const usual = defaults()[control.name] ?? "";
      control.placeholder = empty ?? usual;
      control.value = changes[control.name] ?? usual;
    }
    fill(about, words.rules.presets[preset.value]?.about);
  }

  function chosen() {
    const values = controls.map((control) => [control.name, valueOf(control)]);
    const differs = ([name, value]) => value !== undefined && value !== (defaults()[name] ?? 0);
    return { preset: preset.value, ...Object.fromEntries(values.filter(differs)) };
  }

  preset.addEventListener("change", reset);
  reset();
  return { mainFields: [field(words.rules.preset, preset), target], otherFields, about, chosen };
}

/** A message of the server's, with the form's labels in place of the API's names for options and presets. */
export function inFormWords(message) {
  const { options, presets, variant, variants, quoted } = words.rules;
  const values = Object.values(options).flatMap((option) => Object.entries(option.values ?? {}));
  const labels = new Map([
    ...values.filter(([name]) => name.includes("_")),
    ...Object.entries(variants),
    ...Object.entries(presets).map(([name, preset]) => [name, preset.name]),
    ...Object.entries(options).map(([name, option]) => [name, option.label]),
    ["variant", variant],
  ]);
  return message.replace(/[\p{L}\d_]+/gu, (name) => (labels.has(name) ? quoted(labels.get(name)) : name));
}

export function rulesInForce(rules) {
  const entries = Object.entries(words.rules.options)
    .filter(([name]) => name in rules)
    .map(([name, { label, values }]) => [
      el("dt", label),
      el("dd", values?.[rules[name]] ?? String(rules[name])),
    ]);
  const names = [presetName(rules.preset), words.rules.variants[rules.variant]].filter(Boolean);
  const title = words.labelled(words.rules.preset, names.join(" – "));
  return el("details", el("summary", title), el("dl.rules", entries));
}

const presetName = (name) => words.rules.presets[name]?.name ?? name;

function valueOf({ name, type, value, validity }) {
  if (type !== "number") return { true: true, false: false }[value] ?? value;
  if (validity.badInput) return "?"; // for the server to refuse, with the range that it wants
  if (value !== "") return Number(value);
  return words.rules.options[name].empty ? 0 : undefined;
}
