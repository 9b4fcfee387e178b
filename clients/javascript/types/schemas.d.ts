// Generated from openapi/openapi.json by `npm run types`. Do not edit.

export interface FieldError {
  /** Its path in the body, such as `seats.1.name`; or a query parameter or header. */
  field: string;
  /** What to send instead. */
  message: string;
}

export interface Problem {
  /** `urn:spades:problem:` and the code. */
  type: string;
  title: string;
  /** The HTTP status. */
  status: number;
  /** What to do, in English or French by `Accept-Language`. */
  detail: string;
  /** What to switch on. One of `malformed_json`, `malformed_request`, `unauthorized`, `forbidden`, `not_found`, `method_not_allowed`, `game_finished`, `stale_version`, `wrong_phase`, `not_your_turn`, `illegal_bid`, `card_not_in_hand`, `must_follow_suit`, `spades_not_broken`, `seat_taken`, `table_full`, `too_early`, `nothing_to_undo`, `cannot_claim`, `unsupported_table`, `paused`, `body_too_large`, `unsupported_media_type`, `validation_failed`, `idempotency_key_reused`, `rate_limited`, `internal_error`, `store_unavailable`, `overloaded`, `misconfigured`; more may be added. */
  code: "malformed_json" | "malformed_request" | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "game_finished" | "stale_version" | "wrong_phase" | "not_your_turn" | "illegal_bid" | "card_not_in_hand" | "must_follow_suit" | "spades_not_broken" | "seat_taken" | "table_full" | "too_early" | "nothing_to_undo" | "cannot_claim" | "unsupported_table" | "paused" | "body_too_large" | "unsupported_media_type" | "validation_failed" | "idempotency_key_reused" | "rate_limited" | "internal_error" | "store_unavailable" | "overloaded" | "misconfigured";
  /** With status 422: up to 20 faults. */
  errors?: Array<FieldError>;
  /** With `illegal_bid`. */
  legal_bids?: Array<number>;
  /** With `card_not_in_hand`, `must_follow_suit` and `spades_not_broken`. */
  legal_cards?: Array<string>;
  /** With `unsupported_table`: all that the table needs. */
  needs?: Array<string>;
}

export interface RunningScoreLine {
  /** `A` or `B`; playing alone, up to `D`. */
  team: string;
  /** For making or missing the contract. */
  contract_points: number;
  /** For nils made or failed. */
  nil_points: number;
  /** `points_per_bag` for each new bag. */
  bag_points: number;
  /** 0 or negative. */
  bag_penalty: number;
  /** The sum of the four above. */
  points: number;
  /** What the team carries on. */
  bags: number;
  /** The team's running score. */
  score: number;
  /** With `sets_to_lose`: how many contracts it has missed so far. */
  sets?: number;
}

export type GameEvent =
  | { version: number; type: "hand_dealt"; at: string; hand_number: number; first_seat: number }
  | { version: number; type: "blind_nil_decided"; at: string; seat: number; accept: boolean; by?: "player" | "key" | "bot" | "autopilot" | "clock" | "claim" | "setup" }
  | { version: number; type: "blind_bid_decided"; at: string; seat: number; accept: boolean; by?: "player" | "key" | "bot" | "autopilot" | "clock" | "claim" | "setup" }
  | { version: number; type: "bid_made"; at: string; seat: number; bid: number; by?: "player" | "key" | "bot" | "autopilot" | "clock" | "claim" | "setup" }
  | { version: number; type: "cards_passed"; at: string; seat: number; count: number; by?: "player" | "key" | "bot" | "autopilot" | "clock" | "claim" | "setup" }
  | { version: number; type: "card_played"; at: string; seat: number; card: string; by?: "player" | "key" | "bot" | "autopilot" | "clock" | "claim" | "setup" }
  | { version: number; type: "trick_won"; at: string; seat: number }
  | { version: number; type: "hand_scored"; at: string; hand_number: number; teams: Array<RunningScoreLine> }
  | { version: number; type: "game_finished"; at: string; winners: Array<string>; reason: string }
  | { version: number; type: "game_created"; at: string }
  | { version: number; type: "player_joined"; at: string; seat: number }
  | { version: number; type: "bot_seated"; at: string; seat: number }
  | { version: number; type: "player_left"; at: string; seat: number }
  | { version: number; type: "player_removed"; at: string; seat: number }
  | { version: number; type: "player_resigned"; at: string; seat: number }
  | { version: number; type: "player_erased"; at: string; seat: number }
  | { version: number; type: "token_reissued"; at: string; seat: number }
  | { version: number; type: "turn_timed_out"; at: string; seat: number }
  | { version: number; type: "autopilot_changed"; at: string; seat: number; enabled: boolean }
  | { version: number; type: "move_undone"; at: string; seat: number; undone_version: number }
  | { version: number; type: "pause_asked"; at: string; seat: number }
  | { version: number; type: "pause_withdrawn"; at: string; seat: number }
  | { version: number; type: "resignation_withdrawn"; at: string; seat: number }
  | { version: number; type: "seats_swapped"; at: string; seats: Array<number> }
  | { version: number; type: "rematch_opened"; at: string; rematch_id: string }
  | { version: number; type: "game_paused"; at: string }
  | { version: number; type: "game_resumed"; at: string }
  | { version: number; type: "clock_extended"; at: string }
  | { version: number; type: "host_away"; at: string }
  | { version: number; type: "time_added"; at: string; seconds: number }
  | { version: number; type: "score_adjusted"; at: string; team: string; points: number }
  | { version: number; type: "game_unsealed"; at: string };

