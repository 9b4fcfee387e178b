// The ways to a seat. types/index.d.ts describes each public method.

import { Http } from "./http.js";
import { canKeepSecrets, randomText } from "./random.js";
import { Seat } from "./seat.js";
import { Wakeups } from "./waiting.js";

export class SpadesClient {
  #service;
  #http;
  #supports;

  constructor(url, { apiKey, language, supports, fetch = globalThis.fetch, WebSocket = globalThis.WebSocket } = {}) {
    if (!/^https?:\/\/[^/]/.test(url))
      throw new TypeError("The service's URL must start with http:// or https://.");
    url = String(url).replace(/\/$/, "");
    this.#service = { url, language, fetch, WebSocket, wakeups: new Wakeups(), aheadMs: 0 };
    this.#http = new Http(this.#service, apiKey);
    this.#supports = supports;
  }

  get language() {
    return this.#service.language;
  }

  set language(language) {
    this.#service.language = language;
  }

  async create(request = {}, options) {
    const mine = request.seats?.findIndex(({ kind }) => kind === "human");
    if (mine === -1) throw new TypeError('One of the seats must be yours: { kind: "human" }.');
    const seats = request.seats?.map((seat, number) => (number === mine ? withEntropy(seat) : seat));
    const { game, players, host_token } = await this.#askForSeat("games", { ...request, seats }, options);
    return this.restore({ gameId: game.id, token: players[0].token, hostToken: host_token });
  }

  join(request, options) {
    return this.#takeSeat("join", { supports: this.#supports, ...request }, options);
  }

  quickMatch(request, options) {
    return this.#takeSeat("quick-match", request, options);
  }

  newParty() {
    return randomText();
  }

  restore(saved) {
    if (!saved?.gameId || !saved.token) throw new TypeError("A saved seat has a gameId and a token.");
    return new Seat(this.#service, saved);
  }

  listGames(query, options) {
    return this.#http.call("GET", "games", { ...options, query: { supports: this.#supports?.join(), ...query } });
  }

  async listPresets(options) {
    const query = { supports: this.#supports?.join() };
    return (await this.#http.call("GET", "presets", { ...options, query })).presets;
  }

  millisecondsUntil(time) {
    return Date.parse(time) - Date.now() - this.#service.aheadMs;
  }

  wake() {
    this.#service.wakeups.announce();
  }

  async #takeSeat(path, request, options) {
    const { game, token } = await this.#askForSeat(path, withEntropy(request), options);
    return this.restore({ gameId: game.id, token });
  }

  // Whoever guesses this call's key can have its tokens. So no key is better than a weak one.
  #askForSeat(path, body, options) {
    return this.#http.call("POST", path, {
      ...options,
      body,
      ...(!canKeepSecrets() && { key: "", retryMs: 0 }),
    });
  }
}

/** The player's own part in the shuffles. */
const withEntropy = (request) => ({ entropy: randomText(), ...request });
