// The coach in a replay: asks for a review of the hand in view, and marks each graded move.

import { cardName } from "../ui/cards.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { explain } from "../ui/notices.js";
import { words } from "../words/words.js";
import { bidText } from "./players.js";

// Whoever only passes through a hand should not set a worker to it.
const LINGER_MS = 400;

/** `go` shows the frame at a place, or the same one again. */
export function coach(seat, frames, signal, go) {
  // By hand number: the server's answer, or `{status: "failed", why}`.
  const reviews = new Map();
  let asking, nextSlip, handNumber;
  const marks = el("div.marks", { "aria-hidden": "true" });
  const jump = button(words.coach.next, () => go(nextSlip));
  const retry = button(words.tryAgain, () => ask(handNumber));

  async function ask(number) {
    reviews.set(number, { status: "pending" });
    go();
    try {
      const review = await seat.review(number, { signal });
      reviews.set(number, review.status === "ready" ? review : { status: "failed", why: words.coach.busy });
    } catch (failure) {
      reviews.set(number, { status: "failed", why: explain(failure) });
    }
    if (!signal.aborted) go();
  }

  /** Draws for the frame at `current`, in a hand that runs from `first` to `last`. */
  function draw(current, first, last) {
    handNumber = frames[current].view.hand_number;
    const isFinished = frames[last].event.type === "hand_scored";
    const review = reviews.get(handNumber) ?? { status: isFinished ? "pending" : "none" };
    clearTimeout(asking);
    if (isFinished && !reviews.has(handNumber)) asking = setTimeout(() => ask(handNumber), LINGER_MS);

    const placeOf = (decision) =>
      first + frames.slice(first, last + 1).findIndex((frame) => isOf(decision, frame));
    const graded = (review.decisions ?? []).map((decision) => ({ ...decision, place: placeOf(decision) }));
    const slips = graded.filter(({ reason }) => reason);
    nextSlip = (slips.find(({ place }) => place > current) ?? slips[0])?.place;
    jump.hidden = slips.length === 0;
    retry.hidden = review.status !== "failed";
    fill(
      marks,
      graded.map(({ grade, place }) => mark(grade, (place - first) / (last - first))),
    );

    const decision = graded.find(({ place }) => place === current);
    if (decision)
      return { remark: remarkOn(decision, frames[current].view.rules), betterCard: isBest(decision) ? undefined : decision.best.card };
    const sumsUp =
      review.status !== "none" && (current === first || current === last || review.status === "failed");
    return { remark: sumsUp && el("span.summing-up", summingUp(review, slips)) };
  }

  return { node: el("div.coach", jump, retry), marks, draw };
}

// A card is played once in a hand, and a seat bids once.
function isOf({ action, made }, { view, event }) {
  return (
    event.seat === view.seat && (action === "bid" ? event.type === "bid_made" : event.card === made.card)
  );
}

const isBest = ({ grade }) => grade === "best";

function mark(grade, share) {
  const node = el("span", { "data-grade": grade });
  node.style.setProperty("--share", share);
  return node;
}

function remarkOn(decision, rules) {
  const { grade, best, points_lost, reason } = decision;
  const better = best.card
    ? words.coach.betterCard(cardName(best.card))
    : words.coach.betterBid(bidText(rules, best.bid));
  const verdict = [words.coach.grades[grade] ?? grade, reason && ` (−${points_lost})`];
  return el(
    "span.remark",
    el("b", { "data-grade": grade }, verdict),
    !isBest(decision) && [" ", better],
    reason && [" ", reason],
  );
}

function summingUp(review, slips) {
  if (review.status === "ready") {
    if (review.decisions.length === 0) return words.coach.noChoices;
    return slips.length ? words.coach.slips(slips.length, review.points_lost) : words.coach.noSlips;
  }
  return review.status === "pending" ? words.coach.thinking : review.why;
}
