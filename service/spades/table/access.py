"""Who may do what at a table. Each function raises unless the caller may."""

from typing import Literal

from spades.rules.frozen import Frozen
from spades.rules.refusals import WrongPhase, refuse_any, too_high
from spades.table.phases import Lobby
from spades.table.refusals import Forbidden, NotFound, Unauthorized
from spades.table.seat import Person
from spades.table.setup import Setup
from spades.table.table import Table

Role = Literal["anonymous", "spectator", "seat", "host", "key"]


class Caller(Frozen):
    """Someone whose credential has been checked to be genuine, though not yet to be current."""

    role: Role = "anonymous"
    # The game that a token is for.
    game_id: str | None = None
    # A token's nonce, or an API key's name.
    name: str = ""
    # The seat asked for with ?seat=N.
    acting_for: int | None = None
    # False for an API key that follows a seat whose player may not be there.
    is_present: bool = True

    @property
    def key_name(self) -> str | None:
        return self.name if self.role == "key" else None


def missing(caller: Caller) -> Unauthorized | NotFound:
    """The answer for a game that isn't there, and so also for one that the caller may not know of."""
    return Unauthorized() if caller.role == "anonymous" else NotFound("game")


def may_read(table: Table, caller: Caller) -> None:
    match caller.role:
        case "anonymous":
            known = table.setup.visibility == "public"
        case "key":
            known = caller.name == table.setup.key_name
        case _:
            known = caller.game_id == table.id
    if not known:
        raise missing(caller)
    if has_ended(table, caller):
        raise Unauthorized("ended")
    if caller.role == "spectator" and table.setup.sealed:
        raise Forbidden("sealed")


def has_ended(table: Table, caller: Caller) -> bool:
    """Whether a token of this game lacks the nonce that the game now has for it."""
    if caller.game_id != table.id:
        return False
    if caller.role == "seat":
        return table.seat_with(caller.name) is None
    return caller.name != (table.host_nonce if caller.role == "host" else table.spectator_nonce)


def seat_if_any(table: Table, caller: Caller) -> int | None:
    """The seat whose hand the caller sees, or None for a caller who may only read the table."""
    may_read(table, caller)
    if caller.role == "seat":
        seat = table.seat_with(caller.name)
        if caller.acting_for not in (None, seat):
            raise Forbidden("other_seat")
        return seat
    if caller.acting_for is None:
        return None
    _require(caller, "key", why="seat")
    refuse_any(too_high("seat", caller.acting_for, len(table.seats) - 1))
    if table.seats[caller.acting_for].nonce is None:
        raise Forbidden("not_human")
    return caller.acting_for


def seat_of(table: Table, caller: Caller) -> int:
    seat = seat_if_any(table, caller)
    if seat is None:
        raise Unauthorized() if caller.role == "anonymous" else Forbidden("seat")
    return seat


def player_or_key(table: Table, caller: Caller) -> int | None:
    """The caller's seat, or None for the API key acting as itself."""
    return seat_if_any(table, caller) if caller.role == "key" else seat_of(table, caller)


def has_seat(table: Table, seat: int) -> None:
    if seat >= len(table.seats):
        raise NotFound("seat", seat=seat)


def may_host(table: Table, caller: Caller) -> None:
    may_read(table, caller)
    _require(caller, "host", "key", why="host")


def may_start(table: Table, caller: Caller) -> None:
    may_read(table, caller)
    if caller.role != "seat" or not has_no_host(table):
        may_host(table, caller)
    elif not players_may_start(table):
        raise Forbidden("ranked_rematch")


def has_no_host(table: Table) -> bool:
    return table.rematch_of is not None or (
        table.phase == Lobby(creator_left=True) and not table.setup.key_name
    )


def players_may_start(table: Table) -> bool:
    """Players can't turn the rematch of a ranked game into one against bots."""
    return table.setup.assistance or not table.rematch_of or not table.open_seats


def may_manage(table: Table, caller: Caller) -> None:
    may_read(table, caller)
    _require(caller, "key", why="api_key")


