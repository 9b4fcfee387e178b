// All that a player can do from a seat. types/index.d.ts describes each public method.

import { isEmpty, isHint, isPresence, isReview, isSeating, isTable, isToken, isView } from "./answers.js";
import { Autopilot } from "./autopilot.js";
import { Feed } from "./feed.js";
import { Http } from "./http.js";
import { randomText } from "./random.js";
import { Spectator } from "./spectator.js";

// By the field that a move has: its type on the socket, and its path over HTTP.
const MOVES = {
  bid: ["bid", "bids"],
  card: ["play", "plays"],
  accept: ["blind_nil", "blind-nil"],
  cards: ["pass", "passes"],
};
// A blind bid's field is a bid's, and a look has none, so this one goes by what the view awaits.
const BLIND_BID = ["blind_bid", "blind-bids"];
// For the socket, and again for the first try over HTTP, whose kept connection may have died with the socket.
const MOVE_TRY_MS = 1500;
const REVIEW_WAITS = 4;
const REVIEW_WAIT_SECONDS = 30;

export class Seat extends Spectator {
  #http;
  #feed;
  #autopilot;
  #rematchToken;
  #movesOnTheirWay = new Map();

  constructor(http, saved) {
    const feed = new Feed(http, { hasSeat: true });
    super(http, saved, feed);
    this.#http = http;
    this.#feed = feed;
    this.#autopilot = new Autopilot(http);
  }

  async move(view, move) {
    const field = Object.keys(MOVES).find((name) => move?.[name] !== undefined);
    const call = view?.action === "blind_bid" && move && (field ?? "bid") === "bid" ? BLIND_BID : MOVES[field];
    if (!call) throw new TypeError("A move has a bid, a card, cards or accept.");
    // The version keeps a move that was held up from landing on a later turn.
    const body = { [field]: move[field], expected_version: view.version };
    // A second tap shares the outcome of the first.
    const [moves, text] = [this.#movesOnTheirWay, JSON.stringify(body)];
    if (!moves.has(text)) {
      const outcome = this.#feed.reflect(this.#send(...call, body)).finally(() => moves.delete(text));
      moves.set(text, outcome);
    }
    return { version: (await moves.get(text)).version };
  }

  undo(view) {
    return this.#feed.reflect(this.#http.post("undo", isView, { expected_version: view?.version }));
  }

  claim(view) {
    return this.#feed.reflect(this.#http.post("claim", isView, { expected_version: view?.version }));
  }

  setAutopilot(enabled) {
    return this.#feed.reflect(this.#autopilot.set(enabled));
  }

  resign() {
    return this.#feed.reflect(this.#http.post("resign", isView));
  }

  withdrawResignation() {
    return this.#feed.reflect(this.#http.call("DELETE", "resign", isView));
  }

  pause(request) {
    return this.#feed.reflect(this.#http.post("pause", isTable, request));
  }

  resume() {
    return this.#feed.reflect(this.#http.post("resume", isTable));
  }

  cover(seat) {
    return this.#http.post(`seats/${seat}/cover`, isTable);
  }

  // An emote that came late would be about something else.
  sendSignal(code) {
    return this.#http.post("signals", isEmpty, { code }, { retryMs: 0 });
  }

  // The request outlives a page that is closing.
  leave({ ifWaiting } = {}) {
    return this.#http.post("leave", isEmpty, {}, { keepalive: true, query: { if_waiting: ifWaiting } });
  }

  async rematch() {
    const { game, token } = await this.#http.post("rematch", isSeating, { entropy: randomText() });
    return new Seat(new Http(this.#http.service, token, game.id), { gameId: game.id });
  }

  rematchTable(options) {
    return this.#http.get("rematch", isTable, options);
  }

  async rematchPresence(rematchId, options) {
    this.#rematchToken ??= (await this.#http.get("rematch/spectator-token", isToken, options)).token;
    const rematch = new Http(this.#http.service, this.#rematchToken, rematchId);
    return (await rematch.get("presence", isPresence, options)).seats;
  }

  view(options) {
    return this.#http.get("view", isView, options);
  }

  hint(level, options) {
    return this.#http.get("hint", isHint, { ...options, query: { level, ...whyQuery(options) } });
  }

  async review(handNumber, options) {
    const path = `hands/${handNumber}/review`;
    const query = whyQuery(options);
    let review = await this.#http.post(path, isReview, {}, { ...options, query });
    for (let waits = 0; review.status === "pending" && waits < REVIEW_WAITS; waits++) {
      review = await this.#http.get(path, isReview, { ...options, query: { ...query, wait: REVIEW_WAIT_SECONDS } });
    }
    return review;
  }

  // The socket and HTTP share idempotency keys, so it does no harm if the socket's try did arrive.
  async #send(type, path, body) {
    const key = randomText();
    const done = await this.#feed.ask({ type, id: key, ...body }, MOVE_TRY_MS);
    return done ?? this.#http.post(path, isView, body, { key, firstTryMs: MOVE_TRY_MS });
  }
}

function whyQuery(options) {
  return options?.withWhy ? { with: "why" } : {};
}
