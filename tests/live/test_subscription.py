"""Live delivery by itself: no Redis, no gevent, and no waiting."""

from collections import Counter

import pytest

from spades.failures import StoreUnavailable
from spades.live import feeds, subscription
from spades.live.caps import Caps
from spades.live.feeds import Feeds
from spades.live.live import Live
from spades.live.presence import OPEN_MS
from spades.live.subscription import Subscription, Update
from spades.rules.moves import Bid
from spades.store.channels import LINGER_MS, PRESENCE_CHANGED
from spades.table.access import Caller
from spades.table.clocks.retention import Retention
from spades.table.commits import commit_of
from spades.table.lobby import occupants
from spades.table.play import turns
from spades.table.refusals import NotFound, Overloaded, RateLimited, Unauthorized
from spades.table.responses.presence import Presence, Signal
from spades.table.table import Snapshot
from tests.support.cards import GAME_ID, NOW, new_table

SEAT_0, KEY_FOR_SEAT_0 = Caller("seat", GAME_ID, f"{0:016x}"), Caller("key", None, "acme", acting_for=0)


class Store:
    """One game, and its channel."""

    def __init__(self):
        self.snapshot, self.log = Snapshot(b"0", new_table(key_name="acme")), []
        self.hear, self.marks, self.calls, self.is_down = None, {}, Counter(), False

    def now(self, _):
        return NOW

    def load(self, _game_id, _key, after, limit):
        self.calls["load"] += 1
        if self.is_down:
            raise StoreUnavailable
        return self.snapshot, None, self.log[after : after + limit]

    def listen(self, _, hear):
        self.hear = hear
        return lambda: setattr(self, "hear", None)

    def mark_present(self, _game_id, nonce, _through, for_ms):
        self.marks[nonce] = for_ms

    def mark_closed(self, _game_id, nonce, _through):
        self.marks[nonce] = LINGER_MS

    def present(self, _):
        return {nonce: for_ms / 1000 for nonce, for_ms in self.marks.items()}

    def prepare(self, decide=lambda table: turns.human_move(table, table.turn.seat, Bid(3), NOW)):
        """The arguments of `Feeds.relay`."""
        seen = self.snapshot
        commit = commit_of(
            decide(seen.table), seen.table, b"%d" % (len(self.log) + 1), NOW, Retention(0, 0, 0)
        )
        after = Snapshot(commit.id, commit.table)

        def make():
            self.snapshot, self.log = after, self.log + commit.events
            return True

        return commit, make, seen, after

    def commit_elsewhere(self, *decide):
        commit, make, _, _ = self.prepare(*decide)
        make()
        self.hear(commit.id)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [1000]
    for module in (feeds, subscription):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def live(store):
    return Live(Feeds(store, store), store, Caps(4, per_credential=2))


class Phone:
    """A subscriber who is asked, rather than asleep."""

    def __init__(self, live, store, caller=SEAT_0, transport="socket", **options):
        self.subscription = Subscription(live, store.snapshot.table, caller, "here", transport, **options)
        self.pauses, self.pushed = [], []
        self._following = self.subscription.follow(self.pauses.append)

    def news(self):
        return list(iter(lambda: next(self._following, None), None))

    def versions(self):
        return [
            [logged.version for logged in each.events] for each in self.news() if isinstance(each, Update)
        ]

    def was_woken(self):
        return self.subscription.sleep(0)


def test_subscribers_get_the_game_and_then_each_change_once_for_one_read(live, store):
    phones = [Phone(live, store), Phone(live, store, KEY_FOR_SEAT_0)]
    assert [phone.versions() for phone in phones] == [[[]], [[]]]
    store.commit_elsewhere()
    store.commit_elsewhere()
    assert [(phone.was_woken(), phone.versions(), phone.versions()) for phone in phones] == [
        (True, [[1, 2]], [])
    ] * 2
    assert store.calls["load"] == 2


def test_one_who_resumes_far_behind_catches_up_in_pieces_without_a_pause(live, store, monkeypatch):
    monkeypatch.setattr(feeds, "EVENTS_PER_READ", 2)
    for _ in range(3):
        store.prepare()[1]()
    phone = Phone(live, store, after=0)
    assert (phone.versions(), phone.versions(), phone.pauses) == ([[1, 2]], [[3]], [0])


