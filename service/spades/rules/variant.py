"""The variants: how many play, who is with whom, and what is dealt."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from spades.rules.deck import DECKS, Deck
from spades.rules.options import Rules


class Variant:
    """Seats are numbered clockwise from 0. Teams alternate, and a team's number is its index in `teams`."""

    def __init__(self, teams: Mapping[str, tuple[int, ...]], decks: Mapping[str, Deck] = DECKS) -> None:
        self.teams, self.decks = tuple(teams), decks
        self._seats_of = tuple(teams.values())
        self._team_of = {seat: team for team, seats in enumerate(self._seats_of) for seat in seats}
        self._partner_of = dict(pair for seats in self._seats_of for pair in permutations(seats, 2))
        self._slices = [slice(seats[0], None, len(teams)) for seats in self._seats_of]
        self.size = len(self._team_of)
        self.seats = range(self.size)
        self.hand_size = len(decks["standard"].cards) // self.size
        # By seat.
        self.team_names = tuple(self.teams[self._team_of[seat]] for seat in self.seats)
        self.has_partners = len(self.teams) < self.size
        self._clockwise = tuple((*self.seats[seat:], *self.seats[:seat]) for seat in self.seats)

    def team_of(self, seat: int) -> int:
        return self._team_of[seat]

    def seats_of(self, team: int) -> tuple[int, ...]:
        return self._seats_of[team]

    def total(self, team: int, by_seat: Sequence[int | None]) -> int:
        """The sum for a team of a figure by seat, such as bids or tricks."""
        return sum(filter(None, by_seat[self._slices[team]]))

    def partner_of(self, seat: int) -> int | None:
        """
        >>> VARIANTS["partnership"].partner_of(3), VARIANTS["solo"].partner_of(3)
        (1, None)
        """
        return self._partner_of.get(seat)

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        """In the order in which they play after this seat."""
        team = self.team_of(seat)
        return tuple(other for other in self.clockwise_from(seat) if self.team_of(other) != team)

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """
        >>> VARIANTS["three_player"].clockwise_from(2)
        (2, 0, 1)
        """
        return self._clockwise[seat]


VARIANTS = {
    "partnership": Variant({"A": (0, 2), "B": (1, 3)}),
    "solo": Variant({"A": (0,), "B": (1,), "C": (2,), "D": (3,)}),
    "three_player": Variant(
        {"A": (0,), "B": (1,), "C": (2,)}, {name: deck.without_lowest_club() for name, deck in DECKS.items()}
    ),
}


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.variant]


def deck_of(rules: Rules) -> Deck:
    return VARIANTS[rules.variant].decks[rules.deck]
