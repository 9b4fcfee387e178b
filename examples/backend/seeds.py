"""Secret seeds, for deals that several games share. A seed that can be guessed gives the cards away."""

import hashlib
import secrets
from datetime import UTC, datetime

from database import db, rows


def seed_for(name: str, opens_at: datetime | None = None) -> str:
    """It is drawn when it is first asked for, and stays secret until `opens_at` or `publish`."""
    with db():
        row = (name, secrets.token_hex(32), opens_at and opens_at.isoformat())
        db().execute("INSERT OR IGNORE INTO seeds VALUES (?, ?, ?)", row)
    return str(rows("SELECT seed FROM seeds WHERE name = ?", name)[0]["seed"])


def hash_of(seed: str) -> str:
    """What each table with this seed shows as its `seed_hash`."""
    return hashlib.sha256(seed.encode()).hexdigest()


def publish(name: str) -> None:
    db().execute("UPDATE seeds SET opens_at = ? WHERE name = ?", (datetime.now(UTC).isoformat(), name))


def is_secret(seed: str) -> bool:
    query = "SELECT 1 FROM seeds WHERE seed = ? AND (opens_at IS NULL OR opens_at > ?)"
    return bool(rows(query, seed, datetime.now(UTC).isoformat()))
