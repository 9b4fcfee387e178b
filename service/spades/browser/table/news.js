// What happens to the players, which the cards don't show. It is told at once, ahead of the playback.

import { cardName } from "../ui/cards.js";
import { notify } from "../ui/notices.js";
import { words } from "../words/words.js";
import { mayTurnAway, nameAt, teamName, waitsForDeal } from "./players.js";

const DEPARTURES = ["player_left", "player_removed"];

/** `before` and `after` are the views on either side of the events. */
export function tellNews(events, before, after, seat) {
  if (after.status === "finished") return; // the result says it
  for (const event of events) {
    if (event.type === "player_joined" && before.status === "waiting") continue; // the lobby shows it
    if (event.type === "autopilot_changed" && event.seat === after.seat && seat.followsHints) continue;
    const view = DEPARTURES.includes(event.type) ? before : after;
    const name = event.seat !== undefined && nameAt(view, event.seat);
    const team = event.team && teamName(view, event.team);
    const isLatecomer = event.type === "player_joined" && waitsForDeal(after.seats[event.seat]);
    const news = isLatecomer
      ? words.latecomerArrives(name, mayTurnAway(after))
      : words.news[event.type]?.({ ...event, name, team });
    if (news) notify(news);
  }
  if (after.received_cards && !before.received_cards)
    notify(words.labelled(words.received, after.received_cards.map(cardName).join(", ")));
  if (before.invite_code && after.invite_code && before.invite_code !== after.invite_code)
    notify(words.newInvite);
}
