/** The service's time. The phone's own time of day may be anything. */
export class Clock {
  #aheadMs = 0;
  #isExact = false;

  millisecondsUntil(time) {
    return Date.parse(time) - Date.now() - this.#aheadMs;
  }

  /** From a `server_time`, if there is one. */
  set(time) {
    if (!time) return;
    this.#aheadMs = Date.parse(time) - Date.now();
    this.#isExact = true;
  }

  /** From a `Date` header, which has only whole seconds. */
  setRoughly(date) {
    if (!this.#isExact && Date.parse(date)) this.#aheadMs = Date.parse(date) - Date.now();
  }
}
