"""Each format is the same from track and export, and opens in a reader that is not ours."""

import json
import subprocess
from pathlib import Path

import meshio
import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM, ffmpeg, moving_discs, run, write_video
from PIL import Image

FORMATS = {"--points": ["csv", "npz", "ply"], "--blobs": ["csv", "jsonl", "txt"], "--outlines": ["jsonl", "svg"]}
SCALE = ["--scale-line", "0,0 1,0", "--scale-length", 4]


def every_output(folder):
    Path(folder).mkdir()
    return [
        word
        for flag, endings in FORMATS.items()
        for ending in endings
        for word in (flag, f"{folder}/{flag[2:]}.{ending}")
    ]


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def rings():
    """Discs with holes, written in every format to out/. Gives the mask of each frame."""
    frames = np.where(moving_discs(6, radius=4) < 128, 200, moving_discs(6, radius=12))
    frames[2] = 200
    run("track", write_video("rings.nut", frames), "--preset", "raw", "--simplify", 0, *every_output("out"))
    return frames < 128


@pytest.mark.parametrize(
    "flags",
    [
        ["--max-points", 3000],
        ["--preset", "raw", "--point-set", "edge"],
        ["--point-set", "edge", "--corners", "0.1,0.05 0.9,0.1 0.95,0.9 0,1", "--mirror", *SCALE],
    ],
)
def test_export_gives_the_bytes_of_the_run(flags):
    run("track", "demo", "--frames", 20, *flags, "--record", "a.blobs", *every_output("direct"))
    run("export", "a.blobs", *every_output("exported"))
    assert len(pd.read_csv("direct/points.csv")) > 1000
    assert len(contents("direct")) == 8
    assert contents("direct") == contents("exported")


@pytest.mark.parametrize("span", [["--first-frame", 15, "--last-frame", 24], ["--from", 0.5, "--to", 0.8]])
def test_a_range_is_the_same_from_both(clip, span):
    run("track", clip, "--record", "a.blobs")
    run("track", clip, *span, *every_output("direct"))
    run("export", "a.blobs", *span, *every_output("exported"))
    assert list(pd.read_csv("exported/blobs.csv").frame.unique()) == list(range(15, 25))
    assert contents("direct") == contents("exported")


def test_points_open_in_pandas_numpy_and_meshio(rings):
    frame, y, x = np.nonzero(rings)
    table = pd.read_csv("out/points.csv")
    np.testing.assert_array_equal(table[["frame", "x", "y"]], np.column_stack([frame, x, y]))
    np.testing.assert_allclose(table.time, frame / 30, atol=1e-4)

    arrays = np.load("out/points.npz")
    np.testing.assert_array_equal(arrays["frame"], range(6))
    np.testing.assert_array_equal(arrays["offsets"], np.r_[0, rings.sum(axis=(1, 2)).cumsum()])
    np.testing.assert_allclose(arrays["time"][frame], table.time, atol=1e-6)
    for column in ("x", "y", "id"):
        np.testing.assert_array_equal(arrays[column], table[column])

    cloud = meshio.read("out/points.ply")
    np.testing.assert_allclose(cloud.points, table[["x", "y", "time"]], atol=1e-6)
    np.testing.assert_array_equal(cloud.point_data["id"], table.id)


def test_the_blob_formats_agree(rings):
    table = pd.read_csv("out/blobs.csv")
    assert table.area.sum() == rings.sum()
    objects = pd.read_json("out/blobs.jsonl", lines=True).drop(columns=["heading", "mean_luma"])
    pd.testing.assert_frame_equal(objects, table, check_dtype=False)
    mot = np.loadtxt("out/blobs.txt", delimiter=",")
    np.testing.assert_array_equal(
        mot[:, :6] - [1, 0, 1, 1, 0, 0], table[["frame", "id", "left", "top", "width", "height"]]
    )


def test_librsvg_draws_the_svg_as_the_mask(rings):
    ffmpeg("-i", "out/outlines.svg", "drawn.png")
    np.testing.assert_array_equal(np.array(Image.open("drawn.png"))[..., 3] > 127, rings[0])
    lines = [json.loads(line) for line in Path("out/outlines.jsonl").read_text().splitlines()]
    assert [[len(blob["holes"]) for blob in line["blobs"]] for line in lines[1:3]] == [[1, 1], []]


def test_a_scale_can_be_set_at_export(clip):
    run("track", clip, "--preset", "raw", "--record", "a.blobs")
    run("export", "a.blobs", *SCALE, *every_output("out"))
    arrays = np.load("out/points.npz")
    np.testing.assert_allclose(arrays["world_x"], (arrays["x"] + 0.5) * 4 / 160)
    np.testing.assert_allclose(meshio.read("out/points.ply").point_data["world_y"], (arrays["y"] + 0.5) * 4 / 160)
    blobs = pd.read_csv("out/blobs.csv")
    np.testing.assert_allclose(blobs.world_x, (blobs.x + 0.5) * 4 / 160, atol=1e-4)


def test_a_closed_pipe_is_one_clear_line(start, clip):
    process = start(
        "track",
        clip,
        "--preset",
        "raw",
        "--loop",
        "--points",
        "-",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert process.stdout.readline() == "frame,time,x,y,id\n"
    process.stdout.close()
    assert process.wait(60) == 1
    (message,) = process.stderr.readlines()
    assert "closed the pipe" in message


def peak_kilobytes(*args):
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", PROGRAM, *map(str, args)], check=True)
    return int(Path("peak").read_text())


def test_export_takes_constant_memory():
    dot = np.full((1, 8, 8), 200)
    dot[0, 2:6, 2:6] = 0
    run(
        "track",
        write_video("dot.nut", dot.repeat(100, axis=0)),
        "--preset",
        "raw",
        "--loop",
        "--frames",
        30_000,
        "--record",
        "a.blobs",
    )
    short = peak_kilobytes("export", "a.blobs", "--frames", 10_000, *every_output("short"))
    assert peak_kilobytes("export", "a.blobs", *every_output("long")) < short + 4000
