// The library at a table that is paused, adjusted and sealed, on the real service at SERVICE_URL with API_KEY.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SpadesClient } from "../../../clients/javascript/src/index.js";

const { SERVICE_URL: url, API_KEY: apiKey } = process.env;
const spades = new SpadesClient(url, { apiKey });

async function direct(gameId, call, body = {}) {
  const headers = { Authorization: `Bearer ${apiKey}`, "Content-Type": "application/json" };
  const answer = await fetch(`${url}/v1/games/${gameId}/${call}`, { method: "POST", headers, body: JSON.stringify(body) });
  assert.ok(answer.ok, await answer.text());
}

async function fullTable(options) {
  const { gameId, created } = await spades.create({ seats: Array(4).fill({ kind: "human" }), ...options });
  return created.players.map(({ token }) => spades.restore({ gameId, token }));
}

const without = (names, view) => JSON.parse(JSON.stringify(view), (name, value) => (names.test(name) ? undefined : value));
const OF_THE_MOMENT = /^server_time$/;
// What a step leaves to the update's own view.
const UNSAID = /^(server_time|turn|turn_deadline|action|legal_\w+|expires_at)$/;

test("each view, and each last step, is the service's through pauses and a director's calls", async () => {
  const seats = await fullTable({ seed: "ab".repeat(32), turn_seconds: 600, game_seconds: 3600 });
  const { gameId } = seats[0];
  const bid = async (seat) => seats[seat].move(await seats[seat].view(), { bid: 3 });
  const changes = [
    () => bid(0),
    () => seats[0].pause({ seconds: 600 }),
    () => seats[0].resume(),
    ...seats.map((seat) => () => seat.pause()),
    () => seats[2].resume(),
    () => seats[1].resign(),
    () => seats[1].withdrawResignation(),
    () => direct(gameId, "pause"),
    () => assert.rejects(bid(1), { code: "paused" }).then(() => direct(gameId, "resume")),
    () => direct(gameId, "adjustments", { team: "B", points: -20 }),
    () => bid(1),
    () => direct(gameId, "add-time", { seconds: 60 }),
    () => assert.rejects(seats[0].record(), { code: "forbidden" }).then(() => direct(gameId, "unseal")),
    () => bid(2),
  ];
  const watcher = spades.restore(seats[3].save());
  const updates = watcher.follow();
  await updates.next();
  try {
    for (const change of changes) {
      await change();
      const expected = await watcher.view();
      let update;
      do update = (await updates.next()).value;
      while (update.view.version < expected.version);
      assert.deepEqual(without(OF_THE_MOMENT, update.view), without(OF_THE_MOMENT, expected));
      assert.deepEqual(without(UNSAID, update.steps.at(-1).view), without(UNSAID, expected));
    }
  } finally {
    await updates.return();
  }
});

test("a key lists the games of a group", async () => {
  const group = spades.newParty();
  const [{ gameId }] = await fullTable({ group });
  await fullTable();
  assert.deepEqual((await spades.listGames({ group })).games.map(({ id }) => id), [gameId]);
});

test("a program plays a bot's seat with the token that the creator was given", async () => {
  const bots = [{ kind: "bot", external: true }, ...Array(3).fill({ kind: "bot" })];
  const { gameId, created } = await spades.create({ seats: bots, turn_seconds: 600 });
  const bot = spades.restore({ gameId, token: created.players[0].token });
  await bot.move(await bot.view(), { bid: 4 });
  assert.equal((await bot.view()).seats[0].bid, 4);
});

test("the presets are listed as a variant plays them", async () => {
  const client = new SpadesClient(url, { supports: ["solo"] });
  const variants = (await client.listPresets({ variant: "solo" })).map(({ rules }) => rules.variant);
  assert.deepEqual([...new Set(variants)], ["solo"]);
});
