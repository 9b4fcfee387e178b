// What the table looks like one event later. This only moves cards and counters about: who takes a trick
// and what a hand scores come in the events, and a view from the service always has the last word.

import { breaksSpades, countsAsSpade, handSize, isUnbid, tricksTowardContract } from "./rules.js";

// Only the service knows whose turn comes next, and what it allows.
const OF_THE_TURN = ["turn", "action", "turn_deadline", "pass_count", "can_claim", "can_undo"];
const OF_THE_HAND = ["bid", "blind_nil", "blind_bid", "wants_pause"];

export const copyOf = (view) => JSON.parse(JSON.stringify(view));

/** Leaves the player's own cards alone. What no event tells, such as a name, comes from the `later` view. */
export function advance(view, event, later) {
  const next = copyOf(view);
  Object.assign(next, { version: event.version, updated_at: event.at });
  AROUND_THE_PLAY[event.type]?.(next, event, later);
  if (event.type in OF_THE_PLAY) {
    for (const field of OF_THE_TURN) delete next[field];
    if (next.hand) Object.assign(next, { legal_bids: [], legal_cards: [] });
    OF_THE_PLAY[event.type](next, event, later);
    for (const team of next.teams) {
      const contract = isUnbid(next) ? next.rules.min_team_bid : team.bid;
      team.tricks_needed = Math.max(contract - tricksTowardContract(next, team.team), 0);
    }
  }
  return next;
}

const teamOf = (view, seat) => view.teams.find(({ team }) => team === view.seats[seat].team);
const inTurn = ({ seats, first_seat }) => [...seats.slice(first_seat), ...seats.slice(0, first_seat)];

const OF_THE_PLAY = {
  hand_dealt(view, { hand_number, first_seat }) {
    Object.assign(view, { hand_number, first_seat, trick: [], played_cards: [] });
    Object.assign(view, { status: isUnbid(view) ? "playing" : "bidding", spades_played: 0, spades_broken: false });
    for (const seat of view.seats) {
      for (const field of OF_THE_HAND) delete seat[field];
      if (seat.plays_from_hand <= hand_number) delete seat.plays_from_hand;
      Object.assign(seat, { tricks: 0, cards_left: handSize(view) });
    }
    for (const team of view.teams) Object.assign(team, { bid: 0, tricks: 0 });
  },

  blind_nil_decided(view, { seat, accept }) {
    if (accept) view.seats[seat].blind_nil = true;
  },

  blind_bid_decided(view, { seat, accept }) {
    if (accept) view.seats[seat].blind_bid = true;
  },

  bid_made(view, { seat, bid }) {
    const bidder = view.seats[seat];
    if (bidder.blind_bid && bid === 0) {
      delete bidder.blind_bid;
      bidder.blind_nil = true;
    }
    if (bidder.blind_bid) for (const each of view.seats.filter(({ team }) => team === bidder.team)) each.bid = 0;
    bidder.bid = bid;
    teamOf(view, seat).bid += bid;
  },

  cards_passed(view, { seat, count }) {
    view.status = "passing";
    for (const each of view.seats.filter(({ team }) => team === view.seats[seat].team)) {
      each.cards_left += each.seat === seat ? -count : count;
    }
  },

  card_played(view, { seat, card }) {
    view.status = "playing";
    view.trick.push({ seat, card });
    view.played_cards.push(card);
    view.spades_played += countsAsSpade(card, view.rules.deck) ? 1 : 0;
    view.spades_broken ||= breaksSpades(card, view.trick[0].card, view.rules);
    view.seats[seat].cards_left -= 1;
  },

  trick_won(view, { seat }) {
    view.last_trick = { winner: seat, plays: view.trick };
    view.trick = [];
    view.seats[seat].tricks += 1;
    teamOf(view, seat).tricks += 1;
  },

  hand_scored(view, { hand_number, teams }) {
    teams.forEach(({ score, bags, sets }, place) => Object.assign(view.teams[place], { score, bags, sets }));
    view.last_hand = {
      number: hand_number,
      bids: isUnbid(view) ? [] : view.seats.map(({ bid }) => bid),
      blind_seats: inTurn(view).filter((seat) => seat.blind_nil || seat.blind_bid).map(({ seat }) => seat),
      tricks: view.seats.map(({ tricks }) => tricks),
      teams,
    };
  },

  game_finished(view, _, { result, finished_at, seed }) {
    Object.assign(view, { status: "finished", result, finished_at, seed });
  },
};

function changeOccupant(view, { seat }, later) {
  const { tricks, cards_left, bid, blind_nil, blind_bid } = view.seats[seat];
  view.seats[seat] = { ...later.seats[seat], tricks, cards_left, bid, blind_nil, blind_bid };
}

const AROUND_THE_PLAY = {
  player_joined: changeOccupant,
  bot_seated: changeOccupant,
  player_left: changeOccupant,
  player_removed: changeOccupant,
  player_erased: changeOccupant,

  seats_swapped(view, { seats }, later) {
    for (const seat of seats) changeOccupant(view, { seat }, later);
    if (view.hand) view.seat = later.seat;
  },

  player_resigned: (view, { seat }) => (view.seats[seat].resigned = true),
  autopilot_changed: (view, { seat, enabled }) => (view.seats[seat].autopilot = enabled),
  resignation_withdrawn: (view, { seat }) => delete view.seats[seat].resigned,
  pause_asked: (view, { seat }) => (view.seats[seat].wants_pause = true),
  pause_withdrawn: (view, { seat }) => delete view.seats[seat].wants_pause,
  game_paused: (view, _, { paused_until, paused_by }) => Object.assign(view, { paused_until, paused_by }),

  game_resumed(view) {
    for (const seat of view.seats) delete seat.wants_pause;
    delete view.paused_until;
    delete view.paused_by;
  },

  score_adjusted(view, { team, points }) {
    view.teams.find((each) => each.team === team).score += points;
    view.adjustments = [...(view.adjustments ?? []), { team, points, hand_number: view.hand_number }];
  },

  time_added: (view, { seconds }) => (view.ends_at = new Date(Date.parse(view.ends_at) + 1000 * seconds).toISOString()),
  game_unsealed: (view, _, { sealed, seed }) => Object.assign(view, { sealed, seed }),
  rematch_opened: (view, { rematch_id }) => (view.rematch_id = rematch_id),
};
