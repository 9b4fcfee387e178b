// The end of a game: who won, and what to do next.

import { campOf, hasPartners, membersOf, nameAt, oursFirst, outcomeOf, teamName } from "../table/players.js";
import { confetti } from "../ui/confetti.js";
import { button } from "../ui/controls.js";
import { el, mount } from "../ui/dom.js";
import { face } from "../ui/faces.js";
import { words } from "../words/words.js";
import { fairDeal } from "./fair-deal.js";
import { rematchOffer } from "./rematch.js";
import { breakdown, sheetButton } from "./score-sheet.js";

export function resultScreen(seat, visit) {
  const rematch = rematchOffer(seat, visit);
  let isDrawn = false;

  function draw(view) {
    const { reason } = view.result;
    const hasPlayed = view.hand_number > 0 && !view.isSpectator;
    const screen = el(
      "section.panel.result",
      el("h1", { tabindex: -1 }, headline(view)),
      el("p", (!hasPartners(view) && words.reasonsAlone[reason]) || words.reasons[reason]),
      el(
        "div.final-scores",
        standings(view).map((team) => finalScore(view, team)),
      ),
      view.rematch && hasPlayed && rematch.nodes,
      el(
        "div.row",
        hasPlayed && !view.sealed && button(words.replay, () => visit.sit(seat, "replay")),
        button(words.newGame, () => visit.sit(null)),
      ),
      view.last_hand && [el("h2", words.handNumber(view.last_hand.number)), breakdown(view, view.last_hand)],
      fairDeal(seat, view),
      hasPlayed && outcomeOf(view) === "won" && confetti(),
    );
    mount(
      screen,
      sheetButton(seat, () => view),
    );
  }

  return (view) => {
    if (!isDrawn) draw(view);
    isDrawn = true;
    if (!view.isSpectator) rematch.watch(view);
  };
}

function headline(view) {
  const outcome = outcomeOf(view);
  if (outcome === "none") return words.outcomes.none;
  if (!view.isSpectator) {
    if (outcome !== "lost" || hasPartners(view)) return words.outcomes[outcome];
    if (view.seats[view.seat].resigned && view.result.reason !== "forfeit") return words.youResigned;
  }
  return el("span.named", words.wins(view.result.winners.map((team) => teamName(view, team))));
}

const placeOf = (view, team) => view.result.players.findLast((player) => player.team === team)?.place;

function standings(view) {
  const teams = oursFirst(view, view.teams);
  if (hasPartners(view)) return teams;
  return teams.sort((one, other) => placeOf(view, one.team) - placeOf(view, other.team));
}

function finalScore(view, { team, score }) {
  const place = !hasPartners(view) && placeOf(view, team);
  return el(
    `div.${campOf(view, team)}`,
    { class: view.result.winners.includes(team) && "won" },
    place && el("small.place", words.places[place - 1]),
    el("div.faces", membersOf(view, team).map((each) => each.kind !== "open" && face(each))),
    el("b", score),
    membersOf(view, team).map(({ seat, kind }) => kind !== "open" && el("bdi", nameAt(view, seat))),
  );
}