export interface Rules {
  /** Picks the defaults. Each field beside it overrides one. One of `standard`, `custom`, `traditional`, `jokers`, `whiz`, `mirror`, `suicide`, `street`; more may be added. */
  preset: "standard" | "custom" | "traditional" | "jokers" | "whiz" | "mirror" | "suicide" | "street";
  /** The score that wins. Under the `standard` preset it is 300 to 500. */
  target_score: number;
  /** On an exact tie at the end: play another hand, or share the win. One of `extra_hand`, `shared`; more may be added. */
  tie_break: "extra_hand" | "shared";
  /** After this hand the higher score wins, and a tie is shared. */
  max_hands: number;
  /** The game ends when a team is at or below it. Send 0 for none. */
  losing_score?: number;
  /** Who bids and leads first: seat 0; or a seat that moves clockwise each hand, from 0 or by lot. One of `fixed`, `rotating`, `drawn`; more may be added. */
  first_seat: "fixed" | "rotating" | "drawn";
  /** `mirror`: your number of spades. `whiz`: that or nil. `suicide`: one partner bids nil. One of `free`, `mirror`, `whiz`, `suicide`; more may be added. */
  bidding: "free" | "mirror" | "whiz" | "suicide";
  /** The second partner must bring the contract up to this. */
  min_team_bid: number;
  /** If false, the lowest bid is 1. */
  nil_allowed: boolean;
  /** Who may bid nil before seeing their cards. One of `off`, `behind_100`, `always`; more may be added. */
  blind_nil: "off" | "behind_100" | "always";
  /** How many cards a blind nil passes to the partner, who passes as many back. */
  blind_nil_pass: number;
  /** `jokers` adds BJ and LJ as top spades. Next below them, `jokers_deuces` puts 2D and 2S, and `joker_joker_deuce` puts 2S. One of `standard`, `jokers`, `jokers_deuces`, `joker_joker_deuce`; more may be added. */
  deck: "standard" | "jokers" | "jokers_deuces" | "joker_joker_deuce";
  /** When a spade may be led. One of `after_ruff`, `after_any_spade`, `any_time`; more may be added. */
  spades_lead: "after_ruff" | "after_any_spade" | "any_time";
  /** How many bags bring the penalty. */
  bag_limit: number;
  /** What that many bags cost. */
  bag_penalty: number;
  /** Whether a missed contract costs ten times the bid, or scores nothing. One of `minus_bid`, `zero`; more may be added. */
  missed_contract: "minus_bid" | "zero";
  /** Whether a contract of 10 or more scores 200 when made. */
  ten_for_200: boolean;
  /** What a nil wins or loses. With 0, a bid of 0 is just zero. */
  nil_points: number;
  /** What a blind nil wins or loses. */
  blind_nil_points: number;
  /** Whether a failed nil's tricks help the contract, are only bags, or are ignored. One of `count`, `bags_only`, `ignored`; more may be added. */
  failed_nil_tricks: "count" | "bags_only" | "ignored";
  /** `solo`: four players, each alone. `three_player`: three, each alone. One of `partnership`, `solo`, `three_player`; more may be added. */
  variant: "partnership" | "solo" | "three_player";
  /** How many cards are exchanged after a nil that was not blind. */
  nil_pass: number;
  /** `joint`: two partners' nils are both made, or both fail. One of `separate`, `joint`; more may be added. */
  double_nil: "separate" | "joint";
  /** `unbid`: hand 1 has no bidding, and each trick scores 10. One of `bid`, `unbid`; more may be added. */
  first_hand: "bid" | "unbid";
  /** Who may name their team's whole contract unseen, for double stakes. One of `off`, `behind_100`, `always`; more may be added. */
  blind_bid: "off" | "behind_100" | "always";
  /** The lowest blind bid, unless `min_team_bid` is higher. */
  blind_bid_min: number;
  /** If true, two partners' bids may not add up to more than the hand's tricks. */
  cap_team_bid: boolean;
  /** What each bag scores at once. */
  points_per_bag: number;
  /** A team that has missed this many contracts loses; 0 for no limit. */
  sets_to_lose: number;
  /** `taken`: a team that takes every trick wins the game. `bid`: only if that was its contract. One of `off`, `taken`, `bid`; more may be added. */
  boston: "off" | "taken" | "bid";
  /** A shuffle that gives anyone such a hand is never dealt. Faces are jacks, queens, kings and aces. One of `off`, `no_spades`, `no_spades_or_faces`; more may be added. */
  misdeal: "off" | "no_spades" | "no_spades_or_faces";
}

export interface Seat {
  /** From 0, clockwise. */
  seat: number;
  /** `A` for seats 0 and 2, `B` for 1 and 3. Playing alone, `A` to `D` by seat. */
  team: string;
  /** One of `human`, `bot`, `open`; more may be added. */
  kind: "human" | "bot" | "open";
  /** Absent for an open seat, and after an erasure. */
  name?: string;
  /** How well a bot plays. With `strength`, the nearest level. One of `easy`, `normal`, `expert`; more may be added. */
  level?: "easy" | "normal" | "expert";
  /** Shown only with a credential. On an open seat, who it is reserved for. */
  external_id?: string;
  /** From 1 to 12, for a bot that was asked for by strength. */
  strength?: number;
  /** Taken in this hand. */
  tricks: number;
  /** How many cards it holds. */
  cards_left: number;
  /** Absent until the seat has bid, and in an unbid hand. 0 is nil, but for the partner of a blind bid. */
  bid?: number;
  /** True if the bid is a blind nil. */
  blind_nil?: boolean;
  /** What this seat adds to every shuffle. */
  entropy?: string;
  /** True if whoever created the game was given this seat's token. */
  issued_to_creator?: boolean;
  /** For a human: whether a bot is playing the seat. */
  autopilot?: boolean;
  /** True once this player has resigned. */
  resigned?: boolean;
  /** True for each player who may start a lobby that has no host. */
  may_start?: boolean;
  /** True if the bid is its team's whole contract, named unseen. */
  blind_bid?: boolean;
  /** With `bank_seconds`: what this person had left when the turn began. */
  bank_ms?: number;
  /** For a latecomer who is watching a bot finish this hand: the hand that they are dealt. */
  plays_from_hand?: number;
  /** True while this player is asking for a pause. */
  wants_pause?: boolean;
  /** True for a bot that a caller's own program plays. */
  external?: boolean;
}

export interface Team {
  /** `A` or `B`; playing alone, up to `D`. */
  team: string;
  /** After the last finished hand, and any adjustment since. */
  score: number;
  /** Overtricks that count towards the next penalty. */
  bags: number;
  /** The sum of its bids so far. */
  bid: number;
  /** Taken in this hand. */
  tricks: number;
  /** How many more make the contract. */
  tricks_needed: number;
  /** With `sets_to_lose`: how many contracts it has missed. */
  sets?: number;
}

export interface PlayedCard {
  seat: number;
  /** Rank and suit, such as `AS`, `TD` or `2C`; or a joker, `BJ` or `LJ`. */
  card: string;
}

