"""Times as the outside world writes them."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NewType

Moment = NewType("Moment", str)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@lru_cache(maxsize=4096)  # a view and its events show the same few
def rfc3339(ms: int) -> Moment:
    """
    >>> rfc3339(1_800_000_000_050)
    '2027-01-15T08:00:00.050Z'
    """
    return Moment(f"{_minute(ms // 60_000)}:{ms // 1000 % 60:02}.{ms % 1000:03}Z")


def moment(ms: int | None) -> Moment | None:
    return None if ms is None else rfc3339(ms)


def milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


@lru_cache(maxsize=1024)
def _minute(minutes: int) -> str:
    return (_EPOCH + timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M")
