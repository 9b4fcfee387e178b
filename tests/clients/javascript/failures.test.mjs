// What the library does when the network fails, and when it does it, on a fake clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeService, json, problem, viewAt } from "./fake-service.mjs";

const ON_THE_CLOCK = viewAt(7, { turn_deadline: "1970-01-01T00:00:20Z" });
const versions = ({ updates }) => updates.map(({ view }) => view.version);
const names = ({ requests }) => requests.map(({ name }) => name);
// React Native has no streams.
const STREAM = globalThis.ReadableStream ? ["stream"] : [];

/** A game in which nothing happens, behind a proxy that holds streams back. */
const longPollsAt =
  (version) =>
  ({ name, url }) => {
    if (name === "events") return json({ events: [], version });
    const ms = url.includes("wait=25") ? 25_000 : 0;
    return name === "view" && new Promise((resolve) => setTimeout(() => resolve(json(viewAt(version))), ms));
  };

test("a move lands within 5 s though the socket and the kept HTTP connection are both silent", async (t) => {
  const service = new FakeService(t);
  await service.follow(ON_THE_CLOCK);
  service.answer = () => service.requests.length > 1 && json(viewAt(8));
  let done;
  service.seat.move(ON_THE_CLOCK, { card: "QH" }).then((answer) => (done = answer));
  await service.pass(3300);

  assert.deepEqual(done, { version: 8 });
  const { id, type, ...body } = service.sockets[0].sent[1];
  assert.deepEqual([type, body], ["play", { card: "QH", expected_version: 7 }]);
  assert.deepEqual(
    service.requests.map((each) => [
      each.name,
      each.at,
      each.headers["Idempotency-Key"],
      JSON.parse(each.body),
    ]),
    [1500, 3300].map((at) => ["plays", at, id, body]),
  );
});

for (const [view, ms] of [
  [ON_THE_CLOCK, 8000],
  [viewAt(7), 18_000],
]) {
  test(`a silent socket is given up after ${ms} ms, and the next one resumes`, async (t) => {
    const service = new FakeService(t);
    const told = await service.follow(view);
    await service.pass(ms - 50);
    assert.deepEqual([service.sockets[0].sent[1], told.connection], [{ type: "ping" }, [true]]);
    await service.pass(50);
    assert.deepEqual([service.sockets[0].isClosed, told.connection], [true, [true, false]]);
    await service.pass(300);
    service.sockets[1].open(view);
    assert.deepEqual(service.sockets[1].sent, [{ type: "hello", token: "secret", after: 7 }]);
    assert.deepEqual(told.connection, [true, false, true]);
    assert.equal(service.sockets[1].url, "ws://spades.test/v1/games/g/socket?updates=brief");
  });
}

for (const answer of [{ type: "pong" }, { type: "problem", problem: { status: 422 } }]) {
  test(`a ${answer.type} in answer to each ping keeps a quiet socket`, async (t) => {
    const service = new FakeService(t);
    const told = await service.follow(ON_THE_CLOCK);
    for (let pings = 0; pings < 4; pings++) {
      await service.pass(5000);
      service.sockets[0].say(answer);
    }
    assert.deepEqual([service.sockets.length, service.sockets[0].sent.length], [1, 5]);
    assert.deepEqual([told.connection, service.requests], [[true], []]);
  });
}

test("time is the service's, whatever the phone's clock says", async (t) => {
  const service = new FakeService(t);
  await service.follow(viewAt(7, { server_time: "2030-01-01T12:00:00Z" }));
  await service.pass(2000);
  assert.equal(service.client.millisecondsUntil("2030-01-01T12:00:20Z"), 18_000);
  service.sockets[0].say({ type: "pong", server_time: "2030-01-01T12:00:15Z" });
  assert.equal(service.client.millisecondsUntil("2030-01-01T12:00:20Z"), 5000);
});

test("waking checks the socket at once, and cuts a pause short", async (t) => {
  const service = new FakeService(t);
  await service.follow(viewAt(7));
  service.client.wake();
  assert.deepEqual(service.sockets[0].sent[1], { type: "ping" });
  await service.pass(3000);
  assert.deepEqual([service.sockets[0].isClosed, service.sockets.length], [true, 1]);
  service.client.wake();
  await service.pass();
  assert.equal(service.sockets.length, 2);
});

