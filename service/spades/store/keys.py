"""Every key and channel. All that one commit touches shares its partition's hash tag."""

from spades.store.ids import partition_by_hash, partition_of
from spades.store.redis.partitions import PARTITIONS, PREFIXES
from spades.table.jobs.queues import HINTS, REVIEWS


class Keys:
    def __init__(self, partition: int) -> None:
        self.partition, self.prefix = partition, PREFIXES[partition]
        self.index = self.prefix + "index"
        self.owned_queues = self.prefix + "queues"
        self.jobs_channel = self.prefix + "jobs"
        self.uptime = self.prefix + "uptime"
        self.fence = self.prefix + "fence"

    def game(self, game_id: str) -> str:
        """Also the name of the game's wake-up channel."""
        return f"{self.prefix}game:{game_id}"

    def log(self, game_id: str) -> str:
        return f"{self.prefix}log:{game_id}"

    def hands(self, game_id: str) -> str:
        return f"{self.prefix}hands:{game_id}"

    def invite(self, code: str) -> str:
        return f"{self.prefix}invite:{code}"

    def idempotency_record(self, digest: str) -> str:
        return f"{self.prefix}receipt:{digest}"

    def idempotency_records(self, game_id: str) -> str:
        return f"{self.prefix}receipts:{game_id}"

    def packed_idempotency_records(self, game_id: str, part: int) -> str:
        return f"{self.prefix}moves:{game_id}:{part}"

    def presence(self, game_id: str) -> str:
        return f"{self.prefix}presence:{game_id}"

    def failed_call(self, digest: str) -> str:
        return f"{self.prefix}hindered:{digest}"

    def deals(self, game_id: str) -> str:
        return f"{self.prefix}deals:{game_id}"

    def coach_requests(self, kind: str, game_id: str) -> tuple[str, str]:
        """The key of the answers, and that of the requests that wait for one."""
        asked = "asked" if kind == REVIEWS else f"asked-{kind}"
        return f"{self.prefix}{kind}:{game_id}", f"{self.prefix}{asked}:{game_id}"

    def all_of(self, game_id: str) -> list[str]:
        """The keys that are deleted with a game."""
        own = [key_of(game_id) for key_of in (self.game, self.log, self.hands, self.deals, self.presence)]
        return [*own, *self.coach_requests(HINTS, game_id), *self.coach_requests(REVIEWS, game_id)]

    def queue(self, queue: str) -> str:
        return f"{self.prefix}due:{queue}"

    def pending_webhook(self, webhook_id: str) -> str:
        return f"{self.prefix}notice:{webhook_id}"

    def pointer(self, name: str) -> str:
        return f"{self.prefix}pointer:{name}"

    def game_count(self, status: str) -> str:
        return f"{self.prefix}count:{status}"

    def counter(self, digest: str) -> str:
        return f"{self.prefix}rate:{digest}"


KEYS = [Keys(partition) for partition in range(PARTITIONS)]
SECRET_KEY = KEYS[0].prefix + "secret-key"
SIGNERS = KEYS[0].prefix + "signing-keys"


def keys_for(game_id_or_invite_code: str) -> Keys:
    return KEYS[partition_of(game_id_or_invite_code)]


def keys_by_hash(name: str) -> Keys:
    return KEYS[partition_by_hash(name)]
