-- The newest version heard of for each game, since webhooks come in any order.
CREATE TABLE IF NOT EXISTS versions (game_id TEXT PRIMARY KEY, version INTEGER NOT NULL);

-- `record` is JSON. It is null if the service had deleted the game before we could fetch it.
CREATE TABLE IF NOT EXISTS archive (game_id TEXT PRIMARY KEY, finished_at TEXT NOT NULL, record TEXT);

CREATE TABLE IF NOT EXISTS results (
    player TEXT NOT NULL,
    game_id TEXT NOT NULL REFERENCES archive,
    won INTEGER NOT NULL,
    nils_bid INTEGER NOT NULL,
    nils_made INTEGER NOT NULL,
    PRIMARY KEY (player, game_id)
);

-- `mu` is a player's likely skill, and `sigma` how unsure that is.
CREATE TABLE IF NOT EXISTS ratings (
    player TEXT PRIMARY KEY,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    rating REAL AS (round(mu - 3 * sigma, 2))
);
CREATE INDEX IF NOT EXISTS leaderboard ON ratings (rating DESC, player);

-- A seed is secret until `opens_at`, or for as long as that is null.
CREATE TABLE IF NOT EXISTS seeds (name TEXT PRIMARY KEY, seed TEXT NOT NULL UNIQUE, opens_at TEXT);

CREATE TABLE IF NOT EXISTS daily_scores (
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    margin INTEGER NOT NULL,
    PRIMARY KEY (day, player)
);

CREATE TABLE IF NOT EXISTS events (name TEXT PRIMARY KEY);

-- Two players who have named each other are a pair.
CREATE TABLE IF NOT EXISTS sign_ups (
    event TEXT NOT NULL REFERENCES events,
    player TEXT NOT NULL,
    partner TEXT NOT NULL,
    PRIMARY KEY (event, player)
);

-- One row for each table of each board. A pair is its two players, with a space between them.
-- `game_id` is null until the service has made the game. A score is null unless the board was played out.
CREATE TABLE IF NOT EXISTS tables (
    event TEXT NOT NULL REFERENCES events,
    board INTEGER NOT NULL,
    number INTEGER NOT NULL,
    starts_at TEXT NOT NULL,
    north_south TEXT NOT NULL,
    east_west TEXT NOT NULL,
    game_id TEXT UNIQUE,
    is_finished INTEGER NOT NULL DEFAULT 0,
    north_south_score INTEGER,
    east_west_score INTEGER,
    north_south_lost INTEGER NOT NULL DEFAULT 0,
    east_west_lost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (event, board, number)
);
