// The library as an app uses it, on the real service at SERVICE_URL.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inspect } from "node:util";
import { Problem, SpadesClient } from "../../../clients/javascript/src/index.js";
import { stepsBetween } from "../../../clients/javascript/src/steps.js";

const url = process.env.SERVICE_URL;
const spades = new SpadesClient(url);
const [HUMAN, OPEN, BOT] = ["human", "open", "bot"].map((kind) => ({ kind }));

function choose({ action, seat, hand_number, legal_bids, legal_cards, pass_count }) {
  const bid = legal_bids.includes(3) ? 3 : legal_bids[0];
  const cards = legal_cards.slice(0, pass_count);
  const blind_nil = { accept: seat === 0 };
  const blind_bid = seat % 2 ? {} : { bid: legal_bids[hand_number % 2] };
  return { bid: { bid }, play: { card: legal_cards[0] }, pass: { cards }, blind_nil, blind_bid }[action];
}

/** The first update that passes. It stops following then, as an app that goes to sleep does. */
async function until(seat, passes, options) {
  for await (const update of seat.follow(options)) if (passes(update.view)) return update;
}

async function playOut(seat) {
  const events = [];
  for await (const { steps, view } of seat.follow()) {
    events.push(...steps.map(({ event }) => event));
    if (view.turn === view.seat) await seat.move(view, choose(view));
  }
  return events;
}

async function fullTable(rules, size = 4) {
  const seats = [await spades.create({ rules, seats: [HUMAN, ...Array(size - 1).fill(OPEN)] })];
  const { invite_code } = await seats[0].view();
  while (seats.length < size) seats.push(await spades.join({ invite_code, seat: seats.length }));
  return seats;
}

// What a step leaves to the update's own view.
const UNSAID = /^(turn|action|legal_\w+|can_\w+|pass_count|expires_at|status)$/;
const drawn = (view) =>
  JSON.parse(JSON.stringify(view), (name, value) => (UNSAID.test(name) ? undefined : value));

for (const [rules, size] of [
  [{ preset: "custom", blind_nil: "always", blind_nil_pass: 2, failed_nil_tricks: "ignored" }, 4],
  [{ preset: "jokers", deck: "jokers_deuces" }, 4],
  [{ variant: "three_player" }, 3],
  [{ preset: "street", blind_bid: "always", blind_nil: "always", failed_nil_tricks: "ignored" }, 4],
]) {
  test(`each step is the table as the service showed it then: ${JSON.stringify(rules)}`, async () => {
    const seats = await fullTable({ ...rules, max_hands: 2 }, size);
    const history = [await Promise.all(seats.map((seat) => seat.view()))];
    for (let views = history[0]; !views[0].result; history.push(views)) {
      const { turn } = views[0];
      await seats[turn].move(views[turn], choose(views[turn]));
      views = await Promise.all(seats.map((seat) => seat.view()));
    }
    const log = await seats[0].events();

    for (const number of seats.keys()) {
      const views = history.map((each) => each[number]);
      // From the first deal to the middle of that hand, and from its last trick to the end of the game.
      const lastOfFirstHand = views.findLastIndex(({ hand_number }) => hand_number === 1);
      for (const shown of [views.slice(0, 30), views.slice(lastOfFirstHand - 2)]) {
        const [before, after] = [shown[0], shown.at(-1)];
        const steps = stepsBetween(before, log.slice(before.version, after.version), after);
        for (const view of shown.slice(1)) {
          const step = steps.find(({ event }) => event.version === view.version);
          assert.deepEqual(drawn(step.view), drawn(view));
        }
      }
    }
  });
}

test("an undo's step has the earlier position", async () => {
  const seat = await spades.create({ undo: true });
  const { view } = await until(seat, ({ turn }) => turn === 0);
  await seat.move(view, await seat.hint());
  await seat.undo((await until(seat, ({ action, turn }) => action === "play" && turn === 0)).view);
  const { steps } = await until(seat, ({ action }) => action === "bid");
  assert.deepEqual(
    steps.map(({ event, view }) => [event.type, view.seats[0].bid]),
    [["move_undone", undefined]],
  );
});

