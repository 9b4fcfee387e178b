// The steps from one view to a later one: each event, with the table as it then stood.

import { advance } from "./advance.js";
import { isOfferedBlindNil, sorted } from "./rules.js";

export function stepsBetween(before, events, after) {
  // Some are missing, or a failover has taken some back.
  const leadsThere = events.length === after.version - before?.version;
  if (!leadsThere || events.some(({ version }, index) => version !== before.version + 1 + index)) return [];
  // No event says what the table was before the move that is taken back.
  if (events.some(({ type }) => type === "move_undone"))
    return events.map((event) => ({ event, view: after }));

  let view = before;
  const steps = events.map((event) => ({ event, view: (view = advance(view, event, after)) }));
  if (after.hand) fillInOwnCards(before, steps, after);
  return steps;
}

/** Events don't say what was dealt or passed, so this works back from the end, taking each event back. */
function fillInOwnCards(before, steps, after) {
  let { hand, passed_cards, received_cards } = after;
  for (const { event, view } of [...steps].reverse()) {
    const me = view.seats[view.seat];
    // The cards that a bot plays for a latecomer were never theirs.
    if (me.plays_from_hand) continue;
    Object.assign(view, { hand: sorted(hand, view.rules.deck), passed_cards, received_cards });
    const [isMine, isOurs] = [event.seat === me.seat, view.seats[event.seat]?.team === me.team];
    if (event.type === "hand_dealt") {
      hand = [];
      ({ passed_cards, received_cards } = event.hand_number - 1 === before.hand_number ? before : {});
    } else if (/^blind_(nil|bid)_decided$/.test(event.type) && isOurs && me.bid === undefined) {
      // Until the first of a team has decided, both have their cards face down.
      hand = [];
    } else if (event.type === "bid_made" && isOurs && me.bid === undefined && isOfferedBlindNil(view)) {
      // A partner's bid that rules a nil out turns them up too.
      hand = [];
    } else if (event.type === "card_played" && isMine) {
      hand = [...hand, event.card];
    } else if (event.type === "cards_passed" && isMine) {
      hand = [...hand, ...(passed_cards ?? [])];
      passed_cards = undefined;
    } else if (event.type === "cards_passed" && isOurs) {
      hand = hand.filter((held) => !received_cards?.includes(held));
      received_cards = undefined;
    }
  }
}
