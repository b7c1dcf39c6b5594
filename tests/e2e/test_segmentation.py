"""Subjects that are hard to see, found by the presets with no further options."""

import io

import numpy as np
import pandas as pd
import pytest
from conftest import ffmpeg, run, write_video
from PIL import Image
from scipy import ndimage, spatial

HEIGHT, WIDTH = 240, 320
Y, X = np.mgrid[:HEIGHT, :WIDTH]


def blobs_of(source, *options, **how):
    table = pd.read_csv(io.BytesIO(run("track", source, "--blobs", "-", *options, text=False, **how).stdout))
    return table[table.state == "seen"]


def assert_found(table, places, first_frame=0):
    """`places` is (frame, subject, xy). Nearly all have a blob within 2 px, and nearly no blob is left."""
    hits = rows = 0
    for frame in range(first_frame, len(places)):
        seen = table[table.frame == frame][["x", "y"]].to_numpy()
        rows += len(seen)
        hits += (spatial.distance.cdist(places[frame], seen) < 2).any(axis=1).sum()
    assert hits >= 0.95 * places[first_frame:, :, 0].size
    assert rows <= 1.03 * hits


def spots(places, width):
    """Each frame's bell-shaped spots, of height 1."""
    frames = np.zeros((len(places), HEIGHT, WIDTH))
    for frame, row in zip(frames, places):
        frame += np.exp(-((Y[:, :1] - row[:, 1]) / width) ** 2 / 2) @ np.exp(-((X[:1].T - row[:, 0]) / width) ** 2 / 2).T
    return frames


def grainy(frames, noise):
    return (frames + np.random.default_rng(1).normal(0, noise, frames.shape)).round().clip(0, 255)


def drifting(count, spacing, speed=0.5):
    start = np.mgrid[15 : WIDTH - 45 : spacing, 15 : HEIGHT - 10 : spacing].reshape(2, -1).T
    return start + np.arange(count)[:, None, None] * [speed, 0]


@pytest.mark.parametrize(("height", "spacing"), [(18, 50), (-18, 50), (60, 12)])
def test_particles_faint_or_dense_on_uneven_light(height, spacing):
    places = drifting(20, spacing)
    video = write_video("particles.nut", grainy(60 + X / 4 + height * spots(places, 1.5), 3))
    assert_found(blobs_of(video, "--preset", "particles"), places, first_frame=3)


@pytest.mark.parametrize("preset", ["auto", "animals"])
def test_tiny_animals(preset):
    places = drifting(40, 70, speed=1)
    video = write_video("tiny.nut", grainy(180 - 60 * spots(places, 1.2), 3))
    assert_found(blobs_of(video, "--preset", preset), places, first_frame=6)


@pytest.mark.parametrize(
    ("bed", "texture"), [((100, 100), 0), ((100, 100), 15), ((9, 100), 0), ((9, 9), 0), ((208, 189), 0)]
)
def test_an_animal_that_rests_for_most_of_a_file(bed, texture):
    """In the open, on litter, at the picture's edge, in its corner, and in the corner of two dark walls."""
    floor = 170 + texture * 3.5 * ndimage.gaussian_filter(np.random.default_rng(2).normal(size=X.shape), 1)
    floor[200:, 100:] = floor[100:, 220:] = 60
    places = np.linspace(bed, (150, 40), 25)[np.clip(np.arange(125) - 100, 0, None), None]
    body = np.array([np.clip(9 - np.hypot(X - x, Y - y), 0, 1) for ((x, y),) in places])
    video = write_video("rest.nut", grainy(floor + body * (70 - floor), 2), rate=10)
    assert_found(blobs_of(video, "--preset", "animals"), places, first_frame=3)


def test_a_narrow_range_of_16_bits():
    places = drifting(30, 90, speed=1)
    frames = grainy(10 + 65 * spots(places, 2), 2).astype(np.uint16) + 480
    assert_found(blobs_of(write_video("deep.nut", frames)), places, first_frame=6)


def test_a_background_file_serves_a_single_picture_and_standard_input():
    clutter = 80 + 120 * ((X // 40 + Y // 40) % 2)
    places = np.full((10, 1, 2), 100)
    frames = grainy(clutter - 50 * spots(places, 5), 1)
    Image.fromarray(clutter.astype(np.uint8)).save("empty.png")
    Image.fromarray(frames[0].astype(np.uint8)).save("still.png")
    assert_found(blobs_of("still.png", "--background-file", "empty.png"), places[:1])
    stream = write_video("still.nut", frames)
    with open(stream, "rb") as pipe:
        assert_found(blobs_of("-", "--background-file", "empty.png", stdin=pipe), places, first_frame=6)


def test_a_colour_is_found_in_light_and_shade_beside_others():
    picture = np.full((HEIGHT, WIDTH, 3), 120, np.uint8)
    for x, color in [(50, (220, 30, 30)), (120, (160, 22, 22)), (190, (230, 150, 20)), (260, (30, 60, 220))]:
        picture[np.hypot(X - x, Y - 100) < 15] = color
    Image.fromarray(picture).save("balls.png")
    ffmpeg("-i", "balls.png", "-pix_fmt", "yuv420p", "balls.y4m")
    for source in ("balls.png", "balls.y4m"):
        table = blobs_of(source, "--mode", "color", "--color", "#dc1e1e")
        assert_found(table, np.array([[[50, 100], [120, 100]]]))
