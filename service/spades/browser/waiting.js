// Waiting for a quick match or a rematch. Whoever stops waiting gives the seat up, so as not to hold up the others.

import { isRunning, mySeats, refreshSeats } from "./memory.js";
import { joinRematch, leave, quickMatch } from "./seating.js";

let lastLeave;

export const isWaiting = (seat) =>
  Boolean(seat?.search || seat?.earlierToken) && (seat.summary?.status ?? "waiting") === "waiting";

/** The seat that this search has led to already: in a lobby, or in a game that it would lead to again. */
export function seatFrom(search) {
  const termsOf = ({ party, ...terms }) => party ?? JSON.stringify({ ...terms, name: undefined });
  const stillCounts = (seat) => isWaiting(seat) || (isRunning(seat) && (search.party || search.drop_in));
  return mySeats().find((seat) => seat.search && termsOf(seat.search) === termsOf(search) && stillCounts(seat));
}

/** A search on other terms, as from a tab that crashed, is given up first. */
export async function startSearch(search) {
  const searches = () => mySeats().filter((seat) => seat.search);
  await lastLeave;
  await refreshSeats(undefined, searches());
  if (seatFrom(search)) return seatFrom(search);
  await Promise.all(searches().map(stopWaiting));
  return quickMatch(search);
}

/** A seat that was dealt unseen is kept. So is one that gets no answer, for the next search to give up. */
export async function stopWaiting(seat) {
  if (!isWaiting(seat) || seat.hasLeft) return;
  lastLeave = leave(seat, { ifWaiting: true }).catch(() => {});
  await lastLeave;
}

/** A page can't tell a reload from its end, so it has left, or is about to have. `notes` are the seat's. */
export async function waitAgain({ token, search, earlierToken }) {
  const seatWith = (wanted) => mySeats().find((seat) => seat.token === wanted);
  await stopWaiting(seatWith(token));
  if (seatWith(token)) return seatWith(token);
  return search ? startSearch(search) : seatWith(earlierToken) && joinRematch(seatWith(earlierToken));
}
