// Leaving a table, after being told what will come of it.

import { leave } from "../seating.js";
import { hasPartners, humanPartner, nameAt, otherPlayers, waitsForDeal } from "../table/players.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { inviteLink, shareLink, takesLatecomers } from "./invitation.js";

export async function leaveTable(seat, visit) {
  const hasLeft = await offerToLeave(seat, () => visit.view);
  if (hasLeft && !visit.signal.aborted) visit.replace(null);
}

/**
 * Resolves with whether the player agreed. The game goes on while they think, so if leaving has come to mean
 * something else, they are asked again. `which` says which game it is, away from its table.
 */
export async function offerToLeave(seat, latestView, which) {
  let agreedTo;
  for (;;) {
    const view = await latestView();
    if (view.result) return Boolean(agreedTo);
    const { text, hasWayBack, isHarmless } = consequenceOf(seat, view);
    if (text === agreedTo || (isHarmless && !which)) break;
    const wayBack = hasWayBack && el("div.invitation", shareLink(words.inviteLink, inviteLink(view.invite_code), "way-back"));
    const content = [which, el("p", text), wayBack];
    if (!(await confirmed(words.leave, content))) return false;
    agreedTo = text;
  }
  await leave(seat);
  return true;
}

function consequenceOf(seat, view) {
  const say = words.leaving;
  const [me, partner] = [view.seats[view.seat], humanPartner(view)];
  if (view.status === "waiting") {
    if (view.absence === "forfeit" && view.starts_at) return { text: say.forfeitsAtStart };
    return seat.isHost ? { text: say.asHost, hasWayBack: true } : { text: say.lobby, isHarmless: true };
  }
  if (!waitsForDeal(me)) {
    if (view.absence === "forfeit" && (hasPartners(view) || !me.resigned)) return { text: say.forfeits };
    if (partner?.resigned) return { text: say.concedes(nameAt(view, partner.seat)) };
    if (!hasPartners(view) && me.resigned) return { text: say.afterResigning };
    const isLastToGo = otherPlayers(view).length === 0 && view.seats.some(({ resigned }) => resigned);
    if (!hasPartners(view) && isLastToGo) return { text: say.resigns };
  }
  return takesLatecomers(view) ? { text: say.forNow, hasWayBack: true } : { text: say.forGood };
}
