// A WebSocket, which carries moves and pings too.

import { copyOf } from "../advance.js";
import { afterMoves } from "../brief.js";
import { onAbort } from "../waiting.js";

export const socket = {
  // Some proxies neither pass a socket nor refuse it.
  openingMs: 5000,

  isAvailable: (service) => Boolean(service.WebSocket),

  follow(link) {
    return new Promise((resolve, reject) => {
      const { http } = link;
      const webSocket = new http.service.WebSocket(http.url("socket", { updates: "brief" }).replace(/^http/, "ws"));
      const madeWhole = wholeUpdates();
      webSocket.onopen = () => {
        link.send = (message) => webSocket.send(JSON.stringify(message));
        link.send({ type: "hello", token: http.token, after: link.after() });
      };
      webSocket.onmessage = ({ data }) => {
        try {
          link.hear(madeWhole(JSON.parse(data)));
        } catch (error) {
          reject(error);
        }
      };
      webSocket.onerror = webSocket.onclose = () => resolve();
      onAbort(link.signal, () => {
        webSocket.close(1000);
        // The `ws` package would keep Node running for 30 s, for a goodbye that a dead connection never brings.
        webSocket.terminate?.();
      });
    });
  },
};

/** Turns each `moves` message of one socket into the update that it stands for. */
function wholeUpdates() {
  // A copy, since an app may change a view that it is given.
  let last;
  return (message) => {
    if (message.type === "update") last = copyOf(message.view ?? message.table);
    if (message.type !== "moves") return message;
    last = afterMoves(last, message);
    return { type: "update", events: message.events, view: copyOf(last) };
  };
}
