"""How much memory the private Redis may take. deploy/compose/redis.sh does the same for its own."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_MIB = 1024 * 1024
_FOR_THE_SERVICE, _LEAST = 512 * _MIB, 32 * _MIB


def default_max_memory(root: Path = Path("/")) -> int:
    """Half of what the API and the worker leave, since Redis can double while it rewrites its file."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max((min([machine, *_cgroup_limits(root)]) - _FOR_THE_SERVICE) // 2, _LEAST)


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Those of a container or a systemd unit, under cgroups v2 or v1. A parent's limit holds too."""
    memberships = root / "proc/self/cgroup"
    for line in memberships.read_text().splitlines() if memberships.exists() else ():
        group = Path(line.split(":", 2)[2])
        for each in (group, *group.parents):
            for file in (f"{each}/memory.max", f"memory{each}/memory.limit_in_bytes"):
                with suppress(OSError, ValueError):  # missing, or "max"
                    yield int((root / f"sys/fs/cgroup/{file}").read_text())
