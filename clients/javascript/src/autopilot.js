// Switches a seat's autopilot, so that the last switch asked for wins however the requests are delayed.

import { isView } from "./answers.js";
import { randomText } from "./random.js";

export class Autopilot {
  #http;
  #replacing;
  #latest;
  /** That of a switch which may still be on its way to the service. */
  #keyInDoubt;

  constructor(http) {
    this.#http = http;
  }

  /** A switch that is overtaken stops trying, and shares the outcome of the later one. */
  set(enabled) {
    this.#replacing?.abort();
    this.#replacing = new AbortController();
    const { signal } = this.#replacing;
    this.#latest = this.#send(enabled, signal).catch((error) => {
      if (signal.aborted) return this.#latest;
      throw error;
    });
    return this.#latest;
  }

  async #send(enabled, signal) {
    const put = (key) => this.#http.call("PUT", "autopilot", isView, { body: { enabled }, key, signal });
    // The service acts once for a key. So once it is used, the earlier switch has either landed or never will.
    if (this.#keyInDoubt) {
      await put(this.#keyInDoubt).catch((problem) => {
        if (problem.code !== "idempotency_key_reused") throw problem;
      });
    }
    this.#keyInDoubt = randomText();
    const view = await put(this.#keyInDoubt);
    this.#keyInDoubt = undefined;
    return view;
  }
}
