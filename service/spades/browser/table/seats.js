// Each player's card, and the cards that they hold: face down in a game, face up in a replay.

import { card, cardBack } from "../ui/cards.js";
import { countdown } from "../ui/countdown.js";
import { el, fill } from "../ui/dom.js";
import { words } from "../words/words.js";
import { SIDES, bidText, campOf, nameAt } from "./players.js";

export function seatPlaces() {
  const nodes = SIDES.map((side) => el(`section.seat.${side}`));

  function draw(view) {
    nodes.forEach((node, step) => {
      const seat = view.seats[(view.seat + step) % 4];
      node.setAttribute("aria-label", words.sides[SIDES[step]]);
      fill(node, playerCard(view, seat), seat.seat !== view.seat && heldCards(view, seat));
    });
  }

  return { nodes, draw };
}

function playerCard(view, seat) {
  const team = view.teams.find((each) => each.team === seat.team);
  const hasTurn = view.turn === seat.seat;
  const figure = (name, value) => el(`div.${name}`, el("dt", words.figures[name]), el("dd", value));
  return el(
    `div.player.${campOf(view, seat.team)}`,
    { "aria-current": hasTurn && "true" },
    el("div.who", el("bdi.name", nameAt(view, seat.seat)), el("small", noteOn(seat))),
    el(
      "dl",
      figure("bid", seat.blind_nil ? el("small", words.blindNil) : bidText(seat.bid)),
      figure("tricks", seat.tricks),
      figure("score", team.score),
      figure("bags", team.bags),
    ),
    hasTurn && view.turn_deadline && countdown(view.turn_deadline),
  );
}

function noteOn(seat) {
  if (seat.resigned) return words.hasResigned;
  if (seat.autopilot) return words.autopilot;
  return words.bots[seat.level];
}

function heldCards(view, seat) {
  if (view.open_hands) return el("div.open-hand", view.open_hands[seat.seat].map(card));
  return el("div.held", { "aria-hidden": "true" }, Array.from({ length: seat.cards_left }, cardBack));
}
