// The line under the table, while there is no move to make.

import { countdown } from "../ui/countdown.js";
import { words } from "../words/words.js";
import { isMe, nameAt } from "./players.js";

/** `meanwhile` takes the place of whom the game waits for. */
export function statusOf(view, meanwhile) {
  if (view.paused_until) return [words.pause.by[view.paused_by], " ", countdown(view.paused_until)];
  if (view.trick_winner !== undefined) return words.events.trick_won({ name: nameAt(view, view.trick_winner) });
  if (meanwhile) return meanwhile;
  return view.turn === undefined || isMe(view, view.turn) ? "" : words.waitingFor(nameAt(view, view.turn));
}
