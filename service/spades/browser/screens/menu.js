// The menu of a game in play.

import { forgetSeat } from "../memory.js";
import { leave } from "../service.js";
import { paceField } from "../table/pace.js";
import { hasCompany, hasPartners } from "../table/players.js";
import { button } from "../ui/controls.js";
import { deckField } from "../ui/deck.js";
import { closeDialogs, confirmed, showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { fairDeal } from "./fair-deal.js";
import { rulesInForce } from "./house-rules.js";
import { invitation } from "./invitation.js";

export function showMenu(seat, view, visit, redraw) {
  const { autopilot, resigned } = view.seats[view.seat];

  function startAutopilot() {
    closeDialogs();
    if (hasCompany(view)) return seat.setAutopilot(true);
    // With nobody else to wait for, the server's autopilot would race ahead of the page.
    seat.followsHints = true;
    redraw();
  }

  async function resign() {
    closeDialogs();
    const consequence = hasPartners(view) ? words.resignMeans : words.resignAloneMeans;
    if (await confirmed(words.resign, consequence)) await seat.resign();
  }

  async function leave() {
    closeDialogs();
    if (await confirmed(words.leave, words.leaveMeans)) await leaveTable(seat, visit);
  }

  const hasRoom = view.late_join && view.seats.some(({ kind }) => kind === "bot");
  showDialog(
    words.menu,
    el("div.fields", paceField(), deckField()),
    el(
      "div.row",
      view.assistance && !autopilot && !seat.followsHints && button(words.letBotPlay, startAutopilot),
      !resigned && button(words.resign, resign),
      button(words.leave, leave),
    ),
    hasRoom && el("details", el("summary", words.inviteLate), invitation(view.invite_code)),
    rulesInForce(view.rules),
    fairDeal(seat, view),
  );
}

export async function leaveTable(seat, visit) {
  await leave(seat);
  forgetSeat(seat);
  if (!visit.signal.aborted) visit.replace(null);
}
