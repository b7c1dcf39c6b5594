"""Old results outlast a run that does not work, and a run that is cut short keeps what it has and says so."""

import json
import os
import resource
import signal
import socket
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM, ffmpeg, moving_discs, refusal, run, wait_for, write_video

OUTPUTS = ["--blobs", "a.csv", "--points", "a.npz", "--record", "a.blobs", "--video", "a.mp4", "--stats", "a.json"]


def folder_contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def limit_file_size(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def playable_frames(path):
    command = ["ffmpeg", "-v", "quiet", "-i", path, "-an", "-vsync", "passthrough", "-s", "2x2", "-pix_fmt", "gray"]
    return len(subprocess.run([*command, "-f", "rawvideo", "-"], capture_output=True, check=False).stdout) // 4


def frames_in_archive(path):
    try:
        return len(np.load(path)["frame"])
    except (OSError, zipfile.BadZipFile):  # it is not there yet, or has grown while it was read
        return 0


def assert_archive_is_the_start_of(path, whole):
    cut = np.load(path)
    assert len(cut["offsets"]) == len(cut["frame"]) + 1 and cut["offsets"][-1] == len(cut["x"])
    for name, values in whole.items():
        np.testing.assert_array_equal(cut[name], values[: len(cut[name])])


@pytest.fixture
def long_clip():
    """Half a minute."""
    return write_video("long.nut", np.tile(moving_discs(), (30, 1, 1)))


@pytest.mark.parametrize(
    ("flags", "options", "words"),
    [
        ([], {"env": {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}}, "GL"),
        (["--from", 100], {}, "the range holds no frame"),
        (["--first-frame", 20, "--to", 0.1], {}, "the range holds no frame"),
        (["--outlines", "absent/a.jsonl"], {}, "create its folder"),
        (["--background-file", "absent.png"], {}, "absent.png"),
        ([], {"preexec_fn": limit_file_size(0)}, "cannot write"),
    ],
)
def test_a_run_that_does_not_work_changes_nothing(clip, flags, options, words):
    for name in OUTPUTS[1::2]:
        Path(name).write_text("precious")
    before = folder_contents()
    options = options | {"env": os.environ | options.get("env", {})}
    assert words in refusal("track", clip, *OUTPUTS, "--overwrite", *flags, status=1, **options)
    assert folder_contents() == before


def test_an_empty_range_of_a_recording_leaves_nothing_in_the_way(clip):
    run("track", clip, "--record", "run.blobs")
    assert "has 30 frames" in refusal("export", "run.blobs", "--from", 5, *OUTPUTS, status=1)
    assert sorted(folder_contents()) == ["clip.nut", "run.blobs"]


def test_a_run_holds_its_outputs_until_it_ends_however_that_is(start, clip):
    first = start("track", clip, "--preset", "raw", "--loop", "--realtime", *OUTPUTS)
    wait_for(Path("a.csv").exists)
    for flag, name in zip(OUTPUTS[::2], OUTPUTS[1::2]):
        assert "another run is writing" in refusal("track", clip, flag, Path(name).absolute(), "--overwrite", status=1)
    assert first.poll() is None
    first.kill()
    first.wait()
    run("track", clip, *OUTPUTS, "--overwrite")
    assert sorted(folder_contents()) == sorted(["clip.nut", *OUTPUTS[1::2]])
    stats = json.loads(Path("a.json").read_text())
    assert (stats["complete"], stats["interrupted"], stats["exit_status"]) == (True, False, 0)


def test_a_run_holds_the_finished_parts_of_its_recording(start, clip):
    Path("q.blobs").symlink_to("elsewhere.blobs")
    first = start(
        "track",
        clip,
        "--preset",
        "raw",
        "--loop",
        "--realtime",
        "--record",
        "q.blobs",
        "--split-minutes",
        0.01,
        "--overwrite",
    )
    wait_for(Path("q_000003.blobs").exists)
    part = Path("q_000002.blobs")
    before = part.read_bytes()
    Path("link.csv").symlink_to(part)
    second = ["track", clip, "--preset", "raw", "--frames", 3, "--overwrite"]
    for output in (["--record", part], ["--blobs", "link.csv"]):
        assert "another run is writing" in refusal(*second, *output, status=1)
    assert part.read_bytes() == before
    for _ in range(2):  # a recording of its own only looks like a part
        run(*second, "--record", "q_900000.blobs")
    first.kill()
    first.wait()
    run(*second, "--record", part)
    assert part.read_bytes() != before


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "wb")


