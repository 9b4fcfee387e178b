"""What each caller sees. Every field is listed here, and a hidden card leaves only through `own_view`."""

from functools import lru_cache
from itertools import takewhile
from typing import Literal

import msgspec
from msgspec.structs import asdict

from spades.rules import bidding, blind, passing, tricks
from spades.rules.ending import places
from spades.rules.game import Game
from spades.rules.hand import Hand
from spades.rules.options import Rules, needs_of
from spades.rules.scoring import overtricks
from spades.rules.shuffle import commitment
from spades.rules.start_position import StartPosition
from spades.rules.variant import deck_of, variant_of
from spades.table import access
from spades.table.access import Role
from spades.table.clocks import turn_clock
from spades.table.clocks.timers import next_step
from spades.table.events import Logged
from spades.table.phases import Lobby
from spades.table.play import claiming, undoing
from spades.table.responses.models import (
    AdjustmentModel,
    GameResultModel,
    OwnModel,
    PlayerResultModel,
    RulesModel,
    SeatModel,
    TableModel,
    TeamModel,
)
from spades.table.responses.times import Moment, rfc3339
from spades.table.seat import Departure, Open, Person, Player, is_external, level_of, strength_of
from spades.table.table import Table

# The public sees no ids or metadata. Only members see the invite code, since it is worth a seat.
# A latecomer is not shown the turn while a bot has it for them, or their app would ask them to move.
Audience = Literal["public", "spectators", "members", "latecomer", "key"]
AUDIENCE_OF: dict[Role, Audience] = {
    "anonymous": "public",
    "spectator": "spectators",
    "seat": "members",
    "host": "members",
    "key": "key",
}


def audience_of(table: Table, role: Role, seat: int | None) -> Audience:
    return AUDIENCE_OF[role] if seat is None else audience_at(table, seat)


def audience_at(table: Table, seat: int) -> Audience:
    is_played_for = table.is_watching(seat) and table.turn and table.turn.seat == seat
    return "latecomer" if is_played_for else "members"


def own_view(table: Table, seat: int) -> OwnModel:
    game, rules = table.game, table.setup.rules
    if game is None:
        return OwnModel(seat, (), (), ())
    hand, turn = game.hand, game.turn
    if seat in hand.face_down:
        return OwnModel(
            seat, (), blind.blind_bids(rules, hand, seat) if turn == (seat, "blind_bid") else (), ()
        )
    own = OwnModel(seat, hand.held[seat], (), ())
    if table.setup.undo:
        own.can_undo = undoing.can_undo(table) or None
    match turn.action if turn and turn.seat == seat else None:
        case "bid":
            own.legal_bids = bidding.legal_bids(rules, hand, seat)
        case "pass":
            own.legal_cards = hand.held[seat]
        case "play":
            own.legal_cards = tricks.legal_cards(rules, hand, seat)
            own.can_claim = claiming.can_claim(table, seat) or None
    for passed in hand.passes:
        if passed.seat == seat:
            own.passed_cards = passed.cards
        elif passed.seat == table.variant.partner_of(seat):
            own.received_cards = passed.cards
    return own


def own_view_for_player(table: Table, seat: int) -> OwnModel:
    """A latecomer has no cards yet, and one who has resigned has no move: a bot plays for each."""
    if table.is_watching(seat):
        return OwnModel(seat, (), (), ())
    own = own_view(table, seat)
    if (own.legal_bids or own.legal_cards) and table.is_out(seat):
        own.legal_bids = own.legal_cards = ()
    return own


