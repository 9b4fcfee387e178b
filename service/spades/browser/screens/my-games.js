// The games that this browser has a seat in. Someone who has none sees nothing of this.

import { forgetSeat, isGone, isRunning, mySeats, refreshSeats, rememberView } from "../memory.js";
import { inOwnLanguage } from "../table/players.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { el, fill, icon, keepChildren } from "../ui/dom.js";
import { isWaiting } from "../waiting.js";
import { language, words } from "../words/words.js";
import { gameName } from "./house-rules.js";
import { offerToLeave } from "./leaving.js";

const listed = () => mySeats().filter((seat) => !seat.lesson && !isWaiting(seat));

export function myGames(visit) {
  const back = button(words.backToGame, () => visit.sit(listed().find(isRunning) ?? null));
  const title = el("summary");
  const list = el("ul");
  const node = el("div.my-games", back, el("details", title, list));

  function draw() {
    const seats = listed();
    node.hidden = seats.length === 0;
    back.hidden = !seats.some(isRunning);
    fill(title, words.myGames(seats.length));
    const keys = seats.map((seat, place) => JSON.stringify([place, seat.gameId, seat.summary]));
    keepChildren(list, keys, (_, place) => entry(seats[place]));
  }

  function entry(seat) {
    const name = words.removeGame;
    return el(
      "li",
      button(described(seat.summary ?? {}), () => visit.sit(seat), { class: "game" }),
      button(icon("icon-close"), () => remove(seat), { class: "tool", "aria-label": name, title: name }),
    );
  }

  async function remove(seat) {
    const which = el("div.game", described(seat.summary ?? {}));
    const latestView = async () => {
      const view = await seat.view();
      rememberView(seat, view);
      return view;
    };
    const isSure = isRunning(seat)
      ? await offerToLeave(seat, latestView, which).catch(unlessOver)
      : await confirmed(words.remove, [which, el("p", words.removeFinished)]);
    if (isSure) forgetSeat(seat);
    draw();
  }

  draw();
  refreshSeats(visit.signal).then(draw);
  return node;
}

function unlessOver(failure) {
  if (failure.code !== "game_finished" && !isGone(failure)) throw failure;
  return true;
}

function described({ status, outcome, isMyTurn, names = [], scores = [], rules, handNumber, createdAt }) {
  const state = words.gameStates[isMyTurn ? "myTurn" : (outcome ?? status)] ?? words.gameStates.playing;
  const when = createdAt && new Date(createdAt).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
  const game = [rules && gameName(rules), handNumber && words.handNumber(handNumber)];
  return [
    el("b", { "data-outcome": outcome }, state),
    el("span", status !== "waiting" && scores.join(" / ")),
    el("span.what", game.filter(Boolean).join(" · ")),
    el("small", when),
    el("bdi", names.map(inOwnLanguage).join(", ")),
  ];
}
