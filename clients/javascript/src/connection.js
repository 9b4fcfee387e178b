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

export class Connection {
  #http;
  #tell;
  #link;
  #lastWay = socket;
  #isUp;
  #view;
  /** The version of the last event heard. */
  #after;
  /** A version that a call's answer had, and that no update has reached yet. */
  #expected;

  /** `tell` is given the service's messages, and `{type: "connection", isUp}`. */
  constructor(http, after, tell) {
    this.#http = http;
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
      wakeups.listen(() => this.#link?.check()),
    );
    try {
      for (let failures = 0; !signal.aborted; failures++) {
        const [began, after] = [Date.now(), this.#after];
        const problem = await this.#tryEachWay(signal);
        if (signal.aborted) return;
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

  /** Close codes play no part: some engines hide them, and only HTTP can say for sure why a seat is refused. */
  async #tryEachWay(signal) {
    let problem;
    // A finished game's stream ends at once, and so does its socket after a while.
    const ways = this.#view?.status === "finished" ? [poll] : BEST_FIRST;
    for (const way of ways.filter((each) => each.isAvailable(this.#http.service))) {
      problem = await this.#follow(way);
      if (this.#link.hasWorked || problem?.code || signal.aborted) break;
      if (this.#lastWay === way && this.#isUp) this.#setUp(false);
    }
    return problem;
  }

  async #follow(way) {
    const expectedBefore = this.#expected;
    const link = new Link(
      this.#http,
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
    if (link.hasWorked) this.#lastWay = way;
    return !error || error instanceof Problem ? error : noAnswer(error);
  }

  #hear(message) {
    const time = (message.view ?? message).server_time;
    if (time) this.#http.service.aheadMs = Date.parse(time) - Date.now();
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
