// The table during a game: the felt, the player's hand, and their turn.

import { aids } from "../table/aids.js";
import { isAutomatic } from "../table/autopilot.js";
import { sendEmote } from "../table/company.js";
import { felt } from "../table/felt.js";
import { hasCompany, isStopped, waitsForDeal } from "../table/players.js";
import { statusOf } from "../table/status.js";
import { Turn } from "../table/turn.js";
import { onArrows } from "../ui/arrows.js";
import { oneAtATime } from "../ui/controls.js";
import { el, fill, iconButton, mount } from "../ui/dom.js";
import { words } from "../words/words.js";
import { showMenu } from "./menu.js";
import { sheetButton } from "./score-sheet.js";

export function tableScreen(seat, visit) {
  let view;
  const redraw = () => draw(view);

  const table = felt();
  const turn = new Turn(seat, redraw);
  const buttons = aids(seat, turn, redraw);
  const status = el("p.status");
  const emote = iconButton(
    "emote",
    words.sendEmote,
    oneAtATime(() => sendEmote(seat)),
  );
  const screen = el("div.table", table.nodes, turn.middle, status, turn.cards.node, buttons.nodes);
  mount(
    screen,
    emote,
    sheetButton(seat, () => view),
    iconButton("menu", words.menu, () => showMenu(seat, view, visit, redraw)),
  );
  onArrows(screen, (by) => turn.onArrow(by));

  function draw(newView) {
    view = newView;
    screen.classList.toggle("bidding", view.status === "bidding");
    table.draw(view);
    turn.draw(view);
    buttons.draw(view);
    emote.hidden = !view.signals || !hasCompany(view);
    fill(status, statusText());
    const tone = turn.refusal ? "refused" : turn.open?.hint || isStopped(view) ? "hinted" : turn.open ? "mine" : "";
    status.className = `status ${tone}`;
  }

  function statusText() {
    const hint = turn.open?.hint;
    if (turn.refusal) return turn.refusal.reason;
    if (hint) return words.labelled(hint.level === "expert" ? words.expert : words.bots.normal, words.typeset(hint.reason));
    if (turn.open) return words.yourTurn[view.action];
    if (turn.sent?.isSlow) return words.sending;
    if (waitsForDeal(view.seats[view.seat]) && !view.paused_until) return words.youPlayNextDeal;
    return statusOf(view, isAutomatic(seat, view) && words.botPlaysForYou);
  }

  return draw;
}