test("following again after a sleep gives the steps that were missed", async () => {
  const seats = await fullTable();
  await until(seats[3], () => true);
  for (const seat of seats.slice(0, 2)) await seat.move(await seat.view(), { bid: 2 });
  const { steps } = await until(seats[3], () => true);
  assert.deepEqual(
    steps.map(({ view }) => view.seats.map(({ bid }) => bid ?? "-").join("")),
    ["2---", "22--"],
  );
});

test("a second tap makes no second move, and a late one does not land on a later turn", async () => {
  const seat = await spades.create();
  const { view } = await until(seat, ({ turn }) => turn === 0);
  const [first, second] = await Promise.all([seat.move(view, { bid: 3 }), seat.move(view, { bid: 3 })]);
  assert.deepEqual(second, first);
  const later = await until(seat, ({ action, turn }) => action === "play" && turn === 0);
  await assert.rejects(seat.move(view, choose(later.view)), { code: "stale_version" });
});

test("a refused move says why in the client's language, and the turn is offered again", async () => {
  const seat = await new SpadesClient(url, { language: "fr" }).create({
    rules: { min_team_bid: 0, preset: "whiz" },
  });
  const updates = seat.follow()[Symbol.asyncIterator]();
  const { view } = (await updates.next()).value;
  const bid = [1, 2].find((each) => !view.legal_bids.includes(each));
  const problem = await seat.move(view, { bid }).catch((error) => error);
  assert.ok(problem instanceof Problem);
  assert.deepEqual([problem.code, problem.legal_bids], ["illegal_bid", view.legal_bids]);
  assert.match(problem.message, /annonce/i);
  assert.deepEqual((await updates.next()).value, { steps: [], view });
  await updates.return();
});

test("a removed player's loop throws, and neither the error nor the seat shows the token", async () => {
  const host = await spades.create({ seats: [HUMAN, OPEN, OPEN, BOT], visibility: "public" });
  assert.ok((await spades.listGames({ limit: 200 })).games.some(({ id }) => id === host.gameId));
  const guest = await spades.join({ game_id: host.gameId });
  const following = async () => {
    for await (const { view } of guest.follow()) await spades.restore(host.save()).remove(view.seat);
  };
  const problem = await following().catch((error) => error);
  assert.equal(problem.code, "unauthorized");
  assert.ok(!(inspect([guest, problem], { depth: 9 }) + JSON.stringify(guest)).includes(guest.token));
});

test("a quick match is played to its end, and each player hears of the other and of the rematch", async () => {
  const terms = { pool: crypto.randomUUID(), rules: { max_hands: 1 }, bots_after_seconds: 3600 };
  const seats = [];
  while (seats.length < 4) seats.push(await spades.quickMatch(terms));
  const heard = new Promise((onSignal) => {
    const leaving = new AbortController();
    const onPresence = (present) => present[0].connected && seats[1].sendSignal("hello").catch(() => {});
    until(seats[0], () => false, {
      signal: leaving.signal,
      onPresence,
      onSignal: (signal) => (leaving.abort(), onSignal(signal)),
    });
  });
  assert.deepEqual(await heard, { seat: (await seats[1].view()).seat, code: "hello" });
  await Promise.all(seats.map(playOut));
  const offer = until(seats[0], (view) => view.rematch_id, { untilRematch: true });
  const { gameId } = await seats[1].rematch();
  assert.equal((await offer).view.rematch_id, gameId);
});

