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
        frame += (
            np.exp(-(((Y[:, :1] - row[:, 1]) / width) ** 2) / 2) @ np.exp(-(((X[:1].T - row[:, 0]) / width) ** 2) / 2).T
        )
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


def discs(places, radius=10):
    """Each frame's discs, of height 1."""
    return np.array([sum(np.clip(radius - np.hypot(X - x, Y - y), 0, 1) for x, y in row) for row in places])


def lanes(count, speed):
    return np.array([[50, 50], [110, 120], [70, 190]]) + np.arange(count)[:, None, None] * [speed, 0]


def piped_blobs(video, *options):
    with open(video, "rb") as pipe:
        return blobs_of("-", *options, stdin=pipe)


@pytest.mark.parametrize("read", [blobs_of, piped_blobs])
@pytest.mark.parametrize(
    "gains",
    [np.arange(10) / 10, [0], [1] * 20 + [0.02] * 8, abs(np.arange(-24, 8)).clip(0, 8) / 8, [1] * 20 + [9] * 2],
    ids=["fade-in", "black-frame", "lights-off", "dip", "flash"],
)
def test_subjects_are_whole_after_frames_without_usable_light(read, gains):
    places = lanes(60, 3)
    light = np.concatenate([gains, np.ones(60 - len(gains))])[:, None, None]
    table = read(write_video("light.nut", grainy((200 - 130 * spots(places, 5)) * light, 2)))
    assert_found(table, places, first_frame=35)
    assert table.id.nunique() == 3
    # A soft subject ends between 30% and 50% of its contrast.
    widest, narrowest = -2 * np.pi * 5**2 * np.log([0.3, 0.5])
    assert narrowest < table[table.frame >= 35].area.median() < widest


@pytest.mark.parametrize(("count", "speed"), [(60, 0.25), (2, 2), (5, 2), (20, 0)])
@pytest.mark.parametrize("contrast", [-100, 100])
def test_slow_or_still_subjects_on_a_plain_ground(count, speed, contrast):
    places = lanes(count, speed)
    table = blobs_of(write_video("slow.nut", grainy(128 + contrast * discs(places), 2)))
    assert_found(table, places)
    assert table.id.nunique() == 3


def test_a_time_lapse_and_a_high_speed_film_give_the_blobs_of_ordinary_video():
    places = lanes(40, 0.3)
    frames = grainy(20 + sum(contrast * discs(places[:, [i]]) for i, contrast in enumerate((200, 60, 15))), 2)
    tables = [
        blobs_of(write_video(f"rate{i}.nut", frames, rate=rate), "--no-tracking")[["frame", "x", "y", "area"]]
        for i, rate in enumerate((25, "1/300", 2000))
    ]
    assert_found(tables[0], places)
    assert tables[1].equals(tables[0])
    assert tables[2].equals(tables[0])


def test_scenery_on_a_plain_ground_is_no_blob():
    places = lanes(30, 4)
    marks = discs([[(280, 60), (130, 145)]])
    assert_found(blobs_of(write_video("marks.nut", grainy(200 - 150 * (discs(places) + marks), 2))), places)
    arena = (X < 20) | (abs(np.hypot(X - 160, Y - 120) - 90) < 3)
    assert blobs_of(write_video("arena.nut", grainy(np.tile(200 - 150 * arena, (10, 1, 1)), 2))).empty


@pytest.mark.parametrize("contrast", [-80, 80])
def test_ghosts_on_standard_input_get_no_ids(contrast):
    places = lanes(40, 2)
    table = piped_blobs(write_video("move.nut", grainy(100 + X / 6 + contrast * discs(places), 2)))
    assert table.id.nunique() == 3
    assert_found(table, places, first_frame=15)


@pytest.mark.parametrize("options", [(), ("--threshold", 120), ("--threshold", 180)])
def test_a_level_cuts_both_sides_of_the_ground(options):
    places = lanes(1, 0)
    picture = 150 - 120 * discs(places[:, :2]) + 50 * discs(places[:, 2:])
    Image.fromarray(grainy(picture, 2)[0].astype(np.uint8)).save("both.png")
    assert_found(blobs_of("both.png", "--mode", "level", "--polarity", "both", *options), places)


@pytest.mark.parametrize("noise", [10, 25])
def test_a_picture_of_noise_has_no_blobs(noise):
    Image.fromarray(grainy(np.full(X.shape, 128), noise).astype(np.uint8)).save("noise.png")
    assert blobs_of("noise.png").empty
