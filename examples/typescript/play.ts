// Plays a whole game with three bots: `npm start -- [URL]`.

import { Problem, SpadesClient, type Move, type SeatView } from "spades-client";
// Node 22 has a WebSocket of its own, as browsers and React Native do.
import WebSocket from "ws";

const url = process.argv[2] ?? "http://127.0.0.1:8000";
const spades = new SpadesClient(url, { apiKey: process.env.API_KEY, WebSocket });

// The view lists what is legal, so a client needs no rules. Your strategy goes here.
function choose({ action, legal_bids, legal_cards }: SeatView): Move {
  return action === "bid" ? { bid: legal_bids.includes(3) ? 3 : legal_bids[0] } : { card: legal_cards[0] };
}

try {
  const seat = await spades.create({ rules: { target_score: 300 } });
  for await (const { view } of seat.follow()) {
    if (view.turn === view.seat) await seat.move(view, choose(view));
    if (view.result) {
      const scores = view.teams.map((team) => `${team.team} ${team.score}`).join(", ");
      console.log(`Game ${view.id} won by ${view.result.winners.join(" and ")}: ${scores}`);
    }
  }
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  console.error(`${error.code ?? error.status}: ${error.message}`);
  process.exitCode = 1;
}
