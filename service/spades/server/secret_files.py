"""Settings that may come from a file, which the same variable with _FILE names."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from spades.store.redis.location import parse_location

# Each variable, by the name of its field in `Settings`.
VARIABLES = {
    field: f"SPADES_{field.upper()}"
    for field in ("redis_url", "secret_key", "api_keys", "webhook_url", "webhook_secret")
}


def values() -> Iterator[tuple[str, str]]:
    for field, variable in VARIABLES.items():
        if path := _variable(f"{variable}_FILE"):
            if _variable(variable):
                raise click.ClickException(f"Set {variable} or {variable}_FILE, not both.")
            yield field, _read(f"{variable}_FILE", Path(path))


def login_reader(password_file: Path | None) -> Callable[[], dict[str, str]]:
    """Gives a function that rereads Redis's login. If a file can't be read, the previous login is kept."""
    login: dict[str, str] = {}
    url_file = _variable("SPADES_REDIS_URL_FILE")

    def read() -> None:
        if url_file:
            options = parse_location(_read("SPADES_REDIS_URL_FILE", Path(url_file)).strip()).options
            login.update({name: options[name] for name in ("username", "password") if name in options})
        if password_file:
            login["password"] = _read("SPADES_REDIS_PASSWORD_FILE", password_file).strip()

    def current_login() -> dict[str, str]:
        with suppress(click.ClickException, ValueError):
            read()
        return dict(login)

    read()
    return current_login


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _read(variable: str, path: Path) -> str:
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise click.ClickException(f"{variable}: can't read {path} ({error.strerror}).") from None
    except UnicodeError:
        raise click.ClickException(f"{variable}: save {path} as UTF-8.") from None
    if not text.strip() or "\0" in text:
        raise click.ClickException(f"{variable}: {path} is empty, or is not UTF-8 text.")
    return text
