from spades.rules.refusals import Refusal


class StoreUnavailable(Refusal):
    """Redis can't serve this now. If a write was under way, it may or may not have been made."""

    code = "store_unavailable"


class Unreadable(StoreUnavailable):
    """One record can't be read. All the others can."""


class NewerFormat(Unreadable):
    """A later release wrote this record, so it is left for a process of that release."""

    def __init__(self) -> None:
        super().__init__("newer_format")


class Damaged(Unreadable):
    def __init__(self) -> None:
        super().__init__("damaged")
