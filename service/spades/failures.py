"""How the store can fail a call. Unlike a refusal, it says nothing of the call itself."""

from typing import Any


class StoreFailure(Exception):
    """`why` picks among the explanations in api/locales, and `facts` fill them in."""

    code = "store_unavailable"

    def __init__(self, why: str = "detail", **facts: Any) -> None:
        super().__init__(why, facts)
        self.why, self.facts = why, facts


class StoreUnavailable(StoreFailure):
    """Redis can't serve this now. If a write was under way, it may or may not have been made."""


class Unreadable(StoreFailure):
    """One record can't be read. All the others can."""


class NewerFormat(Unreadable):
    """A later release wrote this record, so it is left for a process of that release."""

    def __init__(self) -> None:
        super().__init__("newer_format")


class Damaged(Unreadable):
    def __init__(self) -> None:
        super().__init__("damaged")
