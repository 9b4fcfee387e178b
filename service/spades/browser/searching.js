// Waiting for a quick match. Whoever stops waiting gives the seat up, or strangers would get a ghost.

import { forgetSeat, isGone, mySeats, refreshSeats } from "./memory.js";
import { leave, quickMatch } from "./service.js";

/** `search` is `{name, rules}`. An earlier one, as from a tab that crashed, is given up first. */
export async function startSearch(search) {
  if (mySeats().some((seat) => seat.search)) await refreshSeats();
  await Promise.all(mySeats().map(stopSearch));
  return quickMatch(search);
}

export async function stopSearch(seat) {
  if (!seat?.search || seat.hasLeft) return;
  try {
    await leave(seat);
  } catch (failure) {
    if (!isGone(failure)) return; // it stays in memory, for the next search to give up
  }
  forgetSeat(seat);
}
