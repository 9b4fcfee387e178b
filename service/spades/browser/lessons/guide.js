// A lesson is an ordinary game that begins at a set position. The guide gives its task, and then its verdict.

import { rememberSeat } from "../memory.js";
import { createGame } from "../seating.js";
import { preferences } from "../storage.js";
import { button } from "../ui/controls.js";
import { answer, showDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { LESSONS } from "./positions.js";

const BOTS = ["Milo", "Ada", "Nora"].map((name) => ({ kind: "bot", name }));

export async function startLesson(lesson, visit) {
  const { hands, start } = LESSONS[lesson];
  const deals = [{ hands: hands.map((cards) => ({ cards: cards.split(" ") })) }];
  const settings = { deals, start, undo: true, rematch: false, rules: { max_hands: 1 } };
  const seat = await createGame(preferences().name, BOTS, settings, { lesson });
  // One lesson takes the place of another, so that Back leads to where the first was begun.
  (visit.isLesson ? visit.replace : visit.sit)(seat);
}

/** Gives a function to call with each view that is shown. */
export function lessonGuide(seat, visit) {
  const { lesson } = seat;
  const { title, task, passed, failed } = words.guide.lessons[lesson];
  const names = Object.keys(LESSONS);
  const next = names[names.indexOf(lesson) + 1];
  visit.isLesson = true;
  let stage = "new";

  async function showVerdict(hasPassed) {
    const choices = [
      hasPassed && next && button(words.guide.nextLesson, () => startLesson(next, visit)),
      hasPassed && !next && button(words.newGame, () => visit.sit(null)),
      button(words.tryAgain, () => startLesson(lesson, visit)),
    ].filter(Boolean);
    choices[0].className = "primary";
    const closing = showDialog(title, el("p.verdict", hasPassed ? passed : failed), el("div.row", choices));
    choices[0].focus();
    await closing;
    if (!visit.signal.aborted) rememberSeat(Object.assign(seat, { hasSeenVerdict: true }));
  }

  return (view) => {
    const hasPassed = LESSONS[lesson].hasPassed(view);
    if (hasPassed === undefined) {
      if (stage === "new")
        showDialog(title, el("p", task), answer(words.guide.begin, { class: "primary", autofocus: true }));
      stage = "trying";
      seat.hasSeenVerdict = false;
    } else if (stage !== "judged" && !seat.hasSeenVerdict && !visit.address.has("replay")) {
      stage = "judged";
      showVerdict(hasPassed);
    }
  };
}