test("where a socket and a stream both hang it polls, and tries them once more", async (t) => {
  const service = new FakeService(t);
  service.answer = longPollsAt(7);
  const told = await service.follow();
  await service.pass(5050 + 5000 * STREAM.length);
  assert.deepEqual([versions(told), names(service)], [[7], [...STREAM, "view", "view"]]);
  await service.pass(120_000);
  assert.deepEqual([service.sockets.length, told.connection], [2, [true]]);
});

test("a stream that has missed an event is given up", { skip: !STREAM.length }, async (t) => {
  const service = new FakeService(t);
  const update = `event: update\ndata: ${JSON.stringify({ events: [], view: ON_THE_CLOCK })}\n\n`;
  const start = (stream) => stream.enqueue(new TextEncoder().encode(update));
  service.answer = ({ name }) =>
    name === "stream" ? new Response(new ReadableStream({ start })) : json({ events: [], version: 8 });
  const told = await service.follow();
  service.sockets[0].onclose();
  await service.pass(8000);
  assert.deepEqual(
    [told.connection, names(service)],
    [
      [true, false],
      ["stream", "events"],
    ],
  );
});

test("an outage is waited out with growing pauses, however long it is", async (t) => {
  const service = new FakeService(t);
  service.answer = () => problem(503, "store_unavailable");
  const told = await service.follow();
  await service.pass(600_000);
  const times = service.requests.map(({ at }) => at);
  // The socket hangs for 5 s in each round.
  assert.deepEqual([times[1] - times[0], times.at(-1) - times.at(-2)], [5300, 12_500]);
  assert.deepEqual([told.connection, told.ending], [[false], undefined]);
});

test("a socket that closes as soon as it has opened is not opened in a tight loop", async (t) => {
  const service = new FakeService(t);
  await service.follow(viewAt(7));
  for (let ms = 0; ms < 60_000; ms += 100) {
    const socket = service.sockets.at(-1);
    if (!socket.isClosed) socket.open(viewAt(7));
    socket.onclose();
    await service.pass(100);
  }
  assert.ok(service.sockets.length < 15, `${service.sockets.length} sockets`);
});

test("a call heeds Retry-After with one key, and gives up once its pauses would pass 30 s", async (t) => {
  const service = new FakeService(t);
  service.answer = () => problem(429, "rate_limited", { "Retry-After": "8" });
  const refused = assert.rejects(service.client.create(), { code: "rate_limited", retry_after: 8 });
  await service.pass(60_000);
  await refused;
  assert.deepEqual(
    service.requests.map(({ at }) => at),
    [0, 12_000, 24_000],
  );
  assert.equal(new Set(service.requests.map(({ headers }) => headers["Idempotency-Key"])).size, 1);
});

test("a call with no answer ends in status 0, and one that is aborted ends at once", async (t) => {
  const service = new FakeService(t);
  const leaving = new AbortController();
  const aborted = assert.rejects(service.seat.view({ signal: leaving.signal }), { name: "AbortError" });
  leaving.abort();
  await aborted;
  const unanswered = assert.rejects(service.seat.view(), { name: "Problem", status: 0 });
  await service.pass(120_000);
  await unanswered;
});

test("after a move, a view from before it is held back, unless a failover has lost the move", async (t) => {
  const service = new FakeService(t);
  const told = await service.follow(viewAt(7));
  const [socket, moving] = [service.sockets[0], service.seat.move(viewAt(7), { bid: 3 })];
  socket.say({ type: "done", id: socket.sent[1].id, version: 9 });
  await moving;
  socket.say({ type: "update", events: [], view: viewAt(8) });
  await service.pass(3300);
  assert.deepEqual(versions(told), [7]);
  service.sockets[1].open(viewAt(6));
  await service.pass();
  assert.deepEqual(told.updates[1], { steps: [], view: viewAt(6) });
});

