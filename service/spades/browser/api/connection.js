// Keeps a seat in touch with its game: on a socket where one gets through, and otherwise on the stream.

import { backOff, either, send } from "./http.js";
import { GameSocket } from "./socket.js";
import { messages } from "./stream.js";

// A page can't see a socket's pings, so after this much quiet it asks over HTTP if it missed anything.
const QUIET_MS = 15_000;
const CHECK_MS = 5000;
const ARRIVAL_MS = 2500;

export class Connection {
  #seat;
  #listeners;
  #socket = new GameSocket();
  #attempt;
  #failures = 0;
  #view;
  #after;
  #quiet;

  /** `listeners` has `update`, `presence` and `signal`, for those messages, and `connected(isUp)`. */
  constructor(seat, listeners) {
    this.#seat = seat;
    this.#listeners = listeners;
  }

  /** Goes on until `signal` fires or there is no more to hear. Throws if the seat is refused. */
  async follow(signal) {
    addEventListener("offline", () => this.#giveUp(this.#attempt), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), { signal });
    while (!signal.aborted && !isOver(this.#view)) {
      const failure = await this.#connect(signal).catch((error) => error);
      if (signal.aborted || isOver(this.#view)) return;
      if (failure?.status < 500 && failure.status !== 429) throw failure;
      if (failure) this.#listeners.connected(false);
      await backOff(this.#failures++, failure);
    }
  }

  /** Resolves with the `done` of a move. With nothing, the move is still to be made over HTTP. */
  async send(move) {
    const done = await this.#socket.send(move);
    if (!done) this.#check();
    return done;
  }

  async #connect(leaving) {
    const attempt = (this.#attempt = new AbortController());
    const signal = either(leaving, attempt.signal);
    const before = this.#view;
    try {
      await this.#socket
        .listen(this.#seat, this.#after, signal, (message) => this.#hear(message))
        .catch(() => {});
      // A socket that worked is worth another try. Why one didn't, only HTTP can say for sure.
      if (this.#view !== before || signal.aborted) return;
      if (this.#view?.status === "finished") return await this.#pollForRematch(signal);
      for await (const message of messages(this.#seat, this.#after, signal)) this.#hear(message);
    } finally {
      clearTimeout(this.#quiet);
      attempt.abort();
    }
  }

  // The stream ends with the game.
  async #pollForRematch(signal) {
    const hear = (view) => this.#hear({ type: "update", events: [], view });
    hear(await this.#seat.view(signal));
    if (!signal.aborted) hear(await this.#seat.viewAfter(this.#view.version, signal));
  }

  #hear(message) {
    if (message.type === "update") {
      this.#failures = 0;
      this.#view = message.view;
      // After a long absence the events come in several updates, and the view is ahead of them.
      this.#after = message.events.at(-1)?.version ?? message.view.version;
      this.#listeners.connected(true);
      this.#checkWhenQuiet();
    }
    if (["update", "presence", "signal"].includes(message.type)) this.#listeners[message.type](message);
    if (isOver(this.#view)) this.#attempt.abort();
  }

  #checkWhenQuiet() {
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => this.#check(), QUIET_MS);
  }

  async #check() {
    const [attempt, after, { gameId, token }] = [this.#attempt, this.#after, this.#seat];
    if (after === undefined || attempt.signal.aborted) return;
    const giveUpIfSilent = () => this.#after === after && this.#giveUp(attempt);
    this.#checkWhenQuiet();
    try {
      const path = `games/${gameId}/events?limit=1&after=${after}`;
      const { events } = await (await send(path, token, { signal: AbortSignal.timeout(CHECK_MS) })).json();
      if (events.length) setTimeout(giveUpIfSilent, ARRIVAL_MS);
    } catch {
      giveUpIfSilent();
    }
  }

  #giveUp(attempt) {
    if (attempt.signal.aborted) return;
    this.#listeners.connected(false);
    attempt.abort();
  }
}

/** After the end, all that can come is another player's wish for a rematch. */
function isOver(view) {
  if (view?.status !== "finished") return false;
  return (
    Boolean(view.rematch_id) || !view.rematch || view.seats.filter(({ kind }) => kind === "human").length < 2
  );
}
