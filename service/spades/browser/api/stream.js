// A game's server-sent events. They are read with fetch, since EventSource can't send a token in a header.

import { either, send } from "./http.js";

// The server sends a comment every 15 s, so a longer silence means that the connection has died unnoticed.
const SILENCE_MS = 35_000;

/** The messages of one connection, in the form that a socket gives them. */
export async function* messages({ gameId, token }, after, signal) {
  const path = `games/${gameId}/stream?with=presence,signals`;
  const headers = after === undefined ? {} : { "Last-Event-ID": after };
  const silence = new AbortController();
  const listen = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = listen();
  try {
    const response = await send(path, token, { headers, signal: either(signal, silence.signal) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = listen();
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop();
      for (const { event, data } of blocks.map(fieldsOf)) {
        if (event) yield { ...JSON.parse(data), type: event };
      }
    }
  } finally {
    clearTimeout(timer);
  }
}

function fieldsOf(block) {
  return Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
}
