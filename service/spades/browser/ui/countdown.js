// Seconds left until a moment on the server's clock, which the player's own may be far from.

import { service } from "../service.js";
import { words } from "../words/words.js";
import { el } from "./dom.js";

const URGENT_SECONDS = 5;

export function countdown(deadline) {
  return tick(el("time.countdown", { role: "timer", datetime: deadline }));
}

function tick(node) {
  const seconds = Math.max(0, Math.ceil(service.millisecondsUntil(node.dateTime) / 1000));
  node.textContent = words.timeLeft(seconds);
  node.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  return node;
}

setInterval(() => document.querySelectorAll(".countdown").forEach(tick), 250);