export interface Trick {
  /** The seat that took it. */
  winner: number;
  /** The lead first. */
  plays: Array<PlayedCard>;
}

export interface ScoredHand {
  /** The hand's number, from 1. */
  number: number;
  /** By seat. Empty for an unbid hand. */
  bids: Array<number>;
  /** The seats that bid blind: a nil, or their team's contract. */
  blind_seats: Array<number>;
  /** Tricks taken, by seat. */
  tricks: Array<number>;
  /** By team, from A. */
  teams: Array<RunningScoreLine>;
}

export interface PlayerResult {
  /** From 0, clockwise. */
  seat: number;
  /** `A` for seats 0 and 2, `B` for 1 and 3. Playing alone, `A` to `D` by seat. */
  team: string;
  /** One of `human`, `bot`, `open`; more may be added. */
  kind: "human" | "bot" | "open";
  /** Absent for an open seat, and after an erasure. */
  name?: string;
  /** How well a bot plays. With `strength`, the nearest level. One of `easy`, `normal`, `expert`; more may be added. */
  level?: "easy" | "normal" | "expert";
  /** Shown only with a credential. On an open seat, who it is reserved for. */
  external_id?: string;
  /** From 1 to 12, for a bot that was asked for by strength. */
  strength?: number;
  /** Whether they left, or were replaced, before the end. */
  left: boolean;
  /** How many of their moves a bot made. */
  bot_moves: number;
  /** Their team's, from 1; it may be shared. Absent if aborted. */
  place?: number;
  /** The hand in which they first had the seat. */
  from_hand?: number;
  /** True for a bot that a caller's own program plays. */
  external?: boolean;
}

export interface GameResult {
  /** The winning team, or those that share the win; none if aborted, or if all forfeited. */
  winners: Array<string>;
  /** One of `target`, `losing_score`, `max_hands`, `resigned`, `aborted`, `boston`, `sets`, `time_up`, `forfeit`; more may be added. */
  reason: "target" | "losing_score" | "max_hands" | "resigned" | "aborted" | "boston" | "sets" | "time_up" | "forfeit";
  /** All who played, bots and those who left included. */
  players: Array<PlayerResult>;
  /** How many moves were taken back. */
  undos?: number;
  /** True if the creator fixed some of the deals. */
  preset_deals?: boolean;
  /** True if the creator chose the position to begin at. */
  preset_start?: boolean;
  /** True if the creator chose the seed. */
  preset_seed?: boolean;
}

export interface Adjustment {
  team: string;
  /** What was added to its score. */
  points: number;
  /** The hand during which that was done. That hand's line of the sheet includes it. */
  hand_number: number;
}

export interface SeatView {
  /** The `game_id` of every call about this game. */
  id: string;
  /** That of the newest event. */
  version: number;
  /** One of `waiting`, `bidding`, `passing`, `playing`, `finished`; more may be added. */
  status: "waiting" | "bidding" | "passing" | "playing" | "finished";
  rules: Rules;
  /** One of `private`, `public`; more may be added. */
  visibility: "private" | "public";
  /** Whether hints, claims and chosen autopilot are allowed. */
  assistance: boolean;
  /** How long a bot waits before it moves. */
  bot_delay_ms: number;
  /** Whether the creator fixed some of the deals. */
  preset_deals: boolean;
  /** The SHA-256 of the seed that every deal derives from, in hex. */
  seed_hash: string;
  /** Shown once the game is over; while it is sealed, only to the API key. */
  seed?: string;
  /** When the game was created. */
  created_at: string;
  /** From 1; 0 in the lobby. */
  hand_number: number;
  /** Who bids and leads first in this hand. */
  first_seat: number;
  /** The seat to act. Absent in the lobby, after the end, and for a latecomer whose bot is to move. */
  turn?: number;
  /** What the turn awaits. One of `blind_nil`, `bid`, `pass`, `play`, `blind_bid`; more may be added. */
  action?: "blind_nil" | "bid" | "pass" | "play" | "blind_bid";
  /** By seat. */
  seats: Array<Seat>;
  /** By team, from A. */
  teams: Array<Team>;
  /** The cards on the table, the lead first. */
  trick: Array<PlayedCard>;
  last_trick?: Trick;
  last_hand?: ScoredHand;
  /** This hand's cards, in the order played. */
  played_cards: Array<string>;
  /** Whether spades are broken in this hand. */
  spades_broken: boolean;
  /** How many spades have been played in this hand. */
  spades_played: number;
  /** The time for a move. Absent with no clock. */
  turn_seconds?: number;
  /** When a bot will make the awaited move. */
  turn_deadline?: string;
  /** With a clock, a pause or cover: the time to count down from. */
  server_time?: string;
  /** In a quick-match lobby: when bots will fill the open seats. */
  bots_at?: string;
  /** When the game is deleted if nothing happens. Absent if never. */
  expires_at?: string;
  /** When the game ended. */
  finished_at?: string;
  result?: GameResult;
  /** The id of the game that this is a rematch of. */
  rematch_of?: string;
  /** The id of this game's rematch, once someone has asked for it. */
  rematch_id?: string;
  /** Shown to the players, the host and the API key. */
  invite_code?: string;
  /** The creator's own. Shown only with a credential. */
  metadata?: Record<string, unknown>;
  /** When the newest event happened. */
  updated_at: string;
  /** How long the game is paused when all its people are away. */
  grace_seconds: number;
  /** How long a turn waits before another player may cover. */
  cover_after_seconds?: number;
  /** Whether a newcomer may take a bot's seat after the deal. */
  late_join: boolean;
  /** Whether a full table is dealt at once, or waits to be started. */
  auto_start: boolean;
  /** Who may seat people. One of `anyone`, `key_only`; more may be added. */
  join: "anyone" | "key_only";
  /** Whether a rematch may be asked for. */
  rematch: boolean;
  /** While paused: when play goes on by itself. */
  paused_until?: string;
  /** Whether players may send signals. */
  signals: boolean;
  /** While a pass is awaited: how many cards. */
  pass_count?: number;
  /** Whether a bid or a card may be taken back. */
  undo: boolean;
  /** Whether the creator chose the position that the game began at. */
  preset_start: boolean;
  /** What a client must know, beyond the standard game, to play this. Absent if nothing. */
  needs?: Array<"solo" | "three_player" | "nil_pass" | "blind_bid" | "unbid_hand">;
  /** The `pool` of the quick match that opened it. */
  pool?: string;
  /** Each person's reserve of time for the whole game. */
  bank_seconds?: number;
  /** How long after the deal the last hand is called. */
  game_seconds?: number;
  /** In a timed game: the first hand to finish after this is the last. */
  ends_at?: string;
  /** While paused: why. One of `absence`, `players`, `key`; more may be added. */
  paused_by?: "absence" | "players" | "key";
  /** True if the creator chose the seed. */
  preset_seed?: boolean;
  /** True while only the API key may see the seed and the finished hands. */
  sealed?: boolean;
  /** When the cards are dealt, if no seat is open. */
  starts_at?: string;
  /** What becomes of an absent player's seat. One of `bot`, `forfeit`; more may be added. */
  absence?: "bot" | "forfeit";
  /** The creator's label, such as an event's round. */
  group?: string;
  /** The API key's changes to the scores, in order. */
  adjustments?: Array<Adjustment>;
  /** Your seat. */
  seat: number;
  /** Spades, hearts, clubs, diamonds, each high to low. Empty while face down, or not yet yours. */
  hand: Array<string>;
  /** Empty unless a `bid` or a `blind_bid` is awaited from you. */
  legal_bids: Array<number>;
  /** What you may play or pass. Empty off turn. */
  legal_cards: Array<string>;
  /** What you passed to your partner in this hand. */
  passed_cards?: Array<string>;
  /** What your partner passed to you in this hand. */
  received_cards?: Array<string>;
  /** True if you are on lead and sure to take every trick left. */
  can_claim?: boolean;
  /** True if you have a bid or a card to take back. */
  can_undo?: boolean;
}

