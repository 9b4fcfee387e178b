"""What goes on around a table and is no part of its game: who is connected, and signals."""

from collections.abc import Collection
from typing import Annotated

from spades.table.responses.models import ResponseModel
from spades.table.table import Table


class SeatPresence(ResponseModel):
    seat: int
    connected: Annotated[bool, "Whether it has a stream or socket open, had one just now, or is polling."]


class Presence(ResponseModel):
    seats: Annotated[list[SeatPresence], "The human seats."]


class Signal(ResponseModel):
    seat: Annotated[int, "Who sent it."]
    code: Annotated[str, "What it means is up to the app."]


def presence_at(table: Table, connected: Collection[str]) -> Presence:
    """Players are known by their nonces, so presence follows a swap and ends with a token."""
    return Presence([SeatPresence(seat, person.nonce in connected) for seat, person in table.people.items()])
