"""Recordings: what they hold, and what survives kills, signals, full disks and damage."""

import os
import random
import re
import resource
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM, ROOT, ffmpeg, refusal, run, wait_for

KILLS = int(os.environ.get("BLOBSCOPE_KILLS", "8"))
VERSION_1 = ROOT / "tests/data/version1.blobs"


def query(path, sql):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchall()


def frames_in(path):
    return query(path, "SELECT count(*) FROM frames")[0][0]


def documented_reader():
    """Runs the manual's Python, which opens wall.blobs, and gives the names that it defines."""
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/recording.md").read_text(), re.S)[1], names)
    return names


def assert_reader_agrees_with(points_csv):
    reader = documented_reader()
    points = pd.read_csv(points_csv)
    assert len(points) > 0
    for (frame,) in query("wall.blobs", "SELECT frame FROM frames"):
        expected = points[points.frame == frame][["x", "y", "id"]]
        np.testing.assert_array_equal(reader["points"](reader["recording"], frame), expected)
    return reader


def limit_file_size(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_the_documented_reader_gives_the_points_and_blobs():
    run(
        "track",
        "demo",
        "--frames",
        20,
        "--point-set",
        "edge",
        "--record",
        "wall.blobs",
        "--points",
        "points.csv",
        "--blobs",
        "blobs.csv",
    )
    stored = assert_reader_agrees_with("points.csv")["blobs"]
    written = pd.read_csv("blobs.csv")
    pd.testing.assert_frame_equal(stored[written.columns], written, check_dtype=False, atol=1e-3)


def test_a_recording_describes_its_run(clip):
    run("track", clip, "--threshold", 77, "--record", "a.blobs")
    meta = dict(query("a.blobs", "SELECT * FROM meta"))
    assert (meta["source"], meta["width"], meta["height"]) == (str(clip), 160, 120)
    assert meta["program_version"] in run("--version").stdout
    assert abs(pd.Timestamp(meta["started_at"]).timestamp() - time.time()) < 600
    assert "\nthreshold = 77\n" in query("a.blobs", "SELECT toml FROM settings")[0][0]
    assert sorted(map(str, Path().glob("*blobs*"))) == ["a.blobs"]


def test_a_version_1_recording_still_opens():
    shutil.copy(VERSION_1, "wall.blobs")
    assert query("wall.blobs", "PRAGMA user_version") == [(1,)]
    run("export", "wall.blobs", "--points", "points.csv", "--blobs", "blobs.csv", "--outlines", "outlines.jsonl")
    stored = assert_reader_agrees_with("points.csv")["blobs"]
    np.testing.assert_allclose(pd.read_csv("blobs.csv")[["id", "x", "y"]], stored[["id", "x", "y"]], atol=1e-3)
    outlines = pd.read_json("outlines.jsonl", lines=True)
    assert len(outlines) == frames_in("wall.blobs")
    for blob in outlines.blobs.iloc[-1]:
        box = stored[(stored.frame == stored.frame.max()) & (stored.id == blob["id"])].iloc[0]
        np.testing.assert_allclose(np.min(blob["hull"], axis=0) + 0.5, [box.left, box.top], atol=1)
    assert Path("wall.blobs").read_bytes() == VERSION_1.read_bytes()


def test_a_kill_at_any_moment_leaves_a_recording_that_opens_and_is_mended(start, clip):
    chance = random.Random(1)
    for kill in range(KILLS):
        path = Path(f"{kill}.blobs")
        process = start(
            "track", clip, "--preset", "raw", "--loop", *chance.choice([["--realtime"], []]), "--record", path
        )
        wait_for(path.exists)
        time.sleep(chance.uniform(0, chance.choice([0.02, 0.5])))
        if chance.random() < 0.3:  # while it closes
            process.terminate()
            time.sleep(chance.uniform(0, 0.12))
        process.kill()
        process.wait()

        rows = run("export", path, "--blobs", "-", "--points", "/dev/null").stdout.splitlines()
        assert not (log := Path(f"{path}-wal")).exists() or log.stat().st_size == 0
        assert query(path, "PRAGMA integrity_check") == [("ok",)]
        assert len(rows) == 1 + 2 * frames_in(path)


def test_a_kill_keeps_the_frames_of_a_source_that_has_gone_quiet(start, clip):
    """No later frame and no exit helps them to the disk."""
    process = start("track", "-", "--preset", "raw", "--record", "a.blobs", stdin=subprocess.PIPE)
    process.stdin.write(ffmpeg("-i", clip, "-f", "yuv4mpegpipe", "-", stdout=subprocess.PIPE).stdout)
    process.stdin.flush()
    wait_for(lambda: Path("a.blobs").exists() and frames_in("a.blobs") >= 28)
    process.kill()
    process.wait()
    shutil.copy("a.blobs", "alone.blobs")
    assert len(run("export", "a.blobs", "--blobs", "-").stdout.splitlines()) > 2 * 28
    assert "alone.blobs-wal is missing" in refusal("export", "alone.blobs", "--blobs", "-", status=1)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_finishes_every_output(start, clip, stop):
    process = start(
        "track",
        clip,
        "--preset",
        "raw",
        "--loop",
        "--realtime",
        "--record",
        "a.blobs",
        "--points",
        "a.npz",
        "--blobs",
        "a.csv",
    )
    wait_for(lambda: Path("a.blobs").exists() and frames_in("a.blobs") > 3)
    process.send_signal(stop)
    assert process.wait(60) == 0
    assert not Path("a.blobs-wal").exists()
    assert frames_in("a.blobs") == len(np.load("a.npz")["frame"]) == pd.read_csv("a.csv").frame.nunique()


def test_a_full_disk_ends_a_file_run_and_keeps_one_whole_file(clip):
    """On a real file system of 1 MB, in a mount namespace of the test's own."""
    Path("small").mkdir()
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=1m tmpfs small"
    if subprocess.run([*inside, mount], capture_output=True, check=False).returncode != 0:
        pytest.skip("this system allows no mount namespaces")
    script = mount + ' && "$@"; status=$?; cp -r small kept; exit $status'
    command = [PROGRAM, "track", clip, "--preset", "raw", "--loop", "--record", "small/a.blobs"]
    done = subprocess.run([*inside, script, "sh", *command], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 1
    assert done.stderr.count("the disk is full") == 1
    assert os.listdir("kept") == ["a.blobs"]
    assert frames_in("kept/a.blobs") > 100
    assert len(run("export", "kept/a.blobs", "--blobs", "-").stdout.splitlines()) == 1 + 2 * frames_in("kept/a.blobs")


def test_a_live_run_keeps_tracking_when_its_recording_fails(clip):
    run("track", clip, "--preset", "raw")  # fills the kernel cache, which the size limit would hit
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        command = [
            PROGRAM,
            "track",
            f"tcp://127.0.0.1:{server.getsockname()[1]}",
            "--preset",
            "raw",
            "--frames",
            "600",
            "--record",
            "a.blobs",
            "--blobs",
            "-",
        ]
        with (
            subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=limit_file_size(150_000)
            ) as process,
            server.accept()[0] as peer,
        ):
            camera = [
                "ffmpeg",
                "-v",
                "quiet",
                "-readrate",
                "10",
                "-stream_loop",
                "-1",
                "-i",
                clip,
                "-c",
                "copy",
                "-f",
                "nut",
                "-",
            ]
            with subprocess.Popen(camera, stdout=peer.fileno()) as sender:
                try:
                    rows, messages = process.communicate(timeout=60)
                finally:
                    process.kill()
                    sender.kill()
    assert "cannot write a.blobs" in messages
    assert len(rows.splitlines()) == 1 + 2 * 600
    assert 0 < frames_in("a.blobs") < 600


def test_foreign_newer_and_damaged_files_get_one_line():
    Path("text.blobs").write_text("frame,time,x,y,id\n" * 99)
    assert "not a blobscope recording" in refusal("export", "text.blobs", "--blobs", "out.csv", status=1)

    shutil.copy(VERSION_1, "newer.blobs")
    with closing(sqlite3.connect("newer.blobs")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "newer blobscope" in refusal("export", "newer.blobs", "--blobs", "out.csv", status=1)
    assert not Path("out.csv").exists()

    shutil.copy(VERSION_1, "damaged.blobs")
    with closing(sqlite3.connect("damaged.blobs")) as database, database:
        database.execute("UPDATE frames SET points = substr(points, 1, 20) WHERE frame = 9")
    assert "damaged at frame 9" in refusal("export", "damaged.blobs", "--points", "out.csv", status=1)
    assert pd.read_csv("out.csv").frame.max() == 8


def test_a_recording_is_not_replaced_unasked_nor_by_its_own_replay():
    shutil.copy(VERSION_1, "a.blobs")
    assert "--overwrite" in refusal("track", "demo", "--frames", 1, "--record", "a.blobs", status=1)
    assert "is an input" in refusal("track", "a.blobs", "--record", "./a.blobs", "--overwrite", status=1)
    assert Path("a.blobs").read_bytes() == VERSION_1.read_bytes()


def test_parts_hold_the_whole_run(clip):
    run("track", clip, "--preset", "raw", "--record", "a.blobs", "--split-minutes", 0.005, "--blobs", "all.csv")
    parts = sorted(Path().glob("a*.blobs"))
    assert len(parts) == 4
    rows = [row for part in parts for row in run("export", part, "--blobs", "-").stdout.splitlines()[1:]]
    assert rows == Path("all.csv").read_text().splitlines()[1:]
