"""A game: hands in a row. A move gives a new game and what happened, or raises a refusal."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from spades.rules import bidding, events, passing, tricks
from spades.rules.cards import Card, Deal
from spades.rules.ending import Outcome, outcome_after
from spades.rules.events import Event
from spades.rules.frozen import Frozen
from spades.rules.hand import Hand, Trick
from spades.rules.moves import Action, Bid, BlindNil, Move, Pass, Play
from spades.rules.options import Rules
from spades.rules.refusals import GameOver, NotYourTurn, WrongPhase
from spades.rules.scoring import score_team
from spades.rules.sheet import FinishedHand, SheetLine
from spades.rules.variant import deck_of, variant_of

# Gives the cards of the hand with this number.
Dealer = Callable[[int], Deal]


class Turn(NamedTuple):
    seat: int
    action: Action


# Every view and every decision asks for the turn, so each is made only once.
_turn = cache(Turn)


class Resignation(Frozen):
    team: int
    hand_number: int


class Game(Frozen, omit_defaults=True):
    """Only the current hand is here, so a move costs the same however long the game has run."""

    hand: Hand
    last_trick: Trick | None = None
    last_hand: SheetLine | None = None
    outcome: Outcome | None = None
    # By team, before the first hand.
    first_scores: tuple[int, ...] = (0, 0)
    first_bags: tuple[int, ...] = (0, 0)
    resignations: tuple[Resignation, ...] = ()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([team.score for team in self.last_hand.teams]) if self.last_hand else self.first_scores

    @property
    def bags(self) -> tuple[int, ...]:
        return tuple([team.bags for team in self.last_hand.teams]) if self.last_hand else self.first_bags

    @property
    def resigned(self) -> tuple[int, ...]:
        return tuple([each.team for each in self.resignations])

    def resigned_before(self, hand_number: int) -> tuple[int, ...]:
        return tuple([each.team for each in self.resignations if each.hand_number < hand_number])

    @property
    def turn(self) -> Turn | None:
        hand = self.hand
        if self.outcome:
            return None
        if None in hand.bids:
            seat = (hand.first_seat - hand.bids.count(None)) % len(hand.held)
            return _turn(seat, "blind_nil" if seat in hand.face_down else "bid")
        if hand.passers:
            return _turn(hand.passers[0], "pass")
        return _turn((hand.leader + len(hand.played)) % len(hand.held), "play")


class Step(NamedTuple):
    game: Game
    events: tuple[Event, ...]
    finished_hand: FinishedHand | None = None


def start(rules: Rules, dealer: Dealer, scores: tuple[int, ...] = (), bags: tuple[int, ...] = ()) -> Step:
    nothing = (0,) * len(variant_of(rules).teams)
    hand = _deal(rules, dealer, 1, scores or nothing)
    game = Game(hand, first_scores=scores or nothing, first_bags=bags or nothing)
    return Step(game, (events.HandDealt(hand.number, hand.first_seat),))


def make_move(rules: Rules, game: Game, seat: int, move: Move, dealer: Dealer) -> Step:
    turn = game.turn
    if turn is None:
        raise GameOver
    if move.action != turn.action:
        raise WrongPhase(turn.action)
    if seat != turn.seat:
        raise NotYourTurn(turn=turn.seat)

    happened: tuple[Event, ...]
    match move:
        case Play(card):
            return _play(rules, game, seat, card, dealer)
        case Bid(bid):
            hand, happened = bidding.bid(rules, game.hand, seat, bid), (events.BidMade(seat, bid),)
        case BlindNil(accept):
            hand = bidding.decide_blind_nil(rules, game.hand, seat, accept)
            happened = (events.BlindNilDecided(seat, accept),)
            if accept:
                happened += (events.BidMade(seat, bidding.NIL),)
        case Pass(cards):
            hand = passing.pass_cards(rules, game.hand, seat, cards)
            return Step(replace(game, hand=hand), (events.CardsPassed(seat, len(cards)),))
    return Step(replace(game, hand=passing.owe_passes(rules, hand)), happened)


def resign(game: Game, team: int) -> Game:
    return replace(game, resignations=(*game.resignations, Resignation(team, game.hand.number)))


def dealt_again(rules: Rules, game: Game, number: int, deal: Deal) -> Game:
    """At the deal of this hand, with the game's scores. Those who resigned since were still in it then."""
    return replace(game, hand=_deal(rules, lambda _: deal, number, game.scores, game.resigned_before(number)))


def end_early(game: Game, outcome: Outcome) -> Step:
    return Step(replace(game, outcome=outcome), (events.GameFinished(outcome.winners, outcome.reason),))


def _play(rules: Rules, game: Game, seat: int, card: Card, dealer: Dealer) -> Step:
    hand, trick = tricks.play(rules, game.hand, seat, card)
    played = events.CardPlayed(seat, card)
    if trick is None:
        return Step(replace(game, hand=hand), (played,))
    game, happened = replace(game, hand=hand, last_trick=trick), (played, events.TrickWon(trick.winner))
    return Step(game, happened) if hand.held[seat] else _finish_hand(rules, game, happened, dealer)


def _finish_hand(rules: Rules, game: Game, happened: tuple[Event, ...], dealer: Dealer) -> Step:
    hand = game.hand
    bids = tuple(bid for bid in hand.bids if bid is not None)
    teams = tuple(
        score_team(rules, team, bids, hand.tricks, hand.blind_seats, game.bags[team], game.scores[team])
        for team in range(len(game.scores))
    )
    line = SheetLine(hand.number, bids, hand.blind_seats, hand.tricks, teams)
    finished = FinishedHand(line, hand.first_seat, hand.deal, hand.passes, hand.played)
    game = replace(game, last_hand=line)
    happened += (events.HandScored(hand.number, teams),)

    if outcome := outcome_after(rules, hand.number, game.scores, game.resigned):
        happened += (events.GameFinished(outcome.winners, outcome.reason),)
        return Step(replace(game, outcome=outcome), happened, finished)
    hand = _deal(rules, dealer, hand.number + 1, game.scores, game.resigned)
    happened += (events.HandDealt(hand.number, hand.first_seat),)
    return Step(replace(game, hand=hand), happened, finished)


def _deal(
    rules: Rules, dealer: Dealer, number: int, scores: tuple[int, ...], resigned: tuple[int, ...] = ()
) -> Hand:
    deal = tuple(map(deck_of(rules).sorted, dealer(number)))
    first = bidding.first_seat(rules, number)
    return Hand.dealt(number, first, deal, bidding.offered_blind_nil(rules, scores, resigned))
