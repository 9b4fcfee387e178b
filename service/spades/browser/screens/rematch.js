// The way to a rematch, with who is waiting there now.

import { mySeats } from "../memory.js";
import { joinGame, joinRematch } from "../seating.js";
import { nameAt } from "../table/players.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { isWaiting } from "../waiting.js";
import { words } from "../words/words.js";
import { takesLatecomers } from "./invitation.js";

const LOOK_MS = 3000;

export function rematchOffer(seat, visit) {
  let me, table;
  let isWatching = false;
  const seatThere = () => mySeats().find(({ earlierToken }) => earlierToken === seat.token);
  const offer = el("p.offer", { role: "status" });
  const accept = button(words.rematch, async () => visit.sit(await takeSeat()), { class: "primary" });

  async function takeSeat() {
    if (seatThere() && !isWaiting(seatThere())) return seatThere();
    try {
      return await joinRematch(seat);
    } catch (failure) {
      if (failure.code !== "table_full") throw failure;
    }
    table = await seat.rematchTable();
    draw([]);
    if (!hasRoom()) throw { inWords: offer.textContent };
    const wanted = table.seats[me.seat].kind === "bot" ? me.seat : undefined;
    return joinGame(me.name, table.invite_code, { seat: wanted }, { earlierToken: seat.token });
  }

  const hasRoom = () => !table.result && takesLatecomers(table) && table.seats.some(({ kind }) => kind === "bot");

  function draw(presence) {
    const isMissed = table.status !== "waiting" && !seatThere();
    const others = presence.filter((each) => each.connected && each.seat !== me.seat);
    const waiting = others.length ? words.rematchOffered(others.map((each) => nameAt(table, each.seat))) : "";
    const missed = table.result ? words.rematchOver : hasRoom() ? words.rematchHasRoom : words.rematchStarted;
    const text = isMissed ? missed : waiting;
    if (offer.textContent !== text) offer.textContent = text;
    accept.textContent = isMissed ? words.joinRematch : words.rematch;
    accept.hidden = isMissed && !hasRoom();
  }

  // People come and go there, and nothing in the finished game says so.
  async function look() {
    const options = { signal: visit.signal, retryMs: 0 };
    try {
      table = await seat.rematchTable(options);
      draw(table.status === "waiting" ? await seat.rematchPresence(table.id, options) : []);
      if (table.status !== "waiting") return;
    } catch (failure) {
      if (failure.code === "not_found") [offer.textContent, accept.hidden] = ["", true];
      if (visit.signal.aborted || accept.hidden) return;
    }
    setTimeout(look, LOOK_MS);
  }

  function watch(view) {
    me = view.seats[view.seat];
    if (isWatching || !view.rematch_id) return;
    isWatching = true;
    look();
  }

  return { nodes: [offer, accept], watch };
}
