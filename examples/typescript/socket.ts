// One seat's WebSocket. It reconnects, misses no event, and makes each move once however often it is sent.

import { EventEmitter, once } from "node:events";
import WebSocket from "ws";
import type { components } from "./spades.js";

type Schemas = components["schemas"];
type SeatView = Schemas["SeatView"];
type Done = Schemas["SocketDone"];
type MoveRequest = Schemas[`Socket${"Bid" | "Play" | "BlindNil" | "Pass"}Request`];
type WithoutId<Request> = Request extends unknown ? Omit<Request, "id"> : never;
export type Move = WithoutId<MoveRequest>;

// The spec leaves `type` a string, so that more can be added. Ignore those that you don't know.
export type Message =
  | (Schemas["SocketUpdate"] & { type: "update" })
  | (Schemas["SocketDone"] & { type: "done" })
  | (Schemas["SocketProblem"] & { type: "problem" })
  | (Schemas["SocketPresence"] & { type: "presence" })
  | (Schemas["SocketSignal"] & { type: "signal" });

type Unanswered = { text: string; tries: number; resolve(done: Done): void; reject(error: Error): void };

// The service pings a quiet socket, so this much silence means that the connection is dead.
const SILENCE_MS = 45_000;

const isRetryable = (status: number) => status >= 500 || status === 429;
// 1000 comes a while after the game's end. A refusal closes with 4000 + its HTTP status.
const isFinal = (code: number) => code === 1000 || (code >= 4000 && !isRetryable(code - 4000));
// Random, so that the clients of a replica that stops don't all come back at once.
const pauseMs = (tries: number) => Math.min(250 * 2 ** tries, 15_000) * (0.5 + Math.random() / 2);
const errorOf = (problem: Schemas["Problem"]) => new Error(`${problem.code}: ${problem.detail}`);

export class GameSocket {
  private socket?: WebSocket;
  private view?: SeatView;
  private after?: number;
  private failures = 0;
  private reconnection?: NodeJS.Timeout;
  private ending?: Error;
  private readonly unanswered = new Map<string, Unanswered>();
  private readonly changes = new EventEmitter();

  constructor(
    private readonly url: string,
    private readonly token: string,
    private readonly onMessage: (message: Message) => void = () => {},
  ) {
    this.connect();
  }

  /** The latest view, as soon as it passes the test. */
  async viewWhen(test: (view: SeatView) => boolean): Promise<SeatView> {
    while (!this.view || !test(this.view)) {
      if (this.ending) throw this.ending;
      await once(this.changes, "change");
    }
    return this.view;
  }

  /** Resolves when the move is stored, and rejects if it is refused for good. */
  move(move: Move): Promise<Done> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      // One id for all the tries, so the service acts once however many of them reach it.
      const id = crypto.randomUUID();
      this.unanswered.set(id, { text: JSON.stringify({ ...move, id }), tries: 0, resolve, reject });
      this.send(id);
    });
  }

  close(reason = new Error("The socket was closed.")) {
    this.ending ??= reason;
    clearTimeout(this.reconnection);
    this.socket?.close(1000);
    for (const move of this.unanswered.values()) move.reject(this.ending);
    this.unanswered.clear();
    this.changes.emit("change");
  }

  private connect() {
    const socket = (this.socket = new WebSocket(this.url));
    const silence = setTimeout(() => socket.terminate(), SILENCE_MS);
    let refusal: Error | undefined;

    socket.on("open", () => {
      const hello: Schemas["SocketHelloRequest"] = { type: "hello", token: this.token, after: this.after };
      socket.send(JSON.stringify(hello));
      for (const id of this.unanswered.keys()) this.send(id);
    });
    socket.on("ping", () => silence.refresh());
    socket.on("message", (data) => {
      silence.refresh();
      const message: Message = JSON.parse(data.toString());
      // A problem that answers no move says why the socket is about to close.
      if (message.type === "problem" && !message.id) refusal = errorOf(message.problem);
      this.receive(message);
      this.onMessage(message);
    });
    socket.on("unexpected-response", (_, { statusCode = 500 }) => {
      if (isRetryable(statusCode)) socket.terminate();
      else this.close(new Error(`${this.url} answered ${statusCode}, not with a socket.`));
    });
    socket.on("error", () => {}); // "close" follows
    socket.on("close", (code) => {
      clearTimeout(silence);
      if (this.ending) return;
      if (isFinal(code)) this.close(refusal ?? new Error(`The socket was closed with ${code}.`));
      else this.reconnection = setTimeout(() => this.connect(), pauseMs(this.failures++));
    });
  }

  private send(id: string) {
    const move = this.unanswered.get(id);
    if (move && this.socket?.readyState === WebSocket.OPEN) this.socket.send(move.text);
  }

  private receive(message: Message) {
    if (message.type === "update") {
      this.failures = 0;
      this.view = message.view;
      // After a long absence the events come in several updates, and the view is ahead of them.
      this.after = message.events.at(-1)?.version ?? message.view?.version;
      this.changes.emit("change");
    } else if (message.type === "done") {
      this.unanswered.get(message.id)?.resolve(message);
      this.unanswered.delete(message.id);
    } else if (message.type === "problem" && message.id) {
      this.retryOrReject(message.id, message.problem);
    }
  }

  private retryOrReject(id: string, problem: Schemas["Problem"]) {
    const move = this.unanswered.get(id);
    if (move && isRetryable(problem.status)) {
      setTimeout(() => this.send(id), pauseMs(move.tries++)).unref();
    } else {
      move?.reject(errorOf(problem));
      this.unanswered.delete(id);
    }
  }
}