test("with as little as React Native has, and no socket, it plays by polling and misses no event", async (t) => {
  const requests = [];
  const fetch = (...request) => (requests.push(request), globalThis.fetch(...request));
  await globalThis.fetch(`${url}/healthz`); // Node's own fetch needs what is taken away below, as it loads.
  for (const name of ["crypto", "TextDecoder"]) {
    const property = Object.getOwnPropertyDescriptor(globalThis, name);
    Object.defineProperty(globalThis, name, { value: undefined, configurable: true });
    t.after(() => Object.defineProperty(globalThis, name, property));
  }
  const seat = await new SpadesClient(url, { fetch, WebSocket: null }).create({ rules: { max_hands: 1 } });
  const { version } = await seat.view();
  assert.deepEqual(await playOut(seat), (await seat.events()).slice(version));
  assert.equal(requests[0][1].headers["Idempotency-Key"], undefined);
  assert.deepEqual(
    requests.filter(([address]) => /stream/.test(address) || address.includes(seat.token)),
    [],
  );
});

test("a mistake in the app is named before anything is sent", async () => {
  assert.throws(() => new SpadesClient("localhost:8000"), /must start with http/);
  assert.throws(() => spades.restore(null), /gameId and a token/);
  assert.throws(() => spades.watch({}), /which game/);
  await assert.rejects(spades.listGames({ statsu: "waiting" }), /no filter named statsu/);
  await assert.rejects(spades.restore({ gameId: "g", token: "t" }).move({}, "QH"), /A move has/);
});

test("the types declare just the members that there are", () => {
  const types = readFileSync(
    new URL("../../../clients/javascript/types/index.d.ts", import.meta.url),
    "utf8",
  );
  const declaredIn = (name) => {
    const [body, parent] = types.match(new RegExp(`^export \\w+ ${name}(?: extends (\\w+))? {.*?^}`, "ms"));
    return [...body.match(/(?<=^ {2}(readonly )?)\w+(?=[(:])/gm), ...(parent ? declaredIn(parent) : [])];
  };
  const membersOf = (object) =>
    object === Object.prototype ? [] : [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))];
  for (const object of [spades, spades.restore({ gameId: "g", token: "t" }), spades.watch({ gameId: "g" })]) {
    assert.deepEqual(new Set([...declaredIn(object.constructor.name), "constructor"]), new Set(membersOf(object)));
  }
});

test("listGames takes every filter that the spec has", async () => {
  const spec = await (await fetch(`${url}/openapi.json`)).json();
  const filters = spec.paths["/v1/games"].get.parameters.filter((each) => each.in === "query");
  assert.ok((await spades.listGames(Object.fromEntries(filters.map(({ name }) => [name, undefined])))).games);
});

test("the creator has everyone's tokens, and saves only their own", async () => {
  const seat = await spades.create({ seats: [BOT, HUMAN, BOT, HUMAN] });
  const { players, spectator_token } = seat.created;
  const friend = spades.restore({ gameId: seat.gameId, token: players[1].token });
  assert.deepEqual([(await seat.view()).seat, (await friend.view()).seat], [1, 3]);
  assert.equal((await spades.watch({ gameId: seat.gameId, token: spectator_token }).table()).id, seat.gameId);
  assert.ok(!(inspect(seat, { depth: 9 }) + JSON.stringify([seat, seat.save()])).includes(friend.token));
});

for (const way of ["socket", "stream", "poll"]) {
  test(`a host with no seat starts a game, and a spectator follows it by ${way}`, async () => {
    const client = new SpadesClient(url, {
      WebSocket: way === "socket" ? WebSocket : null,
      fetch: (to, options) => (way === "poll" && to.includes("/stream") ? Promise.reject() : fetch(to, options)),
    });
    const host = await client.create({ seats: [OPEN, BOT, BOT, BOT], rules: { max_hands: 1 }, bot_delay_ms: 5 });
    const spectator = client.watch({ gameId: host.gameId, token: host.created.spectator_token });
    const updates = [];
    for await (const update of spectator.follow()) {
      if (updates.push(update) === 1) await client.watch(host.save()).start();
    }
    const steps = updates.flatMap((update) => update.steps);
    const { events } = await spectator.record({ withEvents: true });
    assert.deepEqual(steps.map(({ event }) => event), events.slice(updates[0].view.version));
    assert.deepEqual(updates.at(-1).view, await spectator.table());
    assert.ok(steps.every(({ view }) => !("hand" in view || "legal_cards" in view || "seat" in view)));
  });
}

