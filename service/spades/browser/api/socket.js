// One WebSocket to a game, from its hello to its close.

// Some proxies neither pass a socket nor refuse it.
const OPENING_MS = 5000;
const ANSWER_MS = 2500;

export class GameSocket {
  #socket;
  #unanswered = new Map();

  /** Gives `hear` each message, and resolves when the socket has closed, for whatever reason. */
  listen({ gameId, token }, after, signal, hear) {
    return new Promise((resolve) => {
      const address = new URL(`v1/games/${gameId}/socket`, location);
      const socket = (this.#socket = new WebSocket(address.href.replace(/^http/, "ws")));
      // It doesn't wait for the server's goodbye, which a dead connection never brings.
      const end = () => {
        clearTimeout(opening);
        signal.removeEventListener("abort", end);
        socket.onmessage = socket.onclose = null;
        socket.close(1000);
        for (const answer of this.#unanswered.values()) answer();
        resolve();
      };
      const opening = setTimeout(end, OPENING_MS);
      signal.addEventListener("abort", end);

      socket.onclose = end;
      socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token, after }));
      socket.onmessage = ({ data }) => {
        clearTimeout(opening);
        const message = JSON.parse(data);
        this.#unanswered.get(message.id)?.(message.type === "done" ? message : undefined);
        hear(message);
      };
    });
  }

  /** Resolves with the move's `done`, or with nothing if it was refused or had no prompt answer. */
  async send(move) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return undefined;
    this.#socket.send(JSON.stringify(move));
    const done = await new Promise((answer) => {
      this.#unanswered.set(move.id, answer);
      setTimeout(answer, ANSWER_MS);
    });
    this.#unanswered.delete(move.id);
    return done;
  }
}
