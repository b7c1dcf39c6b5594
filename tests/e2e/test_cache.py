"""A cache that cannot be used costs time and nothing else."""

from pathlib import Path

import pytest
from conftest import run

TRACK = ("track", "demo", "--frames", "2", "--preset", "raw", "--device", "cpu", "--blobs", "-")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("POCL_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))


def test_a_cache_that_cannot_be_written_is_named_and_worked_without():
    Path("cache").write_text("a file where the folder should be")
    done = run(*TRACK)
    assert "cache" in done.stderr and len(done.stdout.splitlines()) > 2
    assert not list(Path().glob("blobscope-*"))


def test_a_damaged_cache_is_mended():
    expected = run(*TRACK).stdout
    for pattern, damage in (
        ("*.so", lambda data: data[:4000] + bytes(len(data) - 4000)),
        ("*", lambda data: data[: len(data) // 2]),
    ):
        files = [path for path in Path("cache").rglob(pattern) if path.is_file()]
        assert files
        for path in files:
            path.write_bytes(damage(path.read_bytes()))
        assert run(*TRACK).stdout == expected
