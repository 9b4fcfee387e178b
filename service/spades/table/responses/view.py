"""What each caller sees. Every field is listed here, and a hidden card leaves only through `own_view`."""

from functools import lru_cache
from typing import Literal

import msgspec
from msgspec.structs import asdict

from spades.rules import bidding, blind, passing, tricks
from spades.rules.game import Game, before_the_deal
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
from spades.table.phases import Finished, InPlay
from spades.table.play import claiming, undoing
from spades.table.responses.models import (
    OwnModel,
    RulesModel,
    SeatModel,
    TableModel,
    TeamModel,
)
from spades.table.responses.results import adjustments_view, result_view
from spades.table.responses.times import moment, rfc3339
from spades.table.seat import Bot, Person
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
    return "latecomer" if table.is_watching(seat) and table.is_turn_of(seat) else "members"


def own_view(table: Table, seat: int) -> OwnModel:
    game, rules = table.game, table.setup.rules
    if game is None:
        return OwnModel(seat, (), (), ())
    hand, turn = game.hand, game.turn
    if seat in hand.face_down:
        bids = blind.blind_bids(rules, hand, seat) if turn == (seat, "blind_bid") else ()
        return OwnModel(seat, (), bids, ())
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
    setup, phase, game = table.setup, table.phase, table.game or _undealt(table)
    hand = game.hand
    view = TableModel(
        id=table.id,
        version=table.version,
        status=table.status,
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
        updated_at=rfc3339(table.updated_at),
        preset_start=table.start_position is not None,
        last_trick=game.last_trick,
        last_hand=game.last_hand,
        expires_at=moment(table.expires_at),
        rematch_of=table.rematch_of,
        adjustments=adjustments_view(table) if game.adjustments else None,
        rules=rules_view(setup.rules),
        needs=needs_of(setup.rules) or None,
        visibility=setup.visibility,
        assistance=setup.assistance,
        bot_delay_ms=setup.bot_delay_ms,
        turn_seconds=setup.turn_seconds,
        bank_seconds=setup.bank_seconds,
        game_seconds=setup.game_seconds,
        grace_seconds=setup.pause_seconds,
        cover_after_seconds=setup.cover_after_seconds,
        late_join=setup.late_join,
        auto_start=setup.auto_start,
        join=setup.join,
        rematch=setup.rematch,
        signals=setup.signals,
        undo=setup.undo,
        pool=setup.pool_label,
        absence=setup.absence,
    )
    if setup.starts_at or setup.ends_at:
        view.starts_at, view.ends_at = moment(setup.starts_at), moment(setup.ends_at)
    if setup.sealed or setup.preset_seed:
        view.sealed, view.preset_seed = setup.sealed, setup.preset_seed or None
    if audience != "public":
        view.metadata = msgspec.Raw(setup.metadata) if setup.metadata else None
        view.group = setup.group
        view.invite_code = None if audience == "spectators" else table.invite_code

    if isinstance(phase, Finished):
        view.finished_at, view.rematch_id = rfc3339(phase.at), phase.rematch_id
        view.result = result_view(table, phase, with_ids=audience != "public")
        view.seed = table.seed if audience == "key" or not setup.sealed else None
    elif isinstance(phase, InPlay) and (turn := game.turn):
        view.turn, view.action = None if audience == "latecomer" else turn.seat, turn.action
        view.turn_deadline = moment(turn_clock.deadline(table))
        if turn.action == "pass":
            view.pass_count = passing.cards_to_pass(setup.rules, hand, turn.seat)
        if phase.pause:
            view.paused_by, view.paused_until = phase.pause.by, moment(phase.pause.clock.ends_at)
    elif table.pool and table.open_seats and (deal := next_step(table)):
        view.bots_at = rfc3339(deal.at)
    return view


def shows_server_time(table: Table) -> bool:
    setup = table.setup
    return any((setup.turn_seconds, setup.cover_after_seconds, table.pause, setup.starts_at, setup.ends_at))


@lru_cache(maxsize=256)
def rules_view(rules: Rules) -> RulesModel:
    return RulesModel({option: value for option, value in asdict(rules).items() if value is not None})


def _seats(table: Table, hand: Hand, audience: Audience) -> list[SeatModel]:
    variant, bids = table.variant, hand.bids or (None,) * len(table.seats)
    may_start = table.status == "waiting" and access.has_no_host(table) and access.players_may_start(table)
    models = []
    for number, seat in enumerate(table.seats):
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
            resigned=seat.resigned or None,
            issued_to_creator=seat.issued_to_creator or None,
        )
        if number in hand.blind_seats:
            model.blind_bid, model.blind_nil = (True, None) if bids[number] else (None, True)
        if isinstance(seat, Person):
            model.wants_pause = bool(seat.wants_pause) or None
            model.autopilot = seat.autopilot is not None
            model.may_start = may_start or None
            model.bank_ms = turn_clock.bank_ms(table, seat) if table.setup.bank_seconds else None
            model.plays_from_hand = seat.latecomer.plays_from_hand if seat.latecomer else None
        elif isinstance(seat, Bot):
            model.level, model.strength, model.external = seat.level, seat.strength, seat.external or None
        models.append(model)
    return models


def _teams(rules: Rules, game: Game) -> list[TeamModel]:
    variant, hand = variant_of(rules), game.hand
    teams = []
    for team, (name, score, bags) in enumerate(zip(variant.teams, game.scores, game.bags, strict=True)):
        bid, taken = variant.total(team, hand.bids) if hand.bids else 0, variant.total(team, hand.tricks)
        needed = max(-overtricks(rules, team, hand.bids, hand.tricks, hand.blind_seats), 0)
        sets = game.sets_of(team) if rules.sets_to_lose else None
        teams.append(TeamModel(name, score, bags, bid, taken, needed, sets))
    return teams


def _undealt(table: Table) -> Game:
    start = table.start_position or StartPosition()
    return before_the_deal(table.setup.rules, start.scores, start.bags)
