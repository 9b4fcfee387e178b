// What outlives a reload. A seat belongs to its tab, so that two tabs can sit at one table. The browser also
// keeps the latest seat, so that a player who closed the tab can go back to it.

import { Seat } from "./api/seat.js";
import { read, write } from "./storage.js";

export const currentSeat = () => seatFrom(read("sessionStorage", "seat"));
export const latestSeat = () => seatFrom(read("localStorage", "seat"));

export function rememberSeat(seat) {
  write("sessionStorage", "seat", seat);
  if (seat) write("localStorage", "seat", seat);
}

/** For a seat that there is no reason to go back to. */
export function forgetSeat(seat) {
  if (latestSeat()?.token === seat.token) write("localStorage", "seat", null);
}

const seatFrom = (kept) => kept && new Seat(kept);
