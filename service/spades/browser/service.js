// The page's client of the service, and its three ways to get a seat.

import { SpadesClient } from "./client/index.js";
import { language } from "./words/words.js";

const QUICK_MATCH_WAIT_SECONDS = 20;
// As quick as the fastest pace. The page slows the bots from there, so the pace can change at any time.
const BOT_DELAY_MS = 250;
const SUPPORTS = ["solo", "three_player", "nil_pass", "blind_bid", "unbid_hand"];

// Beside the page, so that the table also works under a prefix.
export const service = new SpadesClient(new URL(".", location).href, { language, supports: SUPPORTS });

/** `others` are the seats after the first, and `settings` any other fields of the request. */
export async function createGame(name, others, botLevel, settings) {
  const seats = [{ kind: "human", ...named(name) }, ...others];
  const seat = await service.create({ ...settings, seats, bot_delay_ms: BOT_DELAY_MS });
  return Object.assign(seat, { botLevel });
}

export function joinGame(name, inviteCode) {
  return service.join({ ...named(name), invite_code: inviteCode });
}

export async function quickMatch({ name, rules }) {
  const timing = { bots_after_seconds: QUICK_MATCH_WAIT_SECONDS, bot_delay_ms: BOT_DELAY_MS };
  const seat = await service.quickMatch({ ...named(name), rules, ...timing });
  return Object.assign(seat, { search: { name, rules } });
}

export async function joinRematch(seat) {
  return Object.assign(await seat.rematch(), { botLevel: seat.botLevel, earlierToken: seat.token });
}

/** `hasLeft` tells the page that the end of the token is no news. */
export function leave(seat) {
  seat.hasLeft = true;
  return seat.leave();
}

const named = (name) => ({ name: name.trim() || undefined });
