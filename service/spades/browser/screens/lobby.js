// The table before the deal: who is here, the invitation, and the host's choices.

import { mySeats } from "../memory.js";
import { PARTNER_STRENGTH } from "../seating.js";
import { service } from "../service.js";
import { campOf, hasPartners, inOwnLanguage, membersOf, nameAt, oursFirst, partnerOf } from "../table/players.js";
import { noteOn } from "../table/seats.js";
import { button } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { confirmed } from "../ui/dialog.js";
import { el, fill, keepChildren, mount } from "../ui/dom.js";
import { face } from "../ui/faces.js";
import { report } from "../ui/notices.js";
import { words } from "../words/words.js";
import { rulesInForce } from "./house-rules.js";
import { invitation, shareLink } from "./invitation.js";
import { leaveTable } from "./leaving.js";
import { lacksFriend, partyLink } from "./party.js";

export function lobbyScreen(seat, visit) {
  const invite = el("div");
  const teams = el("div.lobby-teams", { "aria-live": "polite" });
  const note = el("p");
  const { strength } = seat;
  const deal = () => seat.start({ strength, partner_strength: Math.max(strength ?? 0, PARTNER_STRENGTH) });
  const start = button("", deal, { class: "primary" });
  const rules = el("div");
  const title = el("h1", { tabindex: -1 }, words.waitingForPlayers);
  const actions = el(
    "div.row",
    start,
    button(words.leave, () => leaveTable(seat, visit)),
  );
  mount(el("section.panel", title, invite, teams, note, actions, rules));
  let isDealing = false;

  return (view) => {
    const isFull = view.seats.every(({ kind }) => kind !== "open");
    const mayStart = Boolean(seat.isHost || view.seats[view.seat].may_start);
    // A rematch keeps its seats for the same people, so its code lets nobody in until the deal.
    const code = !view.rematch_of && view.invite_code;
    const link = lacksFriend(seat, view) && partyLink(seat.search);
    invite.hidden = !code && !link;
    keepChildren(invite, [code || link].filter(Boolean), () =>
      code ? invitation(code) : el("div.invitation", shareLink(words.party.link, link)),
    );
    // Drawn anew only on a change, so that a button is not taken from under a finger.
    const keyOf = ({ team }) => JSON.stringify([team, view.seats, view.connected]);
    const keys = oursFirst(view, view.teams).map(keyOf);
    keepChildren(teams, keys, (key) => teamList(seat, view, JSON.parse(key)[0]));
    fill(note, noteFor(seat, view, mayStart, isFull));
    start.hidden = !mayStart;
    fill(start, isFull ? words.deal : words.startWithBots);
    if (!rules.firstChild) fill(rules, rulesInForce(view));

    // A rematch inherits the wait for a start, though it has no partners to choose.
    if (view.rematch_of && isFull && mayStart && !isDealing) {
      isDealing = true;
      deal().catch(report);
    }
  };
}

function openSeatText(seat, view, number) {
  if (lacksFriend(seat, view) && number === partnerOf(view.seat)) return words.party.kept;
  const earlier = view.rematch_of && mySeats().find(({ token }) => token === seat.earlierToken);
  const name = earlier?.summary?.namesBySeat?.[number];
  return name ? words.keptFor(inOwnLanguage(name)) : words.openSeat;
}

function noteFor(seat, view, mayStart, isFull) {
  if (view.starts_at && service.millisecondsUntil(view.starts_at) > 0) return [words.startsIn, " ", countdown(view.starts_at)];
  const isAway = (each) => each.kind === "human" && each.seat !== view.seat && view.connected[each.seat] === false;
  const mayWait = seat.search && view.seats.some(isAway) && words.dealWaitsForAway;
  const whenDue = lacksFriend(seat, view) ? words.party.startsWithout : words.botsJoinIn;
  if (view.bots_at) return [whenDue, " ", countdown(view.bots_at), mayWait && `. ${mayWait}`];
  if (isFull && mayWait) return mayWait;
  if (view.rematch_of && !isFull) return [words.rematchWaits, view.late_join && ` ${words.rematchForNewcomers}`];
  if (view.auto_start) return words.dealtWhenFull;
  if (!mayStart) return words.dealtByHost;
  return seat.isHost ? words.choosePartners : words.dealtByYou;
}

function teamList(seat, view, team) {
  const place = (occupant) =>
    occupant.kind === "open"
      ? el("li.open", openSeatText(seat, view, occupant.seat))
      : el(
          "li",
          face(occupant),
          el("bdi", nameAt(view, occupant.seat)),
          occupant.seat === view.seat ? el("small", words.sides.south) : noteOn(view, occupant),
          seat.isHost && occupant.seat !== view.seat && hostChoices(seat, view, occupant.seat),
        );
  const camp = campOf(view, team);
  const heading = hasPartners(view) && el("h2", words.camps[camp]);
  return el(`div.${camp}`, heading, el("ul", membersOf(view, team).map(place)));
}

function hostChoices(seat, view, number) {
  const removal = button(words.remove, async () => {
    const isSure = await confirmed(words.remove, words.removeMeans(nameAt(view, number)));
    if (isSure) await seat.remove(number, view);
  });
  if (!hasPartners(view)) return removal;

  const partner = partnerOf(view.seat);
  const opponents = view.seats.filter(({ team }) => campOf(view, team) === "them");
  const opponent = (opponents.find(({ kind }) => kind === "open") ?? opponents[0]).seat;
  return [
    number === partner
      ? button(words.makeOpponent, () => seat.swap(number, opponent))
      : button(words.makePartner, () => seat.swap(number, partner)),
    removal,
  ];
}
