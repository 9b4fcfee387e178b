"""The spec's examples, taken from a game that is really played here, so that none can go stale."""

from functools import cache
from typing import Any

import msgspec

from spades.api.coaching import review_model
from spades.api.render import event_json
from spades.api.words import catalog
from spades.rules.moves import Bid, Play
from spades.rules.presets import PRESETS, resolve
from spades.rules.tally import score_hand
from spades.table.clocks.retention import Retention
from spades.table.coaching.findings import Decision, Option, Reason, Review, Subject
from spades.table.commits import commit_of
from spades.table.events import Logged
from spades.table.lobby import arranging
from spades.table.play import turns
from spades.table.records import record
from spades.table.responses.presence import presence_at
from spades.table.responses.view import own_view, rules_view, table_view
from spades.table.seat import Bot, Person
from spades.table.setup import Setup
from spades.table.table import Change, Table

GAME_ID = "k7c2v9x4tq8m1hd5r3nb"
_INVITE_CODE = "K7MQ-2XRD"
_NOW = 1_800_000_000_000

# Written out, since an API process never searches.
_WHY = Reason("contract", Option("KS", "trump", 91), Option("QD", "discard", 62))
_REVIEW = Review(Subject(3, 0), (Decision(None, 4, 4, 0), Decision(7, "QD", "KS", 31, _WHY)))

# These are tried one after another at /docs. Zoé is dealt every spade, so that her play and claim are legal.
# With free bidding the coach would prefer 12 to her 13, since that tempts the opponents to bid too.
_REQUESTS: dict[str, Any] = {
    "CreateGameRequest": {
        "seats": [{"kind": "human", "name": "Zoé"}, {"kind": "bot"}, {"kind": "bot"}, {"kind": "bot"}],
        "rules": {"preset": "standard", "target_score": 300, "bidding": "whiz"},
        "undo": True,
        "deals": [{"hands": [{"cards": [rank + suit for rank in "AKQJT98765432"]} for suit in "SHCD"]}],
    },
    "BidRequest": {"bid": 13},
    "PlayRequest": {"card": "AS"},
    "BlindNilRequest": {"accept": False},
    "BlindBidRequest": {"bid": 6},
    "PassRequest": {"cards": ["AS", "KH"]},
    "UndoRequest": {},
    "ClaimRequest": {},
    "AutopilotRequest": {"enabled": False},
    "SignalRequest": {"code": "well_played"},
    "JoinRequest": {"invite_code": _INVITE_CODE, "name": "Ana"},
    "QuickMatchRequest": {"name": "Ana", "bots_after_seconds": 20},
    "RematchRequest": {"entropy": "my lucky words"},
    "SwapRequest": {"seats": [1, 2]},
    "StartRequest": {"level": "expert"},
    "ReplaceRequest": {"kind": "human", "name": "Ana", "external_id": "user-18"},
    "ErasureRequest": {"external_id": "user-17"},
    "PauseRequest": {"seconds": 600},
    "AddTimeRequest": {"seconds": 300},
    "AdjustmentRequest": {"team": "A", "points": -20},
    "ForfeitRequest": {"teams": ["B"]},
    "ScoreRequest": {"bids": [3, 4, 2, 0], "tricks": [4, 5, 4, 0]},
}


def example_of(schema: type) -> Any:
    return (_REQUESTS | _answers())[schema.__name__]


def _token(role: str) -> str:
    return f"{role}.{GAME_ID}.0123456789abcdef.{'x' * 32}"


def _play() -> tuple[list[Change], list[Logged]]:
    """A game of one hand, in which everyone bids 3 and plays the first legal card."""
    seats = (Person("Zoé", issued_to_creator=True), Bot(), Person("Ana"), Bot())
    table = Table(GAME_ID, Setup(resolve(max_hands=1)), seats, "5eed" * 16, _NOW, _INVITE_CODE)
    change = arranging.open_table(table, _NOW)
    changes: list[Change] = []
    log: list[Logged] = []
    while True:
        commit = commit_of(change, None, b"", _NOW, Retention(*[30 * 86_400_000] * 3))
        log, table = [*log, *commit.events], commit.table
        changes.append(change._replace(table=table))
        if (turn := table.turn) is None:
            return changes, log
        move = Bid(3) if turn.action == "bid" else Play(own_view(table, turn.seat).legal_cards[0])
        change = turns.human_move(table, turn.seat, move, _NOW)


@cache
def _answers() -> dict[str, Any]:
    changes, log = _play()
    dealt, playing, finished = changes[0].table, changes[9].table, changes[-1].table
    hands = [change.finished_hand for change in changes if change.finished_hand]
    table, seat = table_view(playing, "members"), {"seat": 0, "token": _token("seat")}
    answers = {
        "GameTable": table,
        "SeatView": _plain(table) | _plain(own_view(playing, table.turn or 0)),
        "CreatedGame": {
            "game": table_view(dealt, "members"),
            "players": [seat],
            "host_token": _token("host"),
            "spectator_token": _token("spectator"),
            "invite_code": _INVITE_CODE,
        },
        "JoinedGame": {"game": table_view(dealt, "members"), **seat},
        "IssuedToken": {"token": _token("seat")},
        "ReplacedSeat": {"game": table, "token": _token("seat")},
        "Presence": presence_at(playing, ()),
        "GamePage": {"games": [table_view(finished, "members")]},
        "EventPage": {"events": [event_json(each) for each in log[5:11]], "version": 11, "has_more": True},
        "ScoreSheet": {"hands": [hand.line for hand in hands]},
        "FinishedHand": record.hand_view(finished.setup.rules, hands[0]),
        "GameRecord": record.record_of(finished, hands),
        "Hint": {"card": "QH", "reason": catalog("en", "hints")["only_card"]},
        "Review": review_model(_REVIEW, "en"),
        "Erasure": _REQUESTS["ErasureRequest"],
        "HandScore": {"teams": score_hand(resolve(), **_REQUESTS["ScoreRequest"])},
        "PresetList": {"presets": [{"name": "standard", "rules": rules_view(PRESETS["standard"])}]},
    }
    return {name: _plain(answer) for name, answer in answers.items()}


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
