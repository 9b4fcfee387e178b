// A game's server-sent events. They are read with fetch, since EventSource can't send a token in a header.

import { backOff, send } from "./http.js";

// The server sends a comment every 15 s, so a longer silence means that the connection has died unnoticed.
const SILENCE_MS = 35_000;

/** Gives each `{events, view}` until the game ends or `signal` fires, and throws if the seat is refused. */
export async function* updates(path, token, signal, onConnection) {
  const headers = {};
  for (let attempt = 0; !signal.aborted; attempt++) {
    let failure;
    try {
      for await (const { id, data } of messages(path, token, headers, signal, onConnection)) {
        const update = JSON.parse(data);
        headers["Last-Event-ID"] = id;
        attempt = 0;
        yield update;
        if (update.view.status === "finished") return;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error.status < 500 && error.status !== 429) throw error;
      failure = error;
    }
    if (failure) onConnection(false);
    await backOff(attempt, failure);
  }
}

/** The messages of one connection. */
async function* messages(path, token, headers, signal, onConnection) {
  const silence = new AbortController();
  const listen = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = listen();
  try {
    const response = await send(path, token, { headers, signal: AbortSignal.any([signal, silence.signal]) });
    onConnection(true);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = listen();
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop();
      yield* blocks.map(fieldsOf).filter((fields) => fields.event === "update");
    }
  } finally {
    clearTimeout(timer);
  }
}

function fieldsOf(block) {
  return Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
}
