// A `fetch` that makes every call of the client safe to repeat, and repeats it.

import { setTimeout as sleep } from "node:timers/promises";

const PAUSES = [0.1, 0.5, 1, 2, 4, 8, 15];
// Longer than the 30 s for which the service may hold a request.
const TIMEOUT_MS = 35_000;

export async function fetchWithSafeRetries(request: Request): Promise<Response> {
  // One key for all the tries, so the service acts once however many of them reach it.
  if (request.method === "POST" && !request.headers.has("Idempotency-Key")) {
    request.headers.set("Idempotency-Key", crypto.randomUUID());
  }
  for (const pause of PAUSES) {
    const response = await tryOnce(request).catch(() => undefined);
    if (response && response.status < 500 && response.status !== 429) return response;
    await sleep(1000 * Number(response?.headers.get("Retry-After") ?? pause));
  }
  return tryOnce(request);
}

async function tryOnce(request: Request): Promise<Response> {
  const response = await fetch(request.clone(), { signal: AbortSignal.timeout(TIMEOUT_MS) });
  await response.clone().arrayBuffer(); // a connection can also break in the middle of the body
  return response;
}
