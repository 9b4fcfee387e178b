// Each player's plate, and the cards that they hold: face down in a game, face up in a replay.

import { isUnbid } from "../client/rules.js";
import { card, cardBack } from "../ui/cards.js";
import { countdown } from "../ui/countdown.js";
import { el, fill, icon } from "../ui/dom.js";
import { face } from "../ui/faces.js";
import { words } from "../words/words.js";
import { SIDES, campOf, hasPartners, isMe, nameAt, sideOf, skillText, waitsForDeal } from "./players.js";
import { isNil, seatStanding } from "./standing.js";

export function seatPlaces() {
  const nodes = SIDES.map((side) => el(`section.seat.${side}`, { hidden: true }));

  function draw(view) {
    for (const seat of view.seats) {
      const side = sideOf(view, seat.seat);
      const node = nodes[SIDES.indexOf(side)];
      node.hidden = false;
      const label = side === "north" && !hasPartners(view) ? words.opposite : words.sides[side];
      node.setAttribute("aria-label", view.isSpectator ? nameAt(view, seat.seat) : label);
      fill(node, playerCard(view, seat), seat.seat !== view.seat && heldCards(view, seat));
    }
  }

  return { nodes, draw };
}

function playerCard(view, seat) {
  const team = view.teams.find((each) => each.team === seat.team);
  const hasTurn = view.turn === seat.seat;
  const standing = seatStanding(view, seat);
  const emote = view.emotes?.[seat.seat];
  const figure = (name, value, sign) =>
    el(
      `div.${name}`,
      { title: words.figures[name] },
      el("dt", sign && icon(sign), el("span", words.figures[name])),
      el("dd", value),
    );
  return el(
    `div.player.${campOf(view, seat.team)}`,
    { "aria-current": hasTurn && "true", "data-standing": standing },
    face(seat),
    el(
      "div.who",
      el("bdi.name", nameAt(view, seat.seat)),
      noteOn(view, seat, bidNote(view, seat, standing)),
      hasTurn && view.turn_deadline && countdown(view.turn_deadline, { bankMs: !seat.autopilot && seat.bank_ms }),
    ),
    el(
      "dl.tally",
      figure("tricks", seat.tricks),
      isUnbid(view)
        ? !hasPartners(view) && view.rules.min_team_bid > 0 && figure("needed", view.rules.min_team_bid)
        : figure("bid", isNil(view, seat) ? words.nil : (seat.bid ?? "–")),
    ),
    el("dl.totals", figure("score", team.score, "suit-J"), figure("bags", team.bags, "bag")),
    emote && el("p.emote", emote),
  );
}

function bidNote(view, seat, standing) {
  if (standing === "lost") return el("small.warning", isNil(view, seat) ? words.nilBroken : words.contractLost);
  return (seat.blind_nil || seat.blind_bid) && el("small.blind", words.blind);
}

/** All that there is to warn of. With none, a bot's strength, or that a person is there. */
export function noteOn(view, seat, aboutBid) {
  if (waitsForDeal(seat)) return [aboutBid, el("small.waiting", words.watching)];
  const connected = seat.kind === "human" && !isMe(view, seat.seat) ? view.connected?.[seat.seat] : undefined;
  const state = seat.resigned ? words.hasResigned : seat.autopilot && words.autopilot;
  const warnings = [state, connected === false && words.offline].filter(Boolean);
  if (aboutBid || warnings.length) return [aboutBid, warnings.map((text) => el("small.warning", text))];
  if (seat.wants_pause && !view.paused_until) return el("small.waiting", words.pause.wanted);
  if (seat.kind === "bot") return el("small.level", seat.external ? words.nameless.Bot : skillText(seat.strength ?? seat.level));
  return connected && el("small.online", words.online);
}

function heldCards(view, seat) {
  const faceUp = (code) => card(code, view.rules.deck);
  if (view.open_hands) return el("div.open-hand", view.open_hands[seat.seat].map(faceUp));
  return el("div.held", { "aria-hidden": "true" }, Array.from({ length: seat.cards_left }, cardBack));
}
