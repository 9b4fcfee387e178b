"""What happens around the game. No event says who a person is, so an erasure never edits the log."""

from spades.rules.events import Event
from spades.rules.frozen import Frozen


class GameCreated(Event):
    type = "game_created"


class SeatEvent(Event):
    seat: int


class PlayerJoined(SeatEvent):
    type = "player_joined"


class BotSeated(SeatEvent):
    type = "bot_seated"


class PlayerLeft(SeatEvent):
    type = "player_left"


class PlayerRemoved(SeatEvent):
    type = "player_removed"


class PlayerResigned(SeatEvent):
    type = "player_resigned"


class PlayerErased(SeatEvent):
    type = "player_erased"


class TokenReissued(SeatEvent):
    type = "token_reissued"


class TurnTimedOut(SeatEvent):
    type = "turn_timed_out"


class AutopilotChanged(SeatEvent):
    type = "autopilot_changed"
    enabled: bool


class SeatsSwapped(Event):
    type = "seats_swapped"
    seats: tuple[int, ...]


class RematchOpened(Event):
    type = "rematch_opened"
    rematch_id: str


class GamePaused(Event):
    type = "game_paused"


class GameResumed(Event):
    type = "game_resumed"


class ClockExtended(Event):
    type = "clock_extended"


class MoveUndone(SeatEvent):
    type = "move_undone"
    # The moves and tricks from this version on no longer count.
    undone_version: int


class HostAway(Event):
    type = "host_away"


class PauseAsked(SeatEvent):
    type = "pause_asked"


class PauseWithdrawn(SeatEvent):
    type = "pause_withdrawn"


class ResignationWithdrawn(SeatEvent):
    type = "resignation_withdrawn"


class TimeAdded(Event):
    type = "time_added"
    seconds: int


class ScoreAdjusted(Event):
    type = "score_adjusted"
    team: str
    points: int


class GameUnsealed(Event):
    type = "game_unsealed"


class Logged(Frozen):
    """An event in its place in the log."""

    version: int
    at: int
    event: Event


def event_types(kind: type[Event] = Event) -> list[type[Event]]:
    """Every type of event, the rules' first."""
    return [each for narrower in kind.__subclasses__() for each in event_types(narrower)] or [kind]
