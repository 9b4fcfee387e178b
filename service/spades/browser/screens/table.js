// The table during a game: the felt, the player's hand, and their turn.

import { aids } from "../table/aids.js";
import { isAutomatic } from "../table/autopilot.js";
import { sendEmote } from "../table/company.js";
import { felt } from "../table/felt.js";
import { hasCompany, nameAt, waitsForDeal } from "../table/players.js";
import { Turn } from "../table/turn.js";
import { onArrows } from "../ui/arrows.js";
import { oneAtATime } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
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
    status.className = turn.refusal ? "status refused" : turn.open?.hint ? "status hinted" : turn.open ? "status mine" : "status";
  }

  function statusText() {
    const hint = turn.open?.hint;
    if (turn.refusal) return turn.refusal.reason;
    if (hint) return words.labelled(hint.level === "expert" ? words.expert : words.bots.normal, hint.reason);
    if (turn.open) return words.yourTurn[view.action];
    if (turn.sent?.isSlow) return words.sending;
    if (view.paused_until) return [words.paused, " ", countdown(view.paused_until)];
    if (waitsForDeal(view.seats[view.seat])) return words.youPlayNextDeal;
    if (view.trick_winner !== undefined)
      return words.events.trick_won({ name: nameAt(view, view.trick_winner) });
    if (isAutomatic(seat, view)) return words.botPlaysForYou;
    return view.turn === undefined || view.turn === view.seat
      ? ""
      : words.waitingFor(nameAt(view, view.turn));
  }

  return draw;
}
