"""A recording is tracked again from its detections, with the results that its video gives."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, ffmpeg, refusal, run, write_video

LEVEL = ["--preset", "raw", "--tracking"]


@pytest.fixture
def crossing():
    """Two discs that cross, one with a hole, among specks that last a frame."""
    y, x = np.mgrid[:120, :160]
    frames = np.full((40, 120, 160), 200, np.uint8)
    chance = np.random.default_rng(1)
    for index, frame in enumerate(frames):
        frame[np.hypot(x - 20 - 3 * index, y - 55) <= 9] = 40
        frame[abs(np.hypot(x - 140 + 3 * index, y - 63) - 8) <= 4] = 90
        for left, top in chance.integers(0, 118, (3, 2)) if index > 0 else []:
            frame[top : top + 2, left : left + 2] = 60
    return write_video("crossing.nut", frames, rate=60)


def files_of(*args, **options):
    names = {"--blobs": "out.csv", "--points": "points.csv", "--outlines": "out.jsonl"}
    run(*args, *(word for output in names.items() for word in output), "--overwrite", **options)
    return [Path(name).read_bytes() for name in names.values()]


@pytest.mark.parametrize(
    ("recorded", "again"),
    [
        ([], ["--subjects", 1]),
        (["--preset", "particles", "--polarity", "dark"], ["--smoothing", 0.2]),
        (["--subjects", 1, "--no-look-ahead"], ["--smoothing", 0.2]),
        (LEVEL, ["--no-look-ahead"]),
        (LEVEL, ["--realtime", "--subjects", 1]),
        (LEVEL, ["--no-tracking"]),
        (LEVEL, ["--smoothing", 0.2, "--first-frame", 12, "--last-frame", 21]),
        (LEVEL, ["--smoothing", 0.2, "--frames", 21]),
        ([*LEVEL, "--point-set", "edge"], ["--no-tracking"]),
        ([*LEVEL, "--point-set", "edge", "--max-points", 50], ["--no-look-ahead"]),
        ([*LEVEL, "--max-points", 200], ["--subjects", 2]),
        (["--preset", "raw"], ["--tracking"]),
    ],
)
def test_it_gives_what_the_video_does(crossing, recorded, again):
    run("track", crossing, *recorded, "--record", "a.blobs")
    expected = files_of("track", crossing, *recorded, *again)
    assert expected[0].count(b"\n") > 10
    crossing_gone = Path(crossing).rename("gone.nut")
    no_opencl = {**os.environ, "OCL_ICD_VENDORS": str(crossing_gone.parent / "none")}
    assert files_of("track", "a.blobs", *again, env=no_opencl) == expected


def test_colour_and_wide_pixels_count_as_in_the_video_whatever_the_outputs():
    source = "testsrc2=size=160x120:duration=1,setsar=3/2"
    ffmpeg("-f", "lavfi", "-i", source, "-c:v", "ffv1", "wide.mkv")
    run("track", "wide.mkv", *LEVEL, "--record", "a.blobs")
    run("track", "wide.mkv", *LEVEL, "--record", "b.blobs", "--video", "b.mp4")
    with closing(sqlite3.connect("a.blobs")) as plain, closing(sqlite3.connect("b.blobs")) as filmed:
        stored = [database.execute("SELECT detections FROM frames").fetchall() for database in (plain, filmed)]
    assert stored[0] == stored[1]
    assert files_of("track", "a.blobs", "--subjects", 3) == files_of("track", "wide.mkv", *LEVEL, "--subjects", 3)


def test_new_recordings_hold_the_new_tracks_and_can_be_tracked_again(crossing):
    original = files_of("track", crossing, *LEVEL, "--record", "a.blobs")
    single = files_of("track", "a.blobs", "--subjects", 1, "--record", "b.blobs")
    assert single != original
    assert files_of("export", "b.blobs", "--record", "c.blobs") == single
    assert files_of("track", "c.blobs", "--subjects", 0) == original


def test_a_preset_tracks_again_only_if_its_tracking_differs(crossing):
    Path("one.toml").write_text('preset = "raw"\ntracking = true\nsubjects = 1\n')
    raw = files_of("track", crossing, "--preset", "raw", "--record", "a.blobs")
    assert files_of("track", "a.blobs", "--preset", "one.toml") == files_of("track", crossing, "--preset", "one.toml")
    flagged = ["--preset", "one.toml", "--subjects", 2]
    assert files_of("track", "a.blobs", *flagged) == files_of("track", crossing, *flagged)
    assert files_of("export", "a.blobs", "--preset", "one.toml") == raw

    with closing(sqlite3.connect("a.blobs")) as database, database:
        database.execute("UPDATE frames SET detections = substr(detections, 1, 30) WHERE frame = 9")
    assert files_of("track", "a.blobs", "--preset", "raw") == raw
    assert "damaged at frame 9" in refusal("track", "a.blobs", "--tracking", "--blobs", "cut.csv", status=1)
    assert pd.read_csv("cut.csv").frame.max() == 8


@pytest.mark.parametrize("again", ["--look-ahead", "--no-look-ahead"])
def test_a_recorded_break_ends_the_tracks(again):
    still = np.full((10, 60, 80), 200, np.uint8)
    still[:, 20:40, 20:40] = 40
    looped = [write_video("still.nut", still), *LEVEL, "--loop", "--frames", 30]
    run("track", *looped, "--record", "a.blobs")
    assert files_of("track", *looped, again) == files_of("track", "a.blobs", again)
    assert pd.read_csv("out.csv").id.tolist() == [1] * 10 + [2] * 10 + [3] * 10


def test_what_cannot_be_done_again_is_refused(clip):
    run("track", clip, "--preset", "raw", "--record", "a.blobs")
    assert "detection flags" in refusal("track", "a.blobs", "--threshold", 9, "--tracking", status=2)
    assert "--subjects has no effect" in run("track", "a.blobs", "--subjects", 2).stderr

    shutil.copy(ROOT / "tests/data/version1.blobs", "old.blobs")
    replayed = files_of("export", "old.blobs", "--record", "copy.blobs")
    assert files_of("track", "old.blobs", "--preset", "animals") == replayed
    for recording in ("old.blobs", "copy.blobs"):
        assert "no detections" in refusal("track", recording, "--tracking", status=2)
