// Calls to the API, each retried until its outcome is known.

import { isWorthRetrying, noAnswer, Problem, problemIn } from "./problem.js";
import { randomText } from "./random.js";
import { backOffMs, onAbort, pause, together } from "./waiting.js";

const ANSWER_MS = 10_000;
const RETRY_MS = 30_000;
const WOKEN = Symbol("woken");

export class Http {
  #prefix;
  #token;

  /** `service` is what a client and all its seats share. With a `gameId`, paths are under that game's. */
  constructor(service, token, gameId) {
    this.service = service;
    this.#token = token;
    this.#prefix = gameId && `games/${encodeURIComponent(gameId)}`;
  }

  get token() {
    return this.#token;
  }

  url(path, query = {}) {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
    return `${[this.service.url, "v1", this.#prefix, path].filter(Boolean).join("/")}${search && "?"}${search}`;
  }

  /** `isAnswer` knows the service's answer from anyone else's: see answers.js. */
  get(path, isAnswer, options) {
    return this.call("GET", path, isAnswer, options);
  }

  // Some versions of Expo send a NUL byte in place of no body.
  post(path, isAnswer, body = {}, options = {}) {
    return this.call("POST", path, isAnswer, { ...options, body });
  }

  /** The first try has `firstTryMs` to answer, and each later one twice as long, up to ANSWER_MS. */
  async call(method, path, isAnswer, options = {}) {
    const { body, key = randomText(), signal, onRetry, retryMs = RETRY_MS, firstTryMs = ANSWER_MS } = options;
    // Every try has the same key, so the service acts once however many of them reach it.
    const headers = body && key ? { "Idempotency-Key": key } : {};
    if (body) headers["Content-Type"] = "application/json";
    const request = { ...options, method, headers, body: JSON.stringify(body), isAnswer, retryMs };

    for (let failures = 0, pausedMs = 0; ; ) {
      try {
        return await this.#tryOnce(path, request, Math.min(firstTryMs * 2 ** failures, ANSWER_MS));
      } catch (problem) {
        if (signal?.aborted) throw Object.assign(new Error("The call was aborted."), { name: "AbortError" });
        if (problem === WOKEN) continue;
        const ms = backOffMs(failures++, problem);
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
    let isWoken = false;
    const stop = together(
      onAbort(request.signal, () => limit.abort()),
      // Its connection may be on a network that has gone. A call that has only one try keeps it.
      this.service.wakeups.listen(() => {
        isWoken = request.retryMs > 0;
        if (isWoken) limit.abort();
      }),
    );
    try {
      return await this.#read(await this.send(path, { ...request, signal: limit.signal }), request.isAnswer);
    } catch (error) {
      if (error instanceof Problem) throw error;
      throw isWoken ? WOKEN : noAnswer(error);
    } finally {
      clearTimeout(timer);
      stop();
    }
  }

  async #read(response, isAnswer) {
    const answer = response.status === 204 ? undefined : await response.json();
    if (!isAnswer(answer)) throw new Error("Something other than the service answered.");
    this.service.clock.setRoughly(response.headers.get("Date"));
    this.service.clock.set((answer?.game ?? answer?.games?.[0] ?? answer)?.server_time);
    return answer;
  }
}
