import re

from spades.usecases.games import directory
from tests.support.client import BOT, HUMAN, OPEN, ok, refused, wrong_fields

ZOE = {"kind": "human", "name": "Zoé", "external_id": "user 17:{é}*"}


def listed(app, token, **query):
    """Every page's ids, in order."""
    ids = []
    while True:
        page = ok(app.get("/v1/games", token, params=query))
        ids += [table["id"] for table in page["games"]]
        if "next_cursor" not in page:
            return ids
        query["cursor"] = page["next_cursor"]


def test_a_key_pages_through_its_own_games_newest_first(make_app):
    app = make_app()
    tables = [app.create(token=app.key).table() for _ in range(12)]
    app.create(token=app.other_key)
    newest_first = sorted(tables, key=lambda table: (table["created_at"], table["id"]), reverse=True)
    assert listed(app, app.key, limit=5) == [table["id"] for table in newest_first]


def test_games_are_filtered_by_status_and_by_person(make_app):
    app = make_app()
    waiting, playing, left = (
        app.create(seats, app.key) for seats in ([ZOE, OPEN, BOT, BOT], [HUMAN] * 4, [ZOE, BOT, BOT, BOT])
    )
    for _ in range(4):
        playing.step()
    ok(left.post("/leave"), 204)
    by_status = [
        listed(app, app.key, status=status) for status in ("waiting", "bidding", "playing", "finished")
    ]
    assert by_status == [[waiting.id], [left.id], [playing.id], []]
    assert set(listed(app, app.key, external_id=ZOE["external_id"])) == {waiting.id, left.id}
    assert listed(app, app.key, external_id=ZOE["external_id"], status="waiting") == [waiting.id]
    assert listed(app, app.other_key, external_id=ZOE["external_id"]) == []


def test_finished_after_gives_the_later_games_earliest_first(make_app):
    app = make_app()
    games = [app.create(token=app.key) for _ in range(5)]
    ends = sorted((game.resign()["finished_at"], game.id) for game in reversed(games))
    assert listed(app, app.key, finished_after=ends[0][0], limit=2) == [
        id_ for at, id_ in ends if at > ends[0][0]
    ]
    assert len(listed(app, app.key, finished_after="0001-01-01T02:00:00+02:00")) == 5
    assert listed(app, app.key, finished_after="9999-01-01T00:00:00Z") == []
    for query in ("finished_after=yesterday", "finished_after=2026-13-01T00:00:00Z", "cursor=x", "limit=201"):
        assert wrong_fields(app.get(f"/v1/games?{query}", app.key)) == {query.partition("=")[0]}


def test_with_no_key_only_public_waiting_games_are_listed(app):
    public, private = app.create([OPEN] * 4, visibility="public"), app.create([OPEN] * 4)
    assert {public.id, private.id} & set(listed(app, None)) == {public.id}
    ok(public.post("/start", seat=public.host))
    assert public.id not in listed(app, None)
    for query in ("status=finished", "external_id=x"):
        refused(app.get(f"/v1/games?{query}"), 401, "unauthorized")


def test_erasure_blanks_a_person_in_every_game_of_the_key_and_keeps_the_games(make_app):
    app = make_app()
    ana = {"kind": "human", "name": "Ana", "external_id": "user-18"}
    finished, left, others = (
        app.create([ZOE, ana, BOT, BOT], key) for key in (app.key, app.key, app.other_key)
    )
    expires_at = finished.resign()["expires_at"]
    ok(left.post("/leave"), 204)
    ok(left.post("/resign", seat=1))
    body = {"external_id": ZOE["external_id"]}
    refused(app.post("/v1/erasures", body, finished.host), 403, "forbidden")
    ok(app.post("/v1/erasures", body, app.key, key="k"))

    for game in (finished, left):
        text = "".join(game.get(tail, app.key).text for tail in ("", "/record", "/events"))
        assert ("Zoé" in text, "user 17" in text, "user-18" in text) == (False, False, True)
    assert finished.view()["expires_at"] == expires_at
    assert listed(app, app.key, **body) == []
    assert others.table()["seats"][0]["name"] == "Zoé"
    assert app.post("/v1/erasures", body, app.key, key="k").headers["Idempotent-Replayed"] == "true"
    refused(app.post("/v1/erasures", {"external_id": "x"}, app.key, key="k"), 422, "idempotency_key_reused")


def test_an_expired_game_is_gone_even_before_a_worker_deletes_it(make_app):
    app = make_app(keep_game_seconds=3600)
    game = app.create(token=app.key)
    app.let_pass(3600)
    refused(game.get(""), 404, "not_found")
    refused(game.post("/bids", {"bid": 3}), 404, "not_found")
    assert listed(app, app.key) == []


def test_statuses_can_be_combined_and_active_is_any_but_finished(make_app):
    app = make_app()
    waiting, bidding, finished = (
        app.create(seats, app.key) for seats in ([OPEN] * 4, [HUMAN] * 4, [HUMAN] * 4)
    )
    finished.resign()
    assert sorted(listed(app, app.key, status="active", limit=1)) == sorted([waiting.id, bidding.id])
    assert sorted(listed(app, app.key, status=["finished", "waiting"], limit=1)) == sorted(
        [waiting.id, finished.id]
    )
    assert wrong_fields(app.get("/v1/games?status=waiting&status=asleep", app.key)) == {"status"}
    for query in ("status=active", "awaiting=x", "invite_code=K7MQ-2XRD"):
        refused(app.get(f"/v1/games?{query}"), 401, "unauthorized")


def test_awaiting_gives_the_games_where_it_is_that_persons_turn(make_app, monkeypatch):
    monkeypatch.setattr(directory, "_GAMES_AT_ONCE", 2)
    monkeypatch.setattr(directory, "_MOST_READS", 2)
    app = make_app()
    games = [app.create([ZOE, HUMAN, HUMAN, HUMAN], app.key) for _ in range(9)]
    for game in games[2:8]:
        game.step()
    games[0].resign()
    for limit in (1, 50):
        assert sorted(listed(app, app.key, awaiting=ZOE["external_id"], limit=limit)) == sorted(
            [games[1].id, games[8].id]
        )


def test_a_key_finds_its_own_game_by_the_invite_code_as_people_type_it(app):
    game = app.create(token=app.key)
    assert listed(app, app.key, invite_code=game.invite_code.lower().replace("-", " ")) == [game.id]
    assert listed(app, app.key, invite_code=game.invite_code, status="finished") == []
    assert (
        listed(app, app.other_key, invite_code=game.invite_code)
        == listed(app, app.key, invite_code="?")
        == []
    )


def test_a_gauge_counts_the_games_in_each_status(redis, make_app):
    app = make_app(redis.url)
    _, playing, finished, deleted = app.create([OPEN] * 4), *(app.create() for _ in range(3))
    for _ in range(4):
        playing.step()
    finished.resign()
    ok(app.call("DELETE", deleted.path, token=deleted.host), 204)
    counts = dict(re.findall(r'spades_games{status="(\w+)"} (\S+)\.0', app.get("/metrics").text))
    assert counts == {"waiting": "1", "bidding": "0", "passing": "0", "playing": "1", "finished": "1"}
