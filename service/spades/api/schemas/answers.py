"""The models of the answers that are more than a table, a hand or a record."""

from typing import Annotated

from msgspec import Raw

from spades.api.schemas.derived import schema_of
from spades.api.schemas.events import GameEvent
from spades.api.schemas.reviews import WhyModel
from spades.rules.scoring import HandPoints
from spades.rules.sheet import SheetLine
from spades.table.records.record import Record
from spades.table.responses.models import Needs, OwnModel, ResponseModel, RulesModel, TableModel

GameTable = schema_of(TableModel)
SeatView = schema_of(TableModel, OwnModel, name="SeatView")


class _WithEvents(ResponseModel):
    events: Annotated[
        list[Annotated[Raw, GameEvent]] | None, "With `?with=events`: the log, or its last 20,000 events."
    ] = None


GameRecord = schema_of(Record, _WithEvents)


class IssuedToken(ResponseModel):
    token: Annotated[str, "Send it as `Authorization: Bearer …`."]


class SeatToken(IssuedToken):
    seat: int


class CreatedGame(ResponseModel):
    game: TableModel
    players: Annotated[list[SeatToken], "A token for each human seat."]
    host_token: Annotated[str, "Arranges the lobby, starts and deletes the game. It sees no hand."]
    spectator_token: Annotated[str, "Reads the table, its events and its finished hands."]
    invite_code: Annotated[str, "Lets others join the open seats."]


class JoinedGame(SeatToken):
    game: TableModel


class ReplacedSeat(ResponseModel):
    game: TableModel
    token: Annotated[str | None, "The new player's seat token. Absent for a bot."] = None


class GamePage(ResponseModel):
    games: Annotated[
        list[TableModel], "The newest first; with `finished_after`, the earliest finished first."
    ]
    next_cursor: Annotated[str | None, "Absent on the last page."] = None


class EventPage(ResponseModel):
    events: Annotated[list[Annotated[Raw, GameEvent]], "In order."]
    version: Annotated[int, "The next call's `after`."]
    has_more: Annotated[bool, "Whether more events are there already."]


class StreamUpdate(ResponseModel):
    events: Annotated[list[Annotated[Raw, GameEvent]], "What happened since the update before."]
    view: Annotated[Raw, SeatView] | None = None
    table: Annotated[Raw, GameTable] | None = None


class ScoreSheet(ResponseModel):
    hands: Annotated[list[SheetLine], "A line for each finished hand."]


class Hint(ResponseModel):
    reason: Annotated[str, "Why, in English or French by `Accept-Language`."]
    bid: Annotated[int | None, "If a bid is awaited; or a blind bid, unless the advice is to look."] = None
    card: Annotated[str | None, "If a card is awaited."] = None
    accept: Annotated[bool | None, "If a decision on a blind nil is awaited."] = None
    cards: Annotated[tuple[str, ...] | None, "If a pass is awaited."] = None
    level: Annotated[
        str | None, "If you asked for a `level`: the bot that answered, `normal` or `expert`."
    ] = None
    why: Annotated[WhyModel | None, "With `?with=why`: what `reason` is written from."] = None


class Erasure(ResponseModel):
    external_id: Annotated[str, "The id that is no longer stored."]


class HandScore(ResponseModel):
    teams: Annotated[list[HandPoints], "By team, from A."]


class Preset(ResponseModel):
    name: Annotated[str, "What to send as `rules.preset`."]
    rules: RulesModel
    needs: Needs = None


class PresetList(ResponseModel):
    presets: Annotated[list[Preset], "`standard` first."]
