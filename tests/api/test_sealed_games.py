"""Whatever happens at a sealed table, only the key learns the seed, or a card that a seat did not see."""

import random
from collections import defaultdict

import msgspec
import pytest

from spades.store.formats import codec
from spades.table.play import turns
from spades.table.table import Change
from tests.support.cards import cards_in, random_move
from tests.support.client import BOT, CALLS, HUMAN, ok, simple_move

SEED = "0123456789abcdef" * 4
READS = ("", "/view", "/events?limit=1000", "/hands", "/hands/1", "/hands/2", "/record?with=events", "/hint")
READS += ("/hands/1/review", "/spectator-token", "/rematch", "/rematch/spectator-token", "/presence")
RULES = [
    {"nil_pass": 2, "preset": "custom"},
    {"preset": "street"},
    {"preset": "traditional", "blind_nil": "always"},
    {"variant": "solo"},
    {"variant": "three_player"},
]


@pytest.mark.parametrize("ending", ["/resign", "/forfeit", "/abort"])
@pytest.mark.parametrize(
    "rules", [RULES[0], *(pytest.param(each, marks=pytest.mark.slow) for each in RULES[1:])]
)
def test_no_call_event_webhook_or_refusal_tells_more_than_the_seat_saw(redis, make_app, rules, ending):
    hooks = {"webhook_url": "http://127.0.0.1:9/", "webhook_types": "all", "webhook_secret": "whsec_c2VhbGVk"}
    app, rng = make_app(redis.url, **hooks), random.Random(f"{rules} {ending}")
    seats = [HUMAN, HUMAN, BOT, HUMAN][: 3 if rules.get("variant") == "three_player" else 4]
    game = app.create(seats, app.key, seed=SEED, rules=rules, late_join=True)
    onlookers, game.spectator = [game.spectator, game.host, None], None
    on_the_table, held = set(), defaultdict(set)

    def look(times):
        table = app.store.games.load(game.id).snapshot.table
        if table.game.last_trick:
            on_the_table.update(play.card for play in table.game.last_trick.plays)
        on_the_table.update(table.game.hand.played)
        for seat, token in game.tokens.items():
            if seat not in table.game.hand.face_down and not table.is_watching(seat):
                held[token].update(table.game.hand.held[seat])
        for token in rng.choices([*game.tokens.values(), *onlookers], k=times):
            tail, body = rng.choice(
                [
                    *((tail, None) for tail in READS),
                    ("/hands/1/review", {}),
                    ("/passes", {"cards": ["BJ", "LJ", "2C", "2D"]}),
                ]
            )
            text = (game.get(tail, token) if body is None else game.post(tail, body, token)).text
            seen = set() if token in onlookers[::2] else on_the_table | held[token]
            # A finished hand has every card, so it would show by who held which.
            assert SEED not in text and '"deal"' not in text and '"decisions"' not in text, tail
            assert cards_in(text) <= seen, tail
        return table

    for step in range(rng.choice((20, 75))):
        table = look(2)
        if step == 8:
            game.join()
        elif table.turn and table.plays_manually(table.turn.seat):
            view = game.view(table.turn.seat)
            ok(game.post(CALLS[view["action"]], simple_move(view), table.turn.seat))
        else:
            # One move at a time, so that each card is seen on the table.
            app.tables.change(
                game.id,
                lambda table, now: (
                    turns.bot_move(table, table.turn.seat, random_move(table, rng), now)
                    if table.turn
                    else Change(table)
                ),
            )
    for who in list(game.tokens) if ending == "/resign" else [app.key]:
        game.post(
            ending,
            {"teams": ["A", "B", "C"][: len(seats) - 1 if "variant" in rules else 1]}
            if ending == "/forfeit"
            else None,
            who,
        )
    game.post("/rematch")
    assert look(60).finished

    webhooks = [
        codec.PENDING_WEBHOOK.decode(redis.client.get(key)).as_webhook()
        for key in redis.client.keys("*:notice:*")
    ]
    sent = msgspec.json.encode(webhooks).decode()
    assert ("game_finished" in sent, SEED in sent, cards_in(sent)) == (True, False, set())
