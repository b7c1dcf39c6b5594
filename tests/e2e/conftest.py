"""Runs the built program as a user would. BLOBSCOPE names it; the default is build/blobscope."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("BLOBSCOPE", ROOT / "build/blobscope")).resolve())


def run(*args, status=0, timeout=120, **options):
    """The finished process, whose exit status must be `status`."""
    options.setdefault("text", not isinstance(options.get("input"), bytes))
    done = subprocess.run([PROGRAM, *map(str, args)], capture_output=True, timeout=timeout, check=False, **options)
    assert done.returncode == status, done.stderr
    return done


def refusal(*args, status, **options):
    """The message of a run that must fail with exactly one line."""
    lines = run(*args, status=status, **options).stderr.splitlines()
    assert len(lines) == 1, lines
    return lines[0]


def ffmpeg(*args, **options):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, args)], check=True, **options)


def write_video(path, frames, rate=30, encoding=("-c:v", "rawvideo")):
    """Grey frames (count, height, width) of 8 or 16 bits, losslessly by default. Use a .nut name."""
    frames = np.asarray(frames)
    pixel_format = "gray16le" if frames.dtype == np.uint16 else "gray"
    data = frames if frames.dtype == np.uint16 else frames.astype(np.uint8)
    size = f"{frames.shape[2]}x{frames.shape[1]}"
    ffmpeg(
        "-f",
        "rawvideo",
        "-pix_fmt",
        pixel_format,
        "-s",
        size,
        "-r",
        rate,
        "-i",
        "-",
        *encoding,
        path,
        input=data.tobytes(),
    )
    return path


def moving_discs(count=30, discs=2, size=(160, 120), radius=8):
    """Dark discs in lanes that move right by 2 px a frame, on a bright wall."""
    y, x = np.mgrid[: size[1], : size[0]]
    frames = np.full((count, size[1], size[0]), 200, np.uint8)
    for index, frame in enumerate(frames):
        for lane in range(discs):
            frame[np.hypot(x - 20 - 2 * index, y - size[1] * (lane + 1) // (discs + 1)) <= radius] = 40
    return frames


def wait_for(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, with no display and no stored state."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def start():
    """Starts the program in the background, and kills it after the test."""
    processes = []

    def start_one(*args, **options):
        processes.append(subprocess.Popen([PROGRAM, *map(str, args)], **options))
        return processes[-1]

    yield start_one
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def clip(tmp_path):
    """30 frames of moving_discs()."""
    return write_video(tmp_path / "clip.nut", moving_discs())
