// Pauses, and what cuts them short. React Native's AbortSignal has no `any`, `timeout` or `reason`.

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;
const LONGEST_RETRY_AFTER_SECONDS = 3600;

/** Gives the function that stops listening, as all of these do. There may be no `target`. */
export function listen(target, type, listener) {
  target?.addEventListener?.(type, listener);
  return () => target?.removeEventListener?.(type, listener);
}

export function onAbort(signal, listener) {
  if (signal?.aborted) listener();
  return listen(signal, "abort", listener);
}

/** The moments at which the network may be back, or may have changed. A browser tells of them by itself. */
export class Wakeups {
  #listeners = new Set();

  announce() {
    for (const listener of [...this.#listeners]) listener();
  }

  listen(listener) {
    const page = globalThis.document;
    this.#listeners.add(listener);
    return together(
      () => this.#listeners.delete(listener),
      listen(globalThis, "online", listener),
      listen(page, "visibilitychange", () => page.hidden || listener()),
    );
  }
}

export function together(...stops) {
  return () => stops.forEach((stop) => stop());
}

/** The jitter keeps a restarted server from getting all its players back in the same instant. */
export function backOffMs(failures, problem) {
  const asked = 1000 * Math.min(problem?.retry_after ?? 0, LONGEST_RETRY_AFTER_SECONDS);
  return (
    Math.max(asked, Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS)) * (1 + Math.random() / 2)
  );
}

export async function pause(ms, wakeups, signal) {
  let stop;
  await new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    stop = together(() => clearTimeout(timer), wakeups.listen(resolve), onAbort(signal, resolve));
  });
  stop();
}
