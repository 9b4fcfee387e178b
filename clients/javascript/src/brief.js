// Makes the next view from the last one and a socket's `moves` message.

import { advance } from "./advance.js";

const ALWAYS_SENT = ["turn", "action", "turn_deadline", "pass_count", "server_time", "can_claim", "can_undo"];
const SENT_IF_CHANGED = ["status", "expires_at", "spades_played", "spades_broken"];

export function afterMoves(before, moves) {
  const view = moves.events.reduce((earlier, event) => advance(earlier, event), before);
  for (const name of ALWAYS_SENT) put(view, name, moves[name]);
  for (const name of SENT_IF_CHANGED) put(view, name, moves[name] ?? before[name]);
  view.teams.forEach((team, place) => {
    team.tricks_needed = moves.tricks_needed?.[place] ?? before.teams[place].tricks_needed;
  });
  for (const { seat, bank_ms } of moves.banks ?? []) view.seats[seat].bank_ms = bank_ms;
  if (before.hand) {
    view.hand = moves.hand ?? before.hand.filter((card) => !view.played_cards.includes(card));
    view.legal_bids = moves.legal_bids ?? [];
    view.legal_cards = moves.legal_cards ?? [];
  }
  return view;
}

function put(view, name, value) {
  if (value === undefined) delete view[name];
  else view[name] = value;
}
