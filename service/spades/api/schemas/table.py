"""The table and the view, as the spec describes them."""

from typing import get_args

from marshmallow import fields

from spades.api.schemas.described import Described, card, flag, integer, many, moment, one, text
from spades.api.schemas.rules import ResolvedRules
from spades.rules.ending import Reason
from spades.rules.moves import Action
from spades.table.seat import Level
from spades.table.table import Status


class PlayedCard(Described):
    seat = integer()
    card = card()


class Trick(Described):
    winner = integer("The seat that took it.")
    plays = many(PlayedCard, "The lead first.")


class ScoreLine(Described):
    team = text("`A` or `B`.")
    contract_points = integer("For making or missing the contract.")
    nil_points = integer("For nils made or failed.")
    bag_points = integer("One for each new bag.")
    bag_penalty = integer("0 or negative.")
    points = integer("The sum of the four above.")
    bags = integer("What the team carries on.")


class RunningScoreLine(ScoreLine):
    score = integer("The team's running score.")


class ScoredHand(Described):
    number = integer("The hand's number, from 1.")
    bids = many(integer(), "By seat.")
    blind_seats = many(integer(), "The seats whose nil was blind.")
    tricks = many(integer(), "Tricks taken, by seat.")
    teams = many(RunningScoreLine, "Team A, then team B.")


class Occupant(Described):
    seat = integer("0 to 3, clockwise.")
    team = text("`A` for seats 0 and 2, `B` for 1 and 3.")
    kind = text(values=("human", "bot", "open"))
    name = text("Absent for an open seat, and after an erasure.", required=False)
    level = text("A bot's strength.", required=False, values=get_args(Level))
    external_id = text("Shown only to a caller with a credential.", required=False)


class Seat(Occupant):
    tricks = integer("Taken in this hand.")
    cards_left = integer("How many cards it holds.")
    bid = integer("Absent until the seat has bid; 0 is nil.", required=False)
    blind_nil = flag("True if the bid is a blind nil.", required=False)
    entropy = text("What this seat adds to every shuffle.", required=False)
    issued_to_creator = flag("True if whoever created the game was given this seat's token.", required=False)
    autopilot = flag("For a human: whether a bot is playing the seat.", required=False)
    resigned = flag("True once this player has resigned.", required=False)
    may_start = flag("True for the player who may start a rematch early.", required=False)


class Team(Described):
    team = text("`A` or `B`.")
    score = integer("After the last finished hand.")
    bags = integer("Overtricks that count towards the next penalty.")
    bid = integer("The sum of its bids so far.")
    tricks = integer("Taken in this hand.")
    tricks_needed = integer("How many more make the contract.")


class PlayerResult(Occupant):
    left = flag("Whether they left before the end.")
    bot_moves = integer("How many of their moves a bot made.")


class RecordResult(Described):
    winners = many(text(), "The winning team, or both.")
    reason = text(values=get_args(Reason))


class GameResult(RecordResult):
    players = many(PlayerResult, "All who played, bots and those who left included.")


# Not `Table`, which SwiftUI and Flutter both have.
class GameTable(Described):
    id = text("The `game_id` of every call about this game.")
    version = integer("That of the newest event.")
    status = text(values=get_args(Status))
    rules = one(ResolvedRules)
    visibility = text(values=("private", "public"))
    assistance = flag("Whether hints and chosen autopilot are allowed.")
    bot_delay_ms = integer("How long a bot waits before it moves.")
    preset_deals = flag("Whether the creator fixed some of the deals.")
    seed_hash = text("The SHA-256 of the seed that every deal derives from, in hex.")
    seed = text("Shown once the game is over.", required=False)
    created_at = moment("When the game was created.")
    hand_number = integer("From 1; 0 in the lobby.")
    first_seat = integer("Who bids and leads first in this hand.")
    turn = integer("The seat to act. Absent in the lobby and once the game is over.", required=False)
    action = text("What the turn awaits.", required=False, values=get_args(Action))
    seats = many(Seat, "By seat.")
    teams = many(Team, "Team A, then team B.")
    trick = many(PlayedCard, "The cards on the table, the lead first.")
    last_trick = one(Trick, required=False)
    last_hand = one(ScoredHand, required=False)
    played_cards = many(card(), "This hand's cards, in the order played.")
    spades_broken = flag("Whether spades are broken in this hand.")
    spades_played = integer("How many spades have been played in this hand.")
    turn_seconds = integer("The time for a move. Absent with no clock.", required=False)
    turn_deadline = moment("When a bot will make the awaited move.", required=False)
    server_time = moment("With a clock: the time to count down from.", required=False)
    bots_at = moment("In a quick-match lobby: when bots will fill the open seats.", required=False)
    expires_at = moment("When the game is deleted if nothing happens. Absent if never.", required=False)
    finished_at = moment("When the game ended.", required=False)
    result = one(GameResult, required=False)
    rematch_of = text("The id of the game that this is a rematch of.", required=False)
    rematch_id = text("The id of this game's rematch, once someone has asked for it.", required=False)
    invite_code = text("Shown to the players, the host and the API key.", required=False)
    metadata = fields.Dict(metadata={"description": "The creator's own. Shown only with a credential."})


class SeatView(GameTable):
    seat = integer("Your seat.")
    hand = many(
        card(), "Spades, hearts, clubs, diamonds, each high to low. Empty until a blind nil is decided."
    )
    legal_bids = many(integer(), "Empty unless a bid is awaited from you.")
    legal_cards = many(card(), "What you may play or pass. Empty off turn.")
    passed_cards = many(card(), "What you passed to your partner in this hand.", required=False)
    received_cards = many(card(), "What your partner passed to you in this hand.", required=False)