export interface GameTable {
  /** The `game_id` of every call about this game. */
  id: string;
  /** That of the newest event. */
  version: number;
  /** One of `waiting`, `bidding`, `passing`, `playing`, `finished`; more may be added. */
  status: "waiting" | "bidding" | "passing" | "playing" | "finished";
  rules: Rules;
  /** One of `private`, `public`; more may be added. */
  visibility: "private" | "public";
  /** Whether hints, claims and chosen autopilot are allowed. */
  assistance: boolean;
  /** How long a bot waits before it moves. */
  bot_delay_ms: number;
  /** Whether the creator fixed some of the deals. */
  preset_deals: boolean;
  /** The SHA-256 of the seed that every deal derives from, in hex. */
  seed_hash: string;
  /** Shown once the game is over; while it is sealed, only to the API key. */
  seed?: string;
  /** When the game was created. */
  created_at: string;
  /** From 1; 0 in the lobby. */
  hand_number: number;
  /** Who bids and leads first in this hand. */
  first_seat: number;
  /** The seat to act. Absent in the lobby, after the end, and for a latecomer whose bot is to move. */
  turn?: number;
  /** What the turn awaits. One of `blind_nil`, `bid`, `pass`, `play`, `blind_bid`; more may be added. */
  action?: "blind_nil" | "bid" | "pass" | "play" | "blind_bid";
  /** By seat. */
  seats: Array<Seat>;
  /** By team, from A. */
  teams: Array<Team>;
  /** The cards on the table, the lead first. */
  trick: Array<PlayedCard>;
  last_trick?: Trick;
  last_hand?: ScoredHand;
  /** This hand's cards, in the order played. */
  played_cards: Array<string>;
  /** Whether spades are broken in this hand. */
  spades_broken: boolean;
  /** How many spades have been played in this hand. */
  spades_played: number;
  /** The time for a move. Absent with no clock. */
  turn_seconds?: number;
  /** When a bot will make the awaited move. */
  turn_deadline?: string;
  /** With a clock, a pause or cover: the time to count down from. */
  server_time?: string;
  /** In a quick-match lobby: when bots will fill the open seats. */
  bots_at?: string;
  /** When the game is deleted if nothing happens. Absent if never. */
  expires_at?: string;
  /** When the game ended. */
  finished_at?: string;
  result?: GameResult;
  /** The id of the game that this is a rematch of. */
  rematch_of?: string;
  /** The id of this game's rematch, once someone has asked for it. */
  rematch_id?: string;
  /** Shown to the players, the host and the API key. */
  invite_code?: string;
  /** The creator's own. Shown only with a credential. */
  metadata?: Record<string, unknown>;
  /** When the newest event happened. */
  updated_at: string;
  /** How long the game is paused when all its people are away. */
  grace_seconds: number;
  /** How long a turn waits before another player may cover. */
  cover_after_seconds?: number;
  /** Whether a newcomer may take a bot's seat after the deal. */
  late_join: boolean;
  /** Whether a full table is dealt at once, or waits to be started. */
  auto_start: boolean;
  /** Who may seat people. One of `anyone`, `key_only`; more may be added. */
  join: "anyone" | "key_only";
  /** Whether a rematch may be asked for. */
  rematch: boolean;
  /** While paused: when play goes on by itself. */
  paused_until?: string;
  /** Whether players may send signals. */
  signals: boolean;
  /** While a pass is awaited: how many cards. */
  pass_count?: number;
  /** Whether a bid or a card may be taken back. */
  undo: boolean;
  /** Whether the creator chose the position that the game began at. */
  preset_start: boolean;
  /** What a client must know, beyond the standard game, to play this. Absent if nothing. */
  needs?: Array<"solo" | "three_player" | "nil_pass" | "blind_bid" | "unbid_hand">;
  /** The `pool` of the quick match that opened it. */
  pool?: string;
  /** Each person's reserve of time for the whole game. */
  bank_seconds?: number;
  /** How long after the deal the last hand is called. */
  game_seconds?: number;
  /** In a timed game: the first hand to finish after this is the last. */
  ends_at?: string;
  /** While paused: why. One of `absence`, `players`, `key`; more may be added. */
  paused_by?: "absence" | "players" | "key";
  /** True if the creator chose the seed. */
  preset_seed?: boolean;
  /** True while only the API key may see the seed and the finished hands. */
  sealed?: boolean;
  /** When the cards are dealt, if no seat is open. */
  starts_at?: string;
  /** What becomes of an absent player's seat. One of `bot`, `forfeit`; more may be added. */
  absence?: "bot" | "forfeit";
  /** The creator's label, such as an event's round. */
  group?: string;
  /** The API key's changes to the scores, in order. */
  adjustments?: Array<Adjustment>;
}

