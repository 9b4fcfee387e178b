// The way to a rematch, with who is waiting there now.

import { mySeats } from "../memory.js";
import { joinRematch } from "../service.js";
import { nameAt } from "../table/players.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";

const LOOK_MS = 3000;

export function rematchOffer(seat, visit) {
  let isWatching = false;
  const seatThere = () => mySeats().find(({ earlierToken }) => earlierToken === seat.token);
  const offer = el("p.offer", { role: "status" });
  const accept = button(words.rematch, async () => visit.sit(seatThere() ?? (await joinRematch(seat))), {
    class: "primary",
  });

  function draw(table) {
    const isMine = Boolean(seatThere());
    const waiting = table.seats
      .filter(({ kind }) => kind === "human")
      .map((each) => nameAt(table, each.seat));
    accept.hidden = table.status !== "waiting" && !isMine;
    const text = accept.hidden
      ? words.rematchStarted
      : waiting.length && !isMine
        ? words.rematchOffered(waiting)
        : "";
    if (offer.textContent !== text) offer.textContent = text;
  }

  // People come and go there, and nothing in the finished game says so.
  async function look() {
    try {
      const table = await seat.rematchTable({ signal: visit.signal, retryMs: 0 });
      draw(table);
      if (table.status !== "waiting") return;
    } catch (failure) {
      if (failure.code === "not_found") [offer.textContent, accept.hidden] = ["", true];
      if (visit.signal.aborted || accept.hidden) return;
    }
    setTimeout(look, LOOK_MS);
  }

  function watch(view) {
    if (isWatching || !view.rematch_id) return;
    isWatching = true;
    look();
  }

  return { nodes: [offer, accept], watch };
}
