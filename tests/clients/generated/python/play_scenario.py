"""See ../scenario.py."""

import sys

from spades_client import AuthenticatedClient, Client
from spades_client.api.games import create_game
from spades_client.api.live import get_view, list_events
from spades_client.api.play import decide_blind_bid, make_bid, play_card
from spades_client.models import BidRequest, BlindBidRequest, CreateGameRequest, PlayRequest, RulesRequest
from spades_client.types import UNSET

URL = sys.argv[1]
anyone = Client(URL)


def create(**options):
    return create_game.sync(client=anyone, body=CreateGameRequest(**options))


def seat_in(created):
    return AuthenticatedClient(URL, created.players[0].token)


def show(value):
    return "absent" if value is UNSET else str(value).lower()


print("empty create:", create().game.status)
rules = create(rules=RulesRequest(preset="jokers", target_score=300)).game.rules
print(
    f"jokers to 300: target {rules.target_score}, nil {show(rules.nil_allowed)},",
    f"ten for 200 {show(rules.ten_for_200)}, least bid {rules.min_team_bid}",
)
for name in ("assistance", "auto_start", "late_join", "rematch", "signals", "undo"):
    tables = [create(**{name: on}).game for on in (UNSET, True, False)]
    print(name, "left out, on, off:", *(show(getattr(table, name)) for table in tables))
for name in ("nil_allowed", "ten_for_200", "cap_team_bid"):
    tables = [create(rules=RulesRequest(**{name: on})).game for on in (UNSET, True, False)]
    print(name, "left out, on, off:", *(show(getattr(table.rules, name)) for table in tables))
print("a grace of 0:", create(grace_seconds=0).game.grace_seconds)

blind = create(rules=RulesRequest(blind_bid="always", blind_nil="always"))
print(f"before a bid: bid {show(blind.game.seats[0].bid)}, deadline {show(blind.game.turn_deadline)}")
seat = decide_blind_bid.sync(blind.game.id, client=seat_in(blind), body=BlindBidRequest(bid=0)).seats[0]
print(f"a blind bid of 0: bid {show(seat.bid)}, blind nil {show(seat.blind_nil)}")

created = create(rules=RulesRequest(max_hands=1))
me, game_id = seat_in(created), created.game.id
problem = make_bid.sync(game_id, client=me, body=BidRequest(bid=14))
print("a bid of 14:", problem.status, problem.code, problem.errors[0].field)

make_bid.sync(game_id, client=me, body=BidRequest(bid=3))
cards = 0
while (view := get_view.sync(game_id, client=me, wait=5)).turn is not UNSET:
    if view.turn == view.seat:
        play_card.sync(game_id, client=me, body=PlayRequest(card=view.legal_cards[0]))
        cards += 1
print(f"a whole hand: {cards} cards, {view.status}")
print("last event:", list_events.sync(game_id, client=me).events[-1].type_)
