// Shows a game's updates at a pace that a person can follow: each event in turn, then the server's view.

import { showHandScore } from "../screens/score-sheet.js";
import { announce } from "../ui/notices.js";
import { advance } from "./advance.js";
import { commentOn } from "./commentary.js";
import { pace } from "./pace.js";

const SWEEP_MS = 300;
// Further behind than this, as after a lost connection, it is better to jump to the present.
const MAX_EVENTS_BEHIND = 16;
const MOVES = ["bid_made", "cards_passed", "card_played"];

export class Playback {
  #queue = [];
  #shown;
  #lastMoveRead;

  constructor(signal, draw) {
    Object.assign(this, { signal, draw });
  }

  async add(update) {
    this.#queue.push(update);
    if (this.#queue.length > 1) return; // an earlier call is still in the loop below
    while (this.#queue.length && !this.signal.aborted) {
      const { events, view } = this.#queue[0];
      if (this.#canAnimate()) for (const event of events) await this.#act(event, view);
      this.#show(view);
      this.#queue.shift();
    }
  }

  #canAnimate() {
    const behind = this.#queue.flatMap((update) => update.events).length;
    return this.#shown?.hand_number > 0 && behind <= MAX_EVENTS_BEHIND;
  }

  async #act(event, view) {
    if (this.signal.aborted) return;
    if (MOVES.includes(event.type)) await this.#awaitMove(event.seat);
    const comment = commentOn(event, this.#shown);
    if (comment) announce(comment);

    if (event.type === "trick_won") await this.#collectTrick(event.seat);
    this.#show(advance(this.#shown, event, view.hand));
    if (event.type === "hand_scored" && view.status !== "finished") await showHandScore(view);
  }

  async #awaitMove(seat) {
    if (seat !== this.#shown.seat) {
      this.#show({ ...this.#shown, turn: seat });
      await this.#lastMoveRead;
    }
    this.#lastMoveRead = pause(pace().move);
  }

  async #collectTrick(winner) {
    this.#show({ ...this.#shown, trick_winner: winner });
    await pause(pace().trick);
    this.#show({ ...this.#shown, sweeping: true });
    await pause(SWEEP_MS);
  }

  #show(view) {
    this.#shown = view;
    if (!this.signal.aborted) this.draw(view);
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
