// What the set-up and an invitation share: the title, the way back to a game, and the player's name.

import { prefer, preferences } from "../storage.js";
import { card } from "../ui/cards.js";
import { field } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { myGames } from "./my-games.js";

export function welcome(visit, form) {
  const banner = el(
    "div.banner",
    el("div.fan", { "aria-hidden": "true" }, ["TS", "JD", "QC", "KH", "AS"].map((code) => card(code))),
    el("h1", "Spades"),
    el("p", words.tagline),
    myGames(visit),
  );
  return el("div.welcome", banner, form);
}

export function nameField() {
  const oninput = ({ target }) => prefer({ name: target.value });
  const attributes = {
    name: "name",
    value: preferences().name,
    maxlength: 40,
    autocomplete: "nickname",
    oninput,
  };
  return field(words.yourName, el("input", attributes));
}
