// Messages that stand apart from the screen: failures, the connection, and commentary for screen readers.

import { words } from "../words/words.js";
import { el } from "./dom.js";

const NOTICE_MS = 6000;
const SLOW_MS = 900;
const NOTICE_LINES = 3;
const COMMENTARY_LINES = 12;

export function notify(text) {
  const notices = document.querySelector("#notice");
  const line = el("p", text);
  [...notices.children].find((each) => each.textContent === text)?.remove();
  notices.append(line);
  // At the table they have little room, and the oldest make way.
  const overflows = () => notices.parentNode.scrollHeight > notices.parentNode.clientHeight + 1;
  while (notices.children.length > (overflows() ? 1 : NOTICE_LINES)) notices.firstChild.remove();
  setTimeout(() => line.remove(), NOTICE_MS);
}

export const clearNotices = () => document.querySelector("#notice").replaceChildren();

/** A modal dialog hides all that is outside it, from the eye and from a screen reader. */
export function keepNoticesOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const notices = document.querySelector(".notices");
  if (notices.parentNode !== top) top.append(notices);
}

export function report(failure) {
  if (failure.name !== "AbortError") notify(explain(failure));
}

/** Most of what the server says is written for programmers, so the page has its own words. */
export function explain(failure) {
  // A bug of the page's own must reach the console.
  if (failure instanceof TypeError || failure instanceof ReferenceError) reportError(failure);
  const { inWords, code, status, detail } = failure;
  const isPlain = status === 429 || ["table_full", "too_early"].includes(code);
  const usual = status >= 400 && status < 500 ? words.refused : words.unreachable;
  return inWords ?? words.problems[code] ?? ((isPlain && detail && words.typeset(detail)) || usual);
}

/** Says so while an action waits for the server, though not while it waits for the player's answer. */
export async function tellIfSlow(action) {
  const line = el("p");
  const timer = setInterval(() => {
    const text = navigator.onLine ? words.waitingForServer : words.waitingForNetwork;
    if (line.textContent !== text) line.textContent = text;
    if (document.querySelector("dialog.question[open]")) line.remove();
    else if (!line.isConnected) document.querySelector("#slow").replaceChildren(line);
  }, SLOW_MS);
  try {
    return await action;
  } finally {
    clearInterval(timer);
    line.remove();
  }
}

export function showConnection(connected) {
  document.querySelector("#connection").textContent = connected ? "" : words.reconnecting;
}

export function announce(text) {
  const commentary = document.querySelector("#commentary");
  commentary.append(el("p", text));
  if (commentary.children.length > COMMENTARY_LINES) commentary.firstChild.remove();
}
