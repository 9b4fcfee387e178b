// A finished game as a list of pictures, one a move: its events, played over the deals in its record.

import { advance } from "../client/advance.js";
import { sorted } from "../client/rules.js";
import { commentOn } from "./commentary.js";
import { partnerOf } from "./players.js";

const SHOWN = ["hand_dealt", "bid_made", "cards_passed", "card_played", "trick_won", "hand_scored"];

/** Each frame is `{view, event, comment}`, and its view also has `open_hands`, by seat. */
export function framesOf(finalView, record, events) {
  const hands = [...record.hands, record.unfinished_hand];
  const frames = [];
  let view = {
    ...finalView,
    seats: finalView.seats.map((seat) => ({ ...seat, autopilot: false, resigned: false })),
    teams: finalView.teams.map((team, place) => ({
      ...team,
      score: record.start?.scores?.[place] ?? 0,
      bags: record.start?.bags?.[place] ?? 0,
      sets: team.sets && 0,
    })),
  };
  let held;

  for (const event of withoutUndone(events)) {
    if (event.type === "hand_dealt") {
      const { deal } = hands[event.hand_number - 1];
      // A preset deal that was not played out stays secret.
      if (!deal) break;
      held = deal.hands.map(({ cards }) => cards);
    } else if (event.type === "cards_passed") {
      const { cards } = hands[view.hand_number - 1].passes.find(({ seat }) => seat === event.seat);
      held = without(held, cards).map((hand, seat) =>
        seat === partnerOf(event.seat) ? sorted([...hand, ...cards], view.rules.deck) : hand,
      );
    } else if (event.type === "card_played") {
      held = without(held, [event.card]);
    }

    if (["blind_nil_decided", "blind_bid_decided"].includes(event.type)) view = advance(view, event);
    if (!SHOWN.includes(event.type)) continue;
    const trick = view.trick;
    view = advance(view, event);
    if (event.type === "hand_dealt") Object.assign(view, { last_trick: undefined, received_cards: [] });
    const taken = event.type === "trick_won" && { trick, trick_winner: event.seat };
    const shown = { hand: held[view.seat], open_hands: held, turn: event.seat };
    frames.push({ view: { ...view, ...shown, ...taken }, event, comment: commentOn(event, view) });
  }
  return frames;
}

function withoutUndone(events) {
  let kept = [];
  for (const event of events) {
    if (event.type === "move_undone") kept = kept.filter(({ version }) => version < event.undone_version);
    else kept.push(event);
  }
  return kept;
}

const without = (hands, cards) => hands.map((hand) => hand.filter((card) => !cards.includes(card)));
