// The table before the deal: who is here, the invitation, and the host's choices.

import { campOf, membersOf, nameAt, oursFirst, partnerOf } from "../table/players.js";
import { button, field } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { el, fill, mount } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";
import { rulesInForce } from "./house-rules.js";
import { inviteLink } from "./join.js";
import { leaveTable } from "./menu.js";

export function lobbyScreen(seat, visit) {
  const link = el("input", { name: "link", readonly: true, onfocus: () => link.select() });
  const code = el("p");
  const copyButton = button(words.copyLink, () => copy(link));
  const invitation = el("div.invitation", field(words.inviteLink, link), copyButton, code);
  const teams = el("div.lobby-teams", { "aria-live": "polite" });
  const note = el("p");
  const start = button(words.startWithBots, () => seat.start(), { class: "primary" });
  const rules = el("div");
  const title = el("h1", { tabindex: -1 }, words.waitingForPlayers);
  const actions = el(
    "div.row",
    start,
    button(words.leave, () => leaveTable(seat, visit)),
  );
  mount(el("section.panel", title, invitation, teams, note, actions, rules));

  return (view) => {
    invitation.hidden = !view.invite_code;
    link.value = inviteLink(view.invite_code);
    fill(code, words.orCode, " ", el("code", view.invite_code));
    fill(
      teams,
      oursFirst(view, view.teams).map(({ team }) => teamList(seat, view, team)),
    );
    fill(note, view.bots_at ? [words.botsJoinIn, " ", countdown(view.bots_at)] : words.dealtWhenFull);
    start.hidden = !seat.hostToken && !view.seats[view.seat].may_start;
    if (!rules.firstChild) fill(rules, rulesInForce(view.rules));
  };
}

function teamList(seat, view, team) {
  const place = (occupant) =>
    occupant.kind === "open"
      ? el("li.open", words.openSeat)
      : el(
          "li",
          el("bdi", nameAt(view, occupant.seat)),
          el("small", occupant.seat === view.seat ? words.sides.south : words.bots[occupant.level]),
          seat.hostToken && occupant.seat !== view.seat && hostChoices(seat, view, occupant.seat),
        );
  const camp = campOf(view, team);
  return el(`div.${camp}`, el("h2", words.camps[camp]), el("ul", membersOf(view, team).map(place)));
}

function hostChoices(seat, view, number) {
  const partner = partnerOf(view.seat);
  const opponents = view.seats.filter(({ team }) => campOf(view, team) === "them");
  const opponent = (opponents.find(({ kind }) => kind === "open") ?? opponents[0]).seat;
  return [
    number === partner
      ? button(words.makeOpponent, () => seat.swap(number, opponent))
      : button(words.makePartner, () => seat.swap(number, partner)),
    button(words.remove, () => seat.remove(number)),
  ];
}

async function copy(link) {
  link.select();
  // A page served over plain HTTP has no navigator.clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else document.execCommand("copy");
  notify(words.linkCopied);
}
