"""A game: hands in a row. A move gives a new game and what happened, or raises a refusal."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from spades.rules import bidding, blind, events, passing, tricks
from spades.rules.cards import Card, Deal
from spades.rules.ending import Outcome, outcome_of
from spades.rules.events import Event
from spades.rules.frozen import Frozen, put
from spades.rules.hand import Hand, Trick
from spades.rules.moves import Action, Bid, BlindBid, Move, Pass, Play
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


class Adjustment(Frozen):
    """A director's change to a score, made during this hand."""

    team: int
    points: int
    hand_number: int


class Game(Frozen, omit_defaults=True, dict=True, gc=True):
    """Only the current hand is here, so a move costs the same however long the game has run."""

    hand: Hand
    last_trick: Trick | None = None
    last_hand: SheetLine | None = None
    outcome: Outcome | None = None
    # By team, before the first hand.
    first_scores: tuple[int, ...] = (0, 0)
    first_bags: tuple[int, ...] = (0, 0)
    resignations: tuple[Resignation, ...] = ()
    # Who bid first in the first hand.
    drawn_seat: int = 0
    # In a timed game: the hand that was being played when the time ran out.
    time_up_in: int | None = None
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def scores(self) -> tuple[int, ...]:
        scores = self.scores_at_the_deal
        for each in self.adjustments:
            if self.last_hand is None or each.hand_number > self.last_hand.number:
                scores = put(scores, each.team, scores[each.team] + each.points)
        return scores

    @property
    def scores_at_the_deal(self) -> tuple[int, ...]:
        return tuple([team.score for team in self.last_hand.teams]) if self.last_hand else self.first_scores

    @property
    def bags(self) -> tuple[int, ...]:
        return tuple([team.bags for team in self.last_hand.teams]) if self.last_hand else self.first_bags

    def sets_of(self, team: int) -> int:
        """How often the team has been set. That is counted only under `sets_to_lose`."""
        return (self.last_hand.teams[team].sets or 0) if self.last_hand else 0

    @property
    def resigned(self) -> tuple[int, ...]:
        return tuple([each.team for each in self.resignations])

    def resigned_before(self, hand_number: int) -> tuple[int, ...]:
        return tuple([each.team for each in self.resignations if each.hand_number < hand_number])

    @cached_property  # a move asks for it a dozen times
    def turn(self) -> Turn | None:
        hand = self.hand
        if self.outcome:
            return None
        if None in hand.bids:
            seat = hand.bidder
            return _turn(seat, hand.blind_action if seat in hand.face_down else "bid")
        if hand.passers:
            return _turn(hand.passers[0], "pass")
        return _turn((hand.leader + len(hand.played)) % len(hand.held), "play")


class Step(NamedTuple):
    game: Game
    events: tuple[Event, ...]
    finished_hand: FinishedHand | None = None


def before_the_deal(rules: Rules, scores: tuple[int, ...] = (), bags: tuple[int, ...] = ()) -> Game:
    variant = variant_of(rules)
    no_hand, nothing = Hand.dealt(0, 0, ((),) * variant.size), (0,) * len(variant.teams)
    return Game(no_hand, first_scores=scores or nothing, first_bags=bags or nothing)


def start(
    rules: Rules,
    dealer: Dealer,
    scores: tuple[int, ...] = (),
    bags: tuple[int, ...] = (),
    drawn_seat: int = 0,
) -> Step:
    game = replace(before_the_deal(rules, scores, bags), drawn_seat=drawn_seat)
    game = at_the_deal(rules, game, 1, dealer(1))
    return Step(game, (events.HandDealt(1, game.hand.first_seat),))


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
            hand = blind.after_bid(rules, bidding.bid(rules, game.hand, seat, bid), seat)
            happened = (events.BidMade(seat, bid),)
        case BlindBid():
            hand = blind.decide(rules, game.hand, seat, move.bid)
            decided = events.BlindNilDecided if move.action == "blind_nil" else events.BlindBidDecided
            happened = (decided(seat, move.bid is not None),)
            if move.bid is not None:
                happened += (events.BidMade(seat, move.bid),)
        case Pass(cards):
            hand = passing.pass_cards(rules, game.hand, seat, cards)
            return Step(replace(game, hand=hand), (events.CardsPassed(seat, len(cards)),))
    return Step(replace(game, hand=passing.owe_passes(rules, hand)), happened)


def resign(game: Game, team: int) -> Game:
    return replace(game, resignations=(*game.resignations, Resignation(team, game.hand.number)))


def adjust(game: Game, team: int, points: int) -> Game:
    return replace(game, adjustments=(*game.adjustments, Adjustment(team, points, game.hand.number)))


def call_time(game: Game) -> Game:
    return replace(game, time_up_in=game.time_up_in or game.hand.number)


def at_the_deal(rules: Rules, game: Game, number: int, deal: Deal) -> Game:
    """The game with this hand just dealt. Resignations and adjustments during that hand don't count."""
    first = 0 if rules.first_seat == "fixed" else (game.drawn_seat + number - 1) % variant_of(rules).size
    hand = Hand.dealt(number, first, tuple(map(deck_of(rules).sorted, deal)))
    if bidding.is_unbid(rules, number):
        return replace(game, hand=replace(hand, bids=()))
    return replace(game, hand=blind.offer(rules, hand, game.scores_at_the_deal, game.resigned_before(number)))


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
        score_team(
            rules, team, bids, hand.tricks, hand.blind_seats, game.bags[team], score, game.sets_of(team)
        )
        for team, score in enumerate(game.scores)
    )
    line = SheetLine(hand.number, bids, hand.blind_seats, hand.tricks, teams)
    finished = FinishedHand(line, hand.first_seat, hand.deal, hand.passes, hand.played)
    game = replace(game, last_hand=line)
    happened += (events.HandScored(hand.number, teams),)

    if outcome := outcome_of(rules, line, game.resigned, game.time_up_in is not None):
        happened += (events.GameFinished(outcome.winners, outcome.reason),)
        return Step(replace(game, outcome=outcome), happened, finished)
    game = at_the_deal(rules, game, hand.number + 1, dealer(hand.number + 1))
    return Step(game, (*happened, events.HandDealt(game.hand.number, game.hand.first_seat)), finished)
