"""Pixels that are 3:2 wide, as in DV, HDV and DVD: lengths, angles and pictures are those of the true scene."""

import io
import json
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest
from conftest import run, write_video
from window_driver import virtual_display

SCALE = ("--scale-line", "0.25,0.5 0.75,0.5", "--scale-length", 12, "--scale-unit", "cm")  # 120 true pixels


@pytest.fixture
def wide_clip():
    """An ellipse of 60x20 true pixels that leans by 45 degrees and moves down by 1 px a frame."""
    y, x = np.mgrid[:120, :160]
    across, down = 1.5 * (x - 80), y - 40 - np.arange(31)[:, None, None]
    inside = np.hypot((across + down) / 30, (across - down) / 10) <= np.sqrt(2)
    return write_video("wide.mkv", np.where(inside, 40, 200), encoding=("-vf", "setsar=3/2", "-c:v", "ffv1"))


def test_lengths_and_angles_are_true_and_survive_a_recording(wide_clip):
    text = run("track", wide_clip, "--preset", "raw", *SCALE, "--blobs", "-", "--record", "wide.blobs").stdout
    blobs = pd.read_csv(io.StringIO(text))
    assert np.allclose(blobs.x, 80, atol=0.1)
    assert blobs.world_y.iloc[-1] - blobs.world_y.iloc[0] == pytest.approx(3, abs=0.01)
    assert np.allclose(blobs.angle, np.pi / 4, atol=0.02)
    assert np.allclose(blobs[["major", "minor"]], [60, 20], atol=1)
    assert run("export", "wide.blobs", "--blobs", "-").stdout == text


def test_an_exported_video_has_the_true_shape(wide_clip):
    bare = ("--look", "points", "--picture", "grey", "--picture-brightness", 100, "--no-show-points")
    run("track", wide_clip, "--preset", "raw", *bare, "--frames", 1, "--video", "out.mp4")
    picture = cv2.VideoCapture("out.mp4").read()[1][..., 1]
    assert picture.shape == (120, 240)
    y, x = np.nonzero(picture < 120)
    assert np.ptp(x) == pytest.approx(np.ptp(y), abs=2) and x.mean() == pytest.approx(120.25, abs=0.5)


def test_the_window_shows_the_true_shape(wide_clip, monkeypatch):
    with virtual_display("1024x600") as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("BLOBSCOPE_LANDMARKS", "landmarks.json")
        run(wide_clip, "--preset", "raw", "--frames", 30)
    left, top, right, bottom = json.loads(Path("landmarks.json").read_text())["landmarks"]["picture"]["box"]
    assert (right - left) / (bottom - top) == pytest.approx(2, abs=0.02)
