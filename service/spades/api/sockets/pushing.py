"""Sending a socket the news of its game, from whichever greenlet has it."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from spades.api.problems import problem, retry_after
from spades.api.render import encode, update_parts
from spades.api.sharing import give_way
from spades.api.sockets.errands import run_errand
from spades.api.sockets.messages import SocketPresence, SocketProblem, SocketSignal, SocketUpdate
from spades.api.sockets.wire import Wire
from spades.monitoring.logs import log
from spades.rules.refusals import Refusal
from spades.store.errors import StoreUnavailable, Unreadable
from spades.table.access import Caller
from spades.table.talk import Presence
from spades.usecases.feeds import Step, Watcher
from spades.usecases.following import Follower, News, Update

SERVER_ERROR = 4500


def send_problem(wire: Wire, refusal: Refusal, language: str, message_id: str | None = None) -> int:
    """Gives its HTTP status."""
    body = problem(refusal, language)
    wire.send(encode(SocketProblem("problem", body, message_id, retry_after(refusal, body.status))))
    return body.status


def close_with(wire: Wire, refusal: Refusal, language: str) -> None:
    wire.close(4000 + send_problem(wire, refusal, language))


class Pusher(Watcher):
    """A watcher that is never asleep: waking it sends the news."""

    __slots__ = ("_caller", "_game_id", "_language", "_wire", "follower", "is_cut_off")
    # By game, the sockets whose news is still to be read from Redis. One greenlet does that for them all.
    _waiting: ClassVar[dict[str, dict["Pusher", None]]] = {}

    def __init__(self, wire: Wire, game_id: str, caller: Caller, language: str) -> None:
        super().__init__()
        self._wire, self._game_id = wire, game_id
        self._caller, self._language = caller, language
        self.signals = []
        self.follower: Follower | None = None
        # Redis did not answer when it was last asked.
        self.is_cut_off = False

    def wake(self) -> None:
        if self.dismissed:
            self._wire.drop()
        elif self.follower and self.follower.is_at_hand:
            self.push()
        elif self.follower:
            self._push_later()

    def hear_of(self, step: Step) -> None:
        if self.follower and (update := self.follower.take(step)):
            self._send((update,))
        else:
            self.wake()

    def push(self) -> None:
        if self.follower and self._wire.is_open:
            self._send(self.follower.news())

    def catch_up(self) -> None:
        """For the socket's own greenlet, which may wait for a slow peer."""
        self.push()
        while self.follower and self.follower.is_behind and self._wire.is_open and not self.is_cut_off:
            self._wire.wait_until_sent()
            give_way()
            self.push()

    def _send(self, all_news: Iterable[News]) -> None:
        """It never raises, since it may run in the middle of somebody else's request."""
        try:
            for news in all_news:
                if isinstance(news, Update):
                    self._wire.send(encode(SocketUpdate("update", *update_parts(news, self._caller))))
                elif isinstance(news, Presence):
                    self._wire.send(encode(SocketPresence(news.seats, "presence")))
                else:
                    self._wire.send(encode(SocketSignal(news.seat, news.code, "signal")))
            self.is_cut_off = False
        except Refusal as refusal:
            # Like a stream, a socket outlives an outage.
            self.is_cut_off = isinstance(refusal, StoreUnavailable) and not isinstance(refusal, Unreadable)
            if not self.is_cut_off:
                close_with(self._wire, refusal, self._language)
        except Exception:
            log.exception("request_failed", game_id=self._game_id)
            self._wire.close(SERVER_ERROR)

    def _push_later(self) -> None:
        if self._game_id not in self._waiting:
            self._waiting[self._game_id] = {}
            run_errand(partial(self._push_to_all, self._game_id))
        self._waiting[self._game_id][self] = None

    @classmethod
    def _push_to_all(cls, game_id: str) -> None:
        waiting = cls._waiting[game_id]
        while waiting:
            pusher = next(iter(waiting))
            del waiting[pusher]
            pusher.push()
        del cls._waiting[game_id]
