// Several `follow` loops on one seat, as when two components show it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeService, problem, viewAt } from "./fake-service.mjs";

const versions = ({ updates }) => updates.map(({ view }) => view.version);
const update = (version) => ({ type: "update", events: [{ version, type: "new" }], view: tableAt(version) });
const tableAt = (version) => viewAt(version, { rules: {}, seats: [{ seat: 0 }] });

test("a second loop starts from where things stand, and both go on, on one socket", async (t) => {
  const service = new FakeService(t);
  const first = await service.follow(tableAt(7));
  service.sockets[0].say({ type: "presence", seats: [{ seat: 0, connected: true }] });
  const present = [];
  const second = await service.follow(undefined, { onPresence: (seats) => present.push(...seats) });
  service.sockets[0].say(update(8));
  await service.pass();

  assert.deepEqual([versions(first), service.sockets.length], [[7, 8], 1]);
  assert.deepEqual(second, first);
  assert.deepEqual([second.updates[1].steps.length, present], [1, [{ seat: 0, connected: true }]]);
});

test("the socket closes with the last loop, and the next loop resumes", async (t) => {
  const service = new FakeService(t);
  const [one, other] = [new AbortController(), new AbortController()];
  const first = await service.follow(tableAt(7), { signal: one.signal });
  const second = await service.follow(undefined, { signal: other.signal });
  one.abort();
  service.sockets[0].say(update(8));
  await service.pass();
  assert.deepEqual([first.ending, versions(second), service.sockets[0].isClosed], ["ended", [7, 8], false]);
  other.abort();
  assert.ok(service.sockets[0].isClosed);
  await service.follow(tableAt(8));
  assert.deepEqual(service.sockets[1].sent, [{ type: "hello", token: "secret", after: 8 }]);
});

test("an error in one loop's listener leaves the other running", async (t) => {
  const service = new FakeService(t);
  const first = await service.follow(tableAt(7), { onSignal: () => assert.fail("the app's own") });
  const second = await service.follow();
  service.sockets[0].say({ type: "signal", seat: 1, code: "hello" });
  await service.pass();
  service.sockets[0].say(update(8));
  await service.pass();
  assert.deepEqual([first.ending.message, versions(second)], ["the app's own", [7, 8]]);
});

test("a refusal ends every loop", async (t) => {
  const service = new FakeService(t);
  const loops = [await service.follow(), await service.follow()];
  service.answer = () => problem(401, "unauthorized");
  service.sockets[0].onclose();
  await service.pass();
  assert.deepEqual([loops[0].ending.code, loops[1].ending.code], ["unauthorized", "unauthorized"]);
});

test("return() on an iterator that is waiting ends it, and closes the socket", async (t) => {
  const service = new FakeService(t);
  const updates = service.seat.follow();
  const waiting = updates.next();
  await service.pass();
  const returned = updates.return();
  assert.ok(service.sockets[0].isClosed);
  assert.deepEqual([(await waiting).done, (await returned).done], [true, true]);
});
