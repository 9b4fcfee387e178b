// One call to the API, retried until its outcome is known.

import { language } from "../words/words.js";

const ATTEMPTS = 8;
const ANSWER_SECONDS = 10;

/** A refusal, with the fields of the API's problem document: `status`, `code`, `detail` and `errors`. */
export class Problem extends Error {
  static async from(response) {
    // A proxy may answer in the server's place, with something other than JSON.
    const fields = await response.json().catch(() => ({}));
    return Object.assign(new Problem(fields.detail), fields, { status: response.status });
  }
}

/** `wait` is how many seconds the request asks the server to hold it. */
export async function call(method, path, options = {}) {
  const { token, body, signal, keepalive, wait = 0, key = randomText(), attempts = ATTEMPTS } = options;
  const headers = { "Content-Type": "application/json" };
  // Every attempt has the same key, so the server acts once however many of them reach it.
  if (method === "POST") headers["Idempotency-Key"] = key;

  for (let attempt = 1; ; attempt++) {
    try {
      const timeout = AbortSignal.timeout(1000 * (wait + ANSWER_SECONDS));
      const limit = signal ? either(timeout, signal) : timeout;
      const response = await send(path, token, {
        method,
        headers,
        body: JSON.stringify(body),
        signal: limit,
        keepalive,
      });
      return response.status === 204 ? null : await response.json();
    } catch (failure) {
      if (failure.status < 500 || signal?.aborted || attempt === attempts) throw failure;
      await backOff(attempt, failure);
    }
  }
}

/** The path is relative, so that the table also works under a prefix. */
export async function send(path, token, options) {
  const headers = { ...options.headers, "Accept-Language": language };
  if (token) headers.Authorization = `Bearer ${token}`;
  const response = await fetch(`v1/${path}`, { ...options, headers });
  if (response.ok) return response;
  throw Object.assign(await Problem.from(response), {
    retryAfter: Number(response.headers.get("Retry-After")),
  });
}

/** The jitter keeps a restarted server from getting all its players back in the same instant. */
export function backOff(attempt, failure) {
  const seconds = failure?.retryAfter || Math.min(0.2 * 2 ** attempt, 5);
  return new Promise((resolve) => {
    setTimeout(resolve, 1000 * seconds * (1 + Math.random() / 2));
    addEventListener("online", resolve, { once: true });
  });
}

/** AbortSignal.any, which iPhones lack before iOS 17.4. */
export function either(...signals) {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort(signal.reason);
    signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
}

/** Not crypto.randomUUID, which a page served over plain HTTP doesn't have. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
