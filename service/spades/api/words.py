"""What the API says in words, in the caller's language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from werkzeug import Request

from spades.rules.refusals import Fault

LANGUAGES = ("en", "fr")


def language_of(request: Request) -> str:
    for tag, quality in request.accept_languages:
        if quality and (language := tag[:2].lower()) in LANGUAGES and not tag[2:3].isalpha():
            return language
    return LANGUAGES[0]


@cache
def catalog(language: str, topic: str) -> dict[str, Any]:
    return tomllib.loads((files("spades.api") / "locales" / language / f"{topic}.toml").read_text("utf-8"))


def advice_on(fault: Fault, language: str = "en") -> str:
    return fill(catalog(language, "fields")[fault.why], fault.facts)


def fill(sentence: str, facts: Mapping[str, Any]) -> str:
    """
    >>> fill("Bid one of: {legal_bids}.", {"legal_bids": (0, 4)})
    'Bid one of: 0, 4.'
    """
    listed = {
        name: ", ".join(map(str, fact)) for name, fact in facts.items() if isinstance(fact, list | tuple)
    }
    return sentence.format_map({**facts, **listed})
