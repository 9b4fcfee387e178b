// One try at one way of following a game. It closes itself when the service falls silent.

import { isEventPage } from "./answers.js";
import { noAnswer } from "./problem.js";

// The quiet after which it pings: short enough to leave most of a 20 s turn, and longer with no clock.
const QUIET_ON_THE_CLOCK_MS = 5000;
const QUIET_MS = 15_000;
const ANSWER_MS = 3000;

export class Link {
  /** Whether an update has come. */
  hasWorked = false;
  /** Whether the service has answered a ping or a move on it. */
  hasAnswered = false;
  /** Set by a way that can also carry messages to the service. */
  send;
  #way;
  #onMessage;
  #closing = new AbortController();
  #onClose;
  #timer;
  #isWaiting = false;
  #quietMs = QUIET_MS;
  #unanswered = new Map();

  /** `after()` gives the version to resume from. */
  constructor(http, hasSeat, way, after, onMessage) {
    this.http = http;
    this.hasSeat = hasSeat;
    this.after = after;
    this.#way = way;
    this.#onMessage = onMessage;
  }

  get signal() {
    return this.#closing.signal;
  }

  /** Resolves once it has closed: with the error, if there was one. */
  run() {
    return new Promise((resolve) => {
      this.#onClose = resolve;
      this.expectAnswer(this.#way.openingMs);
      this.#way.follow(this).then(
        () => this.close(),
        (error) => this.close(error),
      );
    });
  }

  close(error) {
    clearTimeout(this.#timer);
    this.#closing.abort();
    for (const answer of this.#unanswered.values()) answer();
    this.#onClose(error);
  }

  /** Any message is a sign of life. */
  hear(message) {
    if (this.signal.aborted) return;
    if (["pong", "done"].includes(message.type)) this.hasAnswered = true;
    if (message.type === "update") {
      message.view ??= message.table;
      this.#quietMs = message.view.turn_deadline ? QUIET_ON_THE_CLOCK_MS : QUIET_MS;
      this.hasWorked = true;
    }
    if (!this.hasWorked) return;
    this.#isWaiting = false;
    this.#setTimer(this.#quietMs, () => this.check());
    this.#unanswered.get(message.id)?.(message.type === "done" ? message : undefined);
    this.#onMessage(message);
  }

  check() {
    if (this.#isWaiting || this.signal.aborted) return;
    this.expectAnswer();
    if (this.send) this.send({ type: "ping" });
    else this.#pingOverHttp().catch((problem) => this.close(problem));
  }

  expectAnswer(ms = ANSWER_MS) {
    if (this.#isWaiting || this.signal.aborted) return;
    this.#isWaiting = true;
    this.#setTimer(ms, () => this.close(noAnswer()));
  }

  /** Resolves with the message's `done`, or with nothing if it was refused or had no answer in time. */
  async ask(message, ms) {
    if (!this.send || !this.hasWorked || this.signal.aborted) return undefined;
    let timer;
    const done = await new Promise((answer) => {
      this.#unanswered.set(message.id, answer);
      timer = setTimeout(answer, ms);
      this.expectAnswer();
      this.send(message);
    });
    clearTimeout(timer);
    this.#unanswered.delete(message.id);
    return done;
  }

  // With no event missed, the quiet was real. Otherwise that event has the rest of ANSWER_MS to arrive.
  async #pingOverHttp() {
    const query = { after: this.after(), limit: 1 };
    const { version } = await this.http.get("events", isEventPage, { query, signal: this.signal, retryMs: 0 });
    if (version === query.after) this.hear({ type: "pong" });
  }

  #setTimer(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
