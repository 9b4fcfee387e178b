// Watching a game by a player's link. The spectator token is in the link's fragment, which no server sees.

import { follow } from "../following.js";
import { isGone } from "../memory.js";
import { service } from "../service.js";
import { felt } from "../table/felt.js";
import { hand } from "../table/hand.js";
import { statusOf } from "../table/status.js";
import { button, oneAtATime } from "../ui/controls.js";
import { el, fill, mount } from "../ui/dom.js";
import { explain } from "../ui/notices.js";
import { words } from "../words/words.js";
import { shareLink } from "./invitation.js";
import { resultScreen } from "./result.js";
import { sheetButton } from "./score-sheet.js";

/** For the game menu. The token is fetched when it is opened. */
export function watchingLink(seat, view) {
  const link = el("div.invitation");

  async function fetchLink() {
    if (link.firstChild) return;
    const address = new URLSearchParams({ watch: await seat.spectatorToken(), table: seat.gameId, seat: view.seat });
    const { href } = new URL(`#${address}`, location);
    fill(link, shareLink(words.watch.link, href, "watching-link"), el("p", words.watch.means));
  }

  return el("details", { ontoggle: oneAtATime(fetchLink) }, el("summary", words.watch.offer), link);
}

export async function watchGame(visit) {
  const [token, gameId, bottom] = ["watch", "table", "seat"].map((name) => visit.address.get(name) ?? "");
  if (![token, gameId].every((text) => /^[!-~]+$/.test(text))) return showProblem(visit, words.watch.wrongLink);

  // The table's parts draw a player's view. This one has no cards, and sits behind whoever sent the link.
  function asView(table) {
    const seat = table.seats[parseInt(bottom)]?.seat ?? 0;
    return { ...table, isSpectator: true, seat, hand: [], legal_cards: [] };
  }

  const screens = { waiting: waitingScreen, playing: watchingScreen, finished: resultScreen };
  try {
    await follow(service.watch({ gameId, token }), visit, { screens, asView });
  } catch (failure) {
    showProblem(visit, isGone(failure) || failure.code === "forbidden" ? words.watch.wrongLink : explain(failure));
  }
}

function watchingScreen(spectator) {
  let view;
  const [table, cards, status] = [felt(), hand(), el("p.status")];
  const label = el("div.aids", el("p.spectator", words.watch.youAre));
  cards.node.ariaHidden = "true";
  mount(el("div.table", table.nodes, status, cards.node, label), sheetButton(spectator, () => view));

  return (newView) => {
    view = newView;
    table.draw(view);
    cards.draw(view);
    fill(status, statusOf(view));
  };
}

function waitingScreen() {
  mount(el("section.panel", el("h1", { tabindex: -1 }, words.waitingForPlayers)));
  return () => {};
}

function showProblem(visit, text) {
  const home = button(words.newGame, () => visit.sit(null), { class: "primary" });
  mount(el("section.panel", el("p", { role: "alert" }, text), home));
}
