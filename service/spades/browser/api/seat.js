// All that a player can ask of the API from a seat.

import { Connection } from "./connection.js";
import { call, randomText } from "./http.js";

const MOVE_PATHS = { bid: "bids", play: "plays", blind_nil: "blind-nil", pass: "passes" };
const REVIEW_POLLS = 4;

export class Seat {
  #connection;

  /**
   * Only whoever set the table up has a `hostToken`. `botLevel` is for the seats that stay open. `search` is
   * what was asked of quick match, until the deal. A rematch has the `earlierToken` that asked for it.
   * `summary` is for the list of games.
   */
  constructor({ gameId, token, hostToken, botLevel, search, earlierToken, lesson, summary }) {
    Object.assign(this, { gameId, token, hostToken, botLevel, search, earlierToken, lesson, summary });
  }

  follow(signal, listeners) {
    this.#connection = new Connection(this, listeners);
    return this.#connection.follow(signal);
  }

  /** Makes the move that `view` awaits. Its version keeps a late move from landing on a later turn. */
  async move(view, move) {
    const [body, key] = [{ ...move, expected_version: view.version }, randomText()];
    const done = await this.#connection.send({ type: view.action, id: key, ...body });
    // The socket and HTTP share idempotency keys, so it does no harm if the socket's try did arrive.
    return done ?? this.#call("POST", MOVE_PATHS[view.action], { body, key });
  }

  hint(level = "normal") {
    return this.#call("GET", `hint?level=${level}`);
  }

  undo() {
    return this.#call("POST", "undo");
  }

  claim() {
    return this.#call("POST", "claim");
  }

  cover(number) {
    return this.#call("POST", `seats/${number}/cover`);
  }

  signal(code) {
    return this.#call("POST", "signals", { body: { code } });
  }

  setAutopilot(enabled) {
    return this.#call("PUT", "autopilot", { body: { enabled } });
  }

  resign() {
    return this.#call("POST", "resign");
  }

  /** The request outlives the page, which may be closing. */
  leave() {
    this.hasLeft = true;
    return this.#call("POST", "leave", { keepalive: true });
  }

  swap(one, other) {
    return this.#call("POST", "swap", { token: this.hostToken, body: { seats: [one, other] } });
  }

  remove(number) {
    return this.#call("DELETE", `seats/${number}`, { token: this.hostToken });
  }

  /** A rematch has no host: the first to ask for it starts it from their seat. */
  start() {
    return this.#call("POST", "start", {
      token: this.hostToken ?? this.token,
      body: { level: this.botLevel },
    });
  }

  async rematch() {
    const { game, token } = await this.#call("POST", "rematch", { body: { entropy: randomText() } });
    return new Seat({ gameId: game.id, token, botLevel: this.botLevel, earlierToken: this.token });
  }

  rematchTable(signal) {
    return this.#call("GET", "rematch", { signal, attempts: 1 });
  }

  view(signal) {
    return this.#call("GET", "view", { signal, attempts: 1 });
  }

  /** The view once it is newer than `version`, or after `wait` seconds. */
  viewAfter(version, signal, wait = 30) {
    return this.#call("GET", `view?wait=${wait}&after=${version}`, { signal, wait });
  }

  async scoreSheet() {
    return (await this.#call("GET", "hands")).hands;
  }

  record() {
    return this.#call("GET", "record");
  }

  /** Still `pending` if no worker has got to it in two minutes. */
  async review(number, signal) {
    let review = await this.#call("POST", `hands/${number}/review`, { signal });
    for (let polls = 0; review.status === "pending" && polls < REVIEW_POLLS; polls++) {
      review = await this.#call("GET", `hands/${number}/review?wait=30`, { signal, wait: 30 });
    }
    return review;
  }

  async allEvents() {
    const events = [];
    for (let page = { version: 0, has_more: true }; page.has_more;) {
      page = await this.#call("GET", `events?limit=1000&after=${page.version}`);
      events.push(...page.events);
    }
    return events;
  }

  #call(method, path, options) {
    return call(method, `games/${this.gameId}/${path}`, { token: this.token, ...options });
  }
}
