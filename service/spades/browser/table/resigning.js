// Resigning. A partnership concedes only when both its people have: see proposals.js.

import { confirmed } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";
import { hasPartners, humanPartner, nameAt, otherPlayers, waitsForDeal } from "./players.js";

/** A latecomer can only leave a game that other people are playing. */
export function mayResign(seat, view) {
  const me = view.seats[view.seat];
  return !me.resigned && !waitsForDeal(me) && !(seat.isLatecomer && otherPlayers(view).length > 0);
}

/** With no partner, a resignation takes effect at once. */
export const mayWithdraw = (view) => Boolean(view.seats[view.seat].resigned) && hasPartners(view);

export async function offerToResign(seat, view) {
  const partner = humanPartner(view);
  const mustAsk = partner && !partner.resigned && nameAt(view, partner.seat);
  const consequence = hasPartners(view) ? words.resignMeans : words.resignAloneMeans;
  if (!(await confirmed(words.resign, mustAsk ? words.resignAsks(mustAsk) : consequence))) return;
  const after = await seat.resign();
  if (mustAsk && !after.result) notify(words.partnerIsAsked(mustAsk));
}
