// How fast the player wants the game to go.

import { prefer, preferences } from "../storage.js";
import { field, select } from "../ui/controls.js";
import { words } from "../words/words.js";

// In milliseconds: between two moves, and for reading a finished trick.
export const PACES = {
  relaxed: { move: 1000, trick: 2000 },
  normal: { move: 600, trick: 1300 },
  fast: { move: 250, trick: 700 },
};

const chosen = () => preferences().pace ?? "normal";

export const pace = () => PACES[chosen()];

export function paceField() {
  const control = select("pace", words.paces, chosen());
  control.addEventListener("change", () => prefer({ pace: control.value }));
  return field(words.pace, control);
}