export interface SeatRequest {
  /** A human's token goes to you; an open seat waits for a join. */
  kind: "human" | "bot" | "open";
  /** What the others see. Any script, emoji too. */
  name?: string;
  /** How well a bot plays; `normal` unless set. */
  level?: "easy" | "normal" | "expert";
  /** Your own id for this person; an open seat is reserved for them. Needs an API key. */
  external_id?: string;
  /** Any text, mixed into every shuffle. Everyone can see it. */
  entropy?: string;
  /** In place of `level`, on a finer scale. 1 is `easy`, 4 is near `normal`, and 11 is `expert`. */
  strength?: number;
  /** True gives you a token for this bot, so that your own program can play it. */
  external?: boolean;
}

export interface RulesRequest {
  /** Picks the defaults. Each field beside it overrides one. */
  preset?: "standard" | "custom" | "traditional" | "jokers" | "whiz" | "mirror" | "suicide" | "street";
  /** The score that wins. Under the `standard` preset it is 300 to 500. */
  target_score?: number;
  /** On an exact tie at the end: play another hand, or share the win. */
  tie_break?: "extra_hand" | "shared";
  /** After this hand the higher score wins, and a tie is shared. */
  max_hands?: number;
  /** The game ends when a team is at or below it. Send 0 for none. */
  losing_score?: number;
  /** Who bids and leads first: seat 0; or a seat that moves clockwise each hand, from 0 or by lot. */
  first_seat?: "fixed" | "rotating" | "drawn";
  /** `mirror`: your number of spades. `whiz`: that or nil. `suicide`: one partner bids nil. */
  bidding?: "free" | "mirror" | "whiz" | "suicide";
  /** The second partner must bring the contract up to this. */
  min_team_bid?: number;
  /** If false, the lowest bid is 1. */
  nil_allowed?: boolean;
  /** Who may bid nil before seeing their cards. */
  blind_nil?: "off" | "behind_100" | "always";
  /** How many cards a blind nil passes to the partner, who passes as many back. */
  blind_nil_pass?: number;
  /** `jokers` adds BJ and LJ as top spades. Next below them, `jokers_deuces` puts 2D and 2S, and `joker_joker_deuce` puts 2S. */
  deck?: "standard" | "jokers" | "jokers_deuces" | "joker_joker_deuce";
  /** When a spade may be led. */
  spades_lead?: "after_ruff" | "after_any_spade" | "any_time";
  /** How many bags bring the penalty. */
  bag_limit?: number;
  /** What that many bags cost. */
  bag_penalty?: number;
  /** Whether a missed contract costs ten times the bid, or scores nothing. */
  missed_contract?: "minus_bid" | "zero";
  /** Whether a contract of 10 or more scores 200 when made. */
  ten_for_200?: boolean;
  /** What a nil wins or loses. With 0, a bid of 0 is just zero. */
  nil_points?: number;
  /** What a blind nil wins or loses. */
  blind_nil_points?: number;
  /** Whether a failed nil's tricks help the contract, are only bags, or are ignored. */
  failed_nil_tricks?: "count" | "bags_only" | "ignored";
  /** `solo`: four players, each alone. `three_player`: three, each alone. */
  variant?: "partnership" | "solo" | "three_player";
  /** How many cards are exchanged after a nil that was not blind. */
  nil_pass?: number;
  /** `joint`: two partners' nils are both made, or both fail. */
  double_nil?: "separate" | "joint";
  /** `unbid`: hand 1 has no bidding, and each trick scores 10. */
  first_hand?: "bid" | "unbid";
  /** Who may name their team's whole contract unseen, for double stakes. */
  blind_bid?: "off" | "behind_100" | "always";
  /** The lowest blind bid, unless `min_team_bid` is higher. */
  blind_bid_min?: number;
  /** If true, two partners' bids may not add up to more than the hand's tricks. */
  cap_team_bid?: boolean;
  /** What each bag scores at once. */
  points_per_bag?: number;
  /** A team that has missed this many contracts loses; 0 for no limit. */
  sets_to_lose?: number;
  /** `taken`: a team that takes every trick wins the game. `bid`: only if that was its contract. */
  boston?: "off" | "taken" | "bid";
  /** A shuffle that gives anyone such a hand is never dealt. Faces are jacks, queens, kings and aces. */
  misdeal?: "off" | "no_spades" | "no_spades_or_faces";
}

export interface HeldCardsRequest {
  /** One seat's 13 cards; 17 with three players. */
  cards: Array<string>;
}

export interface DealRequest {
  /** By seat. */
  hands: Array<HeldCardsRequest>;
}

export interface StartPositionRequest {
  /** By team; 0 each unless set. */
  scores?: Array<number>;
  /** By team; none unless set. */
  bags?: Array<number>;
  /** The first bids, from seat 0. Needs `deals`. */
  bids?: Array<number>;
  /** The first cards, in the order played. Needs all the bids. */
  plays?: Array<string>;
}

export interface CreateGameRequest {
  /** Four, or three with `three_player`. Partners are 0 and 2, 1 and 3. Unless set, you and bots. */
  seats?: Array<SeatRequest>;
  rules?: RulesRequest;
  /** Anyone can read a public table, and join it by its id. */
  visibility?: "private" | "public";
  /** The time for a move, after which a bot makes it. No clock unless set. */
  turn_seconds?: number;
  /** How long a bot waits before it moves; 0 unless set. */
  bot_delay_ms?: number;
  /** False turns off hints, claims and chosen autopilot, for ranked play. */
  assistance?: boolean;
  /** Yours to use, up to 2 KiB of JSON. Shown to anyone with a credential for the game. */
  metadata?: Record<string, unknown>;
  /** Fixes the cards of the first hands. Later ones are shuffled. */
  deals?: Array<DealRequest>;
  /** How long to pause when all the people are away; unless set, 300 or a longer clock. */
  grace_seconds?: number;
  /** Once a turn has waited this long, another player may put that seat on autopilot. */
  cover_after_seconds?: number;
  /** True lets the invite code, or a public table's id, take a bot's seat after the deal. */
  late_join?: boolean;
  /** False makes a full table wait to be started, so that partners can be chosen. */
  auto_start?: boolean;
  /** With `key_only`, only the game's API key seats people. The default for a key's ranked game. */
  join?: "anyone" | "key_only";
  /** False refuses a rematch of this game. */
  rematch?: boolean;
  /** False refuses signals at this table. */
  signals?: boolean;
  /** True lets you take back moves. Only for one human with bots, assistance and no `late_join`. */
  undo?: boolean;
  start?: StartPositionRequest;
  /** Each person's reserve for the whole game, spent once a turn's own time is up. */
  bank_seconds?: number;
  /** The first hand to finish this long after the deal is the last. */
  game_seconds?: number;
  /** With an API key: 64 hex digits. Games with one seed get the same deals. */
  seed?: string;
  /** With an API key: only the key may see the deals until it unseals them. True with a `seed`. */
  sealed?: boolean;
  /** With an API key: the cards are dealt then, and not before. Within 30 days. */
  starts_at?: string;
  /** With an API key, in place of `game_seconds`: the first hand to end after this is the last. */
  ends_at?: string;
  /** With an API key and `forfeit`: a team whose player is absent forfeits. */
  absence?: "bot" | "forfeit";
  /** With an API key: a label to list games by, such as an event's round. */
  group?: string;
}

