"""Telling one player from another, so that nobody gets two seats among strangers.

A fingerprint is a hash that is salted with the game's seed, so it means nothing at any other table.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from spades.table.seat import Seat
from spades.table.table import Table

# How many of those who were removed, and of those who left, a table remembers.
MAX_BARRED, MAX_LEFT = 50, 100


class Address(NamedTuple):
    """Of a caller with no API key. A key's address says nothing of its player."""

    text: str
    # On loopback or a private network, where many people may have the one address.
    is_local: bool


def marked(table: Table, player: Seat, address: Address | None, avoid: Iterable[str] = ()) -> Seat:
    """The player, with what this table will know them by. `avoid` has `external_id`s."""
    player = replace(player, avoids=tuple(sorted({_hash(table, each) for each in avoid})))
    if address is None:
        return player
    return replace(
        player,
        mark=_hash(table, f"{address.text}\n{player.name or ''}"),
        address_mark=None if address.is_local else _hash(table, address.text),
    )


def mark_of(table: Table, player: Seat) -> str | None:
    return _hash(table, player.external_id) if player.external_id else player.mark


def is_same_caller(one: Seat, other: Seat) -> bool:
    """By `external_id`, or by an address that is not local."""
    if one.external_id:
        return one.external_id == other.external_id
    return one.address_mark is not None and one.address_mark == other.address_mark


def must_not_meet(table: Table, one: Seat, other: Seat) -> bool:
    return mark_of(table, one) in other.avoids or mark_of(table, other) in one.avoids


def has_left(table: Table, player: Seat) -> bool:
    """After the deal. At a local address, it goes by the name too."""
    if player.external_id:
        return any(gone.player.external_id == player.external_id for gone in table.departures)
    return (player.address_mark or player.mark) in table.left_by


def remember_leaving(table: Table, gone: Seat) -> Table:
    if (mark := gone.address_mark or gone.mark) is None or mark in table.left_by:
        return table
    return replace(table, left_by=(*table.left_by, mark)[-MAX_LEFT:])


def bar(table: Table, gone: Seat) -> Table:
    mark = mark_of(table, gone)
    return replace(table, barred=(*table.barred, mark)[-MAX_BARRED:]) if mark else table


def _hash(table: Table, text: str) -> str:
    return hashlib.sha256(f"{table.seed}\n{text}".encode()).hexdigest()[:16]
