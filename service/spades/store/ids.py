"""Game ids and invite codes. The first two characters of either give its partition."""

import base64
import hashlib
import secrets

import msgspec

from spades.store.redis.partitions import PARTITIONS

# Crockford's alphabet: no I, L, O or U, so a code survives being read aloud.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("ILO", "110")
_PAIRS = [first + second for first in _ALPHABET for second in _ALPHABET]
_PARTITION_OF = {spell(pair): n % PARTITIONS for n, pair in enumerate(_PAIRS) for spell in (str, str.lower)}


def partition_of(id_or_code: str) -> int:
    return _PARTITION_OF[id_or_code[:2]]


def partition_by_hash(name: str) -> int:
    return hashlib.sha256(name.encode()).digest()[0] % PARTITIONS


def new_game_id(partition: int | None = None) -> str:
    return _random(secrets.randbelow(PARTITIONS) if partition is None else partition, 20).lower()


def rematch_id(game_id: str) -> str:
    """The same for all who ask, so they make one game between them; and in the same partition."""
    noise = hashlib.sha256(f"rematch {game_id}".encode()).digest()
    return game_id[:2] + "".join(_ALPHABET[byte % 32] for byte in noise[:18]).lower()


def new_invite_code(game_id: str) -> str:
    code = _random(partition_of(game_id), 8)
    return f"{code[:4]}-{code[4:]}"


def parse_invite_code(text: str) -> str | None:
    """
    >>> parse_invite_code(" k7mq 2xrd"), parse_invite_code("K7MQ")
    ('K7MQ-2XRD', None)
    """
    code = "".join(filter(str.isalnum, text)).upper().translate(_LOOKALIKES)
    return f"{code[:4]}-{code[4:]}" if len(code) == 8 and set(code) <= set(_ALPHABET) else None


def digest(*parts: object) -> str:
    """A short name for these values that is safe in a key, whatever text they hold."""
    packed = msgspec.json.encode(parts, order="sorted")
    return base64.urlsafe_b64encode(hashlib.sha256(packed).digest()[:15]).decode()


def _random(partition: int, length: int) -> str:
    rest = "".join(_ALPHABET[byte % 32] for byte in secrets.token_bytes(length - 2))
    return secrets.choice(_PAIRS[partition::PARTITIONS]) + rest