export interface SeatToken {
  /** Send it as `Authorization: Bearer …`. */
  token: string;
  seat: number;
}

export interface CreatedGame {
  game: GameTable;
  /** A token for each human seat. */
  players: Array<SeatToken>;
  /** Arranges the lobby, starts and deletes the game. It sees no hand. */
  host_token: string;
  /** Reads the table, its events and its finished hands. */
  spectator_token: string;
  /** Lets others join the open seats. */
  invite_code: string;
}

export interface GamePage {
  /** The newest first; with `finished_after`, the earliest finished first. */
  games: Array<GameTable>;
  /** Absent on the last page. */
  next_cursor?: string;
}

export interface IssuedToken {
  /** Send it as `Authorization: Bearer …`. */
  token: string;
}

export interface ErasureRequest {
  /** Your own id for this person. Only an API key may send it. */
  external_id: string;
}

export interface Erasure {
  /** The id that is no longer stored. */
  external_id: string;
}

export interface JoinRequest {
  /** Any text, mixed into every shuffle. Everyone can see it. */
  entropy?: string;
  /** What the others see. Any script, emoji too. */
  name?: string;
  /** Your own id for this person. Only an API key may send it. */
  external_id?: string;
  /** Case, dashes and spaces don't matter. */
  invite_code?: string;
  /** For a public game, in place of `invite_code`. */
  game_id?: string;
  /** The lowest open seat unless set; after the deal, one that your `name` has left. */
  seat?: number;
  /** The `needs` that your client can play. A table that needs more is refused. */
  supports?: Array<string>;
}

export interface JoinedGame {
  /** Send it as `Authorization: Bearer …`. */
  token: string;
  seat: number;
  game: GameTable;
}

export interface QuickMatchRequest {
  /** Any text, mixed into every shuffle. Everyone can see it. */
  entropy?: string;
  /** What the others see. Any script, emoji too. */
  name?: string;
  /** Your own id for this person. Only an API key may send it. */
  external_id?: string;
  rules?: RulesRequest;
  /** Fill the open seats with bots after this long. Never, unless set. All at a table sent the same. */
  bots_after_seconds?: number;
  /** Any label, such as a skill band. You are seated only with others who sent the same. */
  pool?: string;
  /** The time for a move, after which a bot makes it. 60 unless set. */
  turn_seconds?: number;
  /** How long a bot waits before it moves; 0 unless set. */
  bot_delay_ms?: number;
  /** False turns off hints, claims and chosen autopilot, for ranked play. */
  assistance?: boolean;
  /** False refuses a rematch of this game. */
  rematch?: boolean;
  /** A secret that two friends have chosen. Their two searches sit as partners. */
  party?: string;
  /** True takes a bot's seat in a running game of these terms, or else opens yours to others. */
  drop_in?: boolean;
  /** Before the deal, give the seat up once it has not been connected for this long. */
  away_seconds?: number;
  /** Each person's reserve for the whole game, spent once a turn's own time is up. */
  bank_seconds?: number;
  /** The first hand to finish this long after the deal is the last. */
  game_seconds?: number;
  /** Of the bots that fill the table, which are `normal` unless set. 1 is `easy`, 4 is near `normal`, and 11 is `expert`. */
  bot_strength?: number;
  /** False refuses signals at this table. */
  signals?: boolean;
  /** Those whom this player must not meet, such as people that they have blocked. Needs an API key. */
  avoid?: Array<string>;
}

export interface SwapRequest {
  /** The two seats whose occupants change places. */
  seats: Array<number>;
}

export interface StartRequest {
  /** That of the bots that fill the open seats; `normal` unless set. */
  level?: "easy" | "normal" | "expert";
  /** In place of `level`, on a finer scale. 1 is `easy`, 4 is near `normal`, and 11 is `expert`. */
  strength?: number;
  /** That of any of those bots whose partner is a person. 1 is `easy`, 4 is near `normal`, and 11 is `expert`. */
  partner_strength?: number;
}

export interface ReplaceRequest {
  /** Who takes the seat. A human's token goes to you. */
  kind: "human" | "bot";
  /** What the others see. Any script, emoji too. */
  name?: string;
  /** How well a bot plays; `normal` unless set. */
  level?: "easy" | "normal" | "expert";
  /** Your own id for this person. Only an API key may send it. */
  external_id?: string;
  /** Refuse with `seat_taken` unless the seat's present occupant is of this kind. */
  if_kind?: "human" | "bot" | "open";
  /** In place of `level`, on a finer scale. 1 is `easy`, 4 is near `normal`, and 11 is `expert`. */
  strength?: number;
  /** True gives you a token for this bot, so that your own program can play it. */
  external?: boolean;
}

export interface ReplacedSeat {
  game: GameTable;
  /** The new player's seat token. Absent for a bot. */
  token?: string;
}

export interface RematchRequest {
  /** Any text, mixed into every shuffle. Everyone can see it. */
  entropy?: string;
}

export interface BidRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
  /** Tricks to take, up to 13, or 17 with three players; 0 is nil. */
  bid: number;
}

export interface PlayRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
  /** A card: `AS`, `TD`, `2C`, `BJ`. What people type works too: `as`, `10D`, `SA`, `A♠`. */
  card: string;
}