test("events that come in pages make one update, with no steps if there are over 1,000", async (t) => {
  const service = new FakeService(t);
  const told = await service.follow(viewAt(0));
  const page = (first, length) => Array.from({ length }, (_, n) => ({ version: first + n, type: "new" }));
  for (const events of [page(1, 1000), page(1001, 5)]) {
    service.sockets[0].say({ type: "update", events, view: viewAt(1005) });
    await service.pass();
  }
  assert.deepEqual(told.updates.slice(1), [{ steps: [], view: viewAt(1005) }]);
});

test("a refused socket ends the seat only if HTTP says so too", async (t) => {
  const service = new FakeService(t);
  const told = await service.follow();
  service.answer = () => problem(401, "unauthorized");
  service.sockets[0].onclose({ code: 4401 });
  await service.pass();
  assert.deepEqual([told.ending.code, names(service)], ["unauthorized", [STREAM[0] ?? "view"]]);
});

test("an error in the app's listener ends its loop, and the connection", async (t) => {
  const service = new FakeService(t);
  const told = await service.follow(viewAt(7), { onSignal: () => assert.fail("the app's own") });
  service.sockets[0].say({ type: "signal", seat: 1, code: "hello" });
  await service.pass(60_000);
  assert.deepEqual([told.ending.message, service.sockets.length], ["the app's own", 1]);
  assert.ok(service.sockets[0].isClosed);
});

test("waking repeats a try that hangs, at once and with its key, but not one that may not be repeated", async (t) => {
  const service = new FakeService(t);
  const resigning = service.seat.resign();
  service.seat.sendSignal("hello");
  await service.pass(1000);
  service.answer = () => json(viewAt(8));
  service.client.wake();
  await service.pass();
  const [first, signal, second] = service.requests;
  assert.deepEqual([await resigning, names(service)], [viewAt(8), ["resign", "signals", "resign"]]);
  assert.deepEqual([second.at, second.headers, signal.signal.aborted], [1000, first.headers, false]);
});

test("waking gives up a socket that has not opened, for a new one", async (t) => {
  const service = new FakeService(t);
  await service.follow();
  await service.pass(1000);
  service.client.wake();
  await service.pass();
  assert.deepEqual([service.sockets.map(({ isClosed }) => isClosed), service.requests], [[true, false], []]);
});

test("any answer sets the clock: by its server_time, or else by its date", async (t) => {
  const service = new FakeService(t);
  const left = () => service.client.millisecondsUntil("2030-01-01T12:00:20Z");
  const headers = { Date: "Tue, 01 Jan 2030 12:00:00 GMT" };
  service.answer = () => json(viewAt(7), { headers });
  await service.seat.view();
  assert.equal(left(), 20_000);
  const game = { id: "g", version: 1, seats: [], server_time: "2030-01-01T12:00:00.500Z" };
  service.answer = ({ name }) => json(name === "view" ? viewAt(7) : { game, token: "t" }, { headers });
  await (await service.client.quickMatch()).view();
  assert.equal(left(), 19_500);
});

test("a POST that has nothing to say sends {}", async (t) => {
  const service = new FakeService(t);
  for (const name of ["resign", "leave", "start", "undo", "claim", "cover", "review"]) service.seat[name]();
  assert.deepEqual(
    service.requests.map(({ body, headers }) => [body, headers["Content-Type"]]),
    Array(7).fill(["{}", "application/json"]),
  );
});

for (const [when, isToClose] of [
  ["at once", () => true],
  ["when it is first used to send", (socket) => socket.sent.length > 1],
]) {
  test(`sockets that open and then close ${when} give way to HTTP`, async (t) => {
    const service = new FakeService(t);
    service.answer = longPollsAt(7);
    const told = await service.follow();
    for (let ms = 0; ms < 300_000; ms += 500) {
      const socket = service.sockets.at(-1);
      if (!socket.isClosed && !socket.sent.length) socket.open(viewAt(7));
      if (!socket.isClosed && isToClose(socket)) socket.onclose();
      await service.pass(500);
    }
    // Three, and one more in case it was the network that failed.
    assert.deepEqual([service.sockets.length, told.connection], [4, [true]]);
    assert.ok(service.requests.at(-1).at > 270_000);
  });
}
