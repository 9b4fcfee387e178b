// The arrow keys. They belong to the screen, wherever the focus is, unless a dialog or a field needs them.

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
let current;

/** Calls `step` with -1 or 1, for as long as `screen` is on the page. */
export function onArrows(screen, step) {
  current = { screen, step };
}

addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!current?.screen.isConnected || document.querySelector("dialog[open]")) return;
  if (event.target.matches("select") && ["ArrowUp", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  current.step(STEPS[event.key]);
});
