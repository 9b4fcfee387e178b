// What the table looks like one event later. This only moves cards and counters about: who takes a trick
// and what a hand scores come in the events, and a view from the server always has the last word.

import { breaksSpades, countsAsSpade, handSize } from "./reckoning.js";

/** `dealt` is the player's hand, should the event be a deal. */
export function advance(view, event, dealt) {
  const change = CHANGES[event.type];
  if (!change) return view;
  const next = structuredClone(view);
  for (const passing of ["turn", "action", "turn_deadline", "trick_winner", "sweeping"]) delete next[passing];
  change(next, event, dealt);
  return next;
}

const teamOf = (view, seat) => view.teams.find(({ team }) => team === view.seats[seat].team);

const CHANGES = {
  hand_dealt(view, { hand_number }, hand) {
    Object.assign(view, { hand_number, hand, trick: [], received_cards: [] });
    Object.assign(view, { status: "bidding", spades_played: 0, spades_broken: false, last_trick: undefined });
    for (const seat of view.seats)
      Object.assign(seat, { bid: undefined, blind_nil: false, tricks: 0, cards_left: handSize(view) });
    for (const team of view.teams) Object.assign(team, { bid: 0, tricks: 0 });
  },

  blind_nil_decided(view, { seat, accept }) {
    view.seats[seat].blind_nil = accept;
  },

  bid_made(view, { seat, bid }) {
    view.seats[seat].bid = bid;
    teamOf(view, seat).bid += bid;
  },

  card_played(view, { seat, card }) {
    view.status = "playing";
    view.trick.push({ seat, card });
    view.spades_played += countsAsSpade(card, view.rules.deck) ? 1 : 0;
    view.spades_broken ||= breaksSpades(card, view.trick[0].card, view.rules);
    view.seats[seat].cards_left -= 1;
    view.hand = view.hand.filter((held) => held !== card);
  },

  trick_won(view, { seat }) {
    view.last_trick = { winner: seat, plays: view.trick };
    view.trick = [];
    view.seats[seat].tricks += 1;
    teamOf(view, seat).tricks += 1;
  },

  hand_scored(view, { teams }) {
    teams.forEach(({ score, bags }, place) => Object.assign(view.teams[place], { score, bags }));
  },
};
