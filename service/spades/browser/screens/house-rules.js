// The rules as form fields, and as a list to read. Their values come from the server; only labels are here.

import { matters } from "../rules.js";
import { field, select } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";

const STANDARD_TARGETS = [300, 500];

/**
 * The fields follow the preset, but for those in `changes`, which holds what the player has set by hand.
 * `chosen()` is the preset with whatever differs from it, and `resolved()` all the rules that it comes to.
 * `presets` has a list for each variant, since a game with no partners drops some of a preset's rules.
 */
export function houseRules(presets, changes, chosenVariant) {
  const labels = Object.fromEntries(presets.partnership.map(({ name }) => [name, presetName(name)]));
  const preset = select("preset", labels, changes.preset);
  const options = Object.entries(words.rules.options);
  const controls = options.map(([name, { values }]) =>
    values ? select(name, values) : el("input", { name, type: "number" }),
  );
  const [target, ...otherFields] = options.map(([, { label }], place) => field(label, controls[place]));
  // One that the variant lacks is left for the server to refuse, with its reason.
  const defaults = () =>
    [...presets[chosenVariant()], ...presets.partnership].find(({ name }) => name === preset.value).rules;
  const overrides = () => Object.fromEntries(changed().map((control) => [control.name, valueOf(control)]));
  const resolved = () => ({ ...defaults(), ...overrides() });
  const differs = (control) => ![undefined, defaults()[control.name] ?? 0].includes(valueOf(control));
  const changed = () => controls.filter(differs);

  function show() {
    for (const control of controls) {
      const { empty } = words.rules.options[control.name];
      const usual = defaults()[control.name] ?? "";
      control.placeholder = empty ?? usual;
      control.value = changes[control.name] ?? usual;
    }
  }

  function chosen() {
    const rules = overrides();
    // "custom" is the same game, with any target. A player need not know that.
    const [low, high] = STANDARD_TARGETS;
    const isCustom = preset.value === "standard" && (rules.target_score < low || rules.target_score > high);
    return { preset: isCustom ? "custom" : preset.value, ...rules };
  }

  preset.addEventListener("input", show);
  show();
  const mainFields = [field(words.rules.preset, preset), target];
  return { preset, mainFields, otherFields, changed, chosen, resolved, show };
}

/** The server's message about a field, as a form would put it. */
export function inFormWords(name, message) {
  const { options, variant, variants, quoted, wholeNumber, losingScore } = words.rules;
  const range = message.match(/-?\d+/g) ?? [];
  if (name === "losing_score") return losingScore;
  if (range.length === 2) return wholeNumber(...range);
  const values = Object.values(options).flatMap((option) => Object.entries(option.values ?? {}));
  const labels = new Map([
    ...values.filter(([name]) => name.includes("_")),
    ...Object.entries(variants),
    ...Object.entries(options).map(([name, option]) => [name, option.label]),
    ["variant", variant],
  ]);
  return message.replace(/[\p{L}\d_]+/gu, (name) => (labels.has(name) ? quoted(labels.get(name)) : name));
}

export function rulesInForce(view) {
  const { rules } = view;
  const entries = Object.entries(words.rules.options)
    .filter(([name]) => name in rules && matters(name, rules))
    .map(([name, { label, values }]) => [
      el("dt", label),
      el("dd", values?.[rules[name]] ?? String(rules[name])),
    ]);
  const house = whatDiffers(view);
  const title = words.labelled(words.rules.preset, gameName(rules));
  return el(
    "details",
    el("summary", title, house && ` ${words.rules.houseRuleCount(house.children.length)}`),
    house,
    el("dl.rules", entries),
  );
}

/** A list of all that is not as in the standard game, if anything is. */
export function whatDiffers(view) {
  const lines = [...words.guide.departures(view.rules), ...words.guide.clocks(view, words.timeLeft)];
  return lines.some(Boolean) && el("ul.house", lines.map((line) => line && el("li", line)));
}

/** The few rules that a game is known by, or nothing for the classic game. */
export const highlights = (rules) => words.rules.highlights(rules).filter(Boolean).join(" ");

export const gameName = ({ preset, variant }) =>
  [presetName(preset), words.rules.variants[variant]].filter(Boolean).join(" – ");

const presetName = (name) => words.rules.presets[name] ?? name;

function valueOf({ name, type, value, validity }) {
  if (type !== "number") return { true: true, false: false }[value] ?? value;
  if (validity.badInput) return "?"; // for the server to refuse, with the range that it wants
  if (value !== "") return Number(value);
  return words.rules.options[name].empty ? 0 : undefined;
}
