"""All that a bot knows: the public table and its own cards."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import msgspec

from spades.rules.bidding import is_nil, is_unbid
from spades.rules.cards import SPADES, SUITS, Card, Cards
from spades.rules.deck import Deck
from spades.rules.hand import PlayedCard, Trick
from spades.rules.moves import Action
from spades.rules.options import Rules
from spades.rules.scoring import nil_stake, overtricks
from spades.rules.tricks import tricks_in
from spades.rules.variant import Variant, deck_of, variant_of
from spades.table.responses.models import OwnModel, TableModel
from spades.table.responses.view import own_view, table_view
from spades.table.seat import Level
from spades.table.table import Table

_MOSTLY_EXPERT = 5


@dataclass(frozen=True)
class Position:
    """The game as the seat on turn sees it. Scores and bags are by team, bids and tricks by seat."""

    rules: Rules
    # None where a person sits.
    levels: tuple[Level | None, ...]
    hand_number: int
    first_seat: int
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    # Counted only under `sets_to_lose`.
    sets: tuple[int, ...]
    # Where each plays alone: those who have resigned, and can't win whatever they score.
    resigned: tuple[int, ...]
    # Empty in an unbid hand.
    bids: tuple[int | None, ...]
    blind_seats: tuple[int, ...]
    tricks: tuple[int, ...]
    played: Cards
    spades_broken: bool
    action: Action
    seat: int
    # Spades, hearts, clubs, diamonds, each from high to low.
    held: Cards
    legal_bids: tuple[int, ...]
    legal_cards: Cards
    passed: Cards
    received: Cards
    # How many cards to pass, while a pass is awaited.
    pass_count: int

    @classmethod
    def of(cls, table: TableModel, own: OwnModel) -> Self:
        if table.action is None or table.turn != own.seat:
            raise ValueError(f"it is not the turn of seat {own.seat}")
        is_alone = len(table.teams) == len(table.seats)
        rules = msgspec.convert(table.rules, Rules)
        return cls(
            rules=rules,
            levels=tuple(_level_played(seat.level, seat.strength) for seat in table.seats),
            hand_number=table.hand_number,
            first_seat=table.first_seat,
            scores=tuple(team.score for team in table.teams),
            bags=tuple(team.bags for team in table.teams),
            sets=tuple(team.sets or 0 for team in table.teams),
            resigned=tuple(seat.seat for seat in table.seats if seat.resigned and is_alone),
            bids=() if is_unbid(rules, table.hand_number) else tuple(seat.bid for seat in table.seats),
            blind_seats=tuple(seat.seat for seat in table.seats if seat.blind_nil or seat.blind_bid),
            tricks=tuple(seat.tricks for seat in table.seats),
            played=table.played_cards,
            spades_broken=table.spades_broken,
            action=table.action,
            seat=own.seat,
            held=own.hand,
            legal_bids=own.legal_bids,
            legal_cards=own.legal_cards,
            passed=own.passed_cards or (),
            received=own.received_cards or (),
            pass_count=table.pass_count or 0,
        )

    @cached_property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.rules)

    @cached_property
    def partner(self) -> int | None:
        return self.variant.partner_of(self.seat)

    @property
    def partners_bid(self) -> int | None:
        return None if self.partner is None or not self.bids else self.bids[self.partner]

    @property
    def team(self) -> int:
        return self.variant.team_of(self.seat)

    @property
    def opponents(self) -> tuple[int, ...]:
        """Their seats, clockwise from this one."""
        return self.variant.opponents_of(self.seat)

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other teams."""
        return tuple([team for team in range(len(self.scores)) if team != self.team])

    @property
    def tricks_left(self) -> int:
        """The one on the table included."""
        return self.variant.hand_size - sum(self.tricks)

    @cached_property
    def history(self) -> tuple[Trick, ...]:
        """The hand's tricks, the one on the table included."""
        return tuple(tricks_in(self.rules, self.first_seat, self.played))

    @property
    def trick(self) -> tuple[PlayedCard, ...]:
        return self.history[-1].plays if len(self.played) % self.variant.size else ()

    @cached_property
    def unseen(self) -> Cards:
        """The cards in the other hands."""
        seen = {*self.held, *self.played}
        return tuple([card for card in self.deck.cards if card not in seen])

    @cached_property
    def voids(self) -> set[tuple[int, str]]:
        """Each seat and suit that it has failed to follow."""
        suit = self.deck.suit
        return {
            (played.seat, suit[trick.plays[0].card])
            for trick in self.history
            for played in trick.plays
            if suit[played.card] != suit[trick.plays[0].card]
        }

    def may_hold(self, seat: int) -> Cards:
        suit, voids, elsewhere = self.deck.suit, self.voids, () if seat == self.partner else self.passed
        return tuple(
            [card for card in self.unseen if (seat, suit[card]) not in voids and card not in elsewhere]
        )

    def higher_unseen(self, card: Card) -> int:
        """How many cards of its suit, in other hands, beat this one."""
        return self._higher_unseen[card]

    @cached_property
    def _higher_unseen(self) -> dict[Card, int]:
        unseen, so_far, higher = set(self.unseen), dict.fromkeys(SUITS, 0), {}
        for card, suit in self.deck.suit.items():
            higher[card] = so_far[suit]
            so_far[suit] += card in unseen
        return higher

    def cost(self, card: Card) -> tuple[bool, int, int]:
        """Side suits are cheaper than spades, and so is a card that more cards beat."""
        return card in self.deck.spades, -self.higher_unseen(card), -self.deck.place[card]

    def bid_nil(self, seat: int | None) -> bool:
        """With nothing at stake, a bid of 0 is just zero."""
        return seat is not None and self.nil_stake(seat) > 0

    def nil_stake(self, seat: int) -> int:
        """What its nil wins or loses; 0 for any other bid."""
        is_zero = is_nil(self.rules, self.bids, self.blind_seats, seat)
        return nil_stake(self.rules, self.blind_seats, seat) if is_zero else 0

    def on_nil(self, seat: int | None) -> bool:
        """Whether this seat has a nil at stake, and for all that can be seen, can still make it."""
        if seat is None or not self.bid_nil(seat) or self._takes_a_trick(seat):
            return False
        partner = self.variant.partner_of(seat)
        if partner is not None and self.rules.double_nil == "joint" and self.bid_nil(partner):
            return not self._takes_a_trick(partner)
        return True

    def _takes_a_trick(self, seat: int) -> bool:
        return self.tricks[seat] > 0 or (seat == self.seat and self.action == "play" and self.sure_spades > 0)

    @cached_property
    def sure_spades(self) -> int:
        """How many tricks the spades in hand will take, however they are played."""
        on_the_table = [played.card for played in self.trick if played.card in self.deck.spades]
        beaten = (
            place - self.higher_unseen(card) - any(self.deck.beats(each, card) for each in on_the_table)
            for place, card in enumerate(self.deck.of_suit(self.held, SPADES), 1)
        )
        return max((0, *beaten))

    def needed_by(self, team: int) -> int:
        return max(-overtricks(self.rules, team, self.bids, self.tricks, self.blind_seats), 0)

    def loses_if_set(self, team: int) -> bool:
        return 0 < self.rules.sets_to_lose <= self.sets[team] + 1


def position_of(table: Table, seat: int) -> Position:
    """All that a bot is given: the same view as a human in that seat, who can also see that time is up."""
    position = Position.of(table_view(table, "public"), own_view(table, seat))
    if table.game and table.game.time_up_in:
        last_hand = msgspec.structs.replace(position.rules, max_hands=position.hand_number)
        return replace(position, rules=last_hand)
    return position


def _level_played(level: Level | None, strength: int | None) -> Level | None:
    """A strength mixes `easy`'s moves with `expert`'s, so it is misread as the `normal` that it shows."""
    if strength is None:
        return level
    return "expert" if strength >= _MOSTLY_EXPERT else "easy"
