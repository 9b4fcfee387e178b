"""The fitted networks, by style and task, and the file that they are kept in."""

from functools import cache
from pathlib import Path

import numpy as np

from spades.bots.expert.kernel.records import NETWORK, STYLES, TASKS, Array

WEIGHTS = Path(__file__).with_name("weights.npz")
_CACHE_LINE = 64
# Weights are stored as whole multiples of this, which compress well.
_STEP = 1 / 64


def blank_networks() -> Array:
    """Aligned, since a row that straddles cache lines is slower to load."""
    size = len(STYLES) * TASKS * NETWORK.itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(NETWORK).reshape(len(STYLES), TASKS)


@cache
def fitted_networks() -> Array:
    networks = blank_networks()
    with np.load(WEIGHTS) as stored:
        networks.view(np.float32)[:] = stored["weights"] * _STEP
    return networks


def save(networks: Array, path: Path) -> None:
    np.savez_compressed(path, weights=np.round(networks.view(np.float32) / _STEP).astype(np.int16))
