// Long polling, which passes wherever HTTP does. It brings no presence and no signals.

import { isEventPage, isTable, isView } from "../answers.js";

const WAIT_SECONDS = 25;
const EVENTS_IN_A_PAGE = 1000;

export const poll = {
  openingMs: 10_000,

  isAvailable: () => true,

  async follow(link) {
    const get = (path, isAnswer, query) => link.http.get(path, isAnswer, { query, signal: link.signal, retryMs: 0 });

    async function nextView(wait) {
      if (link.hasSeat) return get("view", isView, wait);
      // There is no way to wait for the table itself.
      if (wait) await get("events", isEventPage, { ...wait, limit: 1 });
      return get("", isTable);
    }

    while (!link.signal.aborted) {
      const after = link.after();
      const view = await nextView(link.hasWorked ? { after, wait: WAIT_SECONDS } : undefined);
      const limit = Math.min(view.version - after, EVENTS_IN_A_PAGE);
      const events = limit > 0 ? (await get("events", isEventPage, { after, limit })).events : [];
      const isNews = view.version !== after || !link.hasWorked;
      link.hear(isNews ? { type: "update", events, view } : { type: "pong" });
    }
  },
};
