// Messages that stand apart from the screen: failures, the connection, and commentary for screen readers.

import { words } from "../words/words.js";
import { el } from "./dom.js";

const NOTICE_MS = 6000;
const COMMENTARY_LINES = 12;
let hiding;

export function notify(text) {
  const notice = document.querySelector("#notice");
  notice.textContent = text;
  clearTimeout(hiding);
  hiding = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

export function report(failure) {
  if (failure.name !== "AbortError") notify(explain(failure));
}

/** The server's `detail` is in the player's language, but some of it is written for programmers. */
export function explain(failure) {
  return words.problems[failure.code] ?? failure.errors?.[0].message ?? failure.detail ?? words.unreachable;
}

export function showConnection(connected) {
  document.querySelector("#connection").textContent = connected ? "" : words.reconnecting;
}

export function announce(text) {
  const commentary = document.querySelector("#commentary");
  commentary.append(el("p", text));
  if (commentary.children.length > COMMENTARY_LINES) commentary.firstChild.remove();
}
