"""Writes the golden file of the current stored formats: `python -m tests.store.golden`.

Run it when a format is new, and again while that is unreleased. A released file never changes.
"""

import json
import tempfile
from pathlib import Path

from spades.rules.moves import Bid
from spades.store.formats import codec
from spades.table.clocks import turn_clock
from spades.table.clocks.clock import Outage
from spades.table.coaching.findings import Tip
from spades.table.events import HostAway
from spades.table.play import turns
from spades.table.table import Change
from spades.usecases.coaching import reviews
from tests.support.app import App
from tests.support.client import BOT, HUMAN, OPEN, Game, ok
from tests.support.coach import WHY, sketch
from tests.support.processes import RedisServer

FOLDER = Path(__file__).parent / "formats"
KEY = "api-key-of-the-golden-files"
SETTINGS = {
    "api_keys": f"golden:{KEY}",
    "secret_key": "the golden files' secret key",
    "keep_lobby_seconds": 0,
    "keep_game_seconds": 0,
    "webhook_url": "http://127.0.0.1:9/",
    "webhook_types": "all",
    "webhook_secret": "whsec_Z29sZGVu",
}


def play(app):
    """Games that between them use every record and every event. Gives requests that can be made again."""
    zoe = {"kind": "human", "name": "Zoé", "external_id": "user-17", "entropy": "lucky"}
    rules = {"preset": "traditional", "blind_nil": "always", "max_hands": 1}
    finished = app.create([zoe, HUMAN, HUMAN, HUMAN], KEY, rules=rules, metadata={"room": "a1"})
    finished.step(key="a move")
    finished.play_out()
    app.tables.pack_log(finished.id)
    ok(finished.post("/hands/1/review"), 202)
    reviews.answer_next(app.tables, finished.id, "reviews@key:golden", sketch)
    ok(finished.post("/hands/1/review", seat=1), 202)
    app.store.hints.ask(app.store.games.load(finished.id).snapshot.table, 7, 600_000)
    app.store.hints.answer_next(finished.id, "hints@key:golden", lambda _: Tip({"card": "KS"}, WHY))
    rematch = Game(app, ok(finished.post("/rematch"), 201))

    deal = ok(finished.get("/hands/1"))["deal"]
    seats = [HUMAN | {"external_id": "user-18"}, OPEN, BOT, OPEN]
    live = app.create(seats, KEY, turn_seconds=600, bot_delay_ms=500, deals=[deal] * 3)
    ok(app.call("DELETE", live.path + "/seats/2", token=KEY))
    live.invite_code = ok(live.get("", KEY))["invite_code"]
    live.join()
    live.join()
    ok(live.post("/swap", {"seats": [1, 2]}, KEY))
    ok(live.post("/start", seat=KEY))
    ok(live.post("/seats/2/token", seat=KEY))
    app.tables.change(live.id, lambda table, now: turns.bot_move(table, 0, Bid(3), now))
    ok(app.call("PUT", live.path + "/autopilot?seat=2", {"enabled": True}, KEY))
    ok(live.post("/resign"))
    ok(live.post("/leave?seat=1", seat=KEY), 204)
    ok(app.post("/v1/erasures", {"external_id": "user-18"}, KEY))

    options = {"grace_seconds": 900, "cover_after_seconds": 60, "late_join": True, "join": "key_only"}
    paused = app.create([HUMAN, BOT, BOT, BOT], KEY, turn_seconds=600, rematch=False, **options)
    app.tables.change(paused.id, lambda table, now: turn_clock.credit(table, [Outage(now, now + 9000)], now))
    ok(paused.post("/seats/1/replace", BOT | {"level": "easy"}, KEY))
    ok(paused.post("/seats/0/cover", seat=KEY))
    for _ in range(2):
        ok(app.call("PUT", paused.path + "/autopilot", {"enabled": False}, paused.tokens[0]))
        ok(paused.post("/seats/0/cover", seat=KEY))

    seats = [HUMAN, OPEN | {"external_id": "user-19"}, OPEN, OPEN]
    lobby = app.create(seats, KEY, visibility="public", auto_start=False)
    lobby.join(name="Stays")
    lobby.join(name="Goes")
    ok(app.call("DELETE", lobby.path + "/seats/3", token=KEY))
    ok(lobby.post("/leave"), 204)
    aborted = app.create([OPEN] * 4, KEY)
    ok(aborted.post("/abort", seat=KEY))

    start = {"scores": [90, -40], "bags": [9, 0], "bids": [3, 3, 3, 3]}
    lesson = app.create([HUMAN, BOT, BOT, BOT], KEY, undo=True, deals=[deal], start=start)
    lesson.step()
    ok(lesson.post("/undo"))
    lesson.step()
    alone = app.create([HUMAN] * 3, KEY, rules={"variant": "three_player"}, visibility="public")
    ok(alone.post("/resign"))
    street = app.create([HUMAN] * 4, KEY, rules={"preset": "street", "blind_bid": "always"})
    while street.step()["hand_number"] == 1:
        pass
    ok(street.post("/blind-bids", {"bid": 6}, street.table()["turn"]))
    app.create([HUMAN, OPEN, OPEN, OPEN], KEY, rules={"preset": "street"}, visibility="public")

    timed = app.create(
        [*[HUMAN] * 3, BOT | {"strength": 7}], KEY, turn_seconds=600, bank_seconds=60, game_seconds=86_400
    )
    ok(
        app.post(
            "/v1/quick-match", {"party": "a party of the golden file", "pool": "gold", "bot_strength": 3}, KEY
        ),
        201,
    )
    event = {"seed": "5eed" * 16, "group": "round 1", "absence": "forfeit", "game_seconds": 86_400}
    directed = app.create([HUMAN, BOT | {"external": True, "external_id": "bot-1"}, HUMAN, BOT], KEY, **event)
    for tail in ("/pause", "/resume", "/pause", "/resign"):
        ok(directed.post(tail))
    ok(app.call("DELETE", directed.path + "/resign", token=directed.tokens[0]))
    ok(directed.post("/add-time", {"seconds": 60}, KEY))
    ok(directed.post("/adjustments", {"team": "A", "points": -20}, KEY))
    ok(directed.post("/unseal", seat=KEY))
    ok(directed.post("/pause", seat=KEY))
    forfeited = app.create([HUMAN, OPEN, OPEN, OPEN], KEY)
    ok(forfeited.post("/forfeit", {"teams": ["B"]}, KEY))
    hostless = app.create([HUMAN, OPEN, OPEN, OPEN], KEY)
    app.tables.change(hostless.id, lambda table, _: Change(table, (HostAway(),)))

    repeat = {
        "method": "POST",
        "path": "/v1/quick-match",
        "body": {"bots_after_seconds": 9},
        "token": KEY,
        "key": "k",
    }
    ok(app.call(**repeat), 201)
    paths = [
        game.path + tail
        for game in (
            finished,
            rematch,
            live,
            paused,
            lobby,
            aborted,
            lesson,
            alone,
            street,
            timed,
            directed,
            forfeited,
        )
        for tail in ("", "/events", "/hands", "/record")
    ]
    paths += [f"{finished.path}/hands/1/review?seat={seat}" for seat in (0, 1)]
    paths += ["/v1/games", "/v1/games?external_id=user-17&status=finished"]
    reads = [{"method": "GET", "path": path, "token": KEY} for path in paths]
    return [*reads, {"method": "GET", "path": live.path + "/view", "token": live.tokens[0]}, repeat]


def holds_records(sorted_set):
    return ":reviews:" in sorted_set or ":hints:" in sorted_set


def dump(client):
    read = {
        b"string": lambda key: client.get(key).hex(),
        b"list": lambda key: [item.hex() for item in client.lrange(key, 0, -1)],
        b"zset": lambda key: {
            (member.hex() if holds_records(key.decode()) else member.decode()): int(at)
            for member, at in client.zrange(key, 0, -1, withscores=True)
        },
    }
    return {key.decode(): read[client.type(key)](key) for key in sorted(client.keys())}


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder) as redis,
        App(redis.url, **SETTINGS) as app,
    ):
        calls = [{"request": request, "answer": app.call(**request).json()} for request in play(app)]
        with (FOLDER / f"format-{max(codec.FORMATS.values())}.json").open("w", encoding="utf-8") as file:
            keys = ",\n".join(
                f"{json.dumps(key)}: {json.dumps(value)}" for key, value in dump(redis.client).items()
            )
            file.write(
                f'{{"keys": {{\n{keys}\n}}, "calls": [\n' + ",\n".join(map(json.dumps, calls)) + "\n]}\n"
            )