@pytest.mark.parametrize(
    ("open_stream", "words"), [(lambda: Path("/dev/full").open("wb"), "disk is full"), (closed_pipe, "closed the pipe")]
)
def test_a_stream_that_does_not_work_changes_nothing(clip, open_stream, words):
    for name in ("a.csv", "a.json"):
        Path(name).write_text("precious")
    before = folder_contents()
    command = [PROGRAM, "track", clip, "--preset", "raw", "--blobs", "a.csv", "--stats", "a.json", "--points", "-"]
    with open_stream() as stream:
        done = subprocess.run(
            [*command, "--overwrite"], stdout=stream, stderr=subprocess.PIPE, text=True, timeout=120, check=False
        )
    assert done.returncode == 1 and words in done.stderr
    assert folder_contents() == before


@pytest.mark.parametrize("output", [["--points", "-"], ["--points", "pipe.csv"], ["--video", "pipe.mkv"]])
def test_a_stream_that_nobody_reads_does_not_hold_up_the_files(start, output):
    for name in ("pipe.csv", "pipe.mkv"):
        os.mkfifo(name)
    start("track", "demo", "--preset", "raw", "--blobs", "a.csv", *output, stdout=subprocess.PIPE)
    wait_for(Path("a.csv").exists)


def test_old_stats_do_not_vouch_for_a_run_that_is_killed(start, clip):
    command = ["track", clip, "--preset", "raw", "--blobs", "a.csv", "--stats", "a.json", "--overwrite"]
    run(*command)
    assert json.loads(Path("a.json").read_text())["complete"]
    Path("a.csv").write_text("old")
    process = start(*command, "--loop", "--realtime")
    wait_for(lambda: Path("a.csv").read_text() != "old")
    process.kill()
    process.wait()
    assert json.loads(Path("a.json").read_text()) == {"complete": False}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_file_that_is_stopped_says_so(start, long_clip, stop):
    process = start("track", long_clip, "--preset", "raw", "--realtime", *OUTPUTS)
    wait_for(Path("a.csv").exists)
    process.send_signal(stop)
    assert process.wait(60) == 128 + stop
    stats = json.loads(Path("a.json").read_text())
    assert (stats["complete"], stats["interrupted"], stats["exit_status"]) == (False, True, 128 + stop)
    assert stats["frames"] == pd.read_csv("a.csv").frame.nunique() == playable_frames("a.mp4")


@pytest.mark.parametrize("ending", ["mp4", "mov", "mkv", "webm"])
def test_a_video_with_sound_plays_after_a_kill(start, long_clip, ending):
    ffmpeg("-i", long_clip, "-f", "lavfi", "-i", "sine=d=30", "-c:v", "copy", "-c:a", "pcm_s16le", "loud.nut")
    process = start("track", "loud.nut", "--preset", "raw", "--realtime", "--video", f"a.{ending}")
    wait_for(lambda: playable_frames(f"a.{ending}") >= 25)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert 25 <= playable_frames(f"a.{ending}") < 900


def test_a_finished_video_has_one_index(clip):
    run("track", clip, "--video", "a.mp4")
    assert b"moof" not in Path("a.mp4").read_bytes()


def test_an_archive_loads_after_a_kill(start, long_clip):
    run("track", long_clip, "--preset", "raw", "--points", "whole.npz")
    process = start("track", long_clip, "--preset", "raw", "--realtime", "--points", "a.npz")
    wait_for(lambda: frames_in_archive("a.npz") >= 30)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert frames_in_archive("a.npz") >= 30
    assert_archive_is_the_start_of("a.npz", np.load("whole.npz"))


def test_a_full_disk_leaves_an_archive_that_loads_and_a_video_that_plays(long_clip):
    run("track", long_clip, "--preset", "raw", "--points", "whole.npz", "--video", "whole.mp4")
    for flag, name in [("--points", "a.npz"), ("--video", "a.mp4")]:
        limit = limit_file_size(Path(name).with_stem("whole").stat().st_size // 2)
        message = refusal("track", long_clip, "--preset", "raw", flag, name, status=1, preexec_fn=limit)
        assert f"cannot write {name}" in message
    assert 200 < frames_in_archive("a.npz") < 900
    assert_archive_is_the_start_of("a.npz", np.load("whole.npz"))
    assert 200 < playable_frames("a.mp4") < 900


def test_no_failure_of_a_source_ends_a_batch(clip):
    run("track", clip, "--record", "replay.blobs")
    Path("out").mkdir()
    Path("out/taken.json").mkdir()
    Path("text.mp4").write_text("not a video")
    for name in ("taken.nut", "last.nut"):
        Path(name).symlink_to(clip)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        stream = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        sources = ["absent.mp4", "text.mp4", "replay.blobs", stream, "taken.nut", "x" * 300, "last.nut"]
        outputs = ["--blobs", "out/{name}.csv", "--stats", "out/{name}.json"]
        done = run("track", *sources, "--threshold", 50, *outputs, status=2)
    assert len(done.stderr.splitlines()) == len(sources) - 1
    assert sorted(os.listdir("out")) == ["last.csv", "last.json", "taken.json"]
    assert len(pd.read_csv("out/last.csv")) == 60
