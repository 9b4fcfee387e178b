// What a player needs to check that the deals were fixed before anyone saw a card.

import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { words } from "../words/words.js";

export function fairDeal(seat, view) {
  return el(
    "details.fair-deal",
    el("summary", words.fairDeal),
    el("p", view.preset_seed ? words.presetSeedMeans : words.fairDealMeans),
    el(
      "dl",
      [el("dt", words.seedHash), el("dd", el("code", view.seed_hash))],
      view.seed && [el("dt", words.seed), el("dd", el("code", view.seed))],
    ),
    view.sealed ? el("p", words.sealed) : button(words.downloadRecord, () => download(seat)),
  );
}

// A plain link could not carry the token.
async function download(seat) {
  // The events tell `spades review` which moves a bot made for a person.
  const record = await seat.record({ withEvents: true });
  const href = URL.createObjectURL(new Blob([JSON.stringify(record, null, 2)], { type: "application/json" }));
  el("a", { href, download: `spades-${seat.gameId}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
