"""A clock, for a turn or for a pause. Time that the service costs its player is given back afterwards."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from spades.rules.frozen import Frozen

# What a player has to find the service again, once they can move.
RECOVERY_MS = 15_000


class Outage(NamedTuple):
    """A time in which nobody could reach the game."""

    start: int
    end: int


class FailedCall(NamedTuple):
    """The service failed one caller's move, or their read of the game."""

    start: int
    end: int
    was_flooding: bool


Loss = Outage | FailedCall


class Clock(Frozen, array_like=True):
    """A time bank is no part of it: the bank is spent after `ends_at`, and is passed to what needs it."""

    started_at: int
    # None if there is no time limit.
    ends_at: int | None
    # An outage before this time earns the clock nothing more.
    credited_until: int
    was_extended: bool = False
    # What the players' own pauses have added to it.
    gained_ms: int = 0

    @classmethod
    def start(cls, now: int, length_ms: int | None) -> "Clock":
        return cls(now, None if length_ms is None else now + length_ms, now)

    def deadline(self, bank_ms: int = 0) -> int | None:
        return None if self.ends_at is None else self.ends_at + bank_ms

    def overtime(self, now: int, bank_ms: int) -> int:
        """How much of the bank has been used."""
        return 0 if self.ends_at is None else min(max(now - self.ends_at, 0), bank_ms)

    def add(self, ms: int) -> "Clock":
        return self if self.ends_at is None else replace(self, ends_at=self.ends_at + ms)

    def resumed(self, stopped_at: int, now: int, bank_ms: int, most_gain_ms: int) -> "Clock":
        """Restores the time that was left, and tops it up towards RECOVERY_MS by at most `most_gain_ms`."""
        stopped_ms = now - max(stopped_at, self.started_at)
        clock = replace(self.add(stopped_ms), started_at=self.started_at + stopped_ms, credited_until=now)
        if (deadline := clock.deadline(bank_ms)) is None:
            return clock
        gain = max(min(now + RECOVERY_MS - max(deadline, now), most_gain_ms), 0)
        return replace(clock.add(max(now - deadline, 0) + gain), gained_ms=self.gained_ms + gain)

    def credit(self, losses: Sequence[Loss], now: int, bank_ms: int, length_ms: int) -> "Clock | None":
        """Gives back the lost time, or gives None if none was lost.

        The player is also left time to reconnect, though no more than the clock's whole `length_ms`.
        """
        if (deadline := self.deadline(bank_ms)) is None:
            return None
        # A player who floods the service can get themselves one extension, and no more.
        losses = _not_self_inflicted(losses) if self.was_extended else losses
        if not (credits := list(_credits(losses, self.credited_until, deadline, not self.was_extended))):
            return None
        recovery = min(length_ms, max(each.recovery for each in credits))
        extended = self.add(max(credits[-1].deadline, now + recovery) - deadline)
        return replace(extended, credited_until=now, was_extended=True)

    def time_after_running(self, wait_ms: int, losses: Sequence[Loss]) -> int:
        """When it will have run this long, not counting the lost time."""
        at = self.started_at + wait_ms
        for each in _credits(_not_self_inflicted(losses), self.started_at, at, is_first=True):
            at = max(at, each.deadline, each.lost_until + min(wait_ms, each.recovery))
        return at


class _Credit(NamedTuple):
    lost_until: int
    deadline: int
    recovery: int


def _credits(losses: Iterable[Loss], since: int, deadline: int, is_first: bool) -> Iterator[_Credit]:
    """For each loss that falls between `since` and the deadline: the deadline once it is given back."""
    counted_to = since
    for loss in sorted(losses):
        if since < loss.end and loss.start < deadline:
            deadline += max(loss.end - max(loss.start, counted_to), 0)
            counted_to = max(counted_to, loss.end)
            # A later outage earns only its own length, or many short ones would hold a clock for good.
            in_full = is_first or isinstance(loss, FailedCall)
            yield _Credit(
                loss.end, deadline, RECOVERY_MS if in_full else min(RECOVERY_MS, loss.end - loss.start)
            )
            is_first = False


def _not_self_inflicted(losses: Iterable[Loss]) -> list[Loss]:
    return [loss for loss in losses if not (isinstance(loss, FailedCall) and loss.was_flooding)]
