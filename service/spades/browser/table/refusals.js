// Why a card that was tapped can't be played. The server has already said that it can't.

import { countsAsSpade } from "../client/rules.js";
import { cardName } from "../ui/cards.js";
import { words } from "../words/words.js";
import { isStopped } from "./players.js";

export function whyNot(view, card, isOpen) {
  const { cantPlay } = words;
  if (isStopped(view)) return words.problems.paused;
  if (!isOpen) return view.status === "playing" ? cantPlay.notYourTurn : cantPlay.notYet;
  if (view.action !== "play") return cantPlay.bidFirst;
  if (view.trick.length === 0) return cantPlay.notBroken;
  const led = view.trick[0].card;
  const follow = cantPlay.follow(countsAsSpade(led, view.rules.deck) ? "S" : led[1]);
  // The 2 of diamonds may look as if it follows suit.
  return card[1] === led[1] && countsAsSpade(card, view.rules.deck)
    ? `${follow} ${cantPlay.isSpade(cardName(card))}`
    : follow;
}
