// Quick match with a friend. The link carries their shared secret and the terms, which must be the same.

import { leave, markOf } from "../seating.js";
import { service } from "../service.js";
import { partnerOf } from "../table/players.js";
import { button, oneAtATime } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain, report } from "../ui/notices.js";
import { seatFrom, startSearch } from "../waiting.js";
import { words } from "../words/words.js";
import { shareLink } from "./invitation.js";
import { nameField, welcome } from "./welcome.js";

export const newPartyLink = (terms) => partyLink({ ...terms, party: service.newParty() });

/** With no mark that a messaging app would take for the end of the link. */
export function partyLink({ party, rules, turn_seconds, bank_seconds, game_seconds }) {
  const terms = Object.entries({ party, ...rules, turn_seconds, bank_seconds, game_seconds });
  const given = terms.filter(([, value]) => value !== undefined);
  return new URL(`#${new URLSearchParams([...given.slice(1), given[0]])}`, location).href;
}

function termsIn(address) {
  const typed = (text) => (/^(-?[1-9]\d*|0|true|false)$/.test(text) ? JSON.parse(text) : text);
  const terms = Object.fromEntries([...address].map(([name, text]) => [name, typed(text)]));
  const { turn_seconds, bank_seconds, game_seconds } = terms;
  const isRule = ([name]) => name in words.rules.options || name === "preset";
  const rules = Object.fromEntries(Object.entries(terms).filter(isRule));
  return { party: address.get("party"), rules, turn_seconds, bank_seconds, game_seconds };
}

export function showParty(visit) {
  const terms = termsIn(visit.address);
  const faults = el("p.faults", { role: "alert" });
  const search = async () => visit.sit(await startSearch({ name: form.elements.name.value, ...terms }));
  const showFault = (failure) => fill(faults, words.party.problems[failure.code] ?? explain(failure));
  const form = el(
    "form.panel",
    { onsubmit: oneAtATime(search, showFault) },
    el("h2", words.party.title),
    el("p", words.party.means),
    el("div.invitation", shareLink(words.party.link, partyLink(terms))),
    nameField(),
    faults,
    el("button.primary", seatFrom(terms) ? words.backToSeat : words.party.search),
    button(words.newGame, () => visit.sit(null)),
  );
  mount(welcome(visit, form));
}

export function lacksFriend({ search }, view) {
  if (!search?.party) return false;
  const { kind, entropy } = view.seats[partnerOf(view.seat)];
  return kind !== "human" || !entropy?.startsWith(markOf(search.party));
}

/** For each view from the server. Whoever is dealt in without their friend is told once, and may go back. */
export async function tellIfFriendIsLate(seat, view) {
  if (view.status === "waiting" || seat.wasDealtIn) return;
  seat.wasDealtIn = true;
  if (view.result || !lacksFriend(seat, view)) return;
  if (!(await confirmed(words.party.waitAgain, words.party.friendIsLate, words.playOn))) return;
  await leave(seat).then(() => location.replace(partyLink(seat.search)), report);
}
