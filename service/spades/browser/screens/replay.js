// Steps through a finished game with all four hands open.

import { felt } from "../table/felt.js";
import { framesOf } from "../table/frames.js";
import { hand } from "../table/hand.js";
import { select } from "../ui/controls.js";
import { el, iconButton, mount } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export async function showReplay(seat, finalView, onClose) {
  const frames = framesOf(finalView, ...(await Promise.all([seat.record(), seat.allEvents()])));
  if (!frames.length) return notify(words.nothingToReplay);

  const table = felt();
  const cards = hand();
  const status = el("p.status", { role: "status" });
  const slider = el("input", { type: "range", max: frames.length - 1, "aria-label": words.move });
  const numbers = frames.map(({ view }) => [view.hand_number, words.handNumber(view.hand_number)]);
  const handChoice = select("hand", Object.fromEntries(numbers));
  const step = (by) => go(slider.valueAsNumber + by);
  const next = iconButton("next", words.nextMove, () => step(1));

  function go(place) {
    slider.value = place; // which keeps it within the game
    const { view, comment } = frames[slider.valueAsNumber];
    table.draw(view);
    cards.draw(view);
    handChoice.value = view.hand_number;
    status.textContent = slider.ariaValueText = comment;
  }

  function onkeydown({ key, target }) {
    if (ARROWS[key] && target.matches("button")) step(ARROWS[key]);
  }

  slider.oninput = () => step(0);
  handChoice.ariaLabel = words.goToHand;
  handChoice.onchange = () =>
    go(frames.findIndex(({ view }) => view.hand_number === Number(handChoice.value)));
  const previous = iconButton("previous", words.previousMove, () => step(-1));
  const controls = el("div.replay-controls", { onkeydown }, handChoice, slider, previous, next);
  mount(
    el("div.table.replay", table.nodes, status, cards.node, controls),
    iconButton("close", words.closeReplay, onClose),
  );
  go(0);
  next.focus({ preventScroll: true });
}
