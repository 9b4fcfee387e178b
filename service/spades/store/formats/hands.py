"""A finished hand as bytes."""

from msgspec.structs import astuple

from spades.failures import Damaged
from spades.rules.cards import JOKERS, PLAIN_CARDS, Cards
from spades.rules.frozen import Frozen
from spades.rules.hand import PassedCards
from spades.rules.scoring import ScoreLine
from spades.rules.sheet import FinishedHand, SheetLine
from spades.store.formats.codec import body_of, decompress, pack, record_of, unpack

_CARDS = PLAIN_CARDS + JOKERS
_CARD_BYTES = {card: number for number, card in enumerate(_CARDS)}


class _Hand(Frozen, array_like=True):
    """A finished hand with no field named, and a byte for each card."""

    number: int
    bids: tuple[int, ...]
    blind_seats: tuple[int, ...]
    tricks: tuple[int, ...]
    teams: list[tuple[str, int, int, int, int, int, int, int]]
    first_seat: int
    deal: list[bytes]
    passes: list[tuple[int, bytes]]
    played: bytes
    # By team, under `sets_to_lose`.
    sets: tuple[int, ...] = ()


def encode_hand(hand: FinishedHand) -> bytes:
    line = hand.line
    teams = [astuple(team)[:-1] for team in line.teams]
    passes = [(each.seat, _bytes_of(each.cards)) for each in hand.passes]
    cards = list(map(_bytes_of, hand.deal)), passes, _bytes_of(hand.played)
    sets = [team.sets for team in line.teams if team.sets is not None]
    return record_of("hands", pack((*astuple(line)[:-1], teams, hand.first_seat, *cards, sets)))


def decode_hand(record: bytes) -> FinishedHand:
    body = body_of("hands", record)
    if record[0] == 1:
        return unpack(decompress(body), FinishedHand)
    hand = unpack(body, _Hand)
    teams = tuple(ScoreLine(*team, *hand.sets[place : place + 1]) for place, team in enumerate(hand.teams))
    line = SheetLine(hand.number, hand.bids, hand.blind_seats, hand.tricks, teams)
    passes = tuple(PassedCards(seat, _cards_in(cards)) for seat, cards in hand.passes)
    return FinishedHand(
        line, hand.first_seat, tuple(map(_cards_in, hand.deal)), passes, _cards_in(hand.played)
    )


def _bytes_of(cards: Cards) -> bytes:
    return bytes(map(_CARD_BYTES.__getitem__, cards))


def _cards_in(data: bytes) -> Cards:
    if max(data, default=0) >= len(_CARDS):
        raise Damaged
    return tuple(map(_CARDS.__getitem__, data))
