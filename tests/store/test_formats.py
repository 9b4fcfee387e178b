"""Games stored by any release must open, whole, in this one."""

import json
import zlib

import pytest

from spades.store import codec
from spades.store.codec import Receipt
from spades.table.notices import Notice
from tests.store.golden import FOLDER, KEY, SETTINGS
from tests.support.client import Game, ok


def still_has(now, then):
    """Answers may gain fields, and nothing else."""
    if isinstance(then, dict):
        return all(name == "server_time" or still_has(now.get(name), value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_has, now, then))
    return now == then


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def test_stored_games_give_the_answers_that_they_gave_and_can_be_played_on(file, redis, make_app):
    golden = json.loads(file.read_text())
    for key, value in golden["keys"].items():
        if isinstance(value, dict):
            redis.client.zadd(key, value)
        elif isinstance(value, list):
            redis.client.rpush(key, *map(bytes.fromhex, value))
        else:
            redis.client.set(key, bytes.fromhex(value))
    app = make_app(redis.url, **SETTINGS)
    for call in golden["calls"]:
        assert still_has(app.call(**call["request"]).json(), call["answer"]), call["request"]

    (table,) = ok(app.get("/v1/games?status=bidding", KEY))["games"]
    game = Game(app, {"game": table, "players": []})
    app.attend(game)
    assert ok(game.get("", KEY))["version"] == table["version"] + 1


def test_records_are_written_byte_for_byte_as_the_current_format_has_them():
    """If this fails, the format has changed: see "Changing the format" in docs/storage.md."""
    rewrite = {
        "game": lambda record: codec.encode_table(codec.commit_id_of(record), codec.decode_table(record)),
        "log": lambda record: codec.encode_event(codec.decode_event(1, record)),
        "receipt": lambda record: codec.encode(codec.decode(record, Receipt)),
        "notice": lambda record: codec.encode(codec.decode(record, Notice)),
        "invite": lambda record: codec.encode(codec.decode(record, str)),
        "pointer": lambda record: codec.encode(codec.decode(record, str)),
    }
    kinds, event_types = set(), set()
    for key, value in json.loads((FOLDER / f"format-{codec.FORMAT[0]}.json").read_text())["keys"].items():
        kinds.add(kind := key.split(":")[2])
        for record in map(bytes.fromhex, {str: [value], list: value, dict: []}[type(value)]):
            if kind == "hands":  # zlib's own bytes differ between its builds
                assert zlib.decompress(codec.encode_hand(codec.decode_hand(record))[1:]) == zlib.decompress(
                    record[1:]
                )
            else:
                assert rewrite[kind](record) == record, key
            event_types |= {type(codec.decode_event(1, record).event)} if kind == "log" else set()
    assert kinds == {*rewrite, "hands", "index", "due"}
    assert event_types == set(codec.EVENT_TYPES)
