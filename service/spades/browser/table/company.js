// The other people at the table: who is connected, and their emotes. Neither is part of the game's view.

import { answer, showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { words } from "../words/words.js";
import { nameAt } from "./players.js";

const EMOTE_MS = 4000;

export class Company {
  // Both are by seat.
  connected = {};
  emotes = {};
  #fading = {};
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  setPresence(seats) {
    this.connected = Object.fromEntries(seats.map(({ seat, connected }) => [seat, connected]));
    this.#onChange();
  }

  /** Another app may send codes of its own, which are ignored. */
  showEmote({ seat, code }, view) {
    if (!Object.hasOwn(words.emotes, code)) return;
    const set = (text) => {
      this.emotes[seat] = text;
      this.#onChange();
    };
    set(words.emotes[code]);
    announce(words.labelled(nameAt(view, seat), words.emotes[code]));
    clearTimeout(this.#fading[seat]);
    this.#fading[seat] = setTimeout(() => set(undefined), EMOTE_MS);
  }
}

export async function sendEmote(seat) {
  const choices = Object.entries(words.emotes).map(([code, text]) => answer(text, { value: code }));
  const code = await showDialog(words.sendEmote, el("div.fields", choices));
  if (code) await seat.sendSignal(code);
}
