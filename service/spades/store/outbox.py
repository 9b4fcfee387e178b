"""Webhooks that are yet to be delivered. A commit adds them, and the queue `outbox` times them."""

from collections.abc import Callable

from spades.store import codec
from spades.store.client import Client, Script
from spades.store.keys import KEYS
from spades.store.queues import Claim
from spades.table.jobs import OUTBOX
from spades.table.notices import Notice

_SETTLE = Script("settle")
_REPLACE = Script("replace")


class Outbox:
    def __init__(self, client: Client) -> None:
        self._client = client

    def notice(self, claim: Claim) -> Notice | None:
        (record,) = self._client.call(claim.partition, ("GET", KEYS[claim.partition].notice(claim.job_id)))
        return codec.NOTICE.decode(record) if record else None

    def settle(self, claim: Claim) -> None:
        keys = KEYS[claim.partition]
        self._client.run(
            _SETTLE, claim.partition, [keys.queue(OUTBOX), keys.notice(claim.job_id)], [claim.job_id]
        )

    def rewrite(self, edit: Callable[[Notice], Notice]) -> None:
        """Edits every waiting notice. There are none unless a receiver is behind."""
        cursors = dict.fromkeys(range(len(KEYS)), 0)
        while cursors:
            scans = {n: [("ZSCAN", KEYS[n].queue(OUTBOX), at, "COUNT", 200)] for n, at in cursors.items()}
            cursors = {}
            for partition, ((cursor, found),) in self._client.gather(scans).items():
                if found:
                    self._rewrite(
                        partition, [KEYS[partition].notice(each.decode()) for each in found[::2]], edit
                    )
                if int(cursor):
                    cursors[partition] = int(cursor)

    def _rewrite(self, partition: int, keys: list[str], edit: Callable[[Notice], Notice]) -> None:
        (records,) = self._client.call(partition, ("MGET", *keys))
        for key, record in zip(keys, records, strict=True):
            # Until the edit holds: another erasure may be rewriting the same notice.
            while record and (edited := edit(notice := codec.NOTICE.decode(record))) != notice:
                change = (record, codec.NOTICE.encode(edited))
                record = self._client.run(_REPLACE, partition, [key], change, replicated=True)
