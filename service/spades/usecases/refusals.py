from spades.rules.refusals import Refusal


class KeyReused(Refusal):
    code = "idempotency_key_reused"


class Overloaded(Refusal):
    code = "overloaded"


class RateLimited(Refusal):
    code = "rate_limited"


class Misconfigured(Refusal):
    code = "misconfigured"
