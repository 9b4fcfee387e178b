// The three ways to get a seat. Each adds the player's own randomness to the shuffles.

import { call, randomText } from "./http.js";
import { Seat } from "./seat.js";

const QUICK_MATCH_WAIT_SECONDS = 20;

export async function listPresets(signal) {
  return (await call("GET", "presets", { signal })).presets;
}

/** `others` are seats 1 to 3, and `settings` any other fields of the request. */
export async function createGame(name, others, botLevel, settings) {
  const body = { ...settings, seats: [{ kind: "human", ...newcomer(name) }, ...others] };
  const { game, players, host_token } = await call("POST", "games", { body });
  return new Seat({ gameId: game.id, token: players[0].token, hostToken: host_token, botLevel });
}

export function joinGame(name, inviteCode) {
  return takeSeat("join", { ...newcomer(name), invite_code: inviteCode });
}

export function quickMatch(name, rules) {
  return takeSeat("quick-match", { ...newcomer(name), rules, bots_after_seconds: QUICK_MATCH_WAIT_SECONDS });
}

async function takeSeat(path, body) {
  const { game, token } = await call("POST", path, { body });
  return new Seat({ gameId: game.id, token });
}

function newcomer(name) {
  return { name: name.trim() || undefined, entropy: randomText() };
}
