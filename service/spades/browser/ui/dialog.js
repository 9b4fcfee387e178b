// Modal dialogs. The browser's own <dialog> traps the focus and closes on Escape.

import { words } from "../words/words.js";
import { el, iconButton } from "./dom.js";
import { keepNoticesOnTop } from "./notices.js";

/** Resolves when it closes, with the value of the `answer` that closed it, if one did. */
export function showDialog(title, ...content) {
  const dialog = el(
    "dialog.panel",
    { "aria-label": title },
    el(
      "div.dialog-head",
      el("h2", title),
      iconButton("close", words.close, () => dialog.close()),
    ),
    content,
  );
  document.body.append(dialog);
  dialog.classList.toggle("question", Boolean(dialog.querySelector("button[value]")));
  dialog.showModal();
  // The focus may have gone to a button at the foot.
  dialog.scrollTop = 0;
  keepNoticesOnTop();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      keepNoticesOnTop();
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

export function answer(label, attributes) {
  const onclick = ({ currentTarget }) => currentTarget.closest("dialog").close(currentTarget.value);
  return el("button", { onclick, ...attributes }, label);
}

/** `consequence` is a sentence, or the dialog's whole content. */
export async function confirmed(action, consequence, refusal = words.cancel) {
  const choices = el("div.row", answer(refusal, { autofocus: true }), answer(action, { value: "yes" }));
  const content = typeof consequence === "string" ? el("p", consequence) : consequence;
  return (await showDialog(action, content, choices)) === "yes";
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  keepNoticesOnTop();
}
