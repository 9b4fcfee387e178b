import type * as Schemas from "./schemas.js";

export type { Schemas };
/** Narrow it by `type`. A later service may send other types: pass over them. */
export type GameEvent = Schemas.GameEvent;
/** A later service may send other values in `status`, `action` and the like: keep a default case. */
export type SeatView = Schemas.SeatView;
export type GameTable = Schemas.GameTable;

export interface ClientOptions {
  /** For a service that lets only API keys create games. Never ship one in an app. */
  apiKey?: string;
  /** Of a problem's `detail` and a hint's `reason`, such as "fr". */
  language?: string;
  /** The `needs` that your app can play, such as "blind_bid". Lists and joins then keep to those tables. */
  supports?: string[];
  /** For Node 20, which has none: that of the `ws` package. With none at all, the client keeps to HTTP. */
  WebSocket?: new (url: string) => unknown;
  fetch?: typeof fetch;
}

export interface CallOptions {
  /** Rejects the call with an error named "AbortError". It may have been done all the same. */
  signal?: AbortSignal;
  /** The most that the pauses between tries may add up to: 30,000 unless set. With 0 there is one try. */
  retryMs?: number;
  /** Told of each failure that will be tried again. */
  onRetry?(problem: Problem): void;
}

export interface SeatingOptions extends CallOptions {
  /**
   * The Idempotency-Key: random, and at least 16 characters. Save it and the request, with an `entropy` of your
   * own, before the call. If the app is killed before the answer, the same call then gives the same seat.
   */
  key?: string;
}

export class SpadesClient {
  /** `url` is the service's, with any path prefix and without `/v1`. */
  constructor(url: string, options?: ClientOptions);
  language: string | undefined;

  /** Makes a game with no `human` seat, which you host and watch. */
  create(request: GameForOthers, options?: SeatingOptions): Promise<Spectator & { created: Schemas.CreatedGame }>;
  /** Makes a game, with three bots unless `seats` says otherwise. Yours is the first `human` seat. */
  create(request?: Schemas.CreateGameRequest, options?: SeatingOptions): Promise<Seat & { created: Schemas.CreatedGame }>;
  /** Takes a seat by `invite_code`, or at a public table by `game_id`. */
  join(request: Schemas.JoinRequest, options?: SeatingOptions): Promise<Seat>;
  /** Takes a seat with whoever asked for the same game. To stop searching, leave it. */
  quickMatch(request?: Schemas.QuickMatchRequest, options?: SeatingOptions): Promise<Seat>;
  /** A code to share with a friend. If you both search with it as `party`, you sit as partners. */
  newParty(): string;
  /** The seat that `save` gave, or that your backend got for this player. It makes no call. */
  restore(saved: SavedSeat): Seat;
  /** A game, by its spectator token or its host token. A public one needs neither. It makes no call. */
  watch(game: WatchedGame): Spectator;

  /** The public tables that have a free seat; or, with an API key, its games. It refuses an unknown filter. */
  listGames(filters?: GameFilters, options?: CallOptions): Promise<Schemas.GamePage>;
  /** With a `variant`, each preset is as it is played there. */
  listPresets(options?: CallOptions & Pick<Schemas.RulesRequest, "variant">): Promise<Schemas.Preset[]>;

  /**
   * Until a time in a view, such as `turn_deadline`. Negative once it has passed.
   * It goes by the service's clock, which every answer and update sets.
   */
  millisecondsUntil(time: string): number;
  /** Checks each connection, and retries whatever is waiting, now. A browser needs no such call. */
  wake(): void;
}

export interface GameForOthers extends Schemas.CreateGameRequest {
  seats: Array<Schemas.SeatRequest & { kind: "bot" | "open" }>;
}

export type GameFilters = {
  [Name in keyof Schemas.GameFilters]?: Schemas.GameFilters[Name] | undefined;
};

/** Plain data, and as secret as a password. */
export interface WatchedGame {
  gameId: string;
  token?: string;
  hostToken?: string;
}

export interface SavedSeat extends WatchedGame {
  token: string;
}

/** When the action is `blind_bid`, a `bid` is made unseen, and `{}` looks at the cards. */
export type Move = { bid?: number } | { card: string } | { cards: string[] } | { accept: boolean };

export interface Update<View = SeatView> {
  /** What has happened since the update before. Empty in the first, and after more than 1,000 events. */
  steps: Step<View>[];
  /** Where the game stands now. Draw it after the steps, and offer moves from it. */
  view: View;
}

export interface Step<View = SeatView> {
  event: GameEvent;
  /** The table just after the event. From a move on, it has no `turn` and nothing legal. */
  view: View;
}

export interface FollowOptions {
  /** Closes the connection, and ends the loop without an error. */
  signal?: AbortSignal;
  /** Goes on after the game, while another person may still ask for a rematch. */
  untilRematch?: boolean;
  onConnection?(isUp: boolean): void;
  onPresence?(seats: Schemas.SeatPresence[]): void;
  onSignal?(signal: Schemas.Signal): void;
}

