// An event in a sentence, for screen readers and the replay.

import { cardName } from "../ui/cards.js";
import { words } from "../words/words.js";
import { nameAt, seatsBidText } from "./players.js";

/** Undefined for an event that needs no words, or that is newer than this page. */
export function commentOn(event, view) {
  return words.events[event.type]?.({
    ...event,
    name: event.seat !== undefined && nameAt(view, event.seat),
    card: event.card && cardName(event.card),
    bid: event.bid !== undefined && seatsBidText(view, event.seat),
  });
}
