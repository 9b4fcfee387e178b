// Shows a game's updates at a pace that a person can follow: each event in turn, then the server's view.

import { announce } from "../ui/notices.js";
import { sound } from "../ui/sounds.js";
import { commentOn } from "./commentary.js";
import { PACES, pace } from "./pace.js";
import { isMe, waitsForDeal } from "./players.js";

const SWEEP_MS = 300;
// Further behind than this, as after a lost connection, it is better to jump to the present.
const MAX_EVENTS_BEHIND = 16;
const SHORT_CLOCK_SECONDS = 30;
const MOVES = ["bid_made", "cards_passed", "card_played"];

export class Playback {
  #queue = [];
  #isRunning = false;
  #shown;
  #lastMoveRead;
  #lastHandRead;
  #stopWaiting;

  /** `showScore` resolves when the player has read the score of the view's last hand. */
  constructor(signal, draw, showScore) {
    Object.assign(this, { signal, draw, showScore });
  }

  async add(update) {
    this.#lastHandRead ??= update.view.last_hand?.number ?? 0;
    this.#queue.push(update);
    if (this.#mustJump()) this.#stopWaiting?.();
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#queue.length && !this.signal.aborted) {
      await (this.#mustJump() ? this.#jump() : this.#animate());
    }
    this.#isRunning = false;
  }

  #mustJump() {
    if (!this.#shown?.hand_number) return true;
    const events = this.#queue.flatMap((update) => update.steps.map(({ event }) => event));
    const wantsThePresent = ({ type, seat, enabled }) =>
      ["move_undone", "game_paused"].includes(type) || (type === "autopilot_changed" && seat === this.#shown.seat && !enabled);
    return events.length > MAX_EVENTS_BEHIND || events.some(wantsThePresent);
  }

  async #jump() {
    const { view } = this.#queue.splice(0).at(-1);
    this.#show(view);
    await this.#readScore(view);
  }

  async #animate() {
    const { steps, view } = this.#queue[0];
    for (const step of steps) {
      await this.#act(step, view);
      if (this.#mustJump() || this.signal.aborted) return;
    }
    this.#show(view);
    this.#queue.shift();
  }

  async #act({ event, view: then }, view) {
    if (MOVES.includes(event.type)) await this.#awaitMove(event.seat);
    const comment = commentOn(event, then);
    if (comment) announce(comment);
    if (event.type === "card_played") sound("card");

    if (event.type === "trick_won") await this.#collectTrick(event.seat);
    this.#show(then);
    if (event.type === "hand_scored") await this.#readScore(view);
  }

  async #awaitMove(seat) {
    if (!isMe(this.#shown, seat) || waitsForDeal(this.#shown.seats[seat])) {
      this.#show({ ...this.#shown, turn: seat, action: undefined });
      await this.#wait(this.#lastMoveRead);
    }
    this.#lastMoveRead = pause(this.#pace().move);
  }

  async #collectTrick(winner) {
    this.#show({ ...this.#shown, trick_winner: winner });
    await this.#wait(pause(this.#pace().trick));
    this.#show({ ...this.#shown, sweeping: true });
    sound("trick");
    await this.#wait(pause(SWEEP_MS));
  }

  async #readScore(view) {
    const isNew = view.last_hand?.number > this.#lastHandRead;
    if (!isNew || view.status === "finished" || this.signal.aborted) return;
    this.#lastHandRead = view.last_hand.number;
    await this.showScore(view);
  }

  // A slow pace must not eat a short clock that is already running.
  #pace() {
    const { view } = this.#queue.at(-1);
    return view.turn === view.seat && view.turn_seconds <= SHORT_CLOCK_SECONDS ? PACES.fast : pace();
  }

  #wait(promise) {
    if (this.#mustJump()) return undefined;
    return Promise.race([promise, new Promise((resolve) => (this.#stopWaiting = resolve))]);
  }

  #show(view) {
    this.#shown = view;
    if (!this.signal.aborted) this.draw(view);
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
