// Server-sent events. They are read with fetch, since EventSource can't send a token in a header.

export const stream = {
  // Some proxies hold a stream back until it ends.
  openingMs: 5000,

  // React Native's own fetch gives a body only once it is complete.
  isAvailable: () => Boolean(globalThis.TextDecoder) && "body" in (globalThis.Response?.prototype ?? {}),

  async follow(link) {
    const query = { with: "presence,signals", after: link.after() };
    const { body } = await link.http.send("stream", { query, signal: link.signal });
    if (!body) return;
    const [reader, decoder] = [body.getReader(), new TextDecoder()];
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const blocks = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unread = blocks.pop();
      for (const { event, data } of blocks.map(fieldsOf)) {
        if (event) link.hear({ ...JSON.parse(data), type: event });
      }
    }
  },
};

function fieldsOf(block) {
  return Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
}
