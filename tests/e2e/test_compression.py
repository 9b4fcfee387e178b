import gzip
import json
import zlib
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory, PerMessageDeflate
from websockets.frames import Opcode

from spades.api import compression
from spades.api.compression import Deflater, gzipped_stream
from tests.support.client import HUMAN, OPEN, Client, ok
from tests.support.processes import Spades
from tests.support.sockets import bare_socket, socket_to

LONG = {"seats": [HUMAN | {"name": "é" * 40}] * 4, "metadata": {"text": str(list(range(420)))}}


@pytest.fixture
def frames(monkeypatch):
    """Each text that a client gets: its type, whether it was deflated, and its bytes on the wire."""
    seen, decode = [], PerMessageDeflate.decode

    def noting(extension, frame, **limits):
        decoded = decode(extension, frame, **limits)
        if frame.opcode is Opcode.TEXT:
            seen.append((json.loads(bytes(decoded.data))["type"], frame.rsv1, len(frame.data)))
        return decoded

    monkeypatch.setattr(PerMessageDeflate, "decode", noting)
    return seen


@contextmanager
def raw_stream(http, game, query=""):
    with http.http.stream(
        "GET", f"{game.path}/stream{query}", headers={"Authorization": f"Bearer {game.host}"}
    ) as answer:
        assert answer.headers["Content-Encoding"] == "gzip"
        yield answer.iter_raw()


@pytest.mark.parametrize("table", [{}, LONG], ids=["plain", "long"])
def test_a_sockets_updates_are_small_and_a_signal_is_not_compressed(fleet, frames, table):
    game = fleet.one.create(**table)
    with socket_to(fleet.one, game, 0) as socket:
        for _ in range(12):
            socket.reach(game.step()["version"])
            if len(socket.updates()) == 6:
                socket.ask("signal", id="a", code="hi")
        assert socket.updates()[-1]["view"] == game.view()
    assert {kind for kind, is_deflated, _ in frames if not is_deflated} == {"signal"}
    assert max([size for kind, _, size in frames if kind == "update"][2:]) < 300


@pytest.mark.parametrize("offer", [{"server_no_context_takeover": True}, {"server_max_window_bits": 9}])
def test_a_client_that_asks_for_less_memory_can_read_all_that_it_gets(fleet, offer):
    game, extensions = fleet.one.create(**LONG), [ClientPerMessageDeflateFactory(**offer)]
    with bare_socket(fleet.one, game.path + "/socket", extensions=extensions, compression=None) as socket:
        socket.send("hello", token=game.tokens[0])
        assert socket.connection.protocol.extensions
        for _ in range(4):
            assert socket.reach(game.step()["version"])["view"] == game.view()


@pytest.mark.parametrize("options", [{}, {"compression": None}], ids=["deflated", "plain"])
def test_a_message_is_held_to_64_kib_however_small_it_travels(fleet, options):
    game = fleet.one.create()
    with bare_socket(fleet.one, game.path + "/socket", **options) as socket:
        socket.send("hello", token=game.tokens[0])
        socket.connection.send(" " * 65_536)
        assert socket.next("problem")["problem"]["status"] == 400
        with suppress(ConnectionClosed):
            socket.connection.send(" " * (20_000_000 if not options else 65_537))
        assert socket.until_closed() == 4413


def test_a_stream_is_one_whole_gzip_file_with_its_signals_in_the_clear(fleet):
    game = fleet.one.create()
    with raw_stream(fleet.one, game, "?with=signals") as chunks:
        raw = next(chunks)
        game.step()
        ok(game.post("/signals", {"code": "well_played"}), 204)
        while b'{"seat":0,"code":"well_played"}' not in raw:
            raw += next(chunks)
        game.resign()
        text = gzip.decompress(raw + b"".join(chunks))
    assert (b"bid_made" in text, b"well_played" in text, b"game_finished" in text) == (True, True, True)


def test_an_idle_connection_gives_its_context_back_and_its_peer_reads_on(monkeypatch):
    monkeypatch.setattr(compression, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    deflater, peer, message = Deflater(), zlib.decompressobj(-15), str(list(range(300))).encode()

    def size(is_in_play):
        packed = deflater.compress(message, is_in_play)
        assert peer.decompress(packed) == message
        return "whole" if len(packed) > 100 else "small"

    assert [size(False), size(True), size(True), size(False)] == ["whole", "whole", "small", "small"]
    clock.monotonic = lambda: compression.IDLE_SECONDS
    deflater.free_if_idle()
    assert [size(True), size(True)] == ["whole", "small"]
    assert gzip.decompress(b"".join(gzipped_stream([]))) == b""


def test_an_answer_over_1_kb_is_gzipped_for_those_who_ask_unless_it_holds_a_token(fleet):
    def encoding(answer):
        assert answer.is_success
        return answer.headers.get("Content-Encoding")

    game = fleet.one.create([HUMAN, OPEN, OPEN, OPEN], metadata=LONG["metadata"])
    with_tokens = [
        fleet.one.post("/v1/games", LONG),
        fleet.one.post("/v1/join", {"invite_code": game.invite_code}),
        fleet.one.post("/v1/quick-match"),
    ]
    assert [(encoding(each), len(each.content) > 1024) for each in with_tokens] == [(None, True)] * 3
    asked = ("gzip", "br, GZIP;q=0.5", "*", "identity", "gzip;q=0", "br")
    answers = [game.get("/view", headers={"Accept-Encoding": each}) for each in asked]
    assert list(map(encoding, answers)) == ["gzip"] * 3 + [None] * 3
    assert len({(each.content, each.headers["ETag"], each.headers["Vary"]) for each in answers}) == 1
    assert answers[0].headers["ETag"].startswith("W/")  # a strong one would promise the same bytes
    assert encoding(game.get("/presence")) is None
    page = fleet.one.get("/")
    assert (
        encoding(page),
        fleet.one.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code,
    ) == ("gzip", 304)


def test_a_setting_turns_it_all_off(fleet, tmp_path):
    with (
        Spades("api", tmp_path, redis_url=fleet.redis.url, compression="off") as api,
        Client(api.ready().url) as http,
    ):
        game = http.create(visibility="public")
        with socket_to(http, game, 0) as socket, http.http.stream("GET", game.path + "/stream") as stream:
            assert socket.connection.protocol.extensions == []
            assert [each.headers.get("Content-Encoding") for each in (stream, game.get("/view"))] == [
                None,
                None,
            ]
