// Keeps a seat in touch with its game, by the best way that gets through, and resumes after every break.

import { Link } from "./link.js";
import { isWorthRetrying, noAnswer, Problem } from "./problem.js";
import { backOffMs, listen, onAbort, pause, together } from "./waiting.js";
import { poll } from "./ways/poll.js";
import { socket } from "./ways/socket.js";
import { stream } from "./ways/stream.js";

const BEST_FIRST = [socket, stream, poll];
// A link that ends sooner is no reason to begin the pauses afresh.
const STEADY_MS = 10_000;
// When a better way is tried once more, since it may have failed only for want of any network.
const STOPGAP_MS = 30_000;
// After this many sockets in a row have opened but not held, each one that doesn't hold gives way to HTTP.
const MOST_SHAKY_SOCKETS = 3;

export class Connection {
  #http;
  #hasSeat;
  #tell;
  #link;
  #lastWay = socket;
  #shakySockets = 0;
  #isWoken = false;
  #isUp;
  #view;
  /** The version of the last event heard. */
  #after;
  /** A version that a call's answer had, and that no update has reached yet. */
  #expected;

  /** `tell` is given the service's messages, and `{type: "connection", isUp}`. */
  constructor(http, hasSeat, after, tell) {
    this.#http = http;
    this.#hasSeat = hasSeat;
    this.#after = after;
    this.#tell = tell;
  }

  /** After a long absence the events come in several updates, and the view is ahead of them. */
  get isBehind() {
    return this.#after < this.#view?.version || this.#expected !== undefined;
  }

  /** Goes on until `signal` fires. Throws if the seat is refused. */
  async run(signal) {
    const { wakeups } = this.#http.service;
    const stopListening = together(
      onAbort(signal, () => this.#link?.close()),
      listen(globalThis, "offline", () => this.#link?.close(noAnswer())),
      wakeups.listen(() => this.#wake()),
    );
    try {
      for (let failures = 0; !signal.aborted; failures++) {
        const [began, after] = [Date.now(), this.#after];
        this.#isWoken = false;
        const problem = await this.#tryEachWay(signal);
        if (signal.aborted) return;
        if (this.#isWoken) continue;
        if (problem && !isWorthRetrying(problem)) throw problem;
        if (problem) this.#setUp(false);
        if (this.#link.hasWorked && (this.#after !== after || Date.now() - began > STEADY_MS)) failures = 0;
        await pause(backOffMs(failures, problem), wakeups, signal);
      }
    } finally {
      stopListening();
    }
  }

  /** The socket's `done` for this message. With nothing, it is still to be sent over HTTP. */
  ask(message, ms) {
    return this.#link?.ask(message, ms);
  }

  expect(version) {
    if (this.#after >= version) return;
    this.#expected = version;
    this.#link?.expectAnswer();
  }

  /** A link that is still opening may be on a network that has gone, so it is not waited for. */
  #wake() {
    if (this.#link.hasWorked) return this.#link.check();
    this.#isWoken = true;
    this.#link.close();
  }

  /** Close codes play no part: some engines hide them, and only HTTP can say for sure why a seat is refused. */
  async #tryEachWay(signal) {
    let problem;
    // A finished game's stream ends at once, and so does its socket after a while.
    const ways = this.#view?.status === "finished" ? [poll] : BEST_FIRST;
    for (const way of ways.filter((each) => each.isAvailable(this.#http.service))) {
      const began = Date.now();
      problem = await this.#follow(way);
      if (signal.aborted || this.#isWoken) break;
      if (this.#link.hasWorked) {
        if (way === socket && this.#areSocketsShaky(Date.now() - began)) continue;
        this.#lastWay = way;
        break;
      }
      if (problem?.code) break;
      if (this.#lastWay === way && this.#isUp) this.#setUp(false);
    }
    return problem;
  }

  /** In Safari 15 a socket brings updates, but closes when it is first used to send. */
  #areSocketsShaky(openMs) {
    const hasHeld = openMs > STEADY_MS && this.#link.hasAnswered;
    this.#shakySockets = hasHeld ? 0 : this.#shakySockets + 1;
    return this.#shakySockets >= MOST_SHAKY_SOCKETS;
  }

  async #follow(way) {
    const expectedBefore = this.#expected;
    const link = new Link(
      this.#http,
      this.#hasSeat,
      way,
      () => this.#after,
      (message) => {
        // A link that opened after the answer, and yet shows less: a failover has lost the move.
        if (message.type === "update" && this.#expected === expectedBefore) this.#expected = undefined;
        this.#hear(message);
      },
    );
    this.#link = link;
    const isStopgap = BEST_FIRST.indexOf(way) > BEST_FIRST.indexOf(this.#lastWay);
    const timer = isStopgap ? setTimeout(() => link.close(), STOPGAP_MS) : undefined;
    const error = await link.run();
    clearTimeout(timer);
    return !error || error instanceof Problem ? error : noAnswer(error);
  }

  #hear(message) {
    this.#http.service.clock.set((message.view ?? message).server_time);
    if (message.type === "update") {
      this.#view = message.view;
      this.#after = message.events[message.events.length - 1]?.version ?? message.view.version;
      if (this.#after >= this.#expected) this.#expected = undefined;
      this.#setUp(true);
    }
    if (this.#expected !== undefined) this.#link.expectAnswer();
    this.#tell(message);
  }

  #setUp(isUp) {
    if (isUp !== this.#isUp) this.#tell({ type: "connection", isUp });
    this.#isUp = isUp;
  }
}