/** A game from outside: its table, and no hand. */
export interface Spectator {
  readonly gameId: string;
  readonly token: string | undefined;
  /** Whether it has the host token, which `swap`, `remove` and `replaceSpectatorToken` need. */
  readonly isHost: boolean;
  /** What `create` was given: every player's token, the spectator token and the invite code. It is not saved. */
  readonly created: Schemas.CreatedGame | undefined;
  save(): WatchedGame;

  /**
   * The game's updates, to its end. Those that come while your loop is busy are given as one.
   * It reconnects for as long as it takes, and throws a Problem if the service refuses the token.
   * Loops that run together share one connection. One that begins after the others goes on from their last update.
   */
  follow(options?: FollowOptions): AsyncIterable<Update<GameTable>>;

  swap(one: number, other: number): Promise<GameTable>;
  /** With a `view`, it is refused if the seat has changed hands since. */
  remove(seat: number, view?: GameTable): Promise<GameTable>;
  /** Deals, with bots in the open seats. It is for the host, or a seat that shows `may_start`. */
  start(request?: Schemas.StartRequest): Promise<GameTable>;
  /** A token for a friend to `watch` with. It is for the host, and for a player unless `assistance` is false. */
  spectatorToken(options?: CallOptions): Promise<string>;
  /** Gives a new one. The old one ends, and so do the loops that follow with it. */
  replaceSpectatorToken(): Promise<string>;

  table(options?: CallOptions): Promise<GameTable>;
  scoreSheet(options?: CallOptions): Promise<Schemas.ScoredHand[]>;
  /** `withEvents` adds the log, which says who made each move and when. */
  record(options?: CallOptions & { withEvents?: boolean }): Promise<Schemas.GameRecord>;
  /** The whole log. */
  events(options?: CallOptions): Promise<GameEvent[]>;
}

export interface Seat extends Spectator {
  readonly token: string;
  save(): SavedSeat;

  /** As a spectator's, with your own view. With `plays_from_hand` on your seat, you only watch until that deal. */
  follow(options?: FollowOptions): AsyncIterable<Update>;
  /**
   * Makes the move that the player chose on seeing `view`: once, and only on that turn. A hint is a move too.
   * After a failure, `follow` gives the view again.
   */
  move(view: SeatView, move: Move | Schemas.Hint): Promise<{ version: number }>;

  /** With a `view`, these two are refused if the play has moved on from it. */
  undo(view?: SeatView): Promise<SeatView>;
  claim(view?: SeatView): Promise<SeatView>;
  /** The last call wins, however the network delays them. One that it overtakes shares its outcome. */
  setAutopilot(enabled: boolean): Promise<SeatView>;
  resign(): Promise<SeatView>;
  /** Takes it back, while your partner has not resigned too. */
  withdrawResignation(): Promise<SeatView>;
  /** Asks for a pause, which begins once every person who is playing has asked. */
  pause(request?: Schemas.PauseRequest): Promise<GameTable>;
  /** Ends the players' pause, or takes back your asking for one. */
  resume(): Promise<GameTable>;
  /** Puts an absent player on autopilot. */
  cover(seat: number): Promise<Schemas.GameTable>;
  /** Sends an emote, with one try. */
  sendSignal(code: string): Promise<void>;
  /**
   * Gives the seat up for good. A loop that still follows it then throws `unauthorized`.
   * With `ifWaiting`, a seat that has been dealt is kept, and the call throws `wrong_phase`.
   */
  leave(options?: { ifWaiting?: boolean }): Promise<void>;

  /** Your seat in the rematch of this finished game. */
  rematch(): Promise<Seat>;
  /** Who is waiting there. */
  rematchTable(options?: CallOptions): Promise<Schemas.GameTable>;
  /** Which of them are connected. `rematchId` is the `id` of that table. */
  rematchPresence(rematchId: string, options?: CallOptions): Promise<Schemas.SeatPresence[]>;

  view(options?: CallOptions): Promise<SeatView>;
  /** `withWhy` adds the reason as a code and values, to put into your own words. So it does in `review`. */
  hint(level?: "normal" | "expert", options?: CallOptions & { withWhy?: boolean }): Promise<Schemas.Hint>;
  /** Still `pending` if no worker has got to it in two minutes. */
  review(handNumber: number, options?: CallOptions & { withWhy?: boolean }): Promise<Schemas.Review>;
}

/** Why a call failed. It has a `code` and a `detail` only if the service itself answered. */
export class Problem extends Error {
  private constructor();
  /** The HTTP status, or 0 for no answer. With no `code`, or after a 5xx, the call may or may not have been done. */
  status: number;
  /** The seconds that `Retry-After` asked for. */
  retry_after?: number;
}
export interface Problem extends Partial<Omit<Schemas.Problem, "status">> {}
