"""The SPADES_* variables, checked at start. docs/settings.md is their reference."""

import base64
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlsplit

import click
from pydantic import ByteSize, Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from spades.api.addresses import LOCAL_NETWORKS
from spades.server import secret_files
from spades.store.redis.location import Location, parse_location
from spades.table.jobs.webhooks import WebhookType

PREFIX = "SPADES_"
_NAME = r"[A-Za-z0-9_.-]{1,64}"
_STRONG_KEY_LENGTH = 16
_COMMENT_LINE = re.compile(r"^[ \t]*#(?!\S).*", re.MULTILINE)
_DAY = 24 * 3600

Count = Annotated[int, Field(ge=1, le=10_000_000)]
Seconds = Annotated[int, Field(ge=0, le=3650 * _DAY)]
# Pairs of an API key name and a value. A name of None is the default for every other name.
ByKeyName = tuple[tuple[str | None, str], ...]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, enable_decoding=False, validate_default=False
    )

    redis_url: Location | None = None
    redis_password_file: Path | None = None
    redis_min_replicas: int = Field(0, ge=0, le=10)
    data_dir: Path = Path(".spades")
    redis_max_memory: ByteSize | None = None
    secret_key: tuple[str, ...] = Field((), repr=False)
    api_keys: tuple[tuple[str, str], ...] = Field((), repr=False)
    allow_anonymous: bool = False
    keep_lobby_seconds: Seconds = _DAY
    keep_game_seconds: Seconds = 30 * _DAY
    keep_finished_seconds: Seconds | None = None
    webhook_url: ByKeyName = Field((), repr=False)
    webhook_secret: ByKeyName = Field((), repr=False)
    webhook_types: ByKeyName = ()
    trusted_proxies: int | tuple[IPv4Network | IPv6Network, ...] = LOCAL_NETWORKS
    cors_origins: tuple[str, ...] = ()
    rate_limits: bool = True
    creates_per_minute: Count = 60
    requests_per_minute: Count = 240
    key_requests_per_minute: Count = 60_000
    reviews_per_minute: Count = 30
    key_reviews_per_minute: Count = 600
    wrong_invites_per_minute: Count = 10
    wrong_credentials_per_minute: Count = 30
    max_waiting: Count = 12_000
    max_waiting_per_credential: Count = 16
    max_waiting_per_address: Count = 3000
    max_queue_ms: int = Field(400, ge=0, le=60_000)
    keep_alive_seconds: int = Field(75, ge=1, le=7200)
    web_table: bool = True
    compression: bool = True
    metrics_port: int | None = Field(None, ge=1, le=65535)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @model_validator(mode="before")
    @classmethod
    def _trimmed(cls, values: dict[str, Any]) -> dict[str, Any]:
        """A file of variables that was saved on Windows leaves a CR at the end of each."""
        folder = str(values.get("data_dir", ""))
        if folder != folder.strip() and Path(folder, "lock").expanduser().exists():
            raise ValueError(
                f"SPADES_DATA_DIR has white space around it, and games were kept in {folder!r}: "
                f"rename that folder to {folder.strip()!r}"
            )
        trimmed = {name: each.strip() if isinstance(each, str) else each for name, each in values.items()}
        return {name: each for name, each in trimmed.items() if each != ""}

    @field_validator("data_dir")
    @classmethod
    def _unquoted(cls, folder: Path) -> Path:
        if str(folder).startswith(("'", '"')):
            raise ValueError("write it with no quotes, which `docker run --env-file` takes for part of it")
        return folder

    @field_validator("redis_max_memory")
    @classmethod
    def _enough_memory(cls, size: ByteSize) -> ByteSize:
        if 0 < size < 1_000_000:
            raise ValueError("write a size with its unit, such as 2GB; or 0 for no limit")
        return size

    @field_validator("redis_url", mode="plain")
    @classmethod
    def _location(cls, url: str) -> Location:
        return parse_location(url)

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_case(cls, level: str) -> str:
        return level.lower()

    @field_validator("secret_key", mode="before")
    @classmethod
    def _secret_keys(cls, text: str) -> list[str]:
        return _items(text)

    @field_validator("api_keys", mode="before")
    @classmethod
    def _named_keys(cls, text: str) -> list[tuple[str, str]]:
        matches = [re.fullmatch(f"({_NAME}):([!-~]{{1,256}})", item) for item in _items(text)]
        keys = [(match[1], match[2]) for match in matches if match]
        if len({key for _, key in keys}) < len(matches):
            raise ValueError("write name:key,name:key with a different key each time, and no space in either")
        return keys

    @field_validator("webhook_url", mode="before")
    @classmethod
    def _urls(cls, text: str) -> list[tuple[str | None, str]]:
        # A URL may hold commas of its own.
        items = re.split(rf"\s*[,\n]\s*(?=(?:{_NAME}:)?https?://)", text)
        matches = [re.fullmatch(rf"(?:({_NAME}):)?(https?://[!-~]+)", item) for item in items]
        urls = {match[1]: match[2] for match in matches if match and _is_url(match[2])}
        if len(urls) < len(items):
            raise ValueError(
                "write one http(s) URL with no login in it, or name:URL once for each API key name"
            )
        return list(urls.items())

    @field_validator("webhook_secret", mode="before")
    @classmethod
    def _webhook_secrets(cls, text: str) -> list[tuple[str | None, str]]:
        secrets = [
            (name or None, secret) for name, _, secret in (item.rpartition(":") for item in _items(text))
        ]
        # OpenSSL wraps a long secret, whose second line would pass for another.
        if len(secrets) > 1 and not all(secret.startswith("whsec_") for _, secret in secrets):
            raise ValueError("write each secret on one line, starting with whsec_")
        if not all(_is_base64(secret.removeprefix("whsec_")) for _, secret in secrets):
            raise ValueError(
                "write whsec_ and then unbroken base64, such as: whsec_$(openssl rand -base64 32)"
            )
        return secrets

    @field_validator("webhook_types", mode="before")
    @classmethod
    def _webhook_types(cls, text: str) -> list[tuple[str | None, str]]:
        """An API key name applies to the types after it, up to the next name."""
        known, name, chosen = get_args(WebhookType), None, list[tuple[str | None, str]]()
        for new_name, word in re.findall(r"(?:([^\s,:]+)\s*:\s*)?([^\s,]+)", text):
            name = new_name or name
            if word.lower() not in (*known, "all"):
                raise ValueError(
                    f"write all, or some of {', '.join(known)}; with name: first for one API key"
                )
            chosen += [(name, kind) for kind in known if word.lower() in (kind, "all")]
        return chosen

    @field_validator("trusted_proxies", mode="plain")
    @classmethod
    def _proxies(cls, text: str) -> int | tuple[IPv4Network | IPv6Network, ...]:
        try:
            return int(text) if text.isdigit() else tuple(ip_network(item, False) for item in _items(text))
        except ValueError:
            raise ValueError(
                "write how many proxies are in front, or their networks: 10.0.0.0/8,::1"
            ) from None

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _origins(cls, text: str) -> list[str]:
        origins = [origin.removesuffix("/") for origin in _items(text)]
        if not all(re.fullmatch(r"\*|[a-z][a-z0-9+-]*://[\w.-]+(:\d+)?", origin) for origin in origins):
            raise ValueError("write origins such as https://app.example.com, or *")
        return origins

    @model_validator(mode="after")
    def _webhooks_are_signed(self) -> Self:
        for setting, values in (("URL", self.webhook_url), ("TYPES", self.webhook_types)):
            for name, _ in values:
                if name and name not in dict(self.api_keys) and self.api_keys:
                    raise ValueError(
                        f"SPADES_WEBHOOK_{setting} names {name}, and SPADES_API_KEYS has no such name"
                    )
        for name, _ in self.webhook_url:
            if not for_key_name(self.webhook_secret, name):
                raise ValueError("SPADES_WEBHOOK_SECRET is needed: whsec_$(openssl rand -base64 32)")
        return self

    def warnings(self) -> Iterator[str]:
        known = {PREFIX + name.upper() for name in type(self).model_fields}
        known |= {f"{variable}_FILE" for variable in secret_files.VARIABLES.values()}
        for name in sorted(os.environ):
            # Kubernetes adds variables of its own for each Service, and ours are named spades-….
            if name.startswith(PREFIX) and name not in known and not re.search("_PORT|_SERVICE_HOST", name):
                yield f"{name} is not a setting, and is ignored"
        keys = {"SECRET_KEY": self.secret_key, "API_KEYS": [key for _, key in self.api_keys]}
        for name, values in keys.items():
            if any(len(key) < _STRONG_KEY_LENGTH for key in values):
                yield f"{PREFIX}{name} has a key short enough to guess: use openssl rand -hex 32"
        if any(re.search(r"\s", key) for key in self.secret_key):
            yield f"{PREFIX}SECRET_KEY has a key with white space: give only what openssl rand -hex 32 prints"


