// Gathers what a connection brings, and hands it to the app as fast as the app takes it.

import { Connection } from "./connection.js";
import { stepsBetween } from "./steps.js";
import { onAbort } from "./waiting.js";

const MAX_STEPS = 1000;
const SEAT_IS_GONE = ["unauthorized", "not_found"];

export class Following {
  /** The view that the app was given last. */
  lastView;
  #options;
  #connection;
  #stopping = new AbortController();
  #events = [];
  #newView;
  #failure;
  #onChange;

  constructor(http, lastView, options) {
    this.lastView = lastView;
    this.#options = options;
    this.#connection = new Connection(http, lastView?.version, (message) => this.#hear(message));
  }

  async *updates() {
    const stopListening = onAbort(this.#options.signal, () => this.stop());
    const { signal } = this.#stopping;
    this.#connection.run(signal).catch((problem) => this.#fail(problem));
    try {
      while (!signal.aborted) {
        if (this.#newView && !this.#connection.isBehind) {
          yield this.#takeUpdate();
          if (this.#isLast(this.lastView)) return;
        } else if (this.#failure) throw this.#failure;
        else await new Promise((resolve) => (this.#onChange = resolve));
      }
    } finally {
      stopListening();
      this.stop();
    }
  }

  stop() {
    this.#stopping.abort();
    this.#onChange?.();
  }

  ask(message, ms) {
    return this.#connection.ask(message, ms);
  }

  /** Holds back the views from before this version, which would offer a turn that has been taken. */
  waitFor(version) {
    this.#connection.expect(version);
  }

  /** After a call that failed: the turn is offered again, if there is still a seat. */
  recoverFrom(problem) {
    if (SEAT_IS_GONE.includes(problem.code)) this.#failure ??= problem;
    if (!this.#failure) this.#newView ??= this.lastView;
    this.#onChange?.();
  }

  #hear(message) {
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
      this.#fail(error);
    }
  }

  #fail(error) {
    this.#failure ??= error;
    this.#onChange?.();
  }

  #takeUpdate() {
    const view = this.#newView;
    const steps = stepsBetween(this.lastView, this.#events.splice(0), view);
    [this.lastView, this.#newView] = [view, undefined];
    return { steps, view };
  }

  #isLast({ status, rematch, rematch_id, seats }) {
    const mayBeAsked = rematch && !rematch_id && seats.filter(({ kind }) => kind === "human").length > 1;
    return status === "finished" && !(this.#options.untilRematch && mayBeAsked);
  }
}
