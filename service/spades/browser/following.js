// Follows a game for a player or a spectator, and plays it back on the screen that suits its status.

import { showHandScore } from "./screens/score-sheet.js";
import { Company } from "./table/company.js";
import { tellNews } from "./table/news.js";
import { Playback } from "./table/playback.js";
import { outcomeOf } from "./table/players.js";
import { closeDialogs } from "./ui/dialog.js";
import { clearNotices, showConnection } from "./ui/notices.js";
import { sound } from "./ui/sounds.js";

/**
 * `screens` has `waiting`, `playing` and `finished`. `onUpdate` gets each view from the server at once, and
 * `onShown` each that is drawn. `asView` may first add to them. Rejects if the game can't be followed.
 */
export async function follow(seat, visit, { screens, asView = (view) => view, onUpdate, onShown, onSignal }) {
  const company = new Company(() => shown && !visit.signal.aborted && show(shown));
  const playback = new Playback(visit.signal, show, (view) => showHandScore(seat, view));
  let screen, draw, shown;

  function show(view) {
    shown = view;
    const wanted = screens[view.status] ?? screens.playing;
    if (wanted !== screen) {
      if (screen) closeDialogs();
      if (screen && view.result) clearNotices();
      if (screen && view.result && !view.isSpectator && outcomeOf(view) === "won") sound("win");
      [screen, draw] = [wanted, wanted(seat, visit)];
    }
    draw({ ...view, connected: company.connected, emotes: company.emotes });
    onShown?.(view);
  }

  function hear(signal) {
    if (!shown) return;
    company.showEmote(signal, shown);
    onSignal?.(signal);
  }

  const updates = seat.follow({
    signal: visit.signal,
    untilRematch: Boolean(seat.rematch),
    onPresence: (seats) => company.setPresence(seats),
    onSignal: hear,
    onConnection: showConnection,
  });
  for await (const update of updates) {
    const view = asView(update.view);
    const steps = update.steps.map((step) => ({ ...step, view: asView(step.view) }));
    if (visit.view) tellNews(steps.map(({ event }) => event), visit.view, view, seat);
    visit.view = view;
    playback.add({ steps, view });
    onUpdate?.(view);
  }
}
