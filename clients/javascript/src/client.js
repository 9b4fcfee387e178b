// The ways to a seat. types/index.d.ts describes each public method.

import { isGamePage, isPresetList, isSeating } from "./answers.js";
import { Clock } from "./clock.js";
import { Http } from "./http.js";
import { canKeepSecrets, randomText } from "./random.js";
import { Seat } from "./seat.js";
import { Spectator } from "./spectator.js";
import { Wakeups } from "./waiting.js";

// The service ignores a filter that it doesn't know, and would list everything.
const FILTERS = [
  "status",
  "external_id",
  "finished_after",
  "cursor",
  "limit",
  "awaiting",
  "invite_code",
  "variant",
  "supports",
  "group",
  "pool",
];

export class SpadesClient {
  #service;
  #http;
  #supports;

  constructor(url, { apiKey, language, supports, fetch = globalThis.fetch, WebSocket = globalThis.WebSocket } = {}) {
    if (!/^https?:\/\/[^/]/.test(url))
      throw new TypeError("The service's URL must start with http:// or https://.");
    url = String(url).replace(/\/$/, "");
    this.#service = { url, language, fetch, WebSocket, wakeups: new Wakeups(), clock: new Clock() };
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
    const mine = request.seats ? request.seats.findIndex(({ kind }) => kind === "human") : 0;
    const seats = request.seats?.map((seat, number) => (number === mine ? withEntropy(seat) : seat));
    const created = await this.#askForSeat("games", { ...request, seats }, options);
    const saved = { gameId: created.game.id, hostToken: created.host_token, created };
    const player = created.players.find(({ seat }) => seat === mine);
    return player ? this.restore({ ...saved, token: player.token }) : this.watch(saved);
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
    return new Seat(new Http(this.#service, saved.token, saved.gameId), saved);
  }

  watch(saved) {
    if (!saved?.gameId) throw new TypeError("Say which game to watch: { gameId, token }.");
    return new Spectator(new Http(this.#service, saved.token ?? saved.hostToken, saved.gameId), saved);
  }

  async listGames(filters = {}, options = {}) {
    const unknown = Object.keys(filters).find((name) => !FILTERS.includes(name));
    if (unknown) throw new TypeError(`There is no filter named ${unknown}. Choose from ${FILTERS.join(", ")}.`);
    const query = { supports: this.#supports?.join(), ...filters };
    return this.#http.get("games", isGamePage, { ...options, query });
  }

  async listPresets({ variant, ...options } = {}) {
    const query = { supports: this.#supports?.join(), variant };
    return (await this.#http.get("presets", isPresetList, { ...options, query })).presets;
  }

  millisecondsUntil(time) {
    return this.#service.clock.millisecondsUntil(time);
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
    return this.#http.post(path, isSeating, body, {
      ...options,
      ...(!canKeepSecrets() && { key: "", retryMs: 0 }),
    });
  }
}

/** The player's own part in the shuffles. */
const withEntropy = (request) => ({ entropy: randomText(), ...request });