export interface WhyValues {
  /** The bid that is spoken of. */
  bid?: number;
  /** What the hand is worth. */
  tricks?: number;
  /** How often the bid is made. */
  percent?: number;
  /** Points behind the leader. */
  behind?: number;
  /** Your side's score. */
  score?: number;
  /** The best of the opponents' scores. */
  their_score?: number;
  /** Of two moves that are compared, the better, if a card. */
  better_card?: string;
  /** The same, if a bid. */
  better_bid?: number;
  /** What kind of move the better one is. One of `bid`, `nil`, `zero`, `lead`, `follow`, `trump`, `discard`; more may be added. */
  better_manner?: "bid" | "nil" | "zero" | "lead" | "follow" | "trump" | "discard";
  /** How often the thing that the code names follows it. */
  better_percent?: number;
  /** The move that it is compared with, if a card. */
  worse_card?: string;
  /** The same, if a bid. */
  worse_bid?: number;
  /** What kind of move the worse one is. One of `bid`, `nil`, `zero`, `lead`, `follow`, `trump`, `discard`; more may be added. */
  worse_manner?: "bid" | "nil" | "zero" | "lead" | "follow" | "trump" | "discard";
  /** How often the thing that the code names follows it. */
  worse_percent?: number;
  /** The bags or tricks between the two moves, to a tenth. */
  gap?: number;
  /** In a hint: one of your spades is sure to break your nil. */
  nil_is_lost?: boolean;
}

export interface Why {
  /** Which sentence; docs/reasons.md lists them. Show `reason` for one that is new to you. */
  code: string;
  values: WhyValues;
}

export interface Hint {
  /** Why, in English or French by `Accept-Language`. */
  reason: string;
  /** If a bid is awaited; or a blind bid, unless the advice is to look. */
  bid?: number;
  /** If a card is awaited. */
  card?: string;
  /** If a decision on a blind nil is awaited. */
  accept?: boolean;
  /** If a pass is awaited. */
  cards?: Array<string>;
  /** If you asked for a `level`: the bot that answered, `normal` or `expert`. */
  level?: string;
  why?: Why;
}

export interface UndoRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
}

export interface ClaimRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
}

export interface AutopilotRequest {
  /** Whether a bot plays the seat. */
  enabled: boolean;
}

export interface BlindNilRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
  /** True bids nil unseen; false shows your cards, and you then bid. */
  accept: boolean;
}

export interface BlindBidRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
  /** Your team's whole contract, or 0 for a blind nil. Leave it out to look, and then bid. */
  bid?: number;
}

export interface PassRequest {
  /** Refuse with `stale_version` if there has been a move, a deal or an undo since this version. */
  expected_version?: number;
  /** As many different cards as the table's `pass_count`. */
  cards: Array<string>;
}

export interface EventPage {
  /** In order. */
  events: Array<GameEvent>;
  /** The next call's `after`. */
  version: number;
  /** Whether more events are there already. */
  has_more: boolean;
}

export interface SeatPresence {
  seat: number;
  /** Whether it has a stream or socket open, had one just now, or is polling. */
  connected: boolean;
}

export interface Presence {
  /** The human seats. */
  seats: Array<SeatPresence>;
}

export interface SignalRequest {
  /** 1 to 32 of `a-z0-9_`. The app decides what it means. */
  code: string;
}

export interface ScoreSheet {
  /** A line for each finished hand. */
  hands: Array<ScoredHand>;
}

export interface HeldCards {
  /** One seat's cards. */
  cards: Array<string>;
}

export interface Deal {
  /** By seat. */
  hands: Array<HeldCards>;
}

export interface PassedCards {
  /** Who passed them, to their partner. */
  seat: number;
  /** The cards passed. */
  cards: Array<string>;
}

export interface FinishedHand {
  /** From 1. */
  number: number;
  /** Who bid and led first. */
  first_seat: number;
  /** The seats that bid blind: a nil, or their team's contract. */
  blind_seats: Array<number>;
  deal: Deal;
  /** By seat. Empty for an unbid hand. */
  bids: Array<number>;
  /** In order. */
  passes: Array<PassedCards>;
  /** All of them, in order. */
  tricks: Array<Trick>;
  /** By seat. */
  tricks_taken: Array<number>;
  /** By team, from A. */
  teams: Array<RunningScoreLine>;
}

export interface RecordSeat {
  seat: number;
  /** One of `human`, `bot`, `open`; more may be added. */
  kind: "human" | "bot" | "open";
  name?: string;
  /** What this seat adds to every shuffle. */
  entropy?: string;
  /** Shown only to the API key. */
  external_id?: string;
}

export interface SeatBid {
  seat: number;
  bid: number;
}

export interface UnfinishedHand {
  /** From 1. */
  number: number;
  /** Who bid and led first. */
  first_seat: number;
  /** The seats that bid blind: a nil, or their team's contract. */
  blind_seats: Array<number>;
  /** The bids so far, in order. The partner of a blind bid has none. */
  bids: Array<SeatBid>;
  /** The cards so far, in order. */
  plays: Array<PlayedCard>;
  deal?: Deal;
  /** With `deal`: shown once the game is over, unless it was preset. */
  passes?: Array<PassedCards>;
}

export interface RecordResult {
  /** The winning team, or those that share the win; none if aborted. */
  winners: Array<string>;
  /** One of `target`, `losing_score`, `max_hands`, `resigned`, `aborted`, `boston`, `sets`, `time_up`, `forfeit`; more may be added. */
  reason: "target" | "losing_score" | "max_hands" | "resigned" | "aborted" | "boston" | "sets" | "time_up" | "forfeit";
}

export interface RecordPlayer {
  seat: number;
  /** One of `human`, `bot`, `open`; more may be added. */
  kind: "human" | "bot" | "open";
  /** Whether they left, or were replaced, before the end. */
  left: boolean;
  /** The number of the hand in which they did. */
  left_in_hand?: number;
  /** Absent after an erasure. */
  name?: string;
  /** How well a bot plays. With `strength`, the nearest level. One of `easy`, `normal`, `expert`; more may be added. */
  level?: "easy" | "normal" | "expert";
  /** Shown only to the API key. */
  external_id?: string;
  /** From 1 to 12, for a bot that was asked for by strength. */
  strength?: number;
  /** True for a bot that a caller's own program plays. */
  external?: boolean;
}

