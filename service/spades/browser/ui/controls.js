// Buttons and form fields.

import { el } from "./dom.js";
import { report } from "./notices.js";

/** Wraps an action that calls the API: a second press is ignored while it runs, and a failure is shown. */
export function oneAtATime(action, onFailure = report) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    if (running) return;
    running = true;
    try {
      await action(event);
    } catch (failure) {
      onFailure(failure);
    } finally {
      running = false;
    }
  };
}

export function button(label, action, attributes) {
  return el("button", { type: "button", onclick: oneAtATime(action), ...attributes }, label);
}

export function field(label, control) {
  control.id = `field-${control.name}`;
  return el("div.field", el("label", { for: control.id }, label), control);
}

/** `labels` maps each value to its words. */
export function select(name, labels, chosen) {
  const option = ([value, label]) => el("option", { value, selected: value === String(chosen) }, label);
  return el("select", { name }, Object.entries(labels).map(option));
}
