// Chooses what the page shows, by its address: an invitation, a game to watch, one of this browser's games, or the set-up.

import { followGame } from "./game.js";
import { adoptOldSeats, rememberSeat, seatAt } from "./memory.js";
import { showHowToPlay } from "./screens/how-to-play.js";
import { showJoin } from "./screens/join.js";
import { showParty } from "./screens/party.js";
import { showSetUp } from "./screens/set-up.js";
import { watchGame } from "./screens/watching.js";
import { service } from "./service.js";
import { read, write } from "./storage.js";
import { showDeck } from "./ui/deck.js";
import { closeDialogs } from "./ui/dialog.js";
import { el, iconButton, mount } from "./ui/dom.js";
import { notify, report, showConnection } from "./ui/notices.js";
import { allowSounds } from "./ui/sounds.js";
import { ignoreStrayPresses } from "./ui/stray-presses.js";
import { isWaiting, stopWaiting, waitAgain } from "./waiting.js";
import { language, switchLanguage, words } from "./words/words.js";

let leaving = new AbortController();
let seat;

function route() {
  leaving.abort();
  leaving = new AbortController();
  closeDialogs();
  showConnection(true);
  mount(el("p.loading", words.loading));

  const address = new URLSearchParams(location.hash.slice(1));
  const earlier = seat;
  seat = seatAt(address.get("game"), history.state?.token);
  if (earlier?.token !== seat?.token) stopWaiting(earlier);

  // What every screen is given: `sit` moves to a seat, or to none; `replace` does so with no way Back;
  // `signal` fires when the screen goes. A game adds its latest `view`.
  const visit = { address, sit, replace, signal: leaving.signal };
  drawPageTools(visit);
  if (address.has("invite")) showJoin(visit);
  else if (address.has("party")) showParty(visit);
  else if (address.has("watch")) watchGame(visit);
  else if (seat) followGame(seat, visit);
  else if (address.has("game")) turnAway();
  else showSetUp(visit).catch(report);
}

const sit = (next, part) => go("pushState", next, part);
const replace = (next) => go("replaceState", next);

// The token is in the history's state, which belongs to the tab, and never in the address.
function go(how, next, part) {
  if (next) rememberSeat(next);
  const address = next ? `#game=${next.gameId}${part ? `&${part}` : ""}` : location.pathname;
  history[how](next ? { token: next.token } : null, "", address);
  route();
}

// The tab has a token only if it once had the seat, and its player has then seen it go.
function turnAway() {
  const wasHere = history.state?.token;
  replace(null);
  if (!wasHere) notify(words.noSeatHere);
}

function drawPageTools(visit) {
  const { code, name } = words.otherLanguage;
  const onclick = () => {
    switchLanguage(code);
    service.language = code;
    route();
    document.querySelector("#page-tools [lang]").focus();
  };
  const short = code.toUpperCase();
  document.documentElement.lang = language;
  document.querySelector("#page-tools").replaceChildren(
    iconButton("help", words.howToPlay, () => showHowToPlay(visit)),
    el("button.tool", { lang: code, "aria-label": `${short}, ${name}`, title: name, onclick }, short),
  );
}

function onPageHide() {
  if (!isWaiting(seat)) return;
  const { token, search, earlierToken } = seat;
  write("sessionStorage", "waiting", { token, search, earlierToken });
  stopWaiting(seat);
}

async function onPageShow() {
  const waiting = read("sessionStorage", "waiting");
  write("sessionStorage", "waiting", null);
  const adopted = adoptOldSeats();
  if (waiting && waiting.token === history.state?.token) replace(await waitAgain(waiting).catch(report));
  else if (adopted && !location.hash) replace(adopted);
  else route();
}

addEventListener("popstate", route);
addEventListener("pagehide", onPageHide);
addEventListener("pageshow", onPageShow);
ignoreStrayPresses();
allowSounds();
showDeck();
