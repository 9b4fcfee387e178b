// The end of a game: who won, and what to do next.

import { forgetSeat } from "../memory.js";
import { campOf, membersOf, nameAt, oursFirst } from "../table/players.js";
import { button } from "../ui/controls.js";
import { el, fill, mount } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { words } from "../words/words.js";
import { fairDeal } from "./fair-deal.js";
import { showReplay } from "./replay.js";
import { breakdown, sheetButton } from "./score-sheet.js";

export function resultScreen(seat, visit) {
  const offer = el("p.offer", { role: "status" });

  function draw(view) {
    const { winners, reason } = view.result;
    const outcome = winners.length === 1 ? campOf(view, winners[0]) : winners.length ? "shared" : "none";
    const screen = el(
      "section.panel.result",
      el("h1", { tabindex: -1 }, words.outcomes[outcome]),
      el("p", words.reasons[reason]),
      el(
        "div.final-scores",
        oursFirst(view, view.teams).map((team) => finalScore(view, team)),
      ),
      offer,
      view.rematch && button(words.rematch, async () => visit.sit(await seat.rematch()), { class: "primary" }),
      el(
        "div.row",
        button(words.replay, () => showReplay(seat, view, () => draw(view))),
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

  // The stream has ended with the game, so a long poll listens for someone else asking.
  async function awaitRematch(view) {
    while (!view.rematch_id) view = await seat.viewAfter(view.version, visit.signal);
    fill(offer, words.rematchOffered);
  }

  return (view) => {
    forgetSeat(seat);
    draw(view);
    if (view.seats.filter(({ kind }) => kind === "human").length > 1) awaitRematch(view).catch(report);
  };
}

function finalScore(view, { team, score }) {
  return el(
    `div.${campOf(view, team)}`,
    { class: view.result.winners.includes(team) && "won" },
    el("b", score),
    membersOf(view, team).map(({ seat }) => el("bdi", nameAt(view, seat))),
  );
}
