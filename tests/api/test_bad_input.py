import io
import string

import pytest

from spades.api.problems import CODES
from spades.api.words import catalog
from spades.usecases.seating import creating
from tests.support.client import BOT, ok, refused, wrong_fields

JSON = {"Content-Type": "application/json"}


def send(app, content, headers=JSON):
    return app.post("/v1/games", content=content, headers=headers)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([], "body"),
        ({"seat": []}, "seat"),
        ({"seats": [BOT, BOT, BOT, {"kind": None}]}, "seats.3.kind"),
        ({"seats": "four"}, "seats"),
        ({"seats": [BOT] * 3}, "seats"),
        ({"seats": [BOT, BOT, BOT, None]}, "seats.3"),
        ({"seats": [BOT, BOT, BOT, 7]}, "seats.3"),
        ({"seats": [BOT, BOT, BOT, {}]}, "seats.3.kind"),
        ({"seats": [BOT, BOT, BOT, {"kind": ["bot"]}]}, "seats.3.kind"),
        ({"seats": [BOT, BOT, BOT, {"kind": "human", "level": "easy"}]}, "seats.3.level"),
        ({"seats": [BOT, BOT, BOT, {"kind": "open", "name": "Ana"}]}, "seats.3.name"),
        *(
            ({"seats": [BOT, BOT, BOT, {"kind": "human", "name": name}]}, "seats.3.name")
            for name in ("", " ", "x" * 41, "a\nb", "a\u202eb", 5)
        ),
        ({"rules": "standard"}, "rules"),
        ({"rules": {"target": 300}}, "rules.target"),
        ({"rules": {"preset": "bridge"}}, "rules.preset"),
        *(({"rules": {"max_hands": value}}, "rules.max_hands") for value in (0, 101, 3.7, 3.0, "3", True)),
        *(({"assistance": value}, "assistance") for value in (1, "off", "true")),
        ({"turn_seconds": 7 * 86400 + 1}, "turn_seconds"),
        ({"metadata": []}, "metadata"),
        ({"metadata": {"text": "é" * 1024}}, "metadata"),
        (
            {"deals": [{"hands": [{"cards": ["1S"] + ["AS"] * 12}] + [{"cards": ["AS"] * 13}] * 3}]},
            "deals.0.hands.0.cards.0",
        ),
    ],
)
def test_a_wrong_field_is_named(app, body, field):
    assert wrong_fields(app.post("/v1/games", body)) == {field}


@pytest.mark.parametrize(
    "query", ["wait=31", "wait=-1", "wait=1.5", "wait=", "after=x", "after=" + "9" * 40, "seat=4", "seat=٣"]
)
def test_a_wrong_query_parameter_is_named(app, query):
    assert wrong_fields(app.create().get(f"/view?{query}")) == {query.partition("=")[0]}


@pytest.mark.parametrize(
    "content",
    [
        b'{"rules":',
        b"\xff\xfe{\x00}\x00",
        b'{"metadata": {"a": "\xff"}}',
        b'{"metadata": {"a": "\\ud800"}}',
        b'{"metadata": {"a": NaN}}',
        b'{"metadata": {"a": 1e999}}',
        b'{"turn_seconds": ' + b"9" * 5000 + b"}",
        b"[" * 30_000,
        b'{"metadata": {"a": ' + b"[" * 15 + b"]" * 15 + b"}}",
    ],
    ids=range(9),
)
def test_what_is_not_json_within_the_limits_gets_400(app, content):
    refused(send(app, content), 400, "malformed_json")


def test_a_bom_a_charset_and_sixteen_levels_are_fine(app):
    content = b'\xef\xbb\xbf{"metadata": {"a": ' + b"[" * 14 + b"]" * 14 + b"}}"
    ok(send(app, content, {"Content-Type": "Application/JSON; charset=UTF-8"}), 201)


@pytest.mark.parametrize(
    "headers", [{}, {"Content-Type": "text/plain"}, {"Content-Type": "application/json; charset=latin-1"}]
)
def test_json_sent_as_something_else_is_not_taken_for_an_empty_body(app, headers):
    refused(send(app, b'{"rules": {}}', headers), 415, "unsupported_media_type")


def test_a_body_may_have_64_kib_and_no_more(app):
    ok(send(app, b"{}".ljust(65_536)), 201)
    refused(send(app, b"{}".ljust(65_537)), 413, "body_too_large")


def test_a_body_that_was_cut_off_is_not_taken_for_an_empty_one(app):
    cut = {"CONTENT_LENGTH": "20", "wsgi.input": io.BytesIO()}
    assert (
        app.flask.test_client().post("/v1/games", environ_overrides=cut).json["code"] == "malformed_request"
    )


def test_an_unknown_path_or_method_is_a_problem_too(app):
    for path in ("/v1/nothing", "/v1//games", "/web/%2e%2e/app.py"):
        assert refused(app.get(path), 404, "not_found")
    for method in ("GET", "POST"):
        refused(app.call(method, app.create().path + "/seats/4/token"), 404, "not_found")
    response = app.call("PUT", "/v1/games")
    refused(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_a_crash_is_a_problem_that_gives_nothing_away(app, monkeypatch):
    monkeypatch.setattr(creating, "new_table", lambda *_: {}["secret"])
    response = app.post("/v1/games")
    refused(response, 500, "internal_error")
    assert "secret" not in response.text
    assert response.headers["X-Request-Id"]


def test_a_request_id_is_kept_only_if_it_is_plain(app):
    def answered(given):
        return app.get("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]

    assert answered("trace-12345") == "trace-12345"
    assert answered('a b"c d e f').isalnum()


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("fr", "fr"),
        ("de, FR-ca;q=0.8, en;q=0.5", "fr"),
        ("en, fr;q=0.9", "en"),
        ("fr;q=0", "en"),
        ("fry", "en"),
        ("*", "en"),
    ],
)
def test_an_error_is_in_the_callers_language(app, accepted, language):
    response = app.post("/v1/games", {"turn_seconds": 0}, headers={"Accept-Language": accepted})
    problem = refused(response, 422, "validation_failed")
    start = {"en": ("Correct", "Send"), "fr": ("Corrigez", "Envoyez")}[language]
    assert (problem["detail"].split()[0], problem["errors"][0]["message"].split()[0]) == start
    assert response.headers["Content-Language"] == language


@pytest.mark.parametrize("topic", ["problems", "fields", "hints", "reviews"])
def test_french_has_every_sentence_with_the_same_blanks(topic):
    def blanks(words):
        if isinstance(words, dict):
            return {name: blanks(inner) for name, inner in words.items()}
        return {field for _, field, _, _ in string.Formatter().parse(words) if field}

    assert blanks(catalog("fr", topic)) == blanks(catalog("en", topic))


def test_every_code_has_its_words():
    assert set(catalog("en", "problems")) == {code for codes in CODES.values() for code in codes}
