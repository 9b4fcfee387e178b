// The buttons beside the player: a hint, undo, taking over from a bot, and covering for a friend.

import { service } from "../service.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";
import { isAutomatic, stopAutopilot } from "./autopilot.js";
import { hasPartners, isStopped, otherPlayers, waitsForDeal } from "./players.js";
import { turnId } from "./turn.js";

export function aids(seat, turn, redraw) {
  let view;
  // Another person's turn, and whether it has waited long enough to be covered.
  let awaited;

  const hint = button(words.hint, () => turn.askForHint("normal"));
  const expert = button(words.askExpert, () => turn.askForHint("expert"));
  const undo = button(words.undo, () => seat.undo());
  const cover = button(words.cover, () => seat.cover(view.turn), { title: words.coverMeans });
  const takeBack = button(words.takeBack, takeOver, { class: "primary" });
  const resume = button(words.pause.resume, () => seat.resume(), { class: "primary" });

  async function takeOver() {
    const stopping = stopAutopilot(seat, view);
    redraw();
    await stopping;
  }

  function watchTurn() {
    const other = otherPlayers(view).find((each) => each.seat === view.turn);
    const id = view.cover_after_seconds && view.action && !isStopped(view) && other?.autopilot === false ? turnId(view) : undefined;
    if (id === awaited?.id) return;
    clearTimeout(awaited?.timer);
    awaited = id && { id, timer: setTimeout(becomeOverdue, timeToCover(view)) };
  }

  function becomeOverdue() {
    awaited.isOverdue = true;
    if (cover.isConnected) redraw();
  }

  function draw(newView) {
    view = newView;
    watchTurn();
    const help = view.assistance && (turn.open?.hint ? expert : hint);
    const inPlay = isAutomatic(seat, view) ? takeBack : awaited?.isOverdue ? cover : help;
    const shown = isStopped(view) ? view.paused_by === "players" && resume : inPlay;
    const me = view.seats[view.seat];
    const onlyWatches = waitsForDeal(me) || (me.resigned && !hasPartners(view));
    for (const each of [hint, expert, cover, takeBack, resume]) each.hidden = onlyWatches || each !== shown;
    hint.disabled = !turn.open;
    expert.disabled = turn.open?.hint?.level === "expert";
    undo.hidden = !view.undo || isAutomatic(seat, view);
    undo.disabled = !view.can_undo || isStopped(view);
  }

  return { nodes: [el("div.undo", undo), el("div.aids", hint, expert, cover, takeBack, resume)], draw };
}

// The turn began with the newest event, or before it.
const timeToCover = (view) => Math.max(1000 * view.cover_after_seconds + service.millisecondsUntil(view.updated_at), 0);
