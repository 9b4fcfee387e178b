"""SQLite, with a connection for each request."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, cast

from flask import Flask, current_app, g


def init_app(app: Flask) -> None:
    with closing(sqlite3.connect(app.config["DATABASE"])) as connection:
        connection.executescript(Path(app.root_path, "schema.sql").read_text())
    app.teardown_appcontext(_close)


def db() -> sqlite3.Connection:
    if "db" not in g:
        g.db = sqlite3.connect(current_app.config["DATABASE"], timeout=8)
        g.db.row_factory = sqlite3.Row
    return cast(sqlite3.Connection, g.db)


def rows(query: str, *values: object) -> list[dict[str, Any]]:
    return [dict(row) for row in db().execute(query, values)]


def _close(_: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()
