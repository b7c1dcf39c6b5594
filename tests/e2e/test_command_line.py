import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, ffmpeg, moving_discs, refusal, run, wait_for, write_video
from scipy import ndimage


@pytest.mark.parametrize("point_set", ["fill", "edge"])
def test_raw_points_match_numpy(point_set):
    frames = np.random.default_rng(1).integers(100, 140, (4, 37, 131))
    video = write_video("noise.nut", frames)
    run("track", video, "--preset", "raw", "--point-set", point_set, "--points", "points.csv")
    masks = [mask & ~ndimage.binary_erosion(mask) if point_set == "edge" else mask for mask in frames < 128]
    assert np.array_equal(pd.read_csv("points.csv")[["frame", "y", "x"]], np.argwhere(masks))


def test_raw_ids_count_in_raster_order():
    frames = np.random.default_rng(2).integers(0, 256, (2, 40, 70))
    run("track", write_video("noise.nut", frames), "--preset", "raw", "--connectivity", 4, "--points", "points.csv")
    labels = np.array([ndimage.label(frame < 128)[0] for frame in frames])
    assert np.array_equal(pd.read_csv("points.csv").id, labels[labels > 0])


def test_the_default_follows_two_discs(clip):
    run("track", clip, "--blobs", "blobs.csv", "--stats", "stats.json")
    rows = pd.read_csv("blobs.csv")
    assert rows.groupby("id").size().tolist() == [30, 30]
    assert np.allclose(rows.x, 20 + 2 * rows.frame, atol=0.5)
    stats = json.loads(Path("stats.json").read_text())
    assert (stats["frames"], stats["dropped"], stats["sharing"]) == (30, 0, False)
    assert 0 < stats["latency_ms"]["p50"] <= stats["latency_ms"]["p99"]


def test_default_runs_repeat_exactly(clip):
    assert len({run("track", clip, "--blobs", "-").stdout for _ in range(6)}) == 1


def test_a_loop_keeps_frames_and_times_rising_and_uses_new_ids(clip):
    run("track", clip, "--loop", "--frames", 70, "--blobs", "blobs.csv")
    rows = pd.read_csv("blobs.csv")
    assert rows.frame.unique().tolist() == list(range(70))
    assert np.allclose(rows.time, rows.frame / 30, atol=1e-3)
    assert rows.id.nunique() == 6


def test_timestamps_that_begin_at_day_90_change_nothing(clip):
    ffmpeg("-i", clip, "-c", "copy", "-output_ts_offset", 90 * 86400, "late.nut")
    assert run("track", "late.nut", "--blobs", "-").stdout == run("track", clip, "--blobs", "-").stdout


def test_a_preset_file_equals_its_flags_and_flags_override_it(clip):
    Path("site.toml").write_text('preset = "raw"\nthreshold = 10\npoint-set = "edge"\n')
    by_file = run("track", clip, "--preset", "site.toml", "--threshold", 100, "--points", "-").stdout
    assert by_file == run("track", clip, "--preset", "raw", "--point-set", "edge", "--points", "-").stdout
    assert by_file.count("\n") > 100


@pytest.mark.parametrize(
    "args, words",
    [
        (["--treshold", 3], "nearest is --threshold"),
        (["--threshold", "lots"], "0 to 255"),
        (["--preset", "shadows"], "nearest is 'shadow'"),
        (["--preset", "absent.toml"], "absent.toml"),
        (["--preset", "/dev/null"], "empty"),
        (["--frames", 0], "--frames"),
        (["--from", 2, "--to", 1], "ends before"),
        (["--points", "points.xyz"], ".csv"),
        (["--points", "-", "--blobs", "-"], "standard output"),
        (["--points", "a.csv", "--blobs", "./a.csv"], "a.csv"),
        (["demo", "--blobs", "a.csv"], "{name}"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(clip, args, words):
    assert words in refusal("track", clip, *args, status=2)
    assert [path.name for path in Path().iterdir()] == ["clip.nut"]


def test_a_bad_source_leaves_an_existing_output_alone():
    Path("blobs.csv").write_text("precious")
    assert "absent.mp4" in refusal(
        "track", "absent.mp4", "--blobs", "blobs.csv", "--overwrite", "--stats", "s.json", status=1
    )
    assert Path("blobs.csv").read_text() == "precious"
    assert not Path("s.json").exists()


def test_one_refused_output_stops_the_run_before_any_is_made(clip):
    Path("stats.json").write_text("precious")
    assert "--overwrite" in refusal("track", clip, "--blobs", "blobs.csv", "--stats", "stats.json", status=1)
    assert not Path("blobs.csv").exists()


def test_no_opencl_device_names_the_remedy(clip, tmp_path):
    environment = {**os.environ, "OCL_ICD_VENDORS": str(tmp_path)}
    assert "pocl" in refusal("track", clip, "--blobs", "blobs.csv", status=1, env=environment).lower()
    assert "none" in run("devices", env=environment).stdout


def test_no_display_names_the_remedy():
    assert "track" in refusal("demo", status=1)


@pytest.mark.parametrize(
    "args, status",
    [
        (["demo"], 2),
        (["--preset"], 2),
        (["--background-file"], 2),
        (["export", "--blobs", "-"], 1),
    ],
)
def test_a_password_stays_out_of_refusals(args, status):
    assert "secret" not in refusal(*args, "http://user:secret@127.0.0.1/a.blobs", status=status)


def test_an_input_named_as_a_file_url_is_never_replaced(tmp_path):
    video = write_video(tmp_path / "clip.mp4", moving_discs(), encoding=("-c:v", "mpeg4"))
    before = video.read_bytes()
    assert "input" in refusal("track", video.as_uri(), "--video", video, "--overwrite", status=1)
    assert video.read_bytes() == before


def test_a_video_among_recordings_fails_alone(clip):
    run("track", clip, "--record", "good.blobs")
    assert "clip.nut" in refusal("export", clip, "good.blobs", "--blobs", "{name}.csv", status=1)
    assert len(pd.read_csv("good.csv")) == 60


def test_name_makes_a_folder_for_each_source(clip):
    other = write_video("other clip.nut", moving_discs(5, 1))
    run("track", clip, other, "--preset", "raw", "--blobs", "out/{name}/blobs.csv")
    assert len(pd.read_csv("out/clip/blobs.csv")) == 60
    assert len(pd.read_csv("out/other clip/blobs.csv")) == 5


def test_a_terminal_gets_a_progress_bar_with_time_left(start):
    video = write_video("long.nut", moving_discs(900))
    ours, theirs = pty.openpty()
    process = start("track", video, "--preset", "raw", "--realtime", stderr=theirs, stdin=subprocess.DEVNULL)
    os.close(theirs)
    shown = bytearray()
    wait_for(lambda: shown.extend(os.read(ours, 4096)) or b" left" in shown)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 128 + signal.SIGINT
    assert b"%" in shown


def test_the_settings_page_is_the_option_table():
    assert run("options").stdout == (ROOT / "docs/options.md").read_text(), "blobscope options > docs/options.md"
