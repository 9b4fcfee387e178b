// One seat's game, from the lobby to the result, and the loss of that seat.

import { follow } from "./following.js";
import { lessonGuide } from "./lessons/guide.js";
import { forgetSeat, isGone, rememberView } from "./memory.js";
import { lobbyScreen } from "./screens/lobby.js";
import { partyLink, tellIfFriendIsLate } from "./screens/party.js";
import { replayScreen } from "./screens/replay.js";
import { resultScreen } from "./screens/result.js";
import { tableScreen } from "./screens/table.js";
import { keepPace } from "./table/autopilot.js";
import { waitsForDeal } from "./table/players.js";
import { proposals } from "./table/proposals.js";
import { button } from "./ui/controls.js";
import { el, mount } from "./ui/dom.js";
import { explain, notify } from "./ui/notices.js";
import { isWaiting } from "./waiting.js";
import { words } from "./words/words.js";

export async function followGame(seat, visit) {
  const finished = visit.address.has("replay") ? replayScreen : resultScreen;
  const proposed = proposals(seat, visit);

  function onUpdate(view) {
    keepPace(seat, view);
    proposed.update(view);
    tellIfFriendIsLate(seat, view);
    rememberView(seat, view);
  }

  try {
    await follow(seat, visit, {
      screens: { waiting: lobbyScreen, playing: tableScreen, finished },
      onUpdate,
      onShown: seat.lesson && lessonGuide(seat, visit),
      onSignal: proposed.hearRefusal,
    });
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
