// What the library does when something other than the service answers: a proxy, or a captive portal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeService, json, viewAt } from "./fake-service.mjs";

const PORTAL = { status: "ok", version: 2, login: "https://portal.example" };

for (const status of [401, 403, 404]) {
  for (const [kind, body] of [
    ["page", "<h1>No</h1>"],
    ["JSON", JSON.stringify({ code: "not_found", detail: "No route." })],
  ]) {
    test(`a proxy's ${status} ${kind} ends neither the loop nor a move`, async (t) => {
      const service = new FakeService(t);
      const told = await service.follow(viewAt(7));
      service.answer = () => new Response(body, { status });
      service.refusesSockets = true;
      service.sockets[0].onclose();
      const moving = service.seat.move(viewAt(7), { bid: 3 });
      await service.pass(2000);
      assert.deepEqual([told.connection, told.ending], [[true, false], undefined]);

      service.answer = ({ name }) => name === "bids" && json(viewAt(8));
      service.refusesSockets = false;
      await service.pass(3000);
      service.sockets.at(-1).open(viewAt(8));
      await service.pass();
      assert.deepEqual([await moving, told.updates.at(-1).view], [{ version: 8 }, viewAt(8)]);
    });
  }
}

test("a call that only a proxy has refused ends with its status, and no code", async (t) => {
  const service = new FakeService(t);
  service.answer = () => json({ code: "unauthorized", name: "Proxy" }, { status: 401 });
  const failing = service.seat.view().catch((problem) => problem);
  await service.pass(60_000);
  const { name, status, code } = await failing;
  assert.deepEqual([name, status, code], ["Problem", 401, undefined]);
});

test("a portal's 200 is no stored move, and the move is sent again with its key", async (t) => {
  const service = new FakeService(t);
  service.answer = () => json(service.requests.length > 2 ? viewAt(8) : PORTAL);
  const moving = service.seat.move(viewAt(7), { bid: 3 });
  await service.pass(2000);
  assert.deepEqual(await moving, { version: 8 });
  const keys = service.requests.map(({ headers }) => headers["Idempotency-Key"]);
  assert.deepEqual(keys, [keys[0], keys[0], keys[0]]);
});

test("a portal's 200 is no view", async (t) => {
  const service = new FakeService(t);
  service.answer = () => json(PORTAL);
  service.refusesSockets = true;
  const told = await service.follow();
  await service.pass(10_000);
  assert.ok(service.requests.some(({ name }) => name === "view"));
  assert.deepEqual(told, { updates: [], connection: [false] });
});

for (const [owner, names] of Object.entries({
  client: "create join quickMatch listGames listPresets",
  seat: `undo claim setAutopilot resign cover sendSignal leave swap remove start rematch rematchTable
    rematchPresence view table hint scoreSheet record review events spectatorToken replaceSpectatorToken
    withdrawResignation pause resume`,
})) {
  for (const name of names.split(/\s+/)) {
    test(`a portal's 200 is no answer to ${name}`, async (t) => {
      const service = new FakeService(t);
      service.answer = () => json(PORTAL);
      const refused = assert.rejects(service[owner][name](), { name: "Problem", status: 0 });
      await service.pass(40_000);
      await refused;
    });
  }
}
