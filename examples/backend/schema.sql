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

CREATE TABLE IF NOT EXISTS daily_seeds (day TEXT PRIMARY KEY, seed TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS daily_scores (
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    margin INTEGER NOT NULL,
    PRIMARY KEY (day, player)
);
