"""Events, finished hands and records, as the spec describes them."""

from spades.api.schemas.described import Described, card, flag, integer, many, moment, one, text
from spades.api.schemas.rules import ResolvedRules
from spades.api.schemas.table import (
    GameTable,
    PlayedCard,
    RecordResult,
    RunningScoreLine,
    ScoredHand,
    SeatView,
    Trick,
)
from spades.store.codec import EVENT_TYPES


def _for(field: str) -> str:
    kinds = ", ".join(f"`{kind.type}`" for kind in EVENT_TYPES if field in kind.__struct_fields__)
    return f"In {kinds}."


class GameEvent(Described):
    version = integer("1, 2, 3 … with no gap.")
    type = text("Ignore a type that you don't know.", values=[kind.type for kind in EVENT_TYPES])
    at = moment("When it happened.")
    seat = integer(_for("seat"), required=False)
    bid = integer(_for("bid"), required=False)
    card = text(_for("card"), required=False)
    accept = flag(_for("accept"), required=False)
    count = integer(_for("count"), required=False)
    enabled = flag(_for("enabled"), required=False)
    seats = many(integer(), _for("seats"), required=False)
    hand_number = integer(_for("hand_number"), required=False)
    first_seat = integer(_for("first_seat"), required=False)
    teams = many(RunningScoreLine, _for("teams"), required=False)
    winners = many(text(), _for("winners"), required=False)
    reason = text(_for("reason"), required=False)
    rematch_id = text(_for("rematch_id"), required=False)


class EventPage(Described):
    events = many(GameEvent, "In order.")
    version = integer("The next call's `after`.")
    has_more = flag("Whether more events are there already.")


class StreamUpdate(Described):
    events = many(GameEvent, "What happened since the update before.")
    view = one(SeatView, required=False)
    table = one(GameTable, required=False)


class ScoreSheet(Described):
    hands = many(ScoredHand, "A line for each finished hand.")


class HeldCards(Described):
    cards = many(card(), "One seat's cards.")


class Deal(Described):
    hands = many(HeldCards, "By seat.")


class PassedCards(Described):
    seat = integer("Who passed them, to their partner.")
    cards = many(card(), "The cards passed.")


class AnyHand(Described):
    number = integer("From 1.")
    first_seat = integer("Who bid and led first.")
    blind_seats = many(integer(), "The seats whose nil was blind.")


class FinishedHand(AnyHand):
    deal = one(Deal)
    bids = many(integer(), "By seat.")
    passes = many(PassedCards, "In order.")
    tricks = many(Trick, "All thirteen, in order.")
    tricks_taken = many(integer(), "By seat.")
    teams = many(RunningScoreLine, "Team A, then team B.")


class SeatBid(Described):
    seat = integer()
    bid = integer()


class UnfinishedHand(AnyHand):
    bids = many(SeatBid, "The bids so far, in order.")
    plays = many(PlayedCard, "The cards so far, in order.")
    deal = one(Deal, required=False)
    passes = many(
        PassedCards, "With `deal`: shown once the game is over, unless it was preset.", required=False
    )


class RecordSeat(Described):
    seat = integer()
    kind = text(values=("human", "bot", "open"))
    name = text(required=False)
    entropy = text("What this seat adds to every shuffle.", required=False)


class GameRecord(Described):
    format = text("Always `spades-record`.")
    format_version = integer("1.")
    game_id = text()
    created_at = moment("When the game was created.")
    rules = one(ResolvedRules)
    seats = many(RecordSeat, "By seat.")
    seed_hash = text("The SHA-256 of the seed, in hex.")
    seed = text("Shown once the game is over.", required=False)
    preset_hands = integer("How many of the first hands the creator fixed, rather than the seed.")
    hands = many(FinishedHand, "In order.")
    unfinished_hand = one(UnfinishedHand, required=False)
    result = one(RecordResult, required=False)
    finished_at = moment("When the game ended.", required=False)