@pytest.mark.parametrize("wake_up_comes", ["first", "last"])
def test_this_process_s_commit_is_pushed_with_no_read_and_wakes_nobody(live, store, wake_up_comes):
    phone = Phone(live, store)
    phone.news()
    phone.subscription.push = phone.pushed.append
    commit, make, seen, after = store.prepare()
    if wake_up_comes == "first":
        live.feeds.relay(commit, lambda: make() and not store.hear(commit.id), seen, after)
    else:
        live.feeds.relay(commit, make, seen, after)
        store.hear(commit.id)
    assert ([each.cursor for each in phone.pushed], phone.was_woken(), phone.news()) == ([1], False, [])
    assert store.calls["load"] == 1


def test_a_commit_that_times_out_and_lands_late_is_heard_of_at_once(live, store):
    phone = Phone(live, store)
    phone.news()
    commit, make, seen, after = store.prepare()

    def time_out():
        raise StoreUnavailable

    with pytest.raises(StoreUnavailable):
        live.feeds.relay(commit, time_out, seen, after)
    assert (phone.was_woken(), phone.versions()) == (True, [])
    make()
    store.hear(commit.id)
    assert (phone.was_woken(), phone.versions()) == (True, [[1]])


def test_a_change_whose_wake_up_was_lost_is_found_by_the_next_heartbeat(live, store, clock):
    phone = Phone(live, store)
    phone.news()
    store.prepare()[1]()
    assert phone.versions() == []
    clock[0] += phone.pauses[-1]
    assert phone.versions() == [[1]]


def test_a_socket_outlives_an_outage_and_a_wait_does_not(live, store):
    store.is_down = True
    phone = Phone(live, store)
    assert (phone.news(), phone.news(), phone.pauses) == ([], [], [1])
    with pytest.raises(StoreUnavailable):
        Phone(live, store, transport="wait").news()
    store.is_down = False
    assert phone.versions() == [[]]


def test_nothing_is_pushed_once_a_token_or_a_game_has_ended(live, store):
    phones = [Phone(live, store), Phone(live, store, KEY_FOR_SEAT_0)]
    for phone in phones:
        phone.news()
    phones[0].subscription.push = pytest.fail
    live.feeds.relay(*store.prepare(lambda table: occupants.reissue(table, 0, "new")))
    with pytest.raises(Unauthorized):
        phones[0].news()
    store.snapshot = None
    store.hear(b"a deletion")
    with pytest.raises(NotFound):
        phones[1].news()


def test_a_keys_socket_stands_for_its_seat_whatever_the_token(live, store):
    phone = Phone(live, store, KEY_FOR_SEAT_0)
    phone.news()
    phone.subscription.push = phone.pushed.append
    live.feeds.relay(*store.prepare(lambda table: occupants.reissue(table, 0, "new")))
    assert phone.was_woken()
    phone.news()
    assert store.marks == {SEAT_0.name: LINGER_MS, "new": OPEN_MS}
    phone.subscription.close()
    assert (store.marks["new"], store.hear) == (LINGER_MS, None)


def test_talk_reaches_only_those_who_asked_and_presence_only_when_it_changes(live, store):
    talker, quiet = Phone(live, store, with_extras=True), Phone(live, store)
    assert [type(each) for each in talker.news() + quiet.news()] == [Update, Presence, Update]
    store.hear(PRESENCE_CHANGED)
    store.hear(Signal(1, "hi"))
    assert (talker.news(), quiet.was_woken()) == ([Signal(1, "hi")], False)
    store.marks[f"{1:016x}"] = 3000
    store.hear(PRESENCE_CHANGED)
    (presence,) = talker.news()
    talker.news()
    assert ([each.connected for each in presence.seats], talker.pauses[-1]) == ([True, True, False, False], 3)


def test_a_hang_up_frees_its_place_at_once_and_only_once(live, store):
    gone, _ = Phone(live, store), Phone(live, store)
    with pytest.raises(RateLimited):
        Phone(live, store)
    gone.subscription.hang_up()
    Phone(live, store)
    assert (gone.was_woken(), gone.news()) == (True, [])
    gone.subscription.close()
    with pytest.raises(RateLimited):
        Phone(live, store)


def test_draining_ends_a_wait_with_the_game_as_it_is_and_admits_nobody(live, store):
    waiting = Phone(live, store, transport="wait").subscription
    live.drain()
    assert waiting.until(lambda _: False, 3600) is store.snapshot
    with pytest.raises(Overloaded):
        Phone(live, store)
