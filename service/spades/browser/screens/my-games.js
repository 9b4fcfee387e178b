// The games that this browser has a seat in. Someone who has none sees nothing of this.

import { isRunning, mySeats, refreshSeats } from "../memory.js";
import { button } from "../ui/controls.js";
import { el, fill, keepChildren } from "../ui/dom.js";
import { language, words } from "../words/words.js";

const listed = () => mySeats().filter((seat) => !seat.lesson && !seat.search);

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
    keepChildren(list, keys, (_, place) => entry(seats[place], visit));
  }

  draw();
  refreshSeats(visit.signal).then(draw);
  return node;
}

function entry(seat, visit) {
  const { status, isMyTurn, names = [], scores = [], createdAt } = seat.summary ?? {};
  const state = isMyTurn ? words.gameStates.myTurn : (words.gameStates[status] ?? words.gameStates.playing);
  const when =
    createdAt && new Date(createdAt).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
  const label = [
    el("b", state),
    el("span", status !== "waiting" && scores.join(" / ")),
    el("bdi", names.join(", ")),
    el("small", when),
  ];
  return el(
    "li",
    button(label, () => visit.sit(seat)),
  );
}
