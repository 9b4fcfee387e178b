// The steps from one view to a later one: each event, with the table as it then stood.

import { advance } from "./advance.js";
import { sorted } from "./rules.js";

export function stepsBetween(before, events, after) {
  // Some are missing, or a failover has taken some back.
  const leadsThere = events.length === after.version - before?.version;
  if (!leadsThere || events.some(({ version }, index) => version !== before.version + 1 + index)) return [];
  // No event says what the table was before the move that is taken back.
  if (events.some(({ type }) => type === "move_undone"))
    return events.map((event) => ({ event, view: after }));

  const cards = ownCards(events, after);
  let view = before;
  return events.map((event, index) => {
    view = { ...advance(view, event, after), ...cards[index] };
    return { event, view };
  });
}

/** The player's cards after each event. Events don't say what was dealt, so this works back from the end. */
function ownCards(events, after) {
  const isPartner = (seat) => seat !== after.seat && after.seats[seat].team === after.seats[after.seat].team;
  let { hand, passed_cards, received_cards } = after;
  const cards = [];
  for (const { type, seat, card } of [...events].reverse()) {
    cards.unshift({ hand: sorted(hand, after.rules.deck), passed_cards, received_cards });
    const isMine = seat === after.seat;
    if (type === "hand_dealt" || (type === "blind_nil_decided" && isMine)) {
      [hand, passed_cards, received_cards] = [[]];
    } else if (type === "card_played" && isMine) {
      hand = [...hand, card];
    } else if (type === "cards_passed" && isMine) {
      [hand, passed_cards] = [[...hand, ...(passed_cards ?? [])]];
    } else if (type === "cards_passed" && isPartner(seat)) {
      [hand, received_cards] = [hand.filter((held) => !received_cards?.includes(held))];
    }
  }
  return cards;
}