def may_share(table: Table, caller: Caller) -> None:
    """Whether the caller may have the spectator token, to pass it on."""
    may_read(table, caller)
    if caller.role != "seat" or not table.setup.assistance or table.setup.sealed:
        may_host(table, caller)


def can_be_turned_away(table: Table, seat: int) -> bool:
    latecomer = person.latecomer if table.turn and (person := table.people.get(seat)) else None
    return latecomer is not None and latecomer.came_by_code and latecomer.plays_from_hand is not None


def may_remove(table: Table, caller: Caller, seat: int) -> None:
    is_playing = caller.role == "seat" and not table.is_watching(seat_of(table, caller))
    if not (is_playing and can_be_turned_away(table, seat)):
        may_host(table, caller)
    has_seat(table, seat)


def may_join(table: Table, caller: Caller) -> None:
    if table.setup.join == "key_only" and caller.role != "key":
        raise Forbidden("key_only")


def may_cover(table: Table, caller: Caller, seat: int) -> None:
    if caller.role == "key":
        may_read(table, caller)
    elif seat_of(table, caller) == seat:
        raise Forbidden("own_seat")
    elif table.setup.cover_after_seconds is None:
        raise Forbidden("cover")
    has_seat(table, seat)
    if seat not in table.people:
        raise Forbidden("not_human")


def may_ask_for_rematch(table: Table, seat: int) -> None:
    must_be_a_person(table, seat)
    if not table.setup.rematch:
        raise Forbidden("rematch")


def is_invited_late(rematch: Table, caller: Caller) -> bool:
    """For a caller of the earlier game. A key can remove a player, who must not then learn the new code."""
    return caller.role == "seat" and rematch.game is not None and rematch.setup.key_name is None


def may_signal(table: Table) -> None:
    if not table.setup.signals:
        raise Forbidden("signals")


def may_delete(table: Table, caller: Caller) -> None:
    may_host(table, caller)
    joined = any(isinstance(each, Person) and not each.issued_to_creator for each in table.everyone)
    if caller.role == "host" and table.game and joined:
        raise Forbidden("joined")


def may_identify(caller: Caller, *external_ids: str | None) -> None:
    if caller.role != "key" and any(external_ids):
        raise Forbidden("external_id")


def may_hold_events(caller: Caller, setup: Setup) -> None:
    options = (
        setup.preset_seed,
        setup.sealed,
        setup.starts_at,
        setup.ends_at,
        setup.absence != "bot",
        setup.group,
    )
    if caller.role != "key" and any(options):
        raise Forbidden("event")


def may_be_assisted(table: Table) -> None:
    if not table.setup.assistance:
        raise Forbidden("assistance")


def must_be_a_person(table: Table, seat: int) -> None:
    if not isinstance(table.seats[seat], Person):
        raise Forbidden("external_bot")


def may_pause(table: Table, seat: int) -> None:
    if not table.setup.assistance:
        raise Forbidden("pause")
    must_be_a_person(table, seat)
    may_see_cards(table, seat)
    may_play(table, seat)


def may_see_cards(table: Table, seat: int) -> None:
    if table.is_watching(seat):
        raise WrongPhase("next_hand", hand_number=table.person(seat).plays_from_hand)


def may_play(table: Table, seat: int) -> None:
    if table.is_out(seat):
        raise Forbidden("resigned")


def may_see_deals(table: Table, caller: Caller) -> None:
    """Those of finished hands, and the seed. Other tables may yet play the deals of a sealed game."""
    if table.setup.sealed and caller.role != "key":
        raise Forbidden("sealed")


def may_review(table: Table, caller: Caller) -> None:
    may_see_deals(table, caller)
    if not table.setup.assistance and not table.finished and caller.role != "key":
        raise Forbidden("review")


def _require(caller: Caller, *roles: Role, why: str) -> None:
    if caller.role not in roles:
        raise Unauthorized() if caller.role == "anonymous" else Forbidden(why)
