// Chooses what the page shows: an invitation, the game that this tab sits in, or the set-up.

import { followGame } from "./game.js";
import { currentSeat, rememberSeat } from "./memory.js";
import { showHowToPlay } from "./screens/how-to-play.js";
import { inviteInAddress, showJoin } from "./screens/join.js";
import { showSetUp } from "./screens/set-up.js";
import { closeDialogs } from "./ui/dialog.js";
import { el, iconButton, mount } from "./ui/dom.js";
import { report, showConnection } from "./ui/notices.js";
import { language, switchLanguage, words } from "./words/words.js";

let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  closeDialogs();
  showConnection(true);
  drawPageTools();
  mount(el("div"));

  // What every screen is given: `sit` moves to a seat, or to none; `signal` fires when the screen goes.
  const visit = { sit, signal: leaving.signal };
  const seat = currentSeat();
  if (inviteInAddress() !== null) showJoin(visit);
  else if (seat) followGame(seat, visit);
  else showSetUp(visit).catch(report);
}

function sit(seat) {
  rememberSeat(seat);
  history.replaceState(null, "", location.pathname);
  route();
}

function drawPageTools() {
  const { code, name } = words.otherLanguage;
  const onclick = () => {
    switchLanguage(code);
    route();
    document.querySelector("#page-tools [lang]").focus();
  };
  const short = code.toUpperCase();
  document.documentElement.lang = language;
  document
    .querySelector("#page-tools")
    .replaceChildren(
      iconButton("help", words.howToPlay, showHowToPlay),
      el("button.tool", { lang: code, "aria-label": `${short}, ${name}`, title: name, onclick }, short),
    );
}

addEventListener("hashchange", route);
route();
