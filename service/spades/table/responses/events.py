"""An event as callers are shown it."""

from msgspec.structs import asdict

from spades.table.events import Logged
from spades.table.responses.times import rfc3339


def event_view(logged: Logged) -> dict[str, object]:
    head = {"version": logged.version, "type": logged.event.type, "at": rfc3339(logged.at)}
    return head | {name: value for name, value in asdict(logged.event).items() if value is not None}
