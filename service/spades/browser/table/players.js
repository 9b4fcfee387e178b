// Who is who, from where the player sits.

import { words } from "../words/words.js";

// Clockwise from the player, who is always at the bottom.
export const SIDES = ["south", "west", "north", "east"];

export const sideOf = (view, seat) => SIDES[(seat - view.seat + 4) % 4];
export const partnerOf = (seat) => (seat + 2) % 4;
export const nameAt = (view, seat) => view.seats[seat].name ?? words.nameless(seat + 1);
export const isMyTurn = (view) => view.turn === view.seat && view.action !== undefined;

/** "us" or "them". */
export const campOf = (view, team) => (team === view.seats[view.seat].team ? "us" : "them");

/** A list that has an entry for each team, with the player's own first. */
export const oursFirst = (view, teams) => (campOf(view, teams[0].team) === "us" ? teams : teams.toReversed());

export const membersOf = (view, team) => view.seats.filter((seat) => seat.team === team);

export function bidText(bid, isBlind) {
  if (bid === 0) return isBlind ? words.blindNil : words.nil;
  return String(bid ?? "–");
}
