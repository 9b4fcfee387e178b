// A network and a clock that a test controls. Nothing answers unless the test says so.

import { setImmediate as settle } from "node:timers/promises";
import { SpadesClient } from "../../../clients/javascript/src/index.js";

const TICK_MS = 50;

export const viewAt = (version, fields) => ({ version, status: "playing", seat: 0, hand: [], ...fields });
export const json = (body, options) => new Response(JSON.stringify(body), options);
export const problem = (status, code, headers) =>
  json({ type: `urn:spades:problem:${code}`, code }, { status, headers });

export class FakeService {
  requests = [];
  sockets = [];
  refusesSockets = false;
  /** Gives a request's Response, or nothing for silence. */
  answer = () => undefined;
  #timers;

  constructor(test) {
    this.#timers = test.mock.timers;
    this.#timers.enable({ apis: ["setTimeout", "Date"] });
    // Every pause is as long as it can be.
    test.mock.method(Math, "random", () => 0.999);
    const service = this;
    class WebSocket extends FakeSocket {
      constructor(url) {
        super(url);
        service.sockets.push(this);
        if (service.refusesSockets) setTimeout(() => this.onclose(), 0);
      }
    }
    this.client = new SpadesClient("http://spades.test", { WebSocket, fetch: this.#fetch });
    this.seat = this.client.restore({ gameId: "g", token: "secret" });
  }

  async pass(ms = 0) {
    await settle();
    for (let left = ms; left > 0; left -= TICK_MS) {
      this.#timers.tick(Math.min(left, TICK_MS));
      await settle();
    }
  }

  /** Follows the seat, and gives all that the app is told. With a `view`, a socket opens and shows it. */
  async follow(view, options) {
    const told = { updates: [], connection: [] };
    const updates = this.seat.follow({ ...options, onConnection: (isUp) => told.connection.push(isUp) });
    (async () => {
      for await (const update of updates) told.updates.push(update);
      told.ending = "ended";
    })().catch((error) => (told.ending = error));
    await this.pass();
    if (view) this.sockets.at(-1).open(view);
    await this.pass();
    return told;
  }

  #fetch = (url, { headers, body, signal }) => {
    const request = { url, name: url.split("?")[0].split("/").pop(), headers, body, signal, at: Date.now() };
    this.requests.push(request);
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const response = this.answer(request);
      if (response) resolve(response);
    });
  };
}

class FakeSocket {
  sent = [];
  isClosed = false;

  constructor(url) {
    this.url = url;
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.isClosed = true;
  }

  open(view) {
    this.onopen();
    this.say({ type: "update", events: [], view });
  }

  say(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }
}
