// The player's own cards, in the order that the server gives them.

import { card, cardBack } from "../ui/cards.js";
import { el, keepChildren } from "../ui/dom.js";
import { words } from "../words/words.js";
import { isMyTurn } from "./players.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export function hand(onChoose) {
  const node = el("div.hand", { role: "group", "aria-label": words.yourHand, onkeydown });
  const playable = () => [...node.querySelectorAll(".playable")];

  function slot(code) {
    const onclick = () => button.classList.contains("playable") && onChoose(code);
    const button = el("button.slot", { onclick }, card(code));
    return button;
  }

  /** `marked` are the cards to lift: those chosen for a pass, or the one that a hint suggests. */
  function draw(view, marked = []) {
    const { cards_left } = view.seats[view.seat];
    if (view.hand.length === 0) {
      // The server withholds the hand until a blind nil is decided.
      keepChildren(node, Object.keys([...Array(cards_left)]), () => el("span.slot", cardBack()));
    } else {
      keepChildren(node, view.hand, slot);
    }

    const legal = isMyTurn(view) ? view.legal_cards : [];
    node.classList.toggle("choosing", legal.length > 0);
    node.style.setProperty("--count", node.children.length);
    [...node.children].forEach((child, place) => {
      const code = child.dataset.key;
      child.style.setProperty("--place", place);
      child.classList.toggle("playable", legal.includes(code));
      child.classList.toggle("marked", marked.includes(code));
      child.title = view.received_cards?.includes(code) ? words.received : "";
      child.classList.toggle("received", child.title !== "");
      child.tabIndex = legal.includes(code) ? 0 : -1;
      child.ariaDisabled = String(!legal.includes(code));
      child.ariaPressed = view.action === "pass" && legal.length ? String(marked.includes(code)) : null;
    });
  }

  function onkeydown({ key }) {
    if (!ARROWS[key]) return;
    const cards = playable();
    cards.at((cards.indexOf(document.activeElement) + ARROWS[key]) % cards.length)?.focus();
  }

  function focus() {
    (node.querySelector(".marked") ?? playable()[0])?.focus({ preventScroll: true });
  }

  return { node, draw, focus };
}
