// All that can be done in a game without a seat. types/index.d.ts describes each public method.

import { hasHands, isEventPage, isTable, isToken } from "./answers.js";
import { Feed } from "./feed.js";
import { Following } from "./following.js";

const EVENTS_IN_A_PAGE = 1000;

export class Spectator {
  #http;
  #feed;
  #hostToken;
  #created;

  constructor(http, { gameId, hostToken, created }, feed = new Feed(http, { hasSeat: false })) {
    this.gameId = gameId;
    this.#http = http;
    this.#feed = feed;
    this.#hostToken = hostToken;
    this.#created = created;
  }

  // The tokens are not fields, so that logging this does not show them.
  get token() {
    return this.#http.token;
  }

  get created() {
    return this.#created;
  }

  get isHost() {
    return Boolean(this.#hostToken);
  }

  save() {
    return { gameId: this.gameId, token: this.token, hostToken: this.#hostToken };
  }

  follow(options = {}) {
    return new Following(this.#feed, options).updates();
  }

  swap(one, other) {
    return this.#http.post("swap", isTable, { seats: [one, other] }, { token: this.#hostToken });
  }

  remove(seat, view) {
    const query = { version: view?.version };
    return this.#http.call("DELETE", `seats/${seat}`, isTable, { token: this.#hostToken, query });
  }

  start(request) {
    return this.#http.post("start", isTable, request, { token: this.#hostToken });
  }

  async spectatorToken(options) {
    return (await this.#http.get("spectator-token", isToken, { ...options, token: this.#hostToken })).token;
  }

  async replaceSpectatorToken() {
    return (await this.#http.post("spectator-token", isToken, {}, { token: this.#hostToken })).token;
  }

  table(options) {
    return this.#http.get("", isTable, options);
  }

  async scoreSheet(options) {
    return (await this.#http.get("hands", hasHands, options)).hands;
  }

  record({ withEvents, ...options } = {}) {
    return this.#http.get("record", hasHands, { ...options, query: withEvents ? { with: "events" } : {} });
  }

  async events(options) {
    const events = [];
    for (let page = { version: 0, has_more: true }; page.has_more; events.push(...page.events)) {
      const query = { after: page.version, limit: EVENTS_IN_A_PAGE };
      page = await this.#http.get("events", isEventPage, { ...options, query });
    }
    return events;
  }
}
