// All that a player can ask of the API from a seat.

import { call, randomText } from "./http.js";
import { updates } from "./stream.js";

const MOVE_PATHS = { bid: "bids", play: "plays", blind_nil: "blind-nil", pass: "passes" };

export class Seat {
  /** Only whoever set the table up has a `hostToken`. `botLevel` is for the seats that stay open. */
  constructor({ gameId, token, hostToken, botLevel }) {
    Object.assign(this, { gameId, token, hostToken, botLevel });
  }

  updates(signal, onConnection) {
    return updates(`games/${this.gameId}/stream`, this.token, signal, onConnection);
  }

  /** Makes the move that `view` awaits. Its version keeps a late move from landing on a later turn. */
  move(view, body) {
    return this.#call("POST", MOVE_PATHS[view.action], { body: { ...body, expected_version: view.version } });
  }

  hint() {
    return this.#call("GET", "hint");
  }

  setAutopilot(enabled) {
    return this.#call("PUT", "autopilot", { body: { enabled } });
  }

  resign() {
    return this.#call("POST", "resign");
  }

  leave() {
    this.hasLeft = true;
    return this.#call("POST", "leave");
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
    return new Seat({ gameId: game.id, token, botLevel: this.botLevel });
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
