"""What a backend is told by webhook."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Raw
from msgspec.structs import replace

from spades.rules.events import HandDealt, HandScored
from spades.rules.frozen import Frozen
from spades.rules.scoring import ScoreLine
from spades.table import events
from spades.table.clocks import turn_clock
from spades.table.events import Logged
from spades.table.phases import PausedBy
from spades.table.responses.models import GameResultModel, ResponseModel
from spades.table.responses.results import result_view
from spades.table.responses.times import Moment, moment, rfc3339
from spades.table.table import Commit, Table

WebhookType = Literal[
    "turn_started",
    "game_finished",
    "game_deleted",
    "game_started",
    "turn_timed_out",
    "autopilot_changed",
    "game_paused",
    "player_joined",
    "player_left",
    "rematch_opened",
    "hand_scored",
    "game_resumed",
    "pause_asked",
    "time_added",
    "score_adjusted",
]
DEFAULT_TYPES: tuple[WebhookType, ...] = ("turn_started", "game_finished", "game_deleted")


class WebhookData(ResponseModel):
    game_id: str
    version: Annotated[int, "The game's version when this happened. It orders a game's webhooks."]
    key_name: Annotated[str | None, "The name of the API key that the game was made under."] = None
    seat: Annotated[int | None, "For the types that are about one player."] = None
    external_id: Annotated[str | None, "That player's, if they have one."] = None
    turn_deadline: Annotated[Moment | None, "In `turn_started`, with a clock."] = None
    result: GameResultModel | None = None
    metadata: Annotated[Raw | None, "The creator's own."] = None
    rematch_of: Annotated[str | None, "The id of the game that this is a rematch of."] = None
    enabled: Annotated[bool | None, "In `autopilot_changed`."] = None
    paused_until: Annotated[Moment | None, "In `game_paused`."] = None
    rematch_id: Annotated[str | None, "In `rematch_opened`."] = None
    hand_number: Annotated[int | None, "In `hand_scored`."] = None
    teams: Annotated[tuple[ScoreLine, ...] | None, "In `hand_scored`: by team, from A."] = None
    group: Annotated[str | None, "The game's `group`."] = None
    paused_by: Annotated[PausedBy | None, "In `game_paused`."] = None
    ends_at: Annotated[Moment | None, "In `time_added`."] = None
    team: Annotated[str | None, "In `score_adjusted`."] = None
    points: Annotated[int | None, "In `score_adjusted`."] = None


class Webhook(ResponseModel):
    type: Annotated[WebhookType, "Ignore a type that you don't know."]
    timestamp: Annotated[Moment, "When it happened."]
    data: WebhookData


class PendingWebhook(Frozen):
    """A webhook as it waits to be sent."""

    type: WebhookType
    at: int
    data: WebhookData
    # JSON text, which MessagePack can't hold inside `data`.
    metadata: str | None = None

    def as_webhook(self) -> Webhook:
        data = replace(self.data, metadata=Raw(self.metadata)) if self.metadata else self.data
        return Webhook(self.type, rfc3339(self.at), data)


def webhooks_of(commit: Commit) -> Iterator[PendingWebhook]:
    table = commit.table
    for kind, data in _news(commit):
        data.key_name, data.rematch_of, data.group = table.setup.key_name, table.rematch_of, table.setup.group
        yield PendingWebhook(kind, commit.at, data, table.setup.metadata)


def without_person(pending: PendingWebhook, key_name: str, external_id: str) -> PendingWebhook:
    data = pending.data
    if data.key_name != key_name:
        return pending
    if data.external_id == external_id:
        data = replace(data, external_id=None)
    if data.result:
        players = [
            replace(player, name=None, external_id=None) if player.external_id == external_id else player
            for player in data.result.players
        ]
        data = replace(data, result=replace(data.result, players=players))
    return replace(pending, data=data)


def _news(commit: Commit) -> Iterator[tuple[WebhookType, WebhookData]]:
    before, table = commit.before, commit.table
    if commit.after is None:
        yield "game_deleted", WebhookData(table.id, table.version)
        return
    for logged in commit.events:
        yield from _news_in(logged, commit)
    if table.finished and not (before and before.finished):
        result = result_view(table, table.finished, with_ids=True)
        yield "game_finished", WebhookData(table.id, table.version, result=result)
    elif (turn := table.turn) and _is_newly_awaited(commit, turn.seat):
        deadline = moment(turn_clock.deadline(table))
        yield "turn_started", replace(_about(table, turn.seat, table.version), turn_deadline=deadline)


def _news_in(logged: Logged, commit: Commit) -> Iterator[tuple[WebhookType, WebhookData]]:
    version, before, table = logged.version, commit.before or commit.table, commit.table
    match logged.event:
        case HandDealt(hand_number=1):
            yield "game_started", WebhookData(table.id, version)
        case HandScored(hand_number, teams):
            yield "hand_scored", WebhookData(table.id, version, hand_number=hand_number, teams=teams)
        case events.TurnTimedOut(seat):
            yield "turn_timed_out", _about(table, seat, version)
        case events.AutopilotChanged(seat, enabled):
            yield "autopilot_changed", replace(_about(table, seat, version), enabled=enabled)
        case events.GamePaused() if table.pause:
            until = moment(table.pause.clock.ends_at)
            yield "game_paused", WebhookData(table.id, version, paused_until=until, paused_by=table.pause.by)
        case events.GameResumed():
            yield "game_resumed", WebhookData(table.id, version)
        case events.PauseAsked(seat):
            yield "pause_asked", _about(table, seat, version)
        case events.TimeAdded():
            yield "time_added", WebhookData(table.id, version, ends_at=moment(table.setup.ends_at))
        case events.ScoreAdjusted(team, points):
            yield "score_adjusted", WebhookData(table.id, version, team=team, points=points)
        case events.PlayerJoined(seat):
            yield "player_joined", _about(table, _after_swaps(seat, version, commit), version)
        case events.PlayerLeft(seat) | events.PlayerRemoved(seat) if seat in before.people:
            yield "player_left", _about(before, seat, version)
        case events.RematchOpened(rematch_id):
            yield "rematch_opened", WebhookData(table.id, version, rematch_id=rematch_id)


def _after_swaps(seat: int, version: int, commit: Commit) -> int:
    """Where a player sits once the partners are drawn, which may follow their joining in one commit."""
    for logged in commit.events:
        if logged.version > version and isinstance(logged.event, events.SeatsSwapped):
            one, other = logged.event.seats
            seat = {one: other, other: one}.get(seat, seat)
    return seat


def _is_newly_awaited(commit: Commit, seat: int) -> bool:
    """The turn has come to a player, a player has come to the seat whose turn it is, or a pause is over."""
    before, table = commit.before, commit.table
    if table.pause or not table.is_asked_to_move(seat):
        return False
    if before is None or before.pause or not before.is_asked_to_move(seat):
        return True
    has_moved_on = table.play.played_version > before.version
    return has_moved_on or any(
        logged.event in (events.PlayerJoined(seat), events.BotSeated(seat)) for logged in commit.events
    )


def _about(table: Table, seat: int, version: int) -> WebhookData:
    return WebhookData(table.id, version, seat=seat, external_id=table.seats[seat].external_id)
