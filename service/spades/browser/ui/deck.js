// The choice of a deck in two colours or in four.

import { prefer, preferences } from "../storage.js";
import { words } from "../words/words.js";
import { field, select } from "./controls.js";

export function showDeck() {
  document.documentElement.classList.toggle("four-colours", preferences().colours === "four");
}

export function deckField() {
  const control = select("colours", words.deckColours, preferences().colours);
  control.addEventListener("change", () => {
    prefer({ colours: control.value });
    showDeck();
  });
  return field(words.cardColours, control);
}
