"""Groups of keys. Each has its own hash tag, so that on a Cluster a script can touch any of one group."""

PARTITIONS = 64
PREFIXES = [f"spades:{{{partition:02}}}:" for partition in range(PARTITIONS)]


def partition_of_key(key: str) -> int:
    return int(key[len("spades:{") : key.index("}")])
