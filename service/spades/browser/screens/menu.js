// The menu of a game in play.

import { forgetSeat } from "../memory.js";
import { paceField } from "../table/pace.js";
import { button } from "../ui/controls.js";
import { closeDialogs, confirmed, showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { fairDeal } from "./fair-deal.js";
import { rulesInForce } from "./house-rules.js";

export function showMenu(seat, view, visit) {
  const { autopilot, resigned } = view.seats[view.seat];

  function startAutopilot() {
    closeDialogs();
    return seat.setAutopilot(true);
  }

  async function resign() {
    closeDialogs();
    if (await confirmed(words.resign, words.resignMeans)) await seat.resign();
  }

  async function leave() {
    closeDialogs();
    if (await confirmed(words.leave, words.leaveMeans)) await leaveTable(seat, visit);
  }

  showDialog(
    words.menu,
    paceField(),
    el(
      "div.row",
      view.assistance && !autopilot && button(words.letBotPlay, startAutopilot),
      !resigned && button(words.resign, resign),
      button(words.leave, leave),
    ),
    rulesInForce(view.rules),
    fairDeal(seat, view),
  );
}

export async function leaveTable(seat, visit) {
  await seat.leave();
  forgetSeat(seat);
  if (!visit.signal.aborted) visit.sit(null);
}
