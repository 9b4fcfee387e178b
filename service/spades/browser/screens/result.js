// The end of a game: who won, and what to do next.

import { campOf, hasPartners, membersOf, nameAt, oursFirst, teamName } from "../table/players.js";
import { button } from "../ui/controls.js";
import { el, mount } from "../ui/dom.js";
import { words } from "../words/words.js";
import { fairDeal } from "./fair-deal.js";
import { rematchOffer } from "./rematch.js";
import { breakdown, sheetButton } from "./score-sheet.js";

export function resultScreen(seat, visit) {
  const rematch = rematchOffer(seat, visit);
  let isDrawn = false;

  function draw(view) {
    const { reason } = view.result;
    const screen = el(
      "section.panel.result",
      el("h1", { tabindex: -1 }, outcomeOf(view)),
      el("p", (!hasPartners(view) && words.reasonsAlone[reason]) || words.reasons[reason]),
      el(
        "div.final-scores",
        standings(view).map((team) => finalScore(view, team)),
      ),
      view.rematch && view.hand_number > 0 && rematch.nodes,
      el(
        "div.row",
        view.hand_number > 0 && button(words.replay, () => visit.sit(seat, "replay")),
        button(words.newGame, () => visit.sit(null)),
      ),
      view.last_hand && [el("h2", words.handNumber(view.last_hand.number)), breakdown(view, view.last_hand)],
      fairDeal(seat, view),
    );
    mount(
      screen,
      sheetButton(seat, () => view),
    );
  }

  return (view) => {
    if (!isDrawn) draw(view);
    isDrawn = true;
    rematch.watch(view);
  };
}

function outcomeOf(view) {
  const { winners } = view.result;
  const outcome = winners.length === 1 ? campOf(view, winners[0]) : winners.length ? "shared" : "none";
  if (outcome !== "them" || hasPartners(view)) return words.outcomes[outcome];
  return el("span.named", words.wins(teamName(view, winners[0])));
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
    el("b", score),
    membersOf(view, team).map(({ seat, kind }) => kind !== "open" && el("bdi", nameAt(view, seat))),
  );
}