def table_view(table: Table, audience: Audience) -> TableModel:
    setup, game = table.setup, table.game or _undealt(table)
    hand, turn, finished, pause = game.hand, table.turn, table.finished, table.pause
    return TableModel(
        id=table.id,
        version=table.version,
        status=table.status,
        rules=rules_view(setup.rules),
        visibility=setup.visibility,
        assistance=setup.assistance,
        bot_delay_ms=setup.bot_delay_ms,
        preset_deals=table.preset_deals > 0,
        seed_hash=commitment(table.seed),
        created_at=rfc3339(table.created_at),
        hand_number=hand.number,
        first_seat=hand.first_seat,
        seats=_seats(table, hand, audience),
        teams=_teams(setup.rules, game),
        trick=tricks.plays_from(setup.rules, hand.leader, hand.trick),
        played_cards=hand.played,
        spades_broken=hand.spades_broken,
        spades_played=len(deck_of(setup.rules).spades.intersection(hand.played)),
        turn=turn.seat if turn and audience != "latecomer" else None,
        action=turn.action if turn else None,
        last_trick=game.last_trick,
        last_hand=game.last_hand,
        turn_seconds=setup.turn_seconds,
        turn_deadline=moment(turn_clock.deadline(table)),
        bots_at=rfc3339(deal.at)
        if table.pool and not table.game and table.open_seats and (deal := next_step(table))
        else None,
        expires_at=moment(table.expires_at),
        finished_at=rfc3339(finished.at) if finished else None,
        result=result_view(table, audience) if finished else None,
        seed=table.seed if finished and (audience == "key" or not setup.sealed) else None,
        rematch_of=table.rematch_of,
        rematch_id=finished.rematch_id if finished else None,
        invite_code=table.invite_code if audience not in ("public", "spectators") else None,
        metadata=msgspec.Raw(setup.metadata) if setup.metadata and audience != "public" else None,
        updated_at=rfc3339(table.updated_at),
        grace_seconds=setup.pause_seconds,
        cover_after_seconds=setup.cover_after_seconds,
        late_join=setup.late_join,
        auto_start=setup.auto_start,
        join=setup.join,
        rematch=setup.rematch,
        paused_until=paused_until(table) if pause else None,
        signals=setup.signals,
        undo=setup.undo,
        pool=setup.pool_label,
        bank_seconds=setup.bank_seconds,
        game_seconds=setup.game_seconds,
        ends_at=moment(setup.ends_at),
        paused_by=pause.by if pause else None,
        preset_seed=setup.preset_seed or None,
        sealed=setup.sealed if setup.sealed or setup.preset_seed else None,
        starts_at=moment(setup.starts_at),
        absence=setup.absence,
        group=setup.group if audience != "public" else None,
        adjustments=adjustments_view(table) if game.adjustments else None,
        needs=needs_of(setup.rules) or None,
        preset_start=table.start_position is not None,
        pass_count=passing.cards_to_pass(setup.rules, hand, turn.seat)
        if turn and turn.action == "pass"
        else None,
    )


def event_view(logged: Logged) -> dict[str, object]:
    head = {"version": logged.version, "type": logged.event.type, "at": rfc3339(logged.at)}
    return head | {name: value for name, value in asdict(logged.event).items() if value is not None}


def shows_server_time(table: Table) -> bool:
    setup = table.setup
    return any((setup.turn_seconds, setup.cover_after_seconds, table.pause, setup.starts_at, setup.ends_at))


@lru_cache(maxsize=256)
def rules_view(rules: Rules) -> RulesModel:
    return RulesModel({option: value for option, value in asdict(rules).items() if value is not None})


def result_view(table: Table, audience: Audience) -> GameResultModel | None:
    if (outcome := table.outcome) is None or table.finished is None:
        return None
    game, variant = table.game, table.variant
    # After a forfeit in the lobby, all but the winners are out.
    out = (
        game.resigned
        if game
        else tuple(n for n, team in enumerate(variant.teams) if team not in outcome.winners)
    )
    placed = (
        places(table.setup.rules, outcome, (game or _undealt(table)).scores, out) if outcome.winners else None
    )
    players = [
        PlayerResultModel(
            seat=number,
            team=variant.team_names[number],
            place=placed[variant.team_of(number)] if placed else None,
            kind=player.kind,
            left=departure is not None,
            from_hand=_from_hand(table, number, departure),
            bot_moves=player.bot_moves,
            name=player.name,
            level=level_of(player),
            strength=strength_of(player),
            external=is_external(player) or None,
            external_id=None if audience == "public" else player.external_id,
        )
        for number, player, departure in all_who_sat(table)
    ]
    return GameResultModel(
        outcome.winners,
        outcome.reason,
        players,
        table.finished.undos,
        table.preset_deals > 0 or None,
        table.start_position is not None or None,
        table.setup.preset_seed or None,
    )


