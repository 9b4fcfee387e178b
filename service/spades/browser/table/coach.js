// The coach in a replay: asks for a review of the hand in view, and marks each graded move.

import { cardName } from "../ui/cards.js";
import { el, fill } from "../ui/dom.js";
import { explain, notify } from "../ui/notices.js";
import { words } from "../words/words.js";
import { sourceOf } from "./advice.js";
import { bidText } from "./players.js";

// Whoever only passes through a hand should not set a worker to it.
const LINGER_MS = 400;

/** `go` shows the frame at a place, or the same one again. */
export function coach(seat, frames, signal, go) {
  // By hand number: `{status, graded}`, with a `why` if it failed. While pending, it has the `asking`.
  const reviews = new Map();
  const finishedHands = frames.filter(({ event }) => event.type === "hand_scored").map(({ view }) => view.hand_number);
  let lingering, shown, handNumber;
  const marks = el("div.marks", { "aria-hidden": "true" });
  const jump = el("button", { onclick: findNextSlip }, words.coach.next);
  const retry = el("button", { onclick: () => ask(handNumber) }, words.tryAgain);
  const slipsIn = (number) => reviews.get(number)?.graded?.filter(isSlip) ?? [];

  function ask(number) {
    const failed = (why) => ({ status: "failed", why });
    const asking = seat
      .review(number, { signal })
      .then(({ status, decisions }) => (status === "ready" ? { status, graded: own(number, decisions) } : failed(words.coach.busy)))
      .catch((failure) => failed(explain(failure)))
      .then((review) => {
        reviews.set(number, review);
        if (!signal.aborted) go();
      });
    reviews.set(number, { status: "pending", asking });
    go();
  }

  /** Without the moves that the page made for the player. */
  function own(number, decisions) {
    const placeOf = (decision) => frames.findIndex((frame) => frame.view.hand_number === number && isOf(decision, frame));
    return decisions
      .map((decision) => ({ ...decision, place: placeOf(decision), source: sourceOf(seat, number, decision.made) }))
      .filter(({ source }) => source !== "page");
  }

  // On through the later hands and round to the first, waiting at each that the coach has yet to go over.
  async function findNextSlip() {
    const [from, later] = [shown, finishedHands.filter((number) => number >= handNumber)];
    for (const [turn, number] of [...later, ...finishedHands].entries()) {
      if (reviews.get(number)?.status !== "ready") {
        if (number !== handNumber) go(frames.findIndex(({ view }) => view.hand_number === number));
        if (reviews.get(number)?.status !== "pending") ask(number);
        const waitedAt = shown;
        await reviews.get(number).asking;
        if (signal.aborted || shown !== waitedAt || reviews.get(number).status !== "ready") return;
      }
      const slip = slipsIn(number).find(({ place }) => place > from || turn >= later.length);
      if (slip) return go(slip.place);
    }
    notify(words.coach.noSlipsAtAll);
  }

  /** Draws for the frame at `current`, in a hand that runs from `first` to `last`. */
  function draw(current, first, last) {
    [shown, handNumber] = [current, frames[current].view.hand_number];
    const isFinished = finishedHands.includes(handNumber);
    const review = reviews.get(handNumber) ?? { status: isFinished ? "pending" : "none" };
    clearTimeout(lingering);
    if (isFinished && !reviews.has(handNumber)) lingering = setTimeout(() => ask(handNumber), LINGER_MS);

    const graded = review.graded ?? [];
    const mayHaveSlips = (number) => reviews.get(number)?.status !== "ready" || slipsIn(number).length > 0;
    retry.hidden = review.status !== "failed";
    jump.hidden = !retry.hidden || !finishedHands.some(mayHaveSlips);
    fill(
      marks,
      graded.map(({ grade, place }) => mark(grade, (place - first) / (last - first))),
    );

    const decision = graded.find(({ place }) => place === current);
    // A good move is within a few points of the best. In a lesson it may be the very move that is taught.
    if (seat.lesson && decision?.grade === "good") return { remark: el("span.remark", gradeOf(decision)) };
    if (decision) {
      const betterCard = isBest(decision) ? undefined : decision.best.card;
      return { remark: remarkOn(decision, frames[current].view.rules), betterCard };
    }
    const sumsUp =
      review.status !== "none" && (current === first || current === last || review.status === "failed");
    return { remark: sumsUp && el("span.summing-up", summingUp(review, slipsIn(handNumber))) };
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
const isSlip = ({ grade }) => grade !== "best" && grade !== "good";

function mark(grade, share) {
  const node = el("span", { "data-grade": grade });
  node.style.setProperty("--share", share);
  return node;
}

const gradeOf = ({ grade }, cost) =>
  el("b", { "data-grade": grade }, words.coach.grades[grade] ?? grade, cost && ` (${cost})`);

function remarkOn(decision, rules) {
  const { best, points_lost, win_chance_lost, reason, source } = decision;
  const better = best.card
    ? words.coach.betterCard(cardName(best.card))
    : words.coach.betterBid(bidText(rules, best.bid));
  const costs = [points_lost && words.coach.points(points_lost), win_chance_lost && words.coach.chance(win_chance_lost)];
  const cost = isSlip(decision) && costs.filter(Boolean).join(", ");
  return el(
    "span.remark",
    gradeOf(decision, cost),
    !isBest(decision) && [" ", better],
    reason && [" ", words.typeset(reason)],
    isSlip(decision) && source === "hint" && [" ", words.coach.wasHinted],
  );
}

function summingUp(review, slips) {
  if (review.status === "ready") {
    if (review.graded.length === 0) return words.coach.noChoices;
    const points = slips.reduce((sum, { points_lost }) => sum + points_lost, 0);
    return slips.length ? words.coach.slips(slips.length, points) : words.coach.noSlips;
  }
  return review.status === "pending" ? words.coach.thinking : review.why;
}
