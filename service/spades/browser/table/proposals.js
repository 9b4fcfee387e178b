// What one player proposes and others must agree to: resigning, and a pause. The service knows only who has
// agreed, so a refusal goes to the others as a signal.

import { leave } from "../seating.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { words } from "../words/words.js";
import { PAUSE_SECONDS, mayAskForPause } from "./pausing.js";
import { humanPartner, nameAt, otherPlayers } from "./players.js";

// By the code of the signal that refuses each.
const PROPOSALS = {
  no_resign: {
    others: (view) => [humanPartner(view)].filter(Boolean),
    isWantedBy: (player) => player.resigned,
    mayAgree: (view) => !view.seats[view.seat].resigned,
    // A latecomer's resignation is a leave.
    question: (seat, name) =>
      seat.isLatecomer ? [words.leave, words.leaving.concedes(name)] : [words.resign, words.resignToo(name)],
    agree: (seat) => (seat.isLatecomer ? leave(seat) : seat.resign()),
    refusal: (name) => [words.withdrawResignation, words.resignationStands(name)],
    withdraw: (seat) => seat.withdrawResignation(),
  },
  no_pause: {
    others: otherPlayers,
    isWantedBy: (player) => player.wants_pause,
    mayAgree: mayAskForPause,
    question: (_, name) => [words.pause.agree, words.pause.isAskedBy(name)],
    // The shortest time that anyone asked for holds, so this leaves it to the one who asked first.
    agree: (seat) => seat.pause({ seconds: Math.max(...PAUSE_SECONDS) }),
    refusal: (name) => [words.pause.withdraw, words.pause.isRefusedBy(name)],
    withdraw: (seat) => seat.resume(),
  },
};

export function proposals(seat, visit) {
  // By code: the text of the question, and of the refusal, that was last put on the screen.
  const [open, refusals] = [{}, {}];

  /** For each view from the server. A proposal is put once, and taken away when it no longer stands. */
  function update(view) {
    for (const [code, { others, isWantedBy, mayAgree }] of Object.entries(PROPOSALS)) {
      const proposer = !view.result && others(view).find(isWantedBy);
      const isOpen = proposer && mayAgree(view);
      if (!isOpen) takeAway(code);
      else if (!seat.answered?.[code]) put(code, nameAt(view, proposer.seat)).catch(report);
      seat.answered = { ...seat.answered, [code]: Boolean(proposer) };
    }
  }

  function takeAway(code) {
    open[code]?.closest("dialog")?.close();
    delete open[code];
  }

  async function put(code, name) {
    const [action, text] = PROPOSALS[code].question(seat, name);
    const question = (open[code] = el("p", text));
    const agrees = await confirmed(action, question, words.playOn);
    if (open[code] !== question || visit.signal.aborted) return;
    if (agrees) await PROPOSALS[code].agree(seat);
    else if (visit.view.signals && !visit.view.result) await seat.sendSignal(code);
  }

  async function hearRefusal({ seat: from, code }) {
    if (!Object.hasOwn(PROPOSALS, code)) return;
    const [{ view }, { others, isWantedBy, refusal, withdraw }] = [visit, PROPOSALS[code]];
    const isAwaited = others(view).some((other) => other.seat === from && !isWantedBy(other));
    if (view.result || !isAwaited || !isWantedBy(view.seats[view.seat]) || refusals[code]?.isConnected) return;
    const [action, text] = refusal(nameAt(view, from));
    refusals[code] = el("p", text);
    if (await confirmed(action, refusals[code], words.letItStand)) await withdraw(seat).catch(report);
  }

  return { update, hearRefusal };
}
