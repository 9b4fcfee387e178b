// The menu of a game in play.

import { isAutomatic, startAutopilot } from "../table/autopilot.js";
import { paceField } from "../table/pace.js";
import { mayAskForPause, offerToPause } from "../table/pausing.js";
import { mayTurnAway, nameAt, waitsForDeal } from "../table/players.js";
import { mayResign, mayWithdraw, offerToResign } from "../table/resigning.js";
import { button } from "../ui/controls.js";
import { deckField } from "../ui/deck.js";
import { closeDialogs, confirmed, showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { soundField } from "../ui/sounds.js";
import { words } from "../words/words.js";
import { fairDeal } from "./fair-deal.js";
import { rulesInForce } from "./house-rules.js";
import { invitation, takesLatecomers } from "./invitation.js";
import { leaveTable } from "./leaving.js";
import { watchingLink } from "./watching.js";

export function showMenu(seat, view, visit, redraw) {
  const me = view.seats[view.seat];
  const hasRoom = takesLatecomers(view) && view.seats.some(({ kind, external }) => kind === "bot" && !external);
  const latecomers = mayTurnAway(view) ? view.seats.filter(waitsForDeal) : [];

  async function letBotPlay() {
    await startAutopilot(seat, view);
    redraw();
  }

  async function turnAway(number) {
    if (!(await confirmed(words.turnAway, words.removeMeans(nameAt(view, number))))) return;
    if (waitsForDeal(visit.view.seats[number])) await seat.remove(number, view);
    else notify(words.tooLateToTurnAway);
  }

  showDialog(
    words.menu,
    el("div.fields", paceField(), deckField(), soundField()),
    el(
      "div.row",
      latecomers.map((each) => choice(words.turnAwayNamed(nameAt(view, each.seat)), () => turnAway(each.seat))),
      mayAskForPause(view) && choice(words.pause.ask, () => offerToPause(seat, view)),
      me.wants_pause && !view.paused_until && choice(words.pause.withdraw, () => seat.resume()),
      !waitsForDeal(me) && view.assistance && !isAutomatic(seat, view) && choice(words.letBotPlay, letBotPlay),
      mayResign(seat, view) && choice(words.resign, () => offerToResign(seat, view)),
      mayWithdraw(view) && choice(words.withdrawResignation, () => seat.withdrawResignation()),
      choice(words.leave, () => leaveTable(seat, visit)),
    ),
    hasRoom && el("details", el("summary", words.inviteLate), invitation(view.invite_code)),
    view.assistance && !view.sealed && watchingLink(seat, view),
    rulesInForce(view),
    fairDeal(seat, view),
  );
}

function choice(label, action) {
  return button(label, () => {
    closeDialogs();
    return action();
  });
}
