"""Random games, as brief sockets are sent them. With each message is the view that it stands for."""

import json
import random

from spades.api.sockets import messages
from spades.api.sockets.brief import BriefUpdates
from spades.live.subscription import Update
from spades.rules.presets import resolve
from spades.rules.shuffle import shuffled_deal
from spades.rules.variant import variant_of
from spades.table.access import Caller
from spades.table.responses.times import moment
from tests.support import contract
from tests.support.client import BOT, CALLS, HUMAN, ok

MOST_CHANGES = 130


class Listener:
    """Stands for one socket."""

    def __init__(self, app, game, seat):
        self.app, self.game, self.seat = app, game, seat
        self.caller = Caller("spectator" if seat is None else "seat")
        self.has_clock = "turn_seconds" in game.table()
        self.brief, self.cursor, self.transcript = BriefUpdates(), game.table()["version"], []

    def catch_up(self):
        games = self.app.store.games
        snapshot, _, events = games.load(self.game.id, None, self.cursor, 1000)
        self.cursor = snapshot.table.version
        now = games.now(self.game.id) if self.has_clock else None
        update = Update(snapshot, events, self.seat, self.cursor, moment(now))
        whole = json.loads(messages.of_news(update, self.caller))
        sent = json.loads(self.brief.message(update, self.caller) or "null") or whole
        contract.validator(f"#/components/schemas/Socket{sent['type'].title()}").validate(sent)
        only_moves = {event["type"] for event in sent["events"]} <= {"bid_made", "card_played", "trick_won"}
        assert (sent["type"] == "moves") == (only_moves and bool(self.transcript)), sent
        self.transcript.append({"sent": sent, "view": whole.get("view") or whole["table"]})


def transcripts(app, rules, seed, with_latecomer=False):
    """One for each person and one for a spectator, who is sometimes sent several changes at once."""
    rng = random.Random(seed)
    game = _new_game(app, rules, rng, with_latecomer)
    if with_latecomer:
        game.join()
    listeners = [Listener(app, game, seat) for seat in (*game.tokens, None)]
    for _ in range(MOST_CHANGES):
        for listener in listeners:
            if listener.seat is not None or not listener.transcript or rng.random() < 0.5:
                listener.catch_up()
        if "turn" not in (table := game.table()):
            break
        _change(app, game, table["turn"], rng)
    return [
        {"name": f"{json.dumps(rules)}, seed {seed}, seat {each.seat}", "transcript": each.transcript}
        for each in listeners
    ]


def with_every_field(app):
    """Transcripts in which each field of a `moves` message is sent."""
    # A partner's bid can rule a blind nil out, which turns the cards face up with no event of its own.
    rules = {"preset": "custom", "bidding": "suicide", "blind_nil": "always", "nil_pass": 2, "max_hands": 2}
    recorded = [each for seed in range(6) for each in transcripts(app, rules, seed)]
    sent = {name for each in recorded for line in each["transcript"] for name in line["sent"]}
    assert sent >= contract.SPEC["components"]["schemas"]["SocketMoves"]["properties"].keys()
    return recorded


def _new_game(app, rules, rng, late_join):
    resolved = resolve(**rules)
    variant = variant_of(resolved)
    deals = [shuffled_deal(resolved, str(rng.random()), [""] * variant.size, number) for number in (1, 2, 3)]
    is_alone = rng.random() < 0.3 or late_join
    return app.create(
        [HUMAN, *[BOT if is_alone else HUMAN] * (variant.size - 1)],
        rules=rules,
        undo=is_alone and not late_join,
        late_join=late_join,
        deals=[{"hands": [{"cards": cards} for cards in deal]} for deal in deals],
        # Far enough behind to be offered a blind bid.
        start={"scores": [0, *[100] * (len(variant.teams) - 1)]} if resolved.target_score > 100 else None,
        **rng.choice([{}, {"turn_seconds": 600, "bank_seconds": 3600}]),
    )


def _change(app, game, seat, rng):
    if seat not in game.tokens or "turn" not in (view := game.view(seat)):
        assert app.attend(game)
        return
    if "bank_seconds" in view and rng.random() < 0.05:
        app.beat()
        app.let_pass(610)
        app.beat()
    if view.get("can_undo") and rng.random() < 0.1:
        ok(game.post("/undo", {}, seat))
    else:
        ok(game.post(CALLS[view["action"]], _any_move(view, rng), seat))


def _any_move(view, rng):
    match view["action"]:
        case "bid":
            return {"bid": rng.choice(view["legal_bids"][:5] + view["legal_bids"][:1])}
        case "blind_bid":
            return {"bid": rng.choice([None, None, *view["legal_bids"][:2]])}
        case "blind_nil":
            return {"accept": rng.random() < 0.3}
        case "pass":
            return {"cards": rng.sample(view["legal_cards"], view["pass_count"])}
    return {"card": rng.choice(view["legal_cards"])}
