// Who is who, from where the player sits.

import { words } from "../words/words.js";

// Clockwise from the player, who is always at the bottom.
export const SIDES = ["south", "west", "north", "east"];
const SIDES_OF_THREE = ["south", "west", "east"];

export function sideOf(view, seat) {
  const count = view.seats.length;
  return (count === 3 ? SIDES_OF_THREE : SIDES)[(seat - view.seat + count) % count];
}

export const hasPartners = (view) => view.teams.length < view.seats.length;
export const hasCompany = (view) =>
  view.seats.some(({ seat, kind }) => kind === "human" && seat !== view.seat);
/** A latecomer has a seat at once, and watches a bot finish the hand. */
export const waitsForDeal = (occupant) => occupant.plays_from_hand !== undefined;
/** Only at a table with an invite code: those whom quick match sends are there to stay. */
export const mayTurnAway = (view) => Boolean(view.invite_code) && !waitsForDeal(view.seats[view.seat]);
export const partnerOf = (seat) => (seat + 2) % 4;
export const nameAt = (view, seat) => inOwnLanguage(view.seats[seat].name ?? `Player ${seat + 1}`);
/** Unlike a pause for absence, these are not for a move to end. */
export const isStopped = (view) => ["players", "key"].includes(view.paused_by);
export const isMyTurn = (view) => view.turn === view.seat && view.action !== undefined && !isStopped(view);
/** A spectator's view has a `seat` too, which only says who is at the bottom. */
export const isMe = (view, seat) => seat === view.seat && !view.isSpectator;
/** A bot's strength, or its level. */
export const skillText = (skill) => words.bots[skill] ?? words.botOf(skill);

/** The service names the nameless in English. */
export function inOwnLanguage(name) {
  const [, kind, number] = name?.match(/^(Player|Bot) (\d+)$/) ?? [];
  return kind ? `${words.nameless[kind]} ${number}` : name;
}

/** The other people who are in the game. With no partner, whoever resigns is out of it. */
export function otherPlayers(view) {
  const isIn = (each) => !waitsForDeal(each) && (hasPartners(view) || !each.resigned);
  return view.seats.filter((each) => each.kind === "human" && each.seat !== view.seat && isIn(each));
}

export const humanPartner = (view) => otherPlayers(view).find(({ team }) => campOf(view, team) === "us");

/** Of a finished game, for the player: "won", "shared", "lost", or "none" if it was called off. */
export function outcomeOf(view) {
  const { winners } = view.result;
  if (!winners.includes(view.seats[view.seat].team)) return winners.length ? "lost" : "none";
  return winners.length === 1 ? "won" : "shared";
}

/** "us" or "them". */
export const campOf = (view, team) => (team === view.seats[view.seat].team ? "us" : "them");

/** A list that has an entry for each team, with the player's own first. */
export function oursFirst(view, teams) {
  const ours = teams.findIndex(({ team }) => campOf(view, team) === "us");
  return [...teams.slice(ours), ...teams.slice(0, ours)];
}

export function teamName(view, team) {
  if (!hasPartners(view)) return nameAt(view, membersOf(view, team)[0].seat);
  return view.isSpectator ? words.team(team) : words.camps[campOf(view, team)];
}

export const membersOf = (view, team) => view.seats.filter((seat) => seat.team === team);

/** `blind` is "own" for a bid that was made unseen, and "partners" beside one. */
export function bidText(rules, bid, blind) {
  if (blind === "own") return bid === 0 ? words.blindNil : words.blindBidOf(bid);
  // With nothing at stake, a 0 is only a number.
  if (bid === 0 && rules.nil_points > 0 && blind !== "partners") return words.nil;
  return String(bid ?? "–");
}

export function seatsBidText(view, seat) {
  const { team, bid, blind_nil, blind_bid } = view.seats[seat];
  const isBidFor = membersOf(view, team).some((each) => each.blind_bid);
  return bidText(view.rules, bid, blind_nil || blind_bid ? "own" : isBidFor && "partners");
}