test("a public game is watched with no token", async () => {
  const { gameId } = await spades.create({ visibility: "public" });
  assert.equal((await until(spades.watch({ gameId }), () => true)).view.id, gameId);
});

for (const delay of ["before it reaches the service", "on its way back"]) {
  test(`a switch of autopilot that is held up ${delay} does not undo a later one`, async () => {
    let held, onHeld;
    const isHeld = new Promise((resolve) => (onHeld = resolve));
    async function holdingFetch(to, { signal, ...request }) {
      if (held || request.method !== "PUT") return fetch(to, request);
      held = () => fetch(to, request);
      if (delay === "on its way back") await held();
      onHeld();
      return new Promise((_, reject) => signal.addEventListener("abort", reject));
    }
    const seat = new SpadesClient(url, { fetch: holdingFetch }).restore((await fullTable())[1].save());
    const switchingOn = seat.setAutopilot(true);
    await isHeld;
    const view = await seat.setAutopilot(false);
    await held();
    assert.deepEqual([await switchingOn, await seat.view(), view.seats[1].autopilot], [view, view, false]);
  });
}

test("on a real socket the moves come without views, and the app sees no difference", async () => {
  const types = new Set();
  class Overheard extends WebSocket {
    constructor(to) {
      super(to);
      this.addEventListener("message", ({ data }) => types.add(JSON.parse(data).type));
    }
  }
  const seat = await new SpadesClient(url, { WebSocket: Overheard }).create({ rules: { max_hands: 1 } });
  for await (const { view } of seat.follow()) {
    if (view.turn !== view.seat) continue;
    assert.deepEqual(view, await seat.view());
    await seat.move(view, choose(view));
  }
  assert.ok(types.has("moves"));
});

test("two friends sit as partners, and a third player drops in on their game", async () => {
  const terms = { pool: spades.newParty(), drop_in: true, bots_after_seconds: 0, bot_delay_ms: 60_000 };
  const party = spades.newParty();
  const friends = [await spades.quickMatch({ ...terms, party }), await spades.quickMatch({ ...terms, party })];
  const { view } = await until(friends[1], ({ status }) => status === "bidding");
  assert.equal(view.seats[(await friends[0].view()).seat].team, view.seats[view.seat].team);
  const late = await (await spades.quickMatch(terms)).view();
  assert.deepEqual([late.id, late.hand, late.seats[late.seat].plays_from_hand], [view.id, [], 2]);
});

test("a latecomer's steps show no cards until their own deal", async () => {
  const host = await spades.create({ late_join: true, rules: { max_hands: 2 } });
  const late = await spades.join({ invite_code: host.created.invite_code });
  await until(late, () => true);
  await host.setAutopilot(true);
  await until(spades.watch(host.save()), ({ hand_number }) => hand_number === 2);
  const { steps } = await until(late, () => true);
  const shown = steps.map(({ view }) => `${view.hand_number} ${view.hand.length} ${view.seats[1].plays_from_hand}`);
  assert.deepEqual([...new Set(shown)], ["1 0 2", "2 13 undefined"]);
});

test("a player shares the spectator token, and the host's new one ends a loop that has the old", async () => {
  const host = await spades.create({ seats: [HUMAN, OPEN, BOT, BOT] });
  const guest = await spades.join({ invite_code: host.created.invite_code });
  const spectator = spades.watch({ gameId: host.gameId, token: await guest.spectatorToken() });
  await assert.rejects(guest.replaceSpectatorToken(), { code: "forbidden" });
  let replacing;
  await assert.rejects(
    until(spectator, () => void (replacing ??= host.replaceSpectatorToken())),
    { code: "unauthorized" },
  );
  assert.equal(await replacing, await guest.spectatorToken());
});
