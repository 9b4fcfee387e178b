// What the middle of the table asks on the player's turn. `send` makes the move.

import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { bidText } from "./players.js";

export function bidBox({ rules, action, legal_bids: legalBids }, send, suggested) {
  const isBlind = action === "blind_bid";
  let place = Math.max(
    legalBids.findLastIndex((bid) => bid <= suggested),
    0,
  );
  const less = el("button.step", { "aria-label": words.lowerBid, onclick: () => step(-1) }, "−");
  const more = el("button.step", { "aria-label": words.raiseBid, onclick: () => step(1) }, "+");
  const amount = el("output");
  // Looking is the first choice, unless a hint says otherwise.
  const [ofBidding, ofLooking] = suggested === undefined ? ["button", "button.primary"] : ["button.primary", "button"];
  const confirm = el(ofBidding, { onclick: () => send({ bid: legalBids[place] }) });
  const look = isBlind && el(ofLooking, { onclick: () => send({}) }, words.seeCards);

  function step(by) {
    if (place + by in legalBids) place += by;
    amount.textContent = bidText(rules, legalBids[place]);
    confirm.textContent = (isBlind ? words.confirmBlindBid : words.confirmBid)(amount.textContent);
    less.ariaDisabled = String(place === 0);
    more.ariaDisabled = String(place === legalBids.length - 1);
  }

  function onArrow(by) {
    step(by);
    confirm.focus({ preventScroll: true });
  }

  step(0);
  const box = prompt(isBlind ? words.blindBid : words.yourBid, look, el("div.stepper", less, amount, more), confirm);
  return Object.assign(box, { onArrow });
}

/** Looking is the first choice, unless a hint says otherwise. */
export function blindNilBox(send, suggested = false) {
  const choice = (accept, label) =>
    el(accept === suggested ? "button.primary" : "button", { onclick: () => send({ accept }) }, label);
  return prompt(words.blindNil, choice(false, words.seeCards), choice(true, words.bidBlindNil));
}

export function passBox(count, cards, send) {
  const attributes = { disabled: cards.length !== count, onclick: () => send({ cards }) };
  return prompt(
    words.chosenToPass(cards.length, count),
    el("button.primary", attributes, words.passCards(count)),
  );
}

export function claimBox(claim) {
  return prompt(words.restAreYours, button(words.claim, claim));
}

function prompt(title, ...controls) {
  return el("div.prompt", { role: "group", "aria-label": title }, el("h2", title), controls);
}
