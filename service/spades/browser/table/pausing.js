// Asking for a pause. The others are asked to agree: see proposals.js.

import { answer, showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";
import { hasPartners, otherPlayers, waitsForDeal } from "./players.js";

export const PAUSE_SECONDS = [300, 900, 3600];

/** Only those who are playing by hand have a say. */
export function mayAskForPause(view) {
  const me = view.seats[view.seat];
  const playsByHand = !me.autopilot && !waitsForDeal(me) && (hasPartners(view) || !me.resigned);
  return view.assistance && playsByHand && !me.wants_pause && !view.paused_until;
}

export async function offerToPause(seat, view) {
  const say = words.pause;
  const mustAsk = otherPlayers(view).some(({ autopilot, wants_pause }) => !autopilot && !wants_pause);
  const choices = PAUSE_SECONDS.map((seconds) => answer(words.timeLeft(seconds), { value: seconds }));
  const seconds = await showDialog(say.ask, el("p", mustAsk ? say.needsAll : say.atOnce), el("div.row", choices));
  if (!seconds) return;
  const after = await seat.pause({ seconds: Number(seconds) });
  if (!after.paused_until) notify(say.othersAreAsked);
}
