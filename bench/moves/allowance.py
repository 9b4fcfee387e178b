"""The most that each kind of call can store, and so what one address can store in an hour."""

import uuid

from bench.moves import rigs
from spades.rules.options import Rules
from spades.rules.shuffle import shuffled_deal
from spades.server.settings import Settings
from tests.support.client import CALLS, HUMAN, OPEN, Client, Game, ok
from tests.support.processes import eventually

COUNT = 200
MOST_MOVES_A_GAME = 100 * 56
_LONGEST = {"name": "🂡" * 40, "entropy": "🂡" * 64}


async def allowance():
    """Redis memory for the largest call of each limited kind and for a move, and for an hour of them."""
    limits = Settings()
    with rigs.spades(rate_limits="off", allow_anonymous="on") as rig, Client(rig.urls[0]) as http:

        def bytes_for(call, count=COUNT):
            def stored():
                keys = set(rig.redis.client.scan_iter("*", 10_000))
                return sum(rig.redis.client.memory_usage(key, samples=0) or 0 for key in keys)

            before = stored()
            for number in range(count):
                call(number)
            return (stored() - before) / count

        deals = [{"hands": [{"cards": cards} for cards in shuffled_deal(Rules(), "", [""] * 4, 1)]}]
        largest = {"seats": [HUMAN | _LONGEST] * 4, "deals": deals * 100, "metadata": {"": "x" * 2030}}
        lobby, played = http.create([HUMAN, OPEN, OPEN, OPEN]), http.create(rules={"max_hands": 1})
        played.play_out()
        reviewed = [http.create(rules={"max_hands": 1}) for _ in range(5)]
        for game in reviewed:
            game.play_out()
        eventually(lambda: not rig.redis.client.keys("*:due:packing"))

        def join_and_leave(_):
            guest = Game(http, ok(http.post("/v1/join", {"invite_code": lobby.invite_code}, key=_key()), 201))
            ok(guest.post("/leave", seat=1, key=_key()), 204)

        def review(number):
            game, seat = reviewed[number // 4], number % 4
            game.post("/hands/1/review", seat=seat, key=_key())
            assert ok(game.get("/hands/1/review?wait=30", seat))["status"] == "ready"

        endless = http.create(rules={"preset": "custom", "target_score": 2000})

        def move(_):
            view = endless.view(endless.table()["turn"])
            body = {"bid": 13} if view["legal_bids"] else {"card": view["legal_cards"][0]}
            ok(endless.post(CALLS[view["action"]], body, view["seat"], key=_key()))

        a_minute = {
            "create": (
                limits.creates_per_minute,
                bytes_for(lambda _: ok(http.post("/v1/games", largest, key=_key()), 201)),
            ),
            "join": (limits.requests_per_minute, bytes_for(join_and_leave)),
            "arrange": (
                limits.requests_per_minute,
                bytes_for(lambda _: ok(lobby.post("/swap", {"seats": [2, 3]}, lobby.host, key=_key()))),
            ),
            "receipt": (
                limits.requests_per_minute,
                bytes_for(lambda _: played.post("/hands/1/review", key=_key())),
            ),
            "review": (limits.reviews_per_minute, bytes_for(review, 4 * len(reviewed))),
            "move": (limits.creates_per_minute * MOST_MOVES_A_GAME, bytes_for(move, MOST_MOVES_A_GAME)),
        }
    return {
        kind: {"bytes": size, "mb_an_hour": 60 * calls * size / 1e6}
        for kind, (calls, size) in a_minute.items()
    }


def _key():
    return str(uuid.uuid4())
