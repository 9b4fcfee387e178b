// Long polling, which passes wherever HTTP does. It brings no presence and no signals.

const WAIT_SECONDS = 25;
const EVENTS_IN_A_PAGE = 1000;

export const poll = {
  openingMs: 10_000,

  isAvailable: () => true,

  async follow(link) {
    const get = (path, query) => link.http.call("GET", path, { query, signal: link.signal, retryMs: 0 });
    while (!link.signal.aborted) {
      const after = link.after();
      const view = await get("view", link.hasWorked ? { after, wait: WAIT_SECONDS } : {});
      const limit = Math.min(view.version - after, EVENTS_IN_A_PAGE);
      const events = limit > 0 ? (await get("events", { after, limit })).events : [];
      const isNews = view.version !== after || !link.hasWorked;
      link.hear(isNews ? { type: "update", events, view } : { type: "pong", server_time: view.server_time });
    }
  },
};
