"""Which of a hand's moves were a person's own choice, as the log tells it."""

from collections.abc import Iterable
from typing import Any

import msgspec

from spades.rules.events import BidMade, CardPlayed, HandDealt, MoveEvent
from spades.rules.frozen import Frozen
from spades.rules.moves import Bid, Move, Play
from spades.table import events
from spades.table.events import Logged


def chosen_by_hand(log: Iterable[Logged], hand_number: int, seat: int) -> set[Move]:
    """The bids and cards that the seat's present occupant chose.

    A move that was taken back may be among them. If the same one was made again, that time counts.
    """
    chosen: dict[Move, bool] = {}
    current_hand, on_autopilot, timed_out = 0, False, False
    for logged in log:
        event = logged.event
        if isinstance(event, HandDealt):
            current_hand = event.hand_number
        elif getattr(event, "seat", None) != seat:
            continue
        elif isinstance(event, events.PlayerJoined | events.BotSeated):
            chosen, on_autopilot = {}, False
        elif isinstance(event, events.AutopilotChanged):
            on_autopilot = event.enabled
        elif isinstance(event, events.TurnTimedOut):
            timed_out = True
        elif isinstance(event, MoveEvent):
            # A move that 1.0 stored doesn't say who made it, but the events before it do.
            is_own = event.by in ("player", "key") if event.by else not (on_autopilot or timed_out)
            timed_out = False
            if current_hand == hand_number and isinstance(event, BidMade | CardPlayed):
                chosen[Bid(event.bid) if isinstance(event, BidMade) else Play(event.card)] = is_own
    return {move for move, is_own in chosen.items() if is_own}


def log_in(shown: list[Any]) -> list[Logged]:
    """A record's events, less those of a type that is not known here. Raises msgspec's ValidationError."""
    kinds = {kind.type: kind for kind in events.event_types()}
    heads = zip(shown, msgspec.convert(shown, list[_Head]), strict=True)
    return [
        Logged(head.version, 0, msgspec.convert(each, kinds[head.type]))
        for each, head in heads
        if head.type in kinds
    ]


class _Head(Frozen):
    version: int
    type: str
