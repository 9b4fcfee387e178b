// Messages that stand apart from the screen: failures, the connection, and commentary for screen readers.

import { words } from "../words/words.js";
import { el } from "./dom.js";

const NOTICE_MS = 6000;
const NOTICE_LINES = 3;
const COMMENTARY_LINES = 12;

export function notify(text) {
  const notices = document.querySelector("#notice");
  const line = el("p", text);
  [...notices.children].find((each) => each.textContent === text)?.remove();
  notices.append(line);
  if (notices.children.length > NOTICE_LINES) notices.firstChild.remove();
  setTimeout(() => line.remove(), NOTICE_MS);
}

/** A modal dialog hides all that is outside it, from the eye and from a screen reader. */
export function keepNoticesOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const notices = document.querySelector(".notices");
  if (notices.parentNode !== top) top.append(notices);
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
