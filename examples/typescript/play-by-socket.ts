// Plays a whole game with three bots over a WebSocket: `npm run socket -- [URL]`.

import createClient from "openapi-fetch";
import { fetchWithSafeRetries } from "./retries.js";
import { GameSocket, type Move } from "./socket.js";
import type { components, paths } from "./spades.js";

type SeatView = components["schemas"]["SeatView"];

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";
const headers = process.env.API_KEY ? { Authorization: `Bearer ${process.env.API_KEY}` } : {};
const http = createClient<paths>({ baseUrl, headers, fetch: fetchWithSafeRetries });

const { data: created, error } = await http.POST("/v1/games", { body: { rules: { target_score: 300 } } });
if (!created) throw new Error(`${error.code}: ${error.detail}`);

const url = `${baseUrl.replace(/^http/, "ws")}/v1/games/${created.game.id}/socket`;
const socket = new GameSocket(url, created.players[0].token);

// A move's `done` may come before its update, so a view older than `version` is passed over.
function waitForTurn(version: number) {
  return socket.viewWhen((view) => view.version >= version && (view.turn === view.seat || !!view.result));
}

// The view lists what is legal, so a client needs no rules. Your strategy goes here.
function choose(view: SeatView): Move {
  if (view.action === "bid") return { type: "bid", bid: view.legal_bids.includes(3) ? 3 : view.legal_bids[0] };
  return { type: "play", card: view.legal_cards[0] };
}

let view = await waitForTurn(0);
while (!view.result) {
  const done = await socket.move(choose(view));
  view = await waitForTurn(done.version);
}
socket.close();

const scores = view.teams.map((team) => `${team.team} ${team.score}`).join(", ");
console.log(`Game ${view.id} won by ${view.result.winners.join(" and ")}: ${scores}`);
