// Calls to the API, each retried until its outcome is known.

import { isWorthRetrying, noAnswer, Problem, problemIn } from "./problem.js";
import { randomText } from "./random.js";
import { backOffMs, onAbort, pause } from "./waiting.js";

const ANSWER_MS = 10_000;
const RETRY_MS = 30_000;

export class Http {
  #prefix;
  #token;

  /** `service` is what a client and all its seats share. Paths are under `/v1/` and then `prefix`. */
  constructor(service, token, prefix = "") {
    this.service = service;
    this.#token = token;
    this.#prefix = prefix;
  }

  get token() {
    return this.#token;
  }

  url(path, query = {}) {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
    return `${this.service.url}/v1/${this.#prefix}${path}${search && "?"}${search}`;
  }

  /** The first try has `firstTryMs` to answer, and each later one twice as long, up to ANSWER_MS. */
  async call(method, path, options = {}) {
    const { body, key = randomText(), signal, onRetry, retryMs = RETRY_MS, firstTryMs = ANSWER_MS } = options;
    // Every try has the same key, so the service acts once however many of them reach it.
    const headers = method === "POST" && key ? { "Idempotency-Key": key } : {};
    if (body) headers["Content-Type"] = "application/json";
    const request = { ...options, method, headers, body: JSON.stringify(body) };

    for (let failures = 0, pausedMs = 0; ; failures++) {
      try {
        return await this.#tryOnce(path, request, Math.min(firstTryMs * 2 ** failures, ANSWER_MS));
      } catch (problem) {
        if (signal?.aborted) throw Object.assign(new Error("The call was aborted."), { name: "AbortError" });
        const ms = backOffMs(failures, problem);
        pausedMs += ms;
        if (!isWorthRetrying(problem) || pausedMs > retryMs) throw problem;
        onRetry?.(problem);
        await pause(ms, this.service.wakeups, signal);
      }
    }
  }

  /** One request. Gives the response if it is a success, with its body still to be read. */
  async send(path, { query, method, headers, body, signal, keepalive, token = this.#token }) {
    const { fetch, language } = this.service;
    headers = { ...headers };
    if (language) headers["Accept-Language"] = language;
    if (token) headers.Authorization = `Bearer ${token}`;
    const response = await fetch(this.url(path, query), { method, headers, body, signal, keepalive });
    if (!response.ok) throw await problemIn(response);
    return response;
  }

  async #tryOnce(path, request, answerMs) {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), answerMs + 1000 * (request.query?.wait ?? 0));
    const stop = onAbort(request.signal, () => limit.abort());
    try {
      const response = await this.send(path, { ...request, signal: limit.signal });
      return response.status === 204 ? undefined : await response.json();
    } catch (error) {
      throw error instanceof Problem ? error : noAnswer(error);
    } finally {
      clearTimeout(timer);
      stop();
    }
  }
}
