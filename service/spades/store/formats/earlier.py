"""Tables as releases before 1.3 stored them. All that the service knows of those is here."""

from typing import Any

import msgspec
from msgspec.structs import replace

from spades.rules.ending import ABORTED
from spades.rules.game import Game
from spades.table.clocks import turn_clock
from spades.table.clocks.clock import Clock
from spades.table.lobby import listings
from spades.table.lobby.listings import Listing
from spades.table.phases import Checkpoint, Finished, InPlay, Lobby, Pause, Phase
from spades.table.seat import Bot, Departure, Latecomer, Open, Person, Player, Seat, Ticket
from spades.table.table import SeatHistory, Table

Stored = dict[str, Any]


def table_of(stored: Stored, stored_format: int) -> Table:
    """Fields that kept their names are taken as they are.

    A game from before 1.2 has no owner, so its jobs stay in the queues that have none. No earlier game has a
    nonce for its host or its spectators, and nor have the tokens that it gave them.
    """
    if stored_format == 1:
        active_at = max(stored["created_at"], stored.get("turn_started_at", 0))
        stored |= {"updated_at": active_at, "played_version": stored.get("version", 0)}
    setup = stored["setup"] | {name: stored.get(name) for name in ("pool_label", "ends_at")}
    changed = {"setup": setup, "start_position": stored.get("opening"), "seats": (), "departures": ()}
    table = msgspec.convert(stored | changed, Table)
    departures = [
        Departure(gone["seat"], _player(gone["player"]), gone.get("hand_number"))
        for gone in stored.get("departures", ())
    ]
    seats = [
        _seat(seat, [gone for gone in departures if gone.seat == n], table)
        for n, seat in enumerate(stored["seats"])
    ]
    history = SeatHistory(tuple(stored.get("seat_versions", ())), tuple(stored.get("barred", ())))
    table = replace(table, seats=tuple(seats), departures=tuple(departures), seat_history=history)
    return replace(table, phase=_phase(stored, table))


def filed_as(table: Table, stored_format: int) -> tuple[bool, set[tuple[Listing, int]]]:
    """Whether it is in the counts by status, and its entries in the lists of a quick-match pool."""
    lobby_at, game_at = table.created_at // 1000, listings.END_OF_TIME - table.created_at
    entries = {
        (listings.lobbies_of(table.pool), listings.sort_key_for_room(free) + lobby_at) for free in (1, 2, 3)
    }
    entries.add((listings.games_in_play_of(table.pool), game_at))
    return stored_format > 1, entries if table.pool else set()


def _seat(stored: Stored, before: list[Departure], table: Table) -> Seat:
    if stored["kind"] == "open":
        return msgspec.convert(stored, Open)
    player = _player(stored)
    if isinstance(player, Person) and before and isinstance(bot := before[-1].player, Bot):
        # It was not stored how they came. At a matched table it is nearly always by dropping in.
        return replace(player, replaced=bot, latecomer=Latecomer() if table.pool else None)
    return player


def _player(stored: Stored) -> Player:
    if stored["kind"] == "bot":
        return msgspec.convert(stored | {"skill": stored.get("strength") or stored["level"]}, Bot)
    ticket = msgspec.convert(stored, Ticket)
    autopilot = ("away" if stored.get("away") else "chosen") if stored.get("autopilot") else None
    person = msgspec.convert(stored | {"autopilot": autopilot, "fingerprint": stored.get("mark")}, Person)
    return person if ticket == Ticket() else replace(person, ticket=ticket)


def _phase(stored: Stored, table: Table) -> Phase:
    game = msgspec.convert(stored.get("game"), Game | None)
    undos = stored.get("undos", 0)
    if finished_at := stored.get("finished_at"):
        return Finished(
            finished_at, (game and game.outcome) or ABORTED, game, undos, stored.get("rematch_id")
        )
    if game is None:
        return Lobby(stored.get("creator_left", False))
    started_at, extension = stored.get("turn_started_at", 0), stored.get("extension")
    clock = turn_clock.for_turn(table.setup, game, started_at)
    checkpoints = msgspec.convert(stored.get("checkpoints", ()), tuple[Checkpoint, ...])
    played_version, abandoned = stored.get("played_version", 0), stored.get("abandoned", False)
    play = InPlay(game, clock, played_version, None, abandoned, checkpoints, undos)
    counted_to = extension["at"] if extension else started_at
    if paused_until := stored.get("paused_until"):
        return replace(
            play, pause=Pause("absence", Clock(started_at, paused_until, counted_to, bool(extension)))
        )
    if extension:
        own_time_ends_at = extension["deadline"] - turn_clock.running_bank(replace(table, phase=play))
        return replace(play, clock=Clock(started_at, own_time_ends_at, counted_to, was_extended=True))
    return play
