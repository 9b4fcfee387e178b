// A bot playing for the player. With nobody else to wait for, the server's autopilot would race ahead of the
// page, so the page then plays the hints itself.

import { report } from "../ui/notices.js";
import { otherPlayers } from "./players.js";

const hasSomeoneToWaitFor = (view) => otherPlayers(view).some(({ autopilot }) => !autopilot);

export const isAutomatic = (seat, view) => Boolean(seat.followsHints || view.seats[view.seat].autopilot);

export async function startAutopilot(seat, view) {
  seat.choseAutopilot = hasSomeoneToWaitFor(view);
  if (seat.choseAutopilot) await seat.setAutopilot(true);
  else seat.followsHints = true;
}

export async function stopAutopilot(seat, view) {
  seat.followsHints = seat.choseAutopilot = false;
  if (view.seats[view.seat].autopilot) await seat.setAutopilot(false);
}

/** For each view from the server: the last of the others may have gone. */
export function keepPace(seat, view) {
  const { autopilot, resigned } = view.seats[view.seat];
  if (!seat.choseAutopilot || !autopilot || resigned || view.result || view.paused_until) return;
  if (hasSomeoneToWaitFor(view)) return;
  Object.assign(seat, { choseAutopilot: false, followsHints: true });
  seat.setAutopilot(false).catch(report);
}
