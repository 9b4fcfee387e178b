"""Why a request is refused when the rules of play have nothing to do with it."""

from spades.rules.refusals import Refusal


class Unauthorized(Refusal):
    code = "unauthorized"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class StaleVersion(Refusal):
    code = "stale_version"


class SeatTaken(Refusal):
    code = "seat_taken"


class TableFull(Refusal):
    code = "table_full"


class UnsupportedTable(Refusal):
    code = "unsupported_table"


class NothingToUndo(Refusal):
    code = "nothing_to_undo"


class CannotClaim(Refusal):
    code = "cannot_claim"


class TooEarly(Refusal):
    code = "too_early"


class Paused(Refusal):
    code = "paused"


class KeyReused(Refusal):
    code = "idempotency_key_reused"


class Overloaded(Refusal):
    code = "overloaded"


class RateLimited(Refusal):
    code = "rate_limited"


class Misconfigured(Refusal):
    code = "misconfigured"
