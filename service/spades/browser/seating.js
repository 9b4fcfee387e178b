// The ways to get a seat, and to give one up.

import { randomText } from "./client/random.js";
import { forgetLeaving, forgetSeat, isGone, rememberLeaving, rememberSeat, tablesLeft } from "./memory.js";
import { service } from "./service.js";
import { read, write } from "./storage.js";
import { words } from "./words/words.js";

// As quick as the fastest pace. The page slows the bots from there, so the pace can change at any time.
const BOT_DELAY_MS = 250;
/** The weakest bot that a player is given as a partner. Any bot of a quick match may be someone's. */
export const PARTNER_STRENGTH = 8;
const SEARCH_TERMS = { bots_after_seconds: 20, bot_strength: PARTNER_STRENGTH, bot_delay_ms: BOT_DELAY_MS };
// How long a search outlives its connection. A party's link is sent from another app, which puts the page to sleep.
const AWAY_SECONDS = { alone: 15, inParty: 120 };

/** No view says who is of a party, so its two begin their `entropy`, which is shown, with the same few characters. */
export const markOf = (party) => party?.slice(0, 6) ?? "";

/** `others` are the seats after the first, `settings` any other fields of the request. */
export function createGame(name, others, settings, notes) {
  const request = { ...settings, seats: [{ kind: "human", ...named(name) }, ...others], bot_delay_ms: BOT_DELAY_MS };
  const send = ({ seats: [mine, ...rest], ...fields }, entropy, key) =>
    service.create({ ...fields, seats: [{ ...mine, entropy }, ...rest] }, { key });
  return askOnce(request, request, send, notes);
}

/** `more` is any other fields of the request. */
export function joinGame(name, inviteCode, more, notes) {
  const send = async (request, entropy, key) => asBefore(await service.join({ ...request, entropy }, { key }));
  return askOnce(inviteCode, { ...named(name), invite_code: inviteCode, ...more }, send, notes);
}

// A host who left and has come back is the host again.
function asBefore(seat) {
  const { hostToken, strength } = tablesLeft().find(({ gameId }) => gameId === seat.gameId) ?? {};
  forgetLeaving(seat.gameId);
  return Object.assign(service.restore({ ...seat.save(), hostToken }), { strength });
}

/** `search` is the player's `name`, and the terms. */
export function quickMatch(search) {
  const mark = markOf(search.party);
  const away_seconds = search.party ? AWAY_SECONDS.inParty : AWAY_SECONDS.alone;
  const send = (request, entropy, key) => service.quickMatch({ ...request, entropy: mark + entropy }, { key });
  return askOnce(search, { ...search, ...named(search.name), ...SEARCH_TERMS, away_seconds }, send, { search });
}

export async function joinRematch(earlier) {
  return kept(await earlier.rematch(), { strength: earlier.strength, earlierToken: earlier.token });
}

/** `hasLeft` tells the page that the end of the token is no news. */
export async function leave(seat, options) {
  seat.hasLeft = true;
  try {
    await seat.leave(options);
  } catch (failure) {
    seat.hasLeft = isGone(failure);
    if (!seat.hasLeft) throw failure;
  }
  rememberLeaving(seat);
  forgetSeat(seat);
}

/**
 * The request is stored until it is answered. If the page is reloaded first, the same `wish` repeats it with
 * the same key, and so gets the seat that it may already have been given.
 */
async function askOnce(wish, request, send, notes) {
  const earlier = read("localStorage", "asking");
  const isRepeat = earlier?.wish === JSON.stringify(wish);
  const asking = isRepeat ? earlier : { wish: JSON.stringify(wish), request, entropy: randomText(), key: randomText() };
  write("localStorage", "asking", asking);
  try {
    const seat = kept(await send(asking.request, asking.entropy, asking.key), notes);
    write("localStorage", "asking", null);
    return seat;
  } catch (failure) {
    if (!failure.code || failure.status >= 429) throw failure; // its outcome is still unknown
    write("localStorage", "asking", null);
    if (isRepeat) return askOnce(wish, request, send, notes);
    throw failure.status === 401 ? { inWords: words.invitedOnly } : failure;
  }
}

function kept(seat, notes) {
  rememberSeat(Object.assign(seat, notes));
  return seat;
}

// A pasted name may bring a tab or a text-direction mark with it, which the service refuses.
function named(name = "") {
  const plain = name.replace(/\p{Bidi_Control}/gu, "").replace(/[\s\p{Cc}]+/gu, " ");
  return { name: plain.trim() || undefined };
}
