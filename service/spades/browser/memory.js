// What outlives a reload or a closed tab: the seats that this browser has, the latest first.

import { service } from "./service.js";
import { read, write } from "./storage.js";
import { isMyTurn, outcomeOf, oursFirst, waitsForDeal } from "./table/players.js";

const MAX_RUNNING = 50;
const MAX_FINISHED = 10;
const MAX_LESSONS = 3;
const MAX_INVITE_CODES = 20;
const MAX_TABLES_LEFT = 20;

export function mySeats() {
  const kept = read("localStorage", "games");
  return Array.isArray(kept) ? kept.filter((each) => each?.gameId && each.token).map(restore) : [];
}

export const isRunning = (seat) => !seat.lesson && seat.summary?.status !== "finished";

/** Two tabs can sit at one table, so a tab says by its `token` which seat it had. */
export function seatAt(gameId, token) {
  const seats = mySeats().filter((seat) => seat.gameId === gameId);
  return token ? seats.find((seat) => seat.token === token) : seats[0];
}

export function rememberSeat(seat) {
  const seats = [seat, ...mySeats().filter(({ token }) => token !== seat.token)];
  const running = seats.filter(isRunning).slice(0, MAX_RUNNING);
  const finished = seats.filter((each) => !isRunning(each) && !each.lesson).slice(0, MAX_FINISHED);
  keep([...running, ...finished, ...seats.filter((each) => each.lesson).slice(0, MAX_LESSONS)]);
}

/** For a seat that there is no reason to go back to. */
export function forgetSeat(seat) {
  keep(mySeats().filter(({ token }) => token !== seat.token));
}

/** What it takes to come back by an invitation: to the same seat, and as the host. */
export const tablesLeft = () => read("localStorage", "left") ?? [];

export function rememberLeaving(seat) {
  const { gameId, hostToken } = seat.save();
  const { inviteCodes, strength, summary } = seat;
  if (!inviteCodes?.length) return;
  forgetLeaving(gameId);
  const table = { gameId, hostToken, inviteCodes, strength, seat: summary?.seat };
  write("localStorage", "left", [table, ...tablesLeft()].slice(0, MAX_TABLES_LEFT));
}

export function forgetLeaving(gameId) {
  write("localStorage", "left", tablesLeft().filter((table) => table.gameId !== gameId));
}

export function rememberView(seat, view) {
  const others = view.seats.filter((each) => each.kind !== "open" && each.seat !== view.seat);
  // A removal changes the code, but the old link must still lead those who stay to their seats.
  const codes = new Set([view.invite_code, ...(seat.inviteCodes ?? [])]);
  seat.inviteCodes = [...codes].filter(Boolean).slice(0, MAX_INVITE_CODES);
  seat.summary = {
    status: view.status,
    seat: view.seat,
    isMyTurn: isMyTurn(view),
    outcome: view.result && outcomeOf(view),
    rules: view.rules,
    handNumber: view.hand_number,
    names: others.map(({ name }) => name),
    skills: others.map(({ strength, level }) => strength ?? level),
    namesBySeat: view.seats.map(({ name }) => name),
    scores: oursFirst(view, view.teams).map(({ score }) => score),
    createdAt: view.created_at,
  };
  seat.isLatecomer ||= waitsForDeal(view.seats[view.seat]);
  keep(mySeats().map((each) => (each.token === seat.token ? seat : each)));
}

/** Asks what has become of the games that were running. One that gets no answer stays as it was. */
export function refreshSeats(signal, seats = mySeats()) {
  const refresh = async (seat) => {
    try {
      rememberView(seat, await seat.view({ signal, retryMs: 0 }));
    } catch (failure) {
      if (isGone(failure)) forgetSeat(seat);
    }
  };
  return Promise.all(seats.filter(isRunning).map(refresh));
}

/** By code, not by status: a proxy's own 404 must not cost a seat. */
export const isGone = (failure) => ["unauthorized", "not_found"].includes(failure.code);

/** Version 1.0 kept one seat for the browser and one for the tab. Gives the tab's. */
export function adoptOldSeats() {
  const adopt = (storage) => {
    const kept = read(storage, "seat");
    if (!kept?.gameId || !kept.token) return undefined;
    write(storage, "seat", null);
    rememberSeat(restore(kept));
    return restore(kept);
  };
  adopt("localStorage");
  return adopt("sessionStorage");
}

// What is kept beside a seat.
const NOTES = [
  "strength", // of the bots for the seats that stay open
  "search", // what was asked of quick match
  "earlierToken", // of the game that this is the rematch of
  "lesson",
  "summary", // for the list of games
  "inviteCodes",
  "sources", // of its moves: see table/advice.js
  "isLatecomer",
  "choseAutopilot",
  "wasDealtIn", // for a party, whose friend may be missing then
  "answered", // see table/proposals.js
  "hasSeenVerdict",
];
const notesOn = (seat) => Object.fromEntries(NOTES.map((name) => [name, seat[name]]));

const restore = (kept) => Object.assign(service.restore(kept), notesOn(kept));

function keep(seats) {
  write(
    "localStorage",
    "games",
    seats.map((seat) => ({ ...seat.save(), ...notesOn(seat) })),
  );
}
