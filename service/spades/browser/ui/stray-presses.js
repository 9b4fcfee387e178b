// A second tap or Enter is meant for the control that took the first. If another has just appeared or moved
// into its place, the press is ignored. So no screen needs a guard of its own.

const CONTROLS = "button, a, summary";
// For how long after a press its place is watched, and how long a newcomer there takes no press.
const WATCH_MS = 3000;
const SETTLE_MS = 500;
const FINGER_PIXELS = 24;

let last;

export function ignoreStrayPresses() {
  addEventListener("click", onPress, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

function onKey(event) {
  // Any other key shows that the player is looking.
  if (event.key !== "Enter" && event.key !== " ") last = undefined;
  else if (event.repeat && event.target.closest(CONTROLS)) event.preventDefault();
}

function onPress(event) {
  if (!event.isTrusted) return;
  // A press by key has no point.
  const point = event.detail > 0 ? [event.clientX, event.clientY] : undefined;
  const control = event.target.closest(CONTROLS);
  if (last && look(last) && isSamePlace(point, last.point)) {
    if (control !== last.control && performance.now() - last.changedAt < SETTLE_MS) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
  }
  if (!control) return;
  last = { control, point, at: performance.now(), occupant: occupantOf(point), changedAt: -Infinity };
  watch(last);
}

function watch(press) {
  if (press === last && look(press)) setTimeout(() => watch(press), 50);
}

/** Notes any change in the place of a press. False once the press is too old to matter. */
function look(press) {
  if (performance.now() - press.at > WATCH_MS) return false;
  const occupant = occupantOf(press.point);
  if (occupant !== press.occupant) Object.assign(press, { occupant, changedAt: performance.now() });
  return true;
}

function occupantOf(point) {
  return (point ? document.elementFromPoint(...point) : document.activeElement)?.closest(CONTROLS);
}

function isSamePlace(one, other) {
  return one && other ? Math.hypot(one[0] - other[0], one[1] - other[1]) <= FINGER_PIXELS : one === other;
}
