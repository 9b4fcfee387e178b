// Follows one seat's game, and shows the screen that suits it: the lobby, the table or the result.

import { lessonGuide } from "./lessons/guide.js";
import { forgetSeat, isGone, rememberView } from "./memory.js";
import { lobbyScreen } from "./screens/lobby.js";
import { partyLink, tellIfFriendIsLate } from "./screens/party.js";
import { replayScreen } from "./screens/replay.js";
import { resultScreen } from "./screens/result.js";
import { showHandScore } from "./screens/score-sheet.js";
import { tableScreen } from "./screens/table.js";
import { keepPace } from "./table/autopilot.js";
import { Company } from "./table/company.js";
import { tellNews } from "./table/news.js";
import { Playback } from "./table/playback.js";
import { outcomeOf, waitsForDeal } from "./table/players.js";
import { askToResignToo } from "./table/resigning.js";
import { button } from "./ui/controls.js";
import { closeDialogs } from "./ui/dialog.js";
import { el, mount } from "./ui/dom.js";
import { explain, notify, showConnection } from "./ui/notices.js";
import { sound } from "./ui/sounds.js";
import { isWaiting } from "./waiting.js";
import { words } from "./words/words.js";

export async function followGame(seat, visit) {
  const finished = visit.address.has("replay") ? replayScreen : resultScreen;
  const screens = { waiting: lobbyScreen, finished };
  const guide = seat.lesson && lessonGuide(seat, visit);
  const company = new Company(() => shown && !visit.signal.aborted && show(shown));
  const playback = new Playback(visit.signal, show, (view) => showHandScore(seat, view));
  let screen, draw, shown;

  function show(view) {
    shown = view;
    const wanted = screens[view.status] ?? tableScreen;
    if (wanted !== screen) {
      if (screen) closeDialogs();
      if (screen && view.result && outcomeOf(view) === "won") sound("win");
      [screen, draw] = [wanted, wanted(seat, visit)];
    }
    draw({ ...view, connected: company.connected, emotes: company.emotes });
    guide?.(view);
  }

  function update({ steps, view }) {
    const events = steps.map(({ event }) => event);
    if (visit.view) tellNews(events, visit.view, view, seat);
    visit.view = view;
    keepPace(seat, view);
    playback.add({ steps, view });
    askToResignToo(seat, view);
    tellIfFriendIsLate(seat, view);
    rememberView(seat, view);
  }

  try {
    const updates = seat.follow({
      signal: visit.signal,
      untilRematch: true,
      onPresence: (seats) => company.setPresence(seats),
      onSignal: (signal) => shown && company.showEmote(signal, shown),
      onConnection: showConnection,
    });
    for await (const each of updates) update(each);
  } catch (failure) {
    if (!isGone(failure)) {
      const again = button(words.tryAgain, () => visit.replace(seat), { class: "primary" });
      return mount(el("section.panel", el("p", { role: "alert" }, explain(failure)), again));
    }
    forgetSeat(seat);
    if (!seat.hasLeft) notify(whyGone(seat, visit.view));
    const wasAway = isWaiting(seat) && !seat.hasLeft;
    seat.hasLeft = true;
    // The link that was sent to a friend must go on working.
    if (wasAway && seat.search?.party) location.replace(partyLink(seat.search));
    else visit.replace(null);
  }
}

function whyGone(seat, view) {
  if (seat.search && isWaiting(seat)) return words.searchGivenUp;
  return view && waitsForDeal(view.seats[view.seat]) ? words.turnedAway : words.seatGone;
}
