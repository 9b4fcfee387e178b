// Plays a whole game with three bots: `npm start -- [URL]`. docs/clients.md says how to generate the types.

import createClient from "openapi-fetch";
import { fetchWithSafeRetries } from "./retries.js";
import type { components, paths } from "./spades.js";

type Problem = components["schemas"]["Problem"];
type SeatView = components["schemas"]["SeatView"];

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";

function connect(token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl, headers, fetch: fetchWithSafeRetries });
}

async function ok<Answer>(call: Promise<{ data?: Answer; error?: Problem }>): Promise<Answer> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const creator = connect(process.env.API_KEY);
const created = await ok(creator.POST("/v1/games", { body: { rules: { target_score: 300 } } }));
const me = connect(created.players[0].token);
const path = { game_id: created.game.id };

// Answers as soon as it is our turn, or the game is over.
function waitForTurn() {
  return ok(me.GET("/v1/games/{game_id}/view", { params: { path, query: { wait: 25 } } }));
}

// The view lists what is legal, so a client needs no rules. Your strategy goes here.
function move(view: SeatView) {
  if (view.action === "bid") {
    const bid = view.legal_bids.includes(3) ? 3 : view.legal_bids[0];
    return ok(me.POST("/v1/games/{game_id}/bids", { params: { path }, body: { bid } }));
  }
  return ok(me.POST("/v1/games/{game_id}/plays", { params: { path }, body: { card: view.legal_cards[0] } }));
}

let view = await waitForTurn();
while (!view.result) {
  if (view.turn === view.seat) await move(view);
  view = await waitForTurn();
}

const scores = view.teams.map((team) => `${team.team} ${team.score}`).join(", ");
console.log(`Game ${view.id} won by ${view.result.winners.join(" and ")}: ${scores}`);
