// Compiled against the packed package, and never run. Each @ts-expect-error fails if its mistake is let through.

import { Problem, SpadesClient, type GameEvent, type SavedSeat, type Schemas } from "spades-client";

function describe(event: GameEvent): string {
  if (event.type === "card_played") return event.card.toLowerCase();
  if (event.type === "hand_scored") return event.teams.map(({ score }) => score.toFixed()).join();
  // @ts-expect-error: a trick has no card
  if (event.type === "trick_won") return event.card;
  // @ts-expect-error: there is no such event
  return event.type === "card_lost" ? "" : event.at;
}

const spades = new SpadesClient("https://spades.example", { WebSocket, fetch });
const rules: Schemas.RulesRequest = { preset: "jokers" };
const saved: SavedSeat = (await spades.quickMatch({ rules, signals: false, avoid: ["user-9"] })).save();
const seat = spades.restore(saved);
// @ts-expect-error: there is no such preset
await spades.create({ rules: { preset: "joker" } });
// @ts-expect-error: there is no such filter
await spades.listGames({ statsu: "waiting" });
await spades.listGames({ status: "active", cursor: undefined });
(await spades.create()).created.players[0]?.token.trim();

const host = await spades.create({ seats: [{ kind: "open" }, { kind: "bot" }, { kind: "bot" }] });
// @ts-expect-error: it has no seat
host.resign();
for await (const { view } of spades.watch({ gameId: host.gameId, token: host.created.spectator_token }).follow()) {
  // @ts-expect-error: there is no such status
  if (view.status === "finshed") break;
  // @ts-expect-error: a spectator has no hand
  console.log(view.hand);
}

try {
  for await (const { steps, view } of seat.follow({ onPresence: (seats) => seats[0]?.connected })) {
    for (const step of steps) console.log(describe(step.event), step.view.trick.length);
    if (view.turn_deadline) spades.millisecondsUntil(view.turn_deadline).toFixed();
    await seat.move(view, await seat.hint("expert"));
    // @ts-expect-error: a bid is a number
    await seat.move(view, { bid: "3" });
  }
} catch (error) {
  if (error instanceof Problem && error.code === "illegal_bid")
    console.log(error.legal_bids?.[0], error.status);
}
