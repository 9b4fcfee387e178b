// Follows one seat's game, and shows the screen that suits it: the lobby, the table or the result.

import { forgetSeat } from "./memory.js";
import { lobbyScreen } from "./screens/lobby.js";
import { resultScreen } from "./screens/result.js";
import { tableScreen } from "./screens/table.js";
import { Playback } from "./table/playback.js";
import { setServerTime } from "./ui/countdown.js";
import { notify, report, showConnection } from "./ui/notices.js";
import { words } from "./words/words.js";

const SCREENS = { waiting: lobbyScreen, finished: resultScreen };

export async function followGame(seat, visit) {
  let screen, draw;
  const playback = new Playback(visit.signal, (view) => {
    const wanted = SCREENS[view.status] ?? tableScreen;
    if (wanted !== screen) [screen, draw] = [wanted, wanted(seat, visit)];
    draw(view);
  });

  try {
    for await (const update of seat.updates(visit.signal, showConnection)) {
      if (update.view.server_time) setServerTime(update.view.server_time);
      playback.add(update);
    }
  } catch (problem) {
    if (problem.status !== 401 && problem.status !== 404) return report(problem);
    forgetSeat(seat);
    visit.sit(null);
    if (!seat.hasLeft) notify(words.seatGone);
  }
}
