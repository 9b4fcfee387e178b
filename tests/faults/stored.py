"""What Redis holds, read straight from its masters and not through the service."""

from itertools import dropwhile
from typing import NamedTuple

from spades.rules.events import BidMade, BlindBidDecided, CardPlayed, HandDealt
from spades.rules.moves import Bid, BlindBid, Move, Play
from spades.store.formats import codec, event_log
from spades.store.formats.hands import decode_hand
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.table.events import AutopilotChanged, GamePaused, GameResumed, Logged, PauseAsked, PlayerJoined
from spades.table.table import Table


class LoggedMove(NamedTuple):
    seat: int
    move: Move
    # Made by a client, and not by a bot, the clock or the autopilot.
    by_hand: bool
    version: int


class StoredGame(NamedTuple):
    table: Table
    log: list[Logged]
    hands: list
    # Not stored, but told by its client. The second "autopilot off" forgives a missed turn, with no event.
    came_back_twice: bool = False

    def moves(self):
        bid = Bid
        for logged in self.log:
            match logged.event:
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
                    yield LoggedMove(seat, move, event.by == "player", logged.version)
                    bid = Bid

    def latecomers(self):
        """Their seats, by the version at which each joined."""
        dealt = dropwhile(lambda logged: not isinstance(logged.event, HandDealt), self.log)
        return {each.version: each.event.seat for each in dealt if isinstance(each.event, PlayerJoined)}

    def pauses(self):
        """Why each began, by its version. The log doesn't say, but a client pauses a game only once."""
        latecomers, found = self.latecomers(), {}
        playing, watching = self.table.people.keys() - latecomers.values(), set()
        asker, is_paused = "key", False
        for logged in self.log:
            match logged.event:
                case PlayerJoined(seat) if logged.version in latecomers:
                    watching.add(seat)
                case HandDealt():
                    playing, watching = playing | watching, set()
                case AutopilotChanged(seat, enabled):
                    playing = playing - {seat} if enabled else playing | {seat}
                case PauseAsked():
                    asker = "players"
                case GamePaused():
                    found[logged.version], is_paused = asker if playing or is_paused else "absence", True
                case GameResumed():
                    is_paused = False
        return found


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
            log = event_log.unpack_events(log)
            games[game_id] = StoredGame(
                codec.decode_table(table),
                [event_log.decode_event(version, record) for version, record in enumerate(log, 1)],
                [decode_hand(record) for record in hands],
            )
    return games