def adjustments_view(table: Table) -> list[AdjustmentModel] | None:
    if not (table.game and table.game.adjustments):
        return None
    return [
        AdjustmentModel(table.variant.teams[each.team], each.points, each.hand_number)
        for each in table.game.adjustments
    ]


def all_who_sat(table: Table) -> list[tuple[int, Player, Departure | None]]:
    """By seat, and within a seat the earliest first."""
    left = [(departure.seat, departure.player, departure) for departure in table.departures]
    stayed = [
        (seat, table.holder(seat), None) for seat in range(len(table.seats)) if seat not in table.open_seats
    ]
    return sorted([*left, *stayed], key=lambda entry: entry[0])


def _from_hand(table: Table, seat: int, departure: Departure | None) -> int | None:
    """The hand in which the player before this one left."""
    earlier = takewhile(lambda gone: gone is not departure, table.departures)
    return [1, *(gone.hand_number for gone in earlier if gone.seat == seat)][-1] if table.game else None


def _seats(table: Table, hand: Hand, audience: Audience) -> list[SeatModel]:
    variant, bids = table.variant, hand.bids or (None,) * len(table.seats)
    may_start = (
        isinstance(table.phase, Lobby) and access.has_no_host(table) and access.players_may_start(table)
    )
    models = []
    for number, seat in enumerate(table.seats):
        is_blind = number in hand.blind_seats
        model = SeatModel(
            seat=number,
            team=variant.team_names[number],
            kind=seat.kind,
            tricks=hand.tricks[number],
            cards_left=len(hand.held[number]),
            name=seat.name,
            external_id=None if audience == "public" else seat.external_id,
            entropy=seat.entropy,
            bid=bids[number],
            blind_nil=(is_blind and not bids[number]) or None,
            blind_bid=(is_blind and bool(bids[number])) or None,
        )
        if not isinstance(seat, Open):
            model.resigned, model.issued_to_creator = seat.resigned or None, seat.issued_to_creator or None
        if isinstance(seat, Person):
            model.wants_pause = bool(seat.wants_pause) or None
            model.autopilot = seat.autopilot is not None
            model.may_start = may_start or None
            model.bank_ms = turn_clock.bank_ms(table, seat)
            model.plays_from_hand = seat.plays_from_hand
        else:
            model.level, model.strength = level_of(seat), strength_of(seat)
            model.external = is_external(seat) or None
        models.append(model)
    return models


def _teams(rules: Rules, game: Game) -> list[TeamModel]:
    variant, hand = variant_of(rules), game.hand
    teams = []
    for team, (name, score, bags) in enumerate(zip(variant.teams, game.scores, game.bags, strict=True)):
        bid, taken = variant.total(team, hand.bids) if hand.bids else 0, variant.total(team, hand.tricks)
        needed = max(-overtricks(rules, team, hand.bids, hand.tricks, hand.blind_seats), 0)
        teams.append(
            TeamModel(
                name, score, bags, bid, taken, needed, game.sets_of(team) if rules.sets_to_lose else None
            )
        )
    return teams


def _undealt(table: Table) -> Game:
    nothing = (0,) * len(table.variant.teams)
    hand, start_position = Hand.dealt(0, 0, ((),) * len(table.seats)), table.start_position or StartPosition()
    return Game(
        hand, first_scores=start_position.scores or nothing, first_bags=start_position.bags or nothing
    )


def paused_until(table: Table) -> Moment | None:
    return moment(table.pause.clock.ends_at) if table.pause else None


def moment(ms: int | None) -> Moment | None:
    return None if ms is None else rfc3339(ms)
