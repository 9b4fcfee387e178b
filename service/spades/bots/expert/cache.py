"""Where the compiled kernel is kept between runs."""

import atexit
import hashlib
import os
import shutil
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_KERNEL = Path(__file__).parent / "kernel"


def cache_folder(kernel: Path = _KERNEL) -> Path:
    """NUMBA_CACHE_DIR if it is set, else beside the kernel; where that is read-only, a private copy of it."""
    name = f"spades-{_digest(kernel)}"
    preferred = Path(os.environ.get("NUMBA_CACHE_DIR") or kernel / "__pycache__") / name
    if _is_writable(preferred):
        return preferred
    # numba won't even read a cache that it can't write to, such as one built into a container image.
    private = _private_folder() / name
    if not private.exists():
        with suppress(OSError):
            _copy(preferred, private)
    return private


def _digest(kernel: Path) -> str:
    """numba notices a change to a function's own file, but not to the files of those that it calls."""
    sources = b"".join(path.read_bytes() for path in sorted(kernel.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:16]


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _private_folder() -> Path:
    """The cache is loaded as code, so a folder that anyone else could have written to won't do."""
    folder = Path(tempfile.gettempdir()) / f"spades-kernel-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid == os.getuid() and found.st_mode == stat.S_IFDIR | 0o700:
        return folder
    throwaway = tempfile.mkdtemp(prefix="spades-kernel-")
    atexit.register(shutil.rmtree, throwaway, ignore_errors=True)
    return Path(throwaway)


def _copy(cache: Path, to: Path) -> None:
    """Without its read-only permissions, and all at once, since another worker may be starting too."""
    with tempfile.TemporaryDirectory(dir=to.parent) as staging:
        for file in cache.glob("*/*.nb?"):
            copy = Path(staging, to.name, file.relative_to(cache))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        Path(staging, to.name).rename(to)
