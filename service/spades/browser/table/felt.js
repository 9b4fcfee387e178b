// All that everyone at the table can see: the teams, the players and the cards between them.

import { isUnbid, tricksTowardContract } from "../client/rules.js";
import { card } from "../ui/cards.js";
import { countdown } from "../ui/countdown.js";
import { el, fill, icon, keepChildren } from "../ui/dom.js";
import { face } from "../ui/faces.js";
import { words } from "../words/words.js";
import { campOf, hasPartners, nameAt, oursFirst, sideOf, teamName } from "./players.js";
import { seatPlaces } from "./seats.js";
import { contractStanding, tricksOwed } from "./standing.js";

export function felt() {
  const teams = el("div.teams");
  const facts = el("div.facts");
  const seats = seatPlaces();
  const trick = el("div.trick", { role: "group", "aria-label": words.trick });
  const lastTrick = el("div.last-trick", { role: "group", "aria-label": words.lastTrick });

  function draw(view) {
    fill(teams, hasPartners(view) && oursFirst(view, view.teams).map((team) => teamTotals(view, team)));
    fill(facts, handFacts(view));
    fill(lastTrick, view.status === "playing" && view.last_trick && lastTrickParts(view, view.last_trick));
    seats.draw(view);
    drawTrick(trick, view);
  }

  return { nodes: [teams, facts, seats.nodes, trick, lastTrick], draw };
}

function teamTotals(view, { team, score, bid, sets }) {
  const camp = campOf(view, team);
  const isPlaying = view.status === "playing";
  const tricks = tricksTowardContract(view, team);
  const [owed, standing] = [tricksOwed(view, team), contractStanding(view, team)];
  const need = { made: words.contractMade, lost: words.contractLost }[standing] ?? words.tricksNeeded(owed - tricks);
  const soFar = isUnbid(view) ? words.tricksTaken(tricks) : words.tricksOfBid(tricks, bid);
  return el(
    `div.team.${camp}`,
    { "data-standing": standing },
    el("strong", teamName(view, team), sets !== undefined && [" ", el("small.sets", words.setsOf(sets, view.rules.sets_to_lose))]),
    el("b.team-score", score),
    el("span.contract", isPlaying ? soFar : words.teamBid(bid)),
    el("span.need", isPlaying && owed > 0 && need),
  );
}

function handFacts(view) {
  return [
    el("h1", words.handNumber(view.hand_number)),
    el("span", words.playingTo(view.rules.target_score)),
    view.ends_at && !view.open_hands && countdown(view.ends_at, { say: words.gameEnds }),
    el("span.spades-played", icon("suit-S"), words.spadesPlayed(view.spades_played)),
    view.spades_broken && el("span.broken", words.spadesBroken),
  ];
}

function drawTrick(node, view) {
  const cards = view.trick.map((play) => play.card);
  keepChildren(node, cards, (_, place) => playedCard(view, view.trick[place]));
  view.trick.forEach(({ seat }, place) =>
    node.children[place].classList.toggle("winner", seat === view.trick_winner),
  );
  node.dataset.sweep = view.sweeping ? sideOf(view, view.trick_winner) : "";
}

function lastTrickParts(view, { winner, plays }) {
  const cards = plays.map((play) => {
    const name = nameAt(view, play.seat);
    const node = playedCard(view, play, play.seat === winner);
    node.title = name;
    node.append(face(view.seats[play.seat]), el("bdi.name", { "aria-hidden": "true" }, name));
    return node;
  });
  return [el("span", { "aria-hidden": "true" }, words.lastTrick), el("div", cards)];
}

function playedCard(view, play, hasWon) {
  const who = el("span.unseen", nameAt(view, play.seat), hasWon && `, ${words.winner}`);
  return el(
    hasWon ? "div.played.winner" : "div.played",
    { "data-side": sideOf(view, play.seat) },
    who,
    card(play.card, view.rules.deck),
  );
}
