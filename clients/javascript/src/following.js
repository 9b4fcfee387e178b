// One `follow` loop. It gathers what the feed brings, and hands it to the app as fast as the app takes it.

import { stepsBetween } from "./steps.js";
import { onAbort } from "./waiting.js";

const MAX_STEPS = 1000;
const SEAT_IS_GONE = ["unauthorized", "not_found"];

export class Following {
  /** The view that this loop was given last. */
  lastView;
  #feed;
  #options;
  #isStopped = false;
  #events = [];
  #newView;
  #failure;
  #onChange;

  constructor(feed, options) {
    this.#feed = feed;
    this.#options = options;
  }

  updates() {
    const updates = this.#generate();
    // A generator's own `return` waits for its next `yield`, which may never come.
    const finish = updates.return.bind(updates);
    updates.return = (value) => {
      this.#stop();
      return finish(value);
    };
    return updates;
  }

  hear(message) {
    const { onPresence, onSignal, onConnection } = this.#options;
    try {
      if (message.type === "update") {
        this.#events = [...this.#events, ...message.events].slice(-MAX_STEPS);
        this.#newView = message.view;
        this.#onChange?.();
      } else if (message.type === "presence") onPresence?.(message.seats);
      else if (message.type === "signal") onSignal?.({ seat: message.seat, code: message.code });
      else if (message.type === "connection") onConnection?.(message.isUp);
    } catch (error) {
      // The app's own mistake must not pass for a broken connection.
      this.fail(error);
    }
  }

  fail(error) {
    this.#failure ??= error;
    this.#onChange?.();
  }

  /** After a call that failed: the turn is offered again, if there is still a seat. */
  recoverFrom(problem) {
    if (SEAT_IS_GONE.includes(problem.code)) this.#failure ??= problem;
    if (!this.#failure) this.#newView ??= this.lastView;
    this.#onChange?.();
  }

  async *#generate() {
    const stopListening = onAbort(this.#options.signal, () => this.#stop());
    try {
      if (!this.#isStopped) this.#feed.add(this);
      while (!this.#isStopped) {
        if (this.#newView && !this.#feed.isBehind) {
          yield this.#takeUpdate();
          if (this.#isLast(this.lastView)) return;
        } else if (this.#failure) throw this.#failure;
        else await new Promise((resolve) => (this.#onChange = resolve));
      }
    } finally {
      stopListening();
      this.#stop();
    }
  }

  #stop() {
    this.#isStopped = true;
    this.#feed.remove(this);
    this.#onChange?.();
  }

  #takeUpdate() {
    const view = this.#newView;
    const steps = stepsBetween(this.lastView, this.#events.splice(0), view);
    this.lastView = this.#feed.lastView = view;
    this.#newView = undefined;
    return { steps, view };
  }

  #isLast({ status, rematch, rematch_id, seats }) {
    const mayBeAsked = rematch && !rematch_id && seats.filter(({ kind }) => kind === "human").length > 1;
    return status === "finished" && !(this.#options.untilRematch && mayBeAsked);
  }
}
