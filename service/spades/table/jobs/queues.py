"""The names of the queues of jobs: a kind, then `@` and the caller whose share of the workers it uses."""

# Of games: where a person plays, where one watches their autopilot or is awaited, and the rest.
URGENT, WATCHED, IDLE = "urgent", "watched", "idle"
# Of webhooks for the receiver that all API key names share.
OUTBOX = "outbox"
# Of finished games whose logs are yet to be packed.
PACKING = "packing"
# Of games in which the coach is asked for something. No commit causes these jobs.
HINTS, REVIEWS = "hints", "reviews"


def searches_of(kind: str) -> str:
    """An expert's moves wait apart, so that no quick move is behind them."""
    return f"{kind}:search"


def outbox_of(key_name: str) -> str:
    """A receiver of its own has a queue of its own, so that its backlog is in nobody's way."""
    return f"{OUTBOX}:{key_name}"


def owned(kind: str, owner: str) -> str:
    return f"{kind}@{owner}" if owner else kind


def kind_of(queue: str) -> str:
    return queue.partition("@")[0]


def owner_of(queue: str) -> str:
    return queue.partition("@")[2]


def label_of(queue: str) -> str:
    """Its name in metrics.

    >>> label_of(owned(searches_of(URGENT), key_as_owner("acme"))), label_of(outbox_of("acme"))
    ('urgent', 'outbox')
    """
    return kind_of(queue).partition(":")[0]


def key_as_owner(key_name: str) -> str:
    return f"key:{key_name}"


def shared_with(owner: str, guest: str) -> str:
    """A stranger's game must not wait among all the others of a greedy host, nor of a greedy guest."""
    host = owner.partition("+")[0]
    return owner if guest == host or not host else f"{host}+{guest}"
