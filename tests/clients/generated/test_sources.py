"""The clients that can't be compiled here, checked by reading what is generated for them.

In each, a field that is not set must be left out or null, and a 0 or false must be sent. An absent number
must not read as 0, and a field or an event type that was added later must be let through.
"""

import re

import pytest

from tests.clients.generated.generating import generate

pytestmark = pytest.mark.slow


def reader(options, folder):
    """Gives a function that reads a generated file, on one line and without its comments."""
    generate(options, folder)

    def read(name):
        (file,) = folder.rglob(name)
        return " ".join(re.sub(r"(?s:/\*.*?\*/)|//.*", "", file.read_text()).split())

    return read


def test_swift(tmp_path):
    read = reader("-g swift6", tmp_path)
    create = read("CreateGameRequest.swift")
    assert "seats: [SeatRequest]? = nil" in create
    assert "autoStart: Bool? = nil" in create
    assert "encodeIfPresent(bid, forKey: .bid)" in read("BlindBidRequest.swift")
    assert "public var bid: Int?" in read("Seat.swift")
    assert "public var type: String " in read("GameEvent.swift")
    # The decoder that Swift writes itself passes over unknown fields.
    assert "init(from decoder" not in read("Seat.swift")


def test_dart(tmp_path):
    read = reader("-g dart-dio", tmp_path)
    create = read("create_game_request.dart")
    assert "if (object.seats != null) { yield r'seats';" in create
    assert "if (object.autoStart != null) { yield r'auto_start';" in create
    assert "_defaults(CreateGameRequestBuilder b) => b;" in create
    assert "if (object.bid != null) { yield r'bid';" in read("blind_bid_request.dart")
    assert "int? get bid;" in read("seat.dart")
    assert "String get type;" in read("game_event.dart")
    assert "default: unhandled.add(key);" in read("seat.dart")


def test_java(tmp_path):
    read = reader("-c openapi/java.yaml", tmp_path)
    create = read("CreateGameRequest.java")
    assert "private List<SeatRequest> seats;" in create
    assert "private Map<String, Object> metadata;" in create
    assert "private Boolean autoStart;" in create
    assert "private Integer bid;" in read("BlindBidRequest.java")
    assert "private Integer bid;" in read("Seat.java")
    assert "private String type;" in read("GameEvent.java")
    assert "putAdditionalProperty(entry.getKey()" in read("Seat.java")
    assert "is not defined in" not in read("Seat.java")


def test_unity_web_request(tmp_path):
    read = reader("-c openapi/unity.yaml", tmp_path)
    assert "bool? autoStart = default" in read("CreateGameRequest.cs")
    assert "bool? nilAllowed = default" in read("RulesRequest.cs")
    assert '(Name = "bid", EmitDefaultValue = true)] public int? Bid' in read("BlindBidRequest.cs")
    assert "public int? Bid" in read("Seat.cs")
    assert "public DateTime? TurnDeadline" in read("SeatView.cs")
    assert "public string Type" in read("GameEvent.cs")
    assert "MissingMemberHandling.Error" not in read("ApiClient.cs")