def for_key_name(values: ByKeyName, key_name: str | None) -> tuple[str, ...]:
    own = tuple(value for name, value in values if name == key_name)
    return own or tuple(value for name, value in values if name is None)


def load_settings() -> Settings:
    try:
        settings = Settings(**dict(secret_files.values()))  # type: ignore[arg-type]
    except ValidationError as error:
        # The message leaves out the value, which may be a secret.
        lines = [
            "".join(f"{PREFIX}{str(name).upper()}: " for name in fault["loc"][:1])
            + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        ]
        raise click.ClickException("\n".join(lines)) from None
    if settings.redis_url:
        login = secret_files.login_reader(settings.redis_password_file)
        settings.redis_url = replace(settings.redis_url, current_login=login)
    return settings


def _items(text: str) -> list[str]:
    items = [item.strip() for item in re.split(r"[,\n]", _COMMENT_LINE.sub("", text)) if item.strip()]
    if not items:
        raise ValueError("give at least one value, or leave it unset")
    return items


def _is_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return bool(parts.hostname) and parts.port != 0 and parts.username is None
    except ValueError:
        return False


def _is_base64(text: str) -> bool:
    try:
        return bool(base64.b64decode(text + "=" * (-len(text) % 4), validate=True))
    except ValueError:
        return False
