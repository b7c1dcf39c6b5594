"""A file's frames are held back to look ahead, and every one of them reaches the outputs."""

import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ffmpeg, moving_discs, refusal, run, wait_for, write_video

LEVEL = ("--preset", "raw", "--tracking")


@pytest.fixture
def long_clip():
    """600 frames in which two discs go to and fro."""
    there = moving_discs(60)
    return write_video("long.nut", np.tile(np.concatenate([there, there[::-1]]), (5, 1, 1)))


def frames_of(outlines):
    return [json.loads(line)["frame"] for line in Path(outlines).read_text().splitlines()]


def counted_frames():
    return json.loads(Path("a.json").read_text())["frames"]


def test_a_range_is_a_slice_of_the_whole_run(long_clip):
    whole = run("track", long_clip, *LEVEL, "--blobs", "-").stdout.splitlines()[1:]
    part = run("track", long_clip, *LEVEL, "--first-frame", 100, "--last-frame", 130, "--blobs", "-")
    assert part.stdout.splitlines()[1:] == whole[2 * 100 : 2 * 131]


def test_a_loop_ends_the_tracks_and_loses_no_frame(clip):
    run("track", clip, *LEVEL, "--loop", "--frames", 75, "--blobs", "a.csv", "--stats", "a.json")
    spans = pd.read_csv("a.csv").groupby("id").frame.agg(["min", "max"])
    assert spans.values.tolist() == [[0, 29]] * 2 + [[30, 59]] * 2 + [[60, 74]] * 2
    assert counted_frames() == 75


def test_a_damaged_file_gives_its_good_frames_and_damage_past_the_range_is_no_failure(clip):
    ffmpeg("-i", clip, "-c:v", "ffv1", "whole.mkv")
    data = Path("whole.mkv").read_bytes()
    Path("cut.mkv").write_bytes(data[: len(data) * 3 // 4])
    refusal("track", "cut.mkv", *LEVEL, "--no-look-ahead", "--outlines", "causal.jsonl", status=1)
    assert "damaged" in refusal("track", "cut.mkv", *LEVEL, "--outlines", "a.jsonl", status=1)
    assert frames_of("a.jsonl") == frames_of("causal.jsonl")
    assert run("track", "cut.mkv", *LEVEL, "--last-frame", 5, "--outlines", "b.jsonl").stderr == ""
    assert frames_of("b.jsonl") == list(range(6))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_lets_the_held_frames_out(start, long_clip, stop):
    process = start("track", long_clip, *LEVEL, "--loop", "--outlines", "a.jsonl", "--stats", "a.json")
    wait_for(Path("a.jsonl").exists)
    process.send_signal(stop)
    assert process.wait(60) == 0
    assert frames_of("a.jsonl") == list(range(counted_frames()))


def test_a_pipe_that_is_closed_from_the_start_changes_no_file(start, long_clip):
    Path("a.csv").write_text("old")
    reading, writing = os.pipe()
    os.close(reading)
    outputs = ["--points", "-", "--blobs", "a.csv", "--overwrite"]
    process = start("track", long_clip, *LEVEL, *outputs, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    (message,) = process.communicate(timeout=60)[1].splitlines()
    assert (process.returncode, "standard output" in message, Path("a.csv").read_text()) == (1, True, "old")


@pytest.mark.parametrize("look", [[], ["--picture", "grey"]])
def test_a_video_has_each_frames_own_picture(clip, look):
    bare = ["--look", "points", "--point-opacity", 0, "--first-frame", 10, "--loop", "--frames", 35, *look]
    run("track", clip, *LEVEL, *bare, "--video", "held.mp4")
    run("track", clip, *LEVEL, *bare, "--no-look-ahead", "--video", "causal.mp4", "--record", "a.blobs")
    run("track", "a.blobs", *bare[:4], *look, "--look-ahead", "--video", "again.mp4")
    held, causal, again = (
        ffmpeg("-i", name, "-f", "rawvideo", "-pix_fmt", "gray", "-", stdout=subprocess.PIPE).stdout
        for name in ("held.mp4", "causal.mp4", "again.mp4")
    )
    assert len(held) == 35 * 160 * 120
    assert len(set(held)) > 2
    assert held == causal == again


def test_held_frames_keep_no_pictures(start):
    ffmpeg("-f", "lavfi", "-i", "color=white:size=1280x720:duration=10", "-c:v", "mpeg4", "wall.avi")
    run("track", "wall.avi", *LEVEL, "--frames", 1)  # compiling the kernels takes memory too

    def megabytes(*flags):
        _, status, usage = os.wait4(start("track", "wall.avi", *LEVEL, *flags).pid, 0)
        assert status == 0
        return usage.ru_maxrss / 1000

    assert megabytes() < megabytes("--no-look-ahead") + 50
