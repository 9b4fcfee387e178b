"""Webhooks that are yet to be delivered. A commit adds each, with a job in its receiver's queue."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from spades.failures import Damaged, Unreadable
from spades.store.formats import codec, damage
from spades.store.jobs.queues import Lease
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Script
from spades.table.jobs.webhooks import PendingWebhook

_SETTLE = Script("settle")
_REPLACE = Script("replace")


class Outbox:
    def __init__(self, client: Client) -> None:
        self._client = client

    def pending(self, lease: Lease) -> PendingWebhook | None:
        """None if there is nothing left to deliver."""
        record = self._client.command("GET", KEYS[lease.partition].pending_webhook(lease.job_id))
        with suppress(Damaged), damage.reported(lease.job_id):
            return codec.PENDING_WEBHOOK.decode(record) if record else None
        return None

    def settle(self, lease: Lease) -> bool:
        """Removes the webhook and its job. False if another worker has done so already."""
        names = KEYS[lease.partition]
        keys = [names.queue(lease.queue), names.pending_webhook(lease.job_id)]
        return bool(self._client.run(_SETTLE, lease.partition, keys, [lease.job_id]))

    def rewrite(self, queue: str, edit: Callable[[PendingWebhook], PendingWebhook]) -> list[str]:
        """Edits every webhook that waits in a queue. Gives the ids of those that it could not read."""
        unreadable = []
        for partition, webhook_ids in self._waiting(queue):
            keys = list(map(KEYS[partition].pending_webhook, webhook_ids))
            records = self._client.command("MGET", *keys)
            for webhook_id, key, record in zip(webhook_ids, keys, records, strict=True):
                try:
                    with damage.reported(webhook_id):
                        self._rewrite(partition, key, record, edit)
                except Unreadable:
                    unreadable.append(webhook_id)
        return unreadable

    def _waiting(self, queue: str) -> Iterator[tuple[int, list[str]]]:
        cursors = dict.fromkeys(range(len(KEYS)), 0)
        while cursors:
            scans = {n: [("ZSCAN", KEYS[n].queue(queue), at, "COUNT", 200)] for n, at in cursors.items()}
            cursors = {}
            for partition, ((cursor, found),) in self._client.gather(scans).items():
                if found:
                    yield partition, [each.decode() for each in found[::2]]
                if int(cursor):
                    cursors[partition] = int(cursor)

    def _rewrite(
        self, partition: int, key: str, record: bytes | None, edit: Callable[[PendingWebhook], PendingWebhook]
    ) -> None:
        # Compare and set, in a loop: another erasure may be rewriting the same webhook.
        while record and (edited := edit(pending := codec.PENDING_WEBHOOK.decode(record))) != pending:
            change = (record, codec.PENDING_WEBHOOK.encode(edited))
            record = self._client.run(_REPLACE, partition, [key], change, replicated=True)
