"""The other answers, as the spec describes them."""

from spades.api.problems import CODES
from spades.api.schemas.described import Described, card, flag, integer, many, one, text
from spades.api.schemas.rules import ResolvedRules
from spades.api.schemas.table import GameTable, ScoreLine


class IssuedToken(Described):
    token = text("A seat token. Send it as `Authorization: Bearer …`.")


class SeatToken(IssuedToken):
    seat = integer()


class CreatedGame(Described):
    game = one(GameTable)
    players = many(SeatToken, "A token for each human seat.")
    host_token = text("Arranges the lobby, starts and deletes the game. It sees no hand.")
    spectator_token = text("Reads the table, its events and its finished hands.")
    invite_code = text("Lets others join the open seats.")


class JoinedGame(SeatToken):
    game = one(GameTable)


class GamePage(Described):
    games = many(GameTable, "The newest first; with `finished_after`, the earliest finished first.")
    next_cursor = text("Absent on the last page.", required=False)


class Hint(Described):
    reason = text("Why, in English or French by `Accept-Language`.")
    bid = integer("If a bid is awaited.", required=False)
    card = text("If a card is awaited.", required=False)
    accept = flag("If a decision on a blind nil is awaited.", required=False)
    cards = many(text(), "If a pass is awaited.", required=False)


class Erasure(Described):
    external_id = text("The id that is no longer stored.")


class HandScore(Described):
    teams = many(ScoreLine, "Team A, then team B.")


class Preset(Described):
    name = text("What to send as `rules.preset`.")
    rules = one(ResolvedRules)


class PresetList(Described):
    presets = many(Preset, "`standard` first.")


class FieldError(Described):
    field = text("Its path in the body, such as `seats.1.name`; or a query parameter or header.")
    message = text("What to send instead.")


class Problem(Described):
    type = text("`urn:spades:problem:` and the code.")
    title = text()
    status = integer("The HTTP status.")
    detail = text("What to do, in English or French by `Accept-Language`.")
    code = text("What to switch on.", values=[code for codes in CODES.values() for code in codes])
    errors = many(FieldError, "With status 422: up to 20 faults.", required=False)
    legal_bids = many(integer(), "With `illegal_bid`.", required=False)
    legal_cards = many(card(), "With `card_not_in_hand`, `must_follow_suit` and `spades_not_broken`.", False)
