"""Sets of cards, or of bids, as the bits of an integer.

Each suit has 16 bits, spades first, and a higher card has a higher bit. So a card's suit is `card >> 4`.
Sets of seats are bits too. Where there are partners, `seat ^ 2` is the partner.
"""

import random
from typing import Any

from numba import int64
from numba.core import cgutils

from spades.bots.expert.kernel.jit import compiled, instruction

SPADES = 0
ALL_SPADES = 0xFFFF


@instruction
def count(_context: Any, _bits: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.ctpop(args[0])


@instruction
def _leading_zeros(_context: Any, _bits: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.ctlz(args[0], cgutils.false_bit)


@compiled
def highest(bits: int) -> int:
    """-1 if there is none."""
    return int(63 - _leading_zeros(bits))


@compiled
def lowest(bits: int) -> int:
    """64 if there is none."""
    return int(count((bits & -bits) - 1))


@compiled
def suit_bits(suit: int) -> int:
    return ALL_SPADES << (16 * suit)


@compiled
def above(card: int) -> int:
    """The higher cards of its suit."""
    return suit_bits(card >> 4) & (-2 << card)


@compiled
def any_one(bits: int) -> int:
    """A set of just one of these, at random."""
    for _ in range(int(random.random() * count(bits))):
        bits &= bits - 1
    return bits & -bits
