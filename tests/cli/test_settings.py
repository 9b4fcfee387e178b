import base64
import os
import re
import textwrap

import click
import pytest

from spades.server.settings import Settings, for_key_name, load_settings
from tests.support.processes import ROOT

SECRET = "whsec_c2VjcmV0IG9mIHRoZSB0ZXN0cw=="


@pytest.fixture
def load(monkeypatch):
    for name in [name for name in os.environ if name.startswith("SPADES_")]:
        monkeypatch.delenv(name)

    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"SPADES_{name.upper()}", str(value))
        return load_settings()

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("redis_url", "http://hunter2@host"),
        ("redis_url", "redis://:hunter2@host:port"),
        ("redis_url", "rediss://host?ssl_exclude_verify_flags=hunter2"),
        ("api_keys", "hunter2"),
        ("api_keys", "a:hunter2,b:hunter2"),
        ("secret_key", ","),
        ("rate_limits", "hunter2"),
        ("keep_game_seconds", "-1"),
        ("webhook_types", "turn_begun"),
        ("webhook_url", "ftp://host/hunter2"),
        ("webhook_url", "https://me:hunter2@host/"),
        ("webhook_secret", "whsec_hunter2!"),
        ("trusted_proxies", "hunter2"),
        ("cors_origins", "https://app.example.com/hunter2"),
        ("metrics_port", "70000"),
        ("redis_max_memory", "hunter2"),
        ("redis_max_memory", "512"),
        ("data_dir", '"/hunter2"'),
        ("log_level", "hunter2"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_that_does_not_quote_it(load, name, value):
    with pytest.raises(click.ClickException) as error:
        load(**{name: value})
    assert error.value.message.startswith(f"SPADES_{name.upper()}: ")
    assert "\n" not in error.value.message
    assert "hunter2" not in error.value.message


@pytest.mark.parametrize("prefix", ["whsec_", "", "acme:whsec_"])
@pytest.mark.parametrize("size", [49, 96])
@pytest.mark.parametrize(("gap", "said"), [("\n", "on one line"), ("\r\n", "on one line"), (" ", "unbroken")])
def test_a_webhook_secret_that_openssl_wrapped_is_not_taken_for_two(load, prefix, size, gap, said):
    whole = base64.b64encode(bytes(range(size))).decode()
    assert len(load(webhook_secret=prefix + whole).webhook_secret) == 1
    with pytest.raises(click.ClickException, match=said):
        load(webhook_secret=prefix + gap.join(textwrap.wrap(whole, 64)))


def test_webhook_secrets_may_have_a_line_each(load):
    assert load(webhook_secret=f"acme:{SECRET}\n{SECRET}").webhook_secret == (
        ("acme", SECRET),
        (None, SECRET),
    )


def test_a_webhook_url_needs_a_secret(load):
    with pytest.raises(click.ClickException, match="SPADES_WEBHOOK_SECRET is needed"):
        load(webhook_url="https://example.com/hook")


def test_a_key_name_has_its_own_webhook_url_or_else_the_one_for_all(load):
    settings = load(webhook_url="https://all.example/a,b, acme:https://acme.example/", webhook_secret=SECRET)
    assert for_key_name(settings.webhook_url, "acme") == ("https://acme.example/",)
    assert for_key_name(settings.webhook_url, "other") == ("https://all.example/a,b",)
    assert for_key_name(settings.webhook_secret, "acme") == (SECRET,)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_list_in_a_file_may_have_a_line_each_however_it_was_saved(load, tmp_path, encoding):
    (tmp_path / "keys").write_bytes("acme:one\r\n\r\nacme:two \r\n".encode(encoding))
    assert load(api_keys_file=tmp_path / "keys").api_keys == (("acme", "one"), ("acme", "two"))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("acme:hunter2".encode("utf-16"), "as UTF-8"),
        ("acme:hunter2".encode("utf-16-le"), "not UTF-8"),
        (b" \n", "is empty"),
        (None, "No such file"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(load, tmp_path, content, said):
    if content:
        (tmp_path / "keys").write_bytes(content)
    with pytest.raises(click.ClickException, match=f"^SPADES_API_KEYS_FILE: .*{said}") as error:
        load(api_keys_file=tmp_path / "keys")
    assert "hunter2" not in error.value.message


@pytest.mark.parametrize("end", ["\r", " ", "\n"])
def test_white_space_at_the_end_of_a_setting_changes_nothing(load, tmp_path, end):
    (tmp_path / "keys").write_text("acme:one")
    variables = {
        "data_dir": tmp_path / "games",
        "api_keys_file": tmp_path / "keys",
        "redis_password_file": tmp_path / "keys",
        "redis_max_memory": "2GB",
        "trusted_proxies": 2,
        "rate_limits": "off",
        "log_level": "error",
        "api_keys": "",
        "redis_url": "",
    }
    assert load(**{name: f"{value}{end}" for name, value in variables.items()}) == load(**variables)


def test_games_that_an_earlier_release_kept_in_a_folder_with_a_cr_are_not_left_behind(load, tmp_path):
    (folder := tmp_path / "games\r").mkdir()
    (folder / "lock").touch()
    with pytest.raises(click.ClickException, match="rename that folder"):
        load(data_dir=folder)


KEY = "0123456789abcdef" * 4


@pytest.mark.parametrize(
    "text", [f"# made in May, by Zoé\n{KEY}", f"\r\n#\r\n{KEY}\r\n  # {KEY[::-1]}", f"{KEY}\n#"]
)
def test_a_comment_is_no_secret_key(load, tmp_path, text):
    (tmp_path / "key").write_bytes(text.encode())
    settings = load(secret_key_file=tmp_path / "key")
    assert (settings.secret_key, list(settings.warnings())) == ((KEY,), [])


def test_comments_alone_are_refused(load):
    with pytest.raises(click.ClickException, match="at least one value"):
        load(secret_key=f"# {KEY}")


@pytest.mark.parametrize("key", [KEY, "QUJD/+EFGHIJKLMNOPQRSTUVWX==", f"#{KEY}", f"'{KEY}`", f"ABC={KEY}"])
def test_a_key_may_hold_any_punctuation(load, key):
    settings = load(secret_key=f" {key}\n")
    assert (settings.secret_key, list(settings.warnings())) == ((key,), [])


@pytest.mark.parametrize("key", ["$(openssl rand -hex 32)", "-----BEGIN PRIVATE KEY-----", f"{KEY} # May"])
def test_a_key_with_white_space_is_warned_of_and_not_quoted(load, key):
    (warning,) = load(secret_key=key).warnings()
    assert ("white space" in warning, key in warning) == (True, False)


def test_the_tokens_of_a_key_that_was_retired_work_with_it_at_the_end_of_the_list(make_app):
    retired = f'"{KEY}" # May'
    game = make_app(secret_key=retired).create()
    assert make_app(secret_key=KEY).get(game.path, game.host).status_code == 401
    assert make_app(secret_key=f"{KEY}\n{retired}").get(game.path, game.host).status_code == 200


def test_a_misspelt_setting_and_a_short_key_are_warned_of(load):
    warnings = list(load(rate_limit="off", secret_key="short", api_service_host="x").warnings())
    assert [warning.split()[0] for warning in warnings] == ["SPADES_RATE_LIMIT", "SPADES_SECRET_KEY"]


def test_every_setting_is_documented():
    documented = set(
        re.findall(r"^\| `SPADES_(\w+)`", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE)
    )
    assert documented == {name.upper() for name in Settings.model_fields}
