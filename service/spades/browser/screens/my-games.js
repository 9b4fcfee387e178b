// The games that this browser has a seat in. Someone who has none sees nothing of this.

import { forgetSeat, isGone, isRunning, mySeats, refreshSeats, rememberView } from "../memory.js";
import { inOwnLanguage, skillText } from "../table/players.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { el, fill, icon, keepChildren } from "../ui/dom.js";
import { isWaiting } from "../waiting.js";
import { dateAndTime, words } from "../words/words.js";
import { gameName, highlights } from "./house-rules.js";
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
    keepChildren(list, keys, (_, place) => entry(seats[place], `game-${place}`));
  }

  function entry(seat, id) {
    const name = words.removeGame;
    const attributes = { class: "tool", "aria-label": name, "aria-describedby": id, title: name };
    return el(
      "li",
      button(described(seat.summary ?? {}), () => visit.sit(seat), { class: "game", id }),
      button(icon("icon-close"), () => remove(seat), attributes),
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

function described({ status, outcome, isMyTurn, names = [], skills = [], scores = [], rules, handNumber, createdAt }) {
  const state = words.gameStates[isMyTurn ? "myTurn" : (outcome ?? status)] ?? words.gameStates.playing;
  // A game that finished under release 1.2 has only its preset and variant here.
  const target = rules?.target_score;
  const game = [rules && gameName(rules), target && words.playingTo(target), handNumber && words.handNumber(handNumber)];
  const player = (name, place) => [
    place > 0 && ", ",
    el("bdi", inOwnLanguage(name)),
    skills[place] && ` (${skillText(skills[place])})`,
  ];
  return [
    el("b", { "data-outcome": outcome }, state),
    el("span", status !== "waiting" && scores.join(" / ")),
    el("span.what", game.filter(Boolean).join(" · ")),
    el("span", target && highlights(rules)),
    el("span.with", names.map(player)),
    createdAt && el("time", { datetime: createdAt }, dateAndTime(createdAt)),
  ];
}
