"""Games stored by any release must open, whole, in this one."""

import json
import zlib

import pytest

from spades.failures import NewerFormat
from spades.store.formats import codec, event_log
from spades.store.formats.hands import decode_hand, encode_hand
from tests.store.golden import FOLDER, KEY, SETTINGS, holds_records
from tests.support.client import Game, ok


def still_has(now, then):
    """Answers may gain fields, and nothing else."""
    if isinstance(then, dict):
        return all(name == "server_time" or still_has(now.get(name), value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_has, now, then))
    return now == then


@pytest.fixture(params=sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def golden(request, redis):
    golden = json.loads(request.param.read_text())
    for key, value in golden["keys"].items():
        if isinstance(value, dict):
            read = bytes.fromhex if holds_records(key) else str
            redis.client.zadd(key, {read(member): score for member, score in value.items()})
        elif isinstance(value, list):
            redis.client.rpush(key, *map(bytes.fromhex, value))
        else:
            redis.client.set(key, bytes.fromhex(value))
    return golden


def test_deleting_the_stored_games_empties_the_index_and_the_counts(golden, redis, make_app):
    app = make_app(redis.url, **SETTINGS)
    for table in ok(app.get("/v1/games", KEY))["games"]:
        ok(app.call("DELETE", f"/v1/games/{table['id']}", token=KEY), 204)
    assert redis.client.keys("*:index") == []
    assert set(app.store.index.counts().values()) == {0}


def test_stored_games_give_the_answers_that_they_gave_and_can_be_played_on(golden, redis, make_app):
    app = make_app(redis.url, **SETTINGS)
    for call in golden["calls"]:
        assert still_has(app.call(**call["request"]).json(), call["answer"]), call["request"]

    (table,) = [
        each for each in ok(app.get("/v1/games?status=bidding", KEY))["games"] if each["preset_deals"]
    ]
    game = Game(app, {"game": table, "players": []})
    app.let_pass(1)
    app.attend(game)
    assert ok(game.get("", KEY))["version"] == table["version"] + 1


def records():
    """Of every dump, each with its kind."""
    for file in FOLDER.glob("*.json"):
        for key, value in json.loads(file.read_text())["keys"].items():
            for record in {str: [value], list: value, dict: value if holds_records(key) else []}[type(value)]:
                # Two are plain numbers. A `hint` of 1.1 lasted a minute, and is asked for again.
                if (kind := key.split(":")[2]) not in ("count", "uptime", "hint"):
                    yield kind, bytes.fromhex(record)


def plain(kind):
    return lambda record: kind.encode(kind.decode(record))


def events_in(record):
    return [event_log.decode_event(1, each) for each in event_log.unpack_events([record])]


def rewrite_log(record):
    return (
        event_log.pack_events(events_in(record))[0]
        if event_log.is_packed(record)
        else event_log.encode_event(*events_in(record))
    )


def uncompressed(kind, record):
    """zlib's own bytes differ between its builds."""
    start = {"game": 13, "log": 6}.get(kind)
    is_compressed = record[13:14] == b"x" if kind == "game" else kind == "log" and event_log.is_packed(record)
    return record[:start] + zlib.decompress(record[start:]) if is_compressed else record


REWRITE = {
    "game": lambda record: codec.encode_table(codec.commit_id_of(record), codec.decode_table(record)),
    "log": rewrite_log,
    "hands": lambda record: encode_hand(decode_hand(record)),
    "deals": plain(codec.DEAL),
    "receipt": plain(codec.IDEMPOTENCY_RECORD),
    "notice": plain(codec.PENDING_WEBHOOK),
    "invite": plain(codec.INVITE),
    "pointer": plain(codec.POINTER),
    "reviews": plain(codec.REVIEW),
    "hints": plain(codec.HINT),
}


def test_records_are_written_byte_for_byte_as_their_current_formats_have_them():
    """If this fails, a format has changed: see "Changing a format" in docs/storage.md."""
    current = [(kind, record) for kind, record in records() if record[0] == codec.FORMATS[kind]]
    for kind, record in current:
        assert uncompressed(kind, REWRITE[kind](record)) == uncompressed(kind, record), kind
    assert {kind for kind, _ in current} == codec.FORMATS.keys()
    logged = {type(each.event) for kind, record in current if kind == "log" for each in events_in(record)}
    assert logged == set(event_log.EVENT_TYPES)


@pytest.mark.parametrize("raised", codec.FORMATS)
def test_raising_one_kinds_format_leaves_the_others_readable_by_an_older_process(monkeypatch, raised):
    with monkeypatch.context() as newer_process:
        newer_process.setitem(codec.FORMATS, raised, codec.FORMATS[raised] + 1)
        written = {kind: REWRITE[kind](record) for kind, record in records()}
    with pytest.raises(NewerFormat):
        REWRITE[raised](written.pop(raised))
    assert {kind: REWRITE[kind](record) for kind, record in written.items()} == written