export interface Resignation {
  team: string;
  /** The hand during which it resigned. */
  hand_number: number;
}

export interface RecordStart {
  /** By team. Empty if each began at 0. */
  scores: Array<number>;
  /** By team. Empty if each began with none. */
  bags: Array<number>;
  /** The first hand's first bids, in the order made. */
  bids: Array<number>;
  /** The first hand's first cards, in the order played. */
  plays: Array<string>;
}

export interface GameRecord {
  /** Always `spades-record`. */
  format: string;
  /** From 1 to 4: the earliest format that has all this game's rules, and the way that it ended. */
  format_version: number;
  game_id: string;
  /** When the game was created. */
  created_at: string;
  rules: Rules;
  /** By seat: whoever is there now. See also `players`. */
  seats: Array<RecordSeat>;
  /** The SHA-256 of the seed, in hex. */
  seed_hash: string;
  /** Shown once the game is over. */
  seed?: string;
  /** How many of the first hands the creator fixed, rather than the seed. */
  preset_hands: number;
  /** In order. */
  hands: Array<FinishedHand>;
  unfinished_hand?: UnfinishedHand;
  result?: RecordResult;
  /** When the game ended. */
  finished_at?: string;
  /** All who have played, by seat and then in turn. */
  players?: Array<RecordPlayer>;
  /** The creator's own. Shown only to the API key. */
  metadata?: Record<string, unknown>;
  /** The teams that resigned or forfeited, in order. */
  resignations?: Array<Resignation>;
  start?: RecordStart;
  /** How many moves were taken back, if any. They are not in the hands. */
  undos?: number;
  /** In a timed game: the hand during which the time ran out. */
  time_up_in_hand?: number;
  /** True if the creator chose the seed. */
  preset_seed?: boolean;
  /** The API key's changes to the scores, in order. */
  adjustments?: Array<Adjustment>;
  /** With `?with=events`: the log, or its last 20,000 events. */
  events?: Array<GameEvent>;
}

export interface ReviewedMove {
  /** If the action is `bid`. */
  bid?: number;
  /** If the action is `play`. */
  card?: string;
}

export interface Decision {
  /** One of `bid`, `play`; more may be added. */
  action: "bid" | "play";
  /** From 1. Absent for the bid. */
  trick_number?: number;
  made: ReviewedMove;
  best: ReviewedMove;
  /** What `made` costs against `best`, on average. 0 if they are the same. */
  points_lost: number;
  /** The same for the chance of winning the game, in percent. Absent if reviewed before 1.2. */
  win_chance_lost?: number;
  /** An inaccuracy loses 10 points or 5% of that chance, a mistake 25 or 15%, a blunder 50 or 30%. One of `best`, `good`, `inaccuracy`, `mistake`, `blunder`; more may be added. */
  grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  /** Why `best` is better, in English or French by `Accept-Language`. */
  reason?: string;
  why?: Why;
}

export interface Review {
  /** The other fields come with `ready`. One of `pending`, `ready`; more may be added. */
  status: "pending" | "ready";
  seat?: number;
  hand_number?: number;
  /** The sum over the decisions. */
  points_lost?: number;
  /** Each bid and card that you chose yourself and that was not forced. */
  decisions?: Array<Decision>;
}

export interface PauseRequest {
  /** For the API key, an hour unless set. For a player, `grace_seconds`, and a day at most. */
  seconds?: number;
}

export interface AddTimeRequest {
  /** How much later the game ends. */
  seconds: number;
}

export interface AdjustmentRequest {
  /** Whose score to change. */
  team: "A" | "B" | "C" | "D";
  /** What to add; a penalty is negative. */
  points: number;
}

export interface ForfeitRequest {
  /** The teams that forfeit. */
  teams: Array<"A" | "B" | "C" | "D">;
}

export interface Preset {
  /** What to send as `rules.preset`. */
  name: string;
  rules: Rules;
  /** What a client must know, beyond the standard game, to play this. Absent if nothing. */
  needs?: Array<"solo" | "three_player" | "nil_pass" | "blind_bid" | "unbid_hand">;
}

export interface PresetList {
  /** `standard` first. */
  presets: Array<Preset>;
}

export interface ScoreRequest {
  /** By seat. Empty for an unbid first hand. */
  bids: Array<number>;
  /** By seat; 13 in all, or 17 with three players. */
  tricks: Array<number>;
  rules?: RulesRequest;
  /** What each team carries into the hand. */
  bags?: Array<number>;
  /** The seats that bid blind: a nil, or their team's contract. */
  blind_seats?: Array<number>;
}

export interface ScoreLine {
  /** `A` or `B`; playing alone, up to `D`. */
  team: string;
  /** For making or missing the contract. */
  contract_points: number;
  /** For nils made or failed. */
  nil_points: number;
  /** `points_per_bag` for each new bag. */
  bag_points: number;
  /** 0 or negative. */
  bag_penalty: number;
  /** The sum of the four above. */
  points: number;
  /** What the team carries on. */
  bags: number;
}

export interface HandScore {
  /** By team, from A. */
  teams: Array<ScoreLine>;
}

export interface Signal {
  /** Who sent it. */
  seat: number;
  /** What it means is up to the app. */
  code: string;
}

export interface SeatBank {
  seat: number;
  /** The seat's new `bank_ms`. */
  bank_ms: number;
}

export interface GameFilters {
  /** Only games with this status; `active` is any but `finished`. Repeat it for several. */
  status?: "waiting" | "bidding" | "passing" | "playing" | "finished" | "active";
  /** Only games that this person has a seat or a reservation in, or left after the deal. */
  external_id?: string;
  /** Only games finished after this time, the earliest first. */
  finished_after?: string;
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** How many games at most; 50 unless set. */
  limit?: number;
  /** Only games where it is the turn of the person with this `external_id`. */
  awaiting?: string;
  /** Only the game with this invite code. */
  invite_code?: string;
  /** Only games of this variant. It counts as supporting `solo`, `three_player` and `nil_pass`. */
  variant?: "partnership" | "solo" | "three_player";
  /** The `needs` that your client can play, such as `solo,blind_bid`. The public list has no table that needs more. */
  supports?: string;
  /** Only games with this `group`. */
  group?: string;
  /** Only games that quick match opened for this `pool`. */
  pool?: string;
}
