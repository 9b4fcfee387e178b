"""What Redis holds, read straight from its masters and not through the service."""

from typing import NamedTuple

from spades.rules.events import BidMade, BlindBidDecided, CardPlayed
from spades.rules.moves import Bid, BlindBid, Move, Play
from spades.store.formats import codec
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.table.events import AutopilotChanged, Logged, TurnTimedOut
from spades.table.table import Table


class LoggedMove(NamedTuple):
    seat: int
    move: Move
    # Made by a client, and not by a bot, the clock or the autopilot.
    by_hand: bool


class StoredGame(NamedTuple):
    table: Table
    log: list[Logged]
    hands: list
    # Not stored, but told by its client. The second "autopilot off" forgives a missed turn, with no event.
    came_back_twice: bool = False

    def moves(self):
        """Who moved is worked out from the other events, since the release's moves don't say."""
        automatic = {number for number, seat in enumerate(self.table.seats) if seat.kind == "bot"}
        timed_out, bid = False, Bid
        for logged in self.log:
            match logged.event:
                case AutopilotChanged(seat, enabled):
                    automatic = automatic | {seat} if enabled else automatic - {seat}
                case TurnTimedOut():
                    timed_out = True
                case BlindBidDecided(accept=True):
                    bid = BlindBid
                case BlindBidDecided(seat) | BidMade(seat) | CardPlayed(seat) as event:
                    move = (
                        Play(event.card)
                        if isinstance(event, CardPlayed)
                        else bid(event.bid)
                        if isinstance(event, BidMade)
                        else BlindBid()
                    )
                    yield LoggedMove(seat, move, not timed_out and seat not in automatic)
                    timed_out, bid = False, Bid


def read_games(setup):
    games = {}
    for master in setup.masters():
        for key in master.client.scan_iter("spades:*:game:*", 5000):
            game_id = key.decode().rpartition(":")[2]
            keys = KEYS[partition_of(game_id)]
            reads = master.client.pipeline().get(key)
            table, log, hands = (
                reads.lrange(keys.log(game_id), 0, -1).lrange(keys.hands(game_id), 0, -1).execute()
            )
            log = codec.unpack_events(log)
            games[game_id] = StoredGame(
                codec.decode_table(table),
                [codec.decode_event(version, record) for version, record in enumerate(log, 1)],
                [codec.decode_hand(record) for record in hands],
            )
    return games
