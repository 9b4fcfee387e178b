// Resigning. A partnership concedes only when both its people have, so the second is asked.

import { leave } from "../seating.js";
import { confirmed } from "../ui/dialog.js";
import { notify, report } from "../ui/notices.js";
import { words } from "../words/words.js";
import { hasPartners, humanPartner, nameAt, otherPlayers, waitsForDeal } from "./players.js";

/** A latecomer can only leave a game that other people are playing. */
export function mayResign(seat, view) {
  const me = view.seats[view.seat];
  return !me.resigned && !waitsForDeal(me) && !(seat.isLatecomer && otherPlayers(view).length > 0);
}

export async function offerToResign(seat, view) {
  const partner = humanPartner(view);
  const mustAsk = partner && !partner.resigned && nameAt(view, partner.seat);
  const consequence = hasPartners(view) ? words.resignMeans : words.resignAloneMeans;
  if (!(await confirmed(words.resign, mustAsk ? words.resignAsks(mustAsk) : consequence))) return;
  const after = await seat.resign();
  if (mustAsk && !after.result) notify(words.partnerIsAsked(mustAsk));
}

/** For each view from the server. It asks once. */
export async function askToResignToo(seat, view) {
  const partner = humanPartner(view);
  if (!partner?.resigned || view.result || view.seats[view.seat].resigned || seat.wasAskedToResign) return;
  seat.wasAskedToResign = true;
  const name = nameAt(view, partner.seat);
  if (seat.isLatecomer) {
    if (await confirmed(words.leave, words.leaving.concedes(name), words.playOn)) await leave(seat).catch(report);
  } else if (await confirmed(words.resign, words.resignToo(name), words.playOn)) await seat.resign().catch(report);
}
