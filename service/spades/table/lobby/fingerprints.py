"""Telling one player from another, so that nobody gets two seats among strangers.

A fingerprint is a hash that is salted with the game's seed, so it means nothing at any other table.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from spades.table.seat import Person
from spades.table.table import Table

# How many of those who were removed, and of those who left, a table remembers.
MAX_REMOVED, MAX_LEFT = 50, 100


class Address(NamedTuple):
    """Of a caller with no API key. A key's address says nothing of its player."""

    text: str
    # On loopback or a private network, where many people may have the one address.
    is_local: bool


def with_fingerprints(
    table: Table, person: Person, address: Address | None, avoid: Iterable[str] = ()
) -> Person:
    """The person, with what this table will know them by. `avoid` has `external_id`s."""
    person = replace(person, avoids=tuple(sorted({_hash(table, each) for each in avoid})))
    if address is None:
        return person
    return replace(
        person,
        fingerprint=_hash(table, f"{address.text}\n{person.name or ''}"),
        address_fingerprint=None if address.is_local else _hash(table, address.text),
    )


def is_same_caller(one: Person, other: Person) -> bool:
    """By `external_id`, or by an address that is not local."""
    if one.external_id:
        return one.external_id == other.external_id
    return one.address_fingerprint is not None and one.address_fingerprint == other.address_fingerprint


def must_not_meet(table: Table, one: Person, other: Person) -> bool:
    return _fingerprint_of(table, one) in other.avoids or _fingerprint_of(table, other) in one.avoids


def has_left(table: Table, person: Person) -> bool:
    """After the deal. At a local address, it goes by the name too."""
    if person.external_id:
        return any(gone.player.external_id == person.external_id for gone in table.departures)
    return (person.address_fingerprint or person.fingerprint) in table.seat_history.left


def was_removed(table: Table, person: Person) -> bool:
    return _fingerprint_of(table, person) in table.seat_history.removed


def remember_leaving(table: Table, gone: Person) -> Table:
    left = _with_newest(table.seat_history.left, gone.address_fingerprint or gone.fingerprint, MAX_LEFT)
    return replace(table, seat_history=replace(table.seat_history, left=left))


def remember_removal(table: Table, gone: Person) -> Table:
    removed = _with_newest(table.seat_history.removed, _fingerprint_of(table, gone), MAX_REMOVED)
    return replace(table, seat_history=replace(table.seat_history, removed=removed))


def _with_newest(known: tuple[str, ...], fingerprint: str | None, most: int) -> tuple[str, ...]:
    return known if fingerprint is None or fingerprint in known else (*known, fingerprint)[-most:]


def _fingerprint_of(table: Table, person: Person) -> str | None:
    return _hash(table, person.external_id) if person.external_id else person.fingerprint


def _hash(table: Table, text: str) -> str:
    return hashlib.sha256(f"{table.seed}\n{text}".encode()).hexdigest()[:16]
