"""Where the compiled kernel is kept."""

import os
import stat
import tempfile

import pytest

from spades.bots.expert import cache
from spades.bots.expert.cache import cache_folder


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    for folder in ("kernel", "tmp"):
        (tmp_path / folder).mkdir()
    (tmp_path / "kernel/rules.py").write_text("one version")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    return tmp_path / "kernel"


@pytest.fixture
def private(tmp_path):
    return tmp_path / f"tmp/spades-kernel-{os.getuid()}"


def test_it_is_beside_the_kernel_unless_numba_cache_dir_is_set(kernel, tmp_path, monkeypatch):
    assert cache_folder(kernel).parent == kernel / "__pycache__"
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    assert cache_folder(kernel).parent == tmp_path / "chosen"


def test_a_change_to_any_kernel_file_starts_a_new_cache(kernel):
    before = cache_folder(kernel)
    (kernel / "rules.py").write_text("another version")
    assert cache_folder(kernel) != before


def test_where_the_install_cannot_be_written_to_it_is_in_a_private_folder(kernel, private):
    (kernel / "__pycache__").touch()
    assert cache_folder(kernel).parent == private
    assert stat.S_IMODE(private.stat().st_mode) == 0o700


def test_a_cache_built_into_a_read_only_image_is_copied_rather_than_compiled_again(
    kernel, private, monkeypatch
):
    built = cache_folder(kernel) / "kernel_1234"
    built.mkdir()
    (built / "rules.nbi").write_text("compiled")
    # Permissions don't stop root, who often runs the tests.
    monkeypatch.setattr(cache, "_is_writable", lambda _: False)
    copy = cache_folder(kernel)
    assert copy.parent == private
    assert (copy / "kernel_1234/rules.nbi").read_text() == "compiled"


def test_a_folder_that_others_can_write_to_is_not_trusted(kernel, private):
    (kernel / "__pycache__").touch()
    private.mkdir()
    private.chmod(0o777)
    instead = cache_folder(kernel).parent
    assert instead != private
    assert stat.S_IMODE(instead.stat().st_mode) == 0o700
