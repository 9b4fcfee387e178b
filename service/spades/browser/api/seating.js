// The three ways to get a seat. Each adds the player's own randomness to the shuffles.

import { call, randomText } from "./http.js";
import { Seat } from "./seat.js";

const QUICK_MATCH_WAIT_SECONDS = 20;
// As quick as the fastest pace. The page slows the bots from there, so the pace can change at any time.
const BOT_DELAY_MS = 250;

export async function listPresets(signal) {
  return (await call("GET", "presets", { signal, attempts: 1 })).presets;
}

/** `others` are the seats after the first, and `settings` any other fields of the request. */
export async function createGame(name, others, botLevel, settings) {
  const seats = [{ kind: "human", ...newcomer(name) }, ...others];
  const body = { ...settings, seats, bot_delay_ms: BOT_DELAY_MS };
  const { game, players, host_token } = await call("POST", "games", { body });
  return new Seat({ gameId: game.id, token: players[0].token, hostToken: host_token, botLevel });
}

export function joinGame(name, inviteCode) {
  return takeSeat("join", { ...newcomer(name), invite_code: inviteCode });
}

export async function quickMatch({ name, rules }) {
  const timing = { bots_after_seconds: QUICK_MATCH_WAIT_SECONDS, bot_delay_ms: BOT_DELAY_MS };
  const seat = await takeSeat("quick-match", { ...newcomer(name), rules, ...timing });
  return Object.assign(seat, { search: { name, rules } });
}

async function takeSeat(path, body) {
  const { game, token } = await call("POST", path, { body });
  return new Seat({ gameId: game.id, token });
}

function newcomer(name) {
  return { name: name.trim() || undefined, entropy: randomText() };
}
