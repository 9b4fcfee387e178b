"""The writes of one commit, worked out here so that the script need know nothing of Spades."""

from collections.abc import Collection, Iterable, Sequence

from spades.store import idempotency_records, index
from spades.store.formats import codec, earlier, event_log
from spades.store.formats.codec import IdempotencyRecord
from spades.store.formats.hands import encode_hand
from spades.store.idempotency_records import IDEMPOTENCY_MS, IdempotencyKey
from spades.store.keys import keys_for
from spades.store.redis.client import Argument
from spades.table.events import Logged
from spades.table.jobs.follow_ups import Job
from spades.table.jobs.queues import owner_of
from spades.table.lobby.listings import NO_ENTRIES, listings_of
from spades.table.table import Commit

# Past the 72 hours in which a worker gives up on it, for when no worker has its receiver any more.
_PENDING_WEBHOOK_MS = 4 * IDEMPOTENCY_MS


class Batch:
    def __init__(self, commit: Commit, jobs: Iterable[Job], earlier_format: int | None = None) -> None:
        self.commit, self.game_id = commit, commit.table.id
        self._names = keys_for(self.game_id)
        # What each of these keys must hold, or the whole commit is a conflict. Empty means absent.
        self._expected: dict[str, bytes] = {}
        # A sorted set, and a member that must not be in it yet. An empty member is not checked.
        self._new_entry = self._names.game(self.game_id), ""
        # Each write as its length and then its words, and the keys that they write.
        self._writes: list[Argument] = []
        self._written: set[str] = set()
        self._wake_ups: list[Argument] = []
        if commit.after is not commit.before:
            self._save_game()
            self._update_invite()
            self._refile(earlier_format)
        for job in jobs:
            self._schedule(job)

    def keep_idempotency_record(self, key: IdempotencyKey, record: IdempotencyRecord) -> None:
        """If the key has one already, of either kind, the whole commit is a conflict."""
        self._expected[self._names.idempotency_record(key.id)] = b""
        if key.game_id:
            self._new_entry = key.sorted_set(key.game_id), key.member
        may_trim = not self.commit.events
        for command in idempotency_records.writes(key, self._names, record, self.commit.at, may_trim):
            self._write(*command)

    def point_here(self, key: str, seen: bytes) -> None:
        """Makes a pointer name this game. With the commit's id in it, it never has the same value twice."""
        self._expected[key] = seen
        record = codec.POINTER.encode(f"{self.game_id} {self.commit.id.hex()}")
        self._write("SET", key, record, "PX", IDEMPOTENCY_MS)

    def pack_log(self, log: Sequence[Logged]) -> None:
        self._write("DEL", self._names.log(self.game_id))
        self._write("RPUSH", self._names.log(self.game_id), *event_log.pack_events(log))

    def unlist(self, entries: Collection[str]) -> None:
        if entries:
            self._write("ZREM", self._names.index, *entries)

    def script_arguments(self, seen_commit_id: bytes) -> tuple[list[str], list[Argument]]:
        packed, member = self._new_entry
        keys = [self._names.game(self.game_id), packed, *self._expected, *self._written]
        head = (seen_commit_id, self.commit.id, len(self._expected), self.commit.at)
        entry = (member, idempotency_records.lowest_valid_score(self.commit.at))
        return keys, [*head, *entry, *self._expected.values(), *self._writes, 0, *self._wake_ups]

    def _save_game(self) -> None:
        commit, names, game_id = self.commit, self._names, self.game_id
        game = names.game(game_id)
        self._wake_ups += (game, commit.id)
        if commit.after is None:
            for key in (*names.all_of(game_id), *idempotency_records.keys_of(game_id)):
                self._write("DEL", key)
            return
        self._write("SET", game, codec.encode_table(commit.id, commit.after))
        if commit.events:
            self._write("RPUSH", names.log(game_id), *map(event_log.encode_event, commit.events))
        if commit.finished_hand:
            self._write("RPUSH", names.hands(game_id), encode_hand(commit.finished_hand))
        if commit.later_deals:
            self._write("RPUSH", names.deals(game_id), *map(codec.DEAL.encode, commit.later_deals))
        elif commit.after.finished and commit.after.preset_deals > 1:
            self._write("DEL", names.deals(game_id))

    def _update_invite(self) -> None:
        before, after = self.commit.before, self.commit.after
        old_code, new_code = before and before.invite_code, after and after.invite_code
        if old_code != new_code:
            if old_code:
                self._write("DEL", self._names.invite(old_code))
            if new_code:
                self._expected[self._names.invite(new_code)] = b""
                self._write("SET", self._names.invite(new_code), codec.INVITE.encode(self.game_id))

    def _refile(self, earlier_format: int | None) -> None:
        """The index and the counts by status change by the difference between the two tables."""
        before, after = self.commit.before, self.commit.after
        old, old_status = (listings_of(before), before.status) if before else (NO_ENTRIES, None)
        new, new_status = (listings_of(after), after.status) if after else (NO_ENTRIES, None)
        if before and earlier_format:
            was_counted, in_pool = earlier.filed_as(before, earlier_format)
            old, old_status = old | in_pool, old_status if was_counted else None
        if old != new:
            self.unlist(index.entries(old - new, self.game_id))
            for entry in index.entries(new - old, self.game_id):
                self._write("ZADD", self._names.index, 0, entry)
        if old_status != new_status:
            for status, step in ((old_status, -1), (new_status, 1)):
                if status:
                    self._write("INCRBY", self._names.game_count(status), step)

    def _schedule(self, job: Job) -> None:
        queue = self._names.queue(job.queue)
        if job.due_at is None:
            self._write("ZREM", queue, job.id)
            return
        if job.pending:
            record = codec.PENDING_WEBHOOK.encode(job.pending)
            self._write("SET", self._names.pending_webhook(job.id), record, "PX", _PENDING_WEBHOOK_MS)
        self._write("ZADD", queue, job.due_at, job.id)
        if not job.is_expected:
            if owner_of(job.queue):
                self._write("ZADD", self._names.owned_queues, 0, job.queue)
            self._wake_ups += (self._names.jobs_channel, f"{job.queue} {job.due_at}")

    def _write(self, *command: Argument) -> None:
        self._writes += (len(command), *command)
        self._written.add(str(command[1]))
