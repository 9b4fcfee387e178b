// The player's own cards, in the order that the server gives them.

import { card, cardBack } from "../ui/cards.js";
import { el, keepChildren } from "../ui/dom.js";
import { words } from "../words/words.js";
import { isMyTurn } from "./players.js";

// On a phone held upright, more cards than this take two rows.
const ONE_ROW = 8;

export function hand(onChoose) {
  const node = el("div.hand", { role: "group", "aria-label": words.yourHand });
  const playable = () => [...node.querySelectorAll(".playable")];

  function slot(code, deck) {
    const onclick = () => button.classList.contains("playable") && onChoose(code);
    const button = el("button.slot", { onclick }, card(code, deck));
    return button;
  }

  /** `marked` are the cards to lift: those chosen for a pass, or the one that a hint suggests. */
  function draw(view, marked = []) {
    const { cards_left } = view.seats[view.seat];
    if (view.hand.length === 0) {
      // The server withholds the hand until the player has chosen whether to bid blind.
      keepChildren(node, Object.keys([...Array(cards_left)]), () => el("span.slot", cardBack()));
    } else {
      keepChildren(node, view.hand, (code) => slot(code, view.rules.deck));
    }

    const legal = isMyTurn(view) ? view.legal_cards : [];
    node.classList.toggle("choosing", legal.length > 0);
    [...node.children].forEach((child, place) => {
      const code = child.dataset.key;
      locate(child, place, node.children.length);
      child.classList.toggle("playable", legal.includes(code));
      child.classList.toggle("marked", marked.includes(code));
      child.title = view.received_cards?.includes(code) ? words.received : "";
      child.classList.toggle("received", child.title !== "");
      child.tabIndex = legal.includes(code) ? 0 : -1;
      child.ariaDisabled = String(!legal.includes(code));
      child.ariaPressed = view.action === "pass" && legal.length ? String(marked.includes(code)) : null;
    });
  }

  function step(by) {
    const cards = playable();
    const place = cards.indexOf(document.activeElement);
    if (place < 0) focus();
    else cards.at((place + by) % cards.length).focus();
  }

  function focus() {
    (node.querySelector(".marked") ?? playable()[0])?.focus({ preventScroll: true });
  }

  return { node, draw, focus, step };
}

/** Where a card lies in one row and in two, counted from the middle of its row. The CSS chooses. */
function locate(node, place, count) {
  const upper = count > ONE_ROW ? Math.ceil(count / 2) : count;
  const [first, length] = place < upper ? [0, upper] : [upper, count - upper];
  const numbers = {
    place,
    count,
    offset: place - (count - 1) / 2,
    row: count > ONE_ROW ? Number(place >= upper) : 0.5,
    "row-count": upper,
    "row-offset": place - first - (length - 1) / 2,
  };
  for (const [name, number] of Object.entries(numbers)) node.style.setProperty(`--${name}`, number);
}
