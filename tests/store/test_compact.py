"""What is stored compactly answers just as if it were not."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from spades.rules.options import Rules
from spades.rules.shuffle import shuffled_deal
from spades.store.formats import codec, event_log
from spades.store.formats.codec import IdempotencyRecord
from spades.store.ids import digest, partition_of
from spades.store.keys import KEYS
from spades.table.events import PlayerLeft
from spades.table.table import Change
from tests.support.client import HUMAN, OPEN, ok, person, refused
from tests.support.processes import eventually

DEALS = [shuffled_deal(Rules(), "preset", [""] * 4, number) for number in range(100)]


def as_sent(deals):
    return [{"hands": [{"cards": list(cards)} for cards in deal]} for deal in deals]


def test_a_packed_log_gives_every_page_as_before_and_takes_later_events(redis, make_app, run_worker):
    app = make_app(redis.url)
    game = app.create([person("ana"), HUMAN, HUMAN, HUMAN], app.key, rules={"max_hands": 1})
    game.play_out()
    log = KEYS[partition_of(game.id)].log(game.id)
    tails = [
        "",
        "/record",
        *(f"/events?after={after}&limit={limit}" for after in (0, 1, 2, 72, 73) for limit in (1, 9, 999)),
    ]
    before, events = [game.get(tail).text for tail in tails], game.events()
    run_worker(app)
    eventually(lambda: not redis.client.keys("*:due:packing"))
    assert (redis.client.llen(log), [game.get(tail).text for tail in tails]) == (1, before)

    ok(game.post("/rematch"), 201)
    ok(app.post("/v1/erasures", {"external_id": "ana"}, app.key))
    assert ok(game.get("/events?after=1&limit=1"))["events"] == events[1:2]
    app.tables.pack_log(game.id)
    assert game.happenings()[len(events) - 1 :] == ["game_finished", "rematch_opened", "player_erased"]


def long_finished_game(app, events):
    game = app.create([person("ana"), HUMAN, HUMAN, HUMAN], app.key)
    for seat in range(events // 500):
        app.tables.change(game.id, lambda table, _, seat=seat: Change(table, (PlayerLeft(seat % 4),) * 500))
    game.resign()
    return game


@pytest.mark.parametrize("stored", ["loose", "in blocks", "in one block, as by 1.2"])
def test_every_page_of_a_long_log_is_the_same_however_it_is_stored(redis, make_app, stored):
    app = make_app(redis.url)
    game, games = long_finished_game(app, 2500), app.store.games
    log, before = KEYS[partition_of(game.id)].log(game.id), games.load(game.id, limit=9999).events
    if stored == "in blocks":
        app.tables.pack_log(game.id)
        assert redis.client.llen(log) == 3
    elif stored != "loose":
        with patch.object(event_log, "_BLOCK_EVENTS", 9999):
            (block,) = event_log.pack_events(before)
        redis.client.delete(log)
        redis.client.rpush(log, b"\x02\xff" + block[6:])
    ok(game.post("/rematch"), 201)
    ok(app.post("/v1/erasures", {"external_id": "ana"}, app.key))

    whole = games.load(game.id, limit=9999).events
    assert (whole[:-2], len(whole)) == (before, game.table()["version"])
    for after in (0, 1, 3, 4, 999, 1000, 1999, *range(len(before) - 1, len(whole) + 1)):
        for limit in (1, 2, 1000):
            assert games.load(game.id, after=after, limit=limit).events == whole[after : after + limit]


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_page_of_a_long_log_unpacks_no_more_than_one_of_a_short_log(redis, make_app, is_packed):
    app = make_app(redis.url)

    def bytes_for_a_page(events):
        game = long_finished_game(app, events)
        if is_packed:
            app.tables.pack_log(game.id)
        with patch.object(event_log, "unpack_events", wraps=event_log.unpack_events) as unpack:
            assert len(app.store.games.load(game.id, after=1500, limit=10).events) == 10
        return sum(len(entry) for call in unpack.call_args_list for entry in call.args[0])

    assert 0 < bytes_for_a_page(20_000) < 1.5 * bytes_for_a_page(2000)


def test_a_moves_key_is_honoured_for_a_day_and_is_then_free_again(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    game.step(key="k")
    (receipts,) = redis.client.keys("*:moves:*")
    assert (redis.client.keys("*:receipt:*"), 86_000 < redis.client.ttl(receipts) <= 86_400) == ([], True)
    for _ in range(3):
        game.step()
    (member,), play = redis.client.zrange(receipts, 0, -1), {"card": game.view()["legal_cards"][0]}
    redis.client.zincrby(receipts, -(23 * 60 << 27), member)
    refused(game.post("/plays", play, key="k"), 422, "idempotency_key_reused")
    refused(game.post("/resign", key="k"), 422, "idempotency_key_reused")
    assert game.post("/bids", {"bid": 3}, key="k").headers["Idempotent-Replayed"] == "true"
    redis.client.zincrby(receipts, -(62 << 27), member)
    assert "Idempotent-Replayed" not in game.post("/plays", play, key="k").headers
    assert game.table()["played_cards"] == [play["card"]]


def test_a_key_that_the_release_stored_for_a_move_is_honoured(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    key_id = digest("seat", game.tokens[0].split(".")[2], game.id, "k")
    receipt = IdempotencyRecord(digest(game.path + "/bids", None, {"bid": 3}), game.id)
    redis.client.set(
        KEYS[partition_of(game.id)].idempotency_record(key_id), codec.IDEMPOTENCY_RECORD.encode(receipt)
    )
    assert game.post("/bids", {"bid": 3}, key="k").headers["Idempotent-Replayed"] == "true"
    assert game.table()["version"] == 2


@pytest.mark.slow
@pytest.mark.parametrize("stored_by", ["this code", "this code, in a lobby", "the release"])
def test_preset_deals_come_in_order_and_no_move_writes_more_than_one(redis, make_app, stored_by):
    app, rules = make_app(redis.url), {"preset": "custom", "target_score": 2000, "max_hands": 4}
    is_lobby, is_old = "lobby" in stored_by, stored_by == "the release"
    game = app.create([HUMAN, HUMAN, HUMAN, OPEN if is_lobby else HUMAN], rules=rules, deals=as_sent(DEALS))
    keys = KEYS[partition_of(game.id)]
    if is_lobby:
        game.join()
    if is_old:
        table = app.store.games.load(game.id).snapshot.table
        redis.client.set(
            keys.game(game.id), codec.encode_table(bytes(12), replace(table, deals=tuple(DEALS[1:])))
        )
        redis.client.delete(keys.deals(game.id))
    game.step()
    assert redis.client.strlen(keys.game(game.id)) < 2500
    game.play_out()
    assert [hand["deal"] for hand in ok(game.get("/record"))["hands"]] == as_sent(DEALS[:4])
    assert not redis.client.exists(keys.deals(game.id))
