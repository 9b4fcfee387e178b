// The one connection that all of a seat's `follow` loops share. It is open while any of them runs.

import { Connection } from "./connection.js";

export class Feed {
  /** The view that the app was given last, from which the next connection resumes. */
  lastView;
  #http;
  #hasSeat;
  #followers = new Set();
  #connection;
  #closing;
  /** The newest message of each type that says how things stand, for a loop that begins later. */
  #standing = new Map();

  constructor(http, { hasSeat }) {
    this.#http = http;
    this.#hasSeat = hasSeat;
  }

  get isBehind() {
    return Boolean(this.#connection?.isBehind);
  }

  add(follower) {
    this.#followers.add(follower);
    follower.lastView = this.#standing.has("update") ? undefined : this.lastView;
    for (const message of [...this.#standing.values()]) follower.hear(message);
    if (!this.#connection) this.#open();
  }

  remove(follower) {
    if (this.#followers.delete(follower) && !this.#followers.size) this.#close();
  }

  ask(message, ms) {
    return this.#connection?.ask(message, ms);
  }

  /** Whatever comes of a call that changes the game, the next update tells the app where it now stands. */
  async reflect(call) {
    try {
      const answer = await call;
      // The views from before it would offer a turn that has been taken.
      this.#connection?.expect(answer.version);
      return answer;
    } catch (problem) {
      for (const follower of this.#followers) follower.recoverFrom(problem);
      throw problem;
    }
  }

  #open() {
    this.#closing = new AbortController();
    const tell = (message) => this.#hear(message);
    this.#connection = new Connection(this.#http, this.#hasSeat, this.lastView?.version, tell);
    this.#connection.run(this.#closing.signal).catch((problem) => {
      for (const follower of this.#followers) follower.fail(problem);
      this.#followers.clear();
      this.#close();
    });
  }

  #close() {
    this.#closing.abort();
    this.#connection = undefined;
    this.#standing.clear();
  }

  #hear(message) {
    if (["connection", "update", "presence"].includes(message.type)) this.#standing.set(message.type, message);
    for (const follower of [...this.#followers]) follower.hear(message);
  }
}
