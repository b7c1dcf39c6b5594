"""An option that cannot take effect says so."""

from pathlib import Path

import pytest
from conftest import refusal, run


def test_a_scale_needs_its_line_from_the_flags_or_from_the_recording(clip):
    assert "--scale-line" in refusal("track", clip, "--scale-length", 24, "--blobs", "out.csv", status=2)
    assert not Path("out.csv").exists()
    run("track", clip, "--record", "plain.blobs")
    assert "--scale-line" in refusal("export", "plain.blobs", "--scale-unit", "cm", "--blobs", "-", status=2)
    run("track", clip, "--scale-line", "0,0 1,0", "--record", "scaled.blobs")
    assert "world_x" in run("export", "scaled.blobs", "--scale-length", 24, "--blobs", "-").stdout


@pytest.mark.parametrize(
    "flags",
    [
        ("--color", "#00ff00"),
        ("--hold-time", 5, "--mode", "level"),
        ("--subjects", 2, "--no-tracking"),
        ("--tuio-cursors", "tips"),
        ("--camera-rate", 60),
        ("--split-minutes", 5),
        ("--line-width", 3),
        ("--channel", 2),
        ("--image-rate", 5),
    ],
)
def test_an_idle_flag_is_named(clip, flags):
    assert f"{flags[0]} has no effect" in run("track", clip, *flags, "--frames", 1).stderr


def test_flags_that_may_take_effect_pass_in_silence(clip):
    flags = ("--hold-time", 5, "--radius", 8, "--split-minutes", 5, "--record", "run.blobs", "--channel", 1)
    assert run("track", clip, *flags).stderr == ""


def test_a_pipe_cannot_loop(clip):
    assert b"--loop has no effect" in run("track", "-", "--loop", input=clip.read_bytes()).stderr
