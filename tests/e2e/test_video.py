"""--video: every frame, its true time, the overlay and the sound, with no display."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ffmpeg, moving_discs, refusal, run, write_video

BARE = ("--preset", "raw", "--look", "points", "--point-opacity", "0")


def probe(path, entries, stream="v"):
    command = ["ffprobe", "-v", "error", "-select_streams", stream, "-show_entries", entries, "-of", "json", path]
    return json.loads(subprocess.check_output(command))


def frame_times(path):
    times = np.array([float(frame["pts_time"]) for frame in probe(path, "frame=pts_time")["frames"]])
    return times - times[0]


def pictures(path):
    """RGB frames (count, height, width, 3)."""
    stream = probe(path, "stream=width,height")["streams"][0]
    data = ffmpeg(
        "-i", path, "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-", stdout=subprocess.PIPE
    ).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, stream["height"], stream["width"], 3).astype(int)


def test_each_frame_has_its_own_overlay_in_the_colours_of_its_ids(clip):
    run("track", clip, "--preset", "raw", "--look", "poster", "--video", "out.mp4")
    written, discs = pictures("out.mp4"), moving_discs() < 128
    assert written.shape == (30, 120, 160, 3)
    for index, (picture, dark) in enumerate(zip(written, discs)):
        drawn = picture.sum(axis=2) > 250
        assert (drawn & dark).sum() / (drawn | dark).sum() > 0.85
        upper, lower = picture[40, 20 + 2 * index], picture[80, 20 + 2 * index]
        assert upper.argmax() == 2
        assert lower.argmax() == 0


@pytest.mark.parametrize("ending", ["mp4", "mkv", "webm"])
def test_uneven_frame_times_are_kept(clip, ending):
    ffmpeg("-i", clip, "-vf", "select='lt(mod(n,7),3)'", "-vsync", "passthrough", "-c:v", "ffv1", "uneven.mkv")
    run("track", "uneven.mkv", "--video", f"out.{ending}")
    assert len(frame_times("uneven.mkv")) == 14
    np.testing.assert_allclose(frame_times(f"out.{ending}"), frame_times("uneven.mkv"), atol=0.0011)


@pytest.mark.parametrize(("matrix", "tag"), [("bt601", "smpte170m"), ("bt709", "bt709")])
def test_the_picture_keeps_its_colours(matrix, tag):
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        "color=0x28b45a:size=64x48:duration=0.2,format=rgb24",
        "-vf",
        f"scale=out_color_matrix={matrix},format=yuv420p",
        "-colorspace",
        tag,
        "-c:v",
        "ffv1",
        "green.mkv",
    )
    run("track", "green.mkv", *BARE, "--video", "out.mp4")
    np.testing.assert_allclose(pictures("out.mp4")[2, 24, 32], [0x28, 0xB4, 0x5A], atol=5)


def test_the_sound_stays_in_step(clip):
    beep = "aevalsrc='sin(2*PI*880*t)*gte(t,0.5)':duration=1:sample_rate=48000"
    ffmpeg("-i", clip, "-f", "lavfi", "-i", beep, "-c:v", "ffv1", "-c:a", "flac", "loud.mkv")
    run("track", "loud.mkv", "--video", "out.mp4")
    data = ffmpeg("-i", "out.mp4", "-ac", 1, "-ar", 48000, "-f", "f32le", "-", stdout=subprocess.PIPE).stdout
    sound = np.frombuffer(data, np.float32)
    assert len(sound) / 48000 == pytest.approx(1, abs=0.05)
    assert np.argmax(np.abs(sound) > 0.3) / 48000 == pytest.approx(0.5, abs=0.01)


def test_an_odd_size_is_not_scaled():
    frames = moving_discs(count=3, size=(81, 61))
    run("track", write_video("odd.nut", frames), *BARE, "--video", "out.mp4")
    written = pictures("out.mp4")
    assert written.shape == (3, 62, 82, 3)
    assert np.abs(written[:, :61, :81, 1] - frames).mean() < 2.5


def test_a_dim_deep_source_is_exported_as_dim():
    frames = np.where(moving_discs(count=3) < 128, 8 * 257, 40 * 257).astype(np.uint16)
    run("track", write_video("deep.nut", frames), *BARE, "--video", "out.mp4")
    picture = pictures("out.mp4")[0]
    assert np.allclose(picture[40, 20], 8, atol=3) and np.allclose(picture[60, 120], 40, atol=3)


def test_an_existing_video_is_replaced_only_on_request(clip):
    Path("out.mp4").write_text("precious")
    assert "--overwrite" in refusal("track", clip, "--video", "out.mp4", status=1)
    assert Path("out.mp4").read_text() == "precious"
    run("track", clip, "--video", "out.mp4", "--overwrite", "--frames", 4)
    assert len(frame_times("out.mp4")) == 4


def test_an_unknown_ending_is_wrong_usage(clip):
    assert ".mp4" in refusal("track", clip, "--video", "out.xyz", status=2)


def test_a_full_disk_ends_the_run_with_one_line():
    Path("full.mkv").symlink_to("/dev/full")
    noise = np.random.default_rng(1).integers(130, 255, (60, 120, 160))
    message = refusal("track", write_video("noise.nut", noise), *BARE, "--video", "full.mkv", "--overwrite", status=1)
    assert "full.mkv" in message
