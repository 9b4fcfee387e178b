// Each player's card, and the cards that they hold: face down in a game, face up in a replay.

import { card, cardBack } from "../ui/cards.js";
import { countdown } from "../ui/countdown.js";
import { el, fill } from "../ui/dom.js";
import { words } from "../words/words.js";
import { SIDES, campOf, hasPartners, nameAt, seatsBidText, sideOf } from "./players.js";

export function seatPlaces() {
  const nodes = SIDES.map((side) => el(`section.seat.${side}`, { hidden: true }));

  function draw(view) {
    for (const seat of view.seats) {
      const side = sideOf(view, seat.seat);
      const node = nodes[SIDES.indexOf(side)];
      node.hidden = false;
      const label = side === "north" && !hasPartners(view) ? words.opposite : words.sides[side];
      node.setAttribute("aria-label", label);
      fill(node, playerCard(view, seat), seat.seat !== view.seat && heldCards(view, seat));
    }
  }

  return { nodes, draw };
}

function playerCard(view, seat) {
  const team = view.teams.find((each) => each.team === seat.team);
  const hasTurn = view.turn === seat.seat;
  const bid = seatsBidText(view, seat.seat);
  const emote = view.emotes?.[seat.seat];
  const figure = (name, value) => el(`div.${name}`, el("dt", words.figures[name]), el("dd", value));
  return el(
    `div.player.${campOf(view, seat.team)}`,
    { "aria-current": hasTurn && "true" },
    el(
      "div.who",
      el("bdi.name", nameAt(view, seat.seat)),
      noteOn(view, seat),
      hasTurn && view.turn_deadline && countdown(view.turn_deadline),
    ),
    el(
      "dl",
      figure("bid", seat.blind_nil ? el("small", words.blind) : seat.blind_bid ? el("small", bid) : bid),
      figure("tricks", seat.tricks),
      figure("score", team.score),
      figure("bags", team.bags),
    ),
    emote && el("p.emote", emote),
  );
}

export function noteOn(view, seat) {
  if (seat.resigned) return el("small.warning", words.hasResigned);
  if (seat.autopilot) return el("small.warning", words.autopilot);
  if (seat.kind === "bot") return el("small", words.bots[seat.level]);
  const connected = seat.seat === view.seat ? undefined : view.connected?.[seat.seat];
  if (connected === undefined) return undefined;
  return connected ? el("small.online", words.online) : el("small.warning", words.offline);
}

function heldCards(view, seat) {
  const faceUp = (code) => card(code, view.rules.deck);
  if (view.open_hands) return el("div.open-hand", view.open_hands[seat.seat].map(faceUp));
  return el("div.held", { "aria-hidden": "true" }, Array.from({ length: seat.cards_left }, cardBack));
}
