"""Identities from the whole program, on scenes whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from conftest import run, write_video
from scipy.spatial import KDTree

SIZE = np.array([320, 240])


def paint(paths, axes, scale=1, contrast=-110, wall=180):
    """Ellipses that face along their paths (frame, subject, xy), on a noisy wall."""
    random = np.random.default_rng(1)
    frames = np.zeros((len(paths), *(SIZE[::-1] * scale)))
    steps = np.gradient(paths, axis=0) @ [1, 1j]
    for frame, places, headings in zip(frames, paths * scale, np.angle(steps)):
        for (x, y), heading, (length, width) in zip(places, headings, np.asarray(axes) * scale):
            top, left = (int(max(value - length - 2, 0)) for value in (y, x))
            patch = frame[top : max(int(y + length + 3), 0), left : max(int(x + length + 3), 0)]
            rows, columns = np.indices(patch.shape)
            local = (columns + left - x + 1j * (rows + top - y)) * np.exp(-1j * heading)
            depth = (1 - np.hypot(local.real / length, local.imag / width)) * width
            np.maximum(patch, np.clip(0.5 + depth, 0, 1), out=patch)
    return (wall + contrast * frames + random.normal(0, 2, frames.shape)).round()


def track(frames, *flags, rate=30):
    run("track", write_video("scene.nut", frames, rate), "--blobs", "blobs.csv", *flags)
    return pd.read_csv("blobs.csv")


def share_followed(rows, paths, radius):
    """For each subject, the share of its time in view during which one and the same id is on it."""
    near = {}
    for frame, group in rows.groupby("frame"):
        found = KDTree(group[["x", "y"]]).query_ball_point(paths[frame], radius)
        for subject, hits in enumerate(found):
            near.setdefault(subject, []).extend(group.id.to_numpy()[hits])
    in_view = ((paths >= 0) & (paths < SIZE)).all(axis=2).sum(axis=0)
    return np.array([np.bincount(near[i], minlength=1).max() / count for i, count in enumerate(in_view) if count > 10])


def looping(count, seconds, rate):
    """Smooth loops over the whole picture, which cross often."""
    random = np.random.default_rng(3)
    time = np.arange(seconds * rate)[:, None, None] / rate
    pace = random.uniform(0.4, 0.9, (count, 2))
    return SIZE / 2 + (SIZE / 2 - 30) * np.sin(random.uniform(0, 2 * np.pi, (count, 2)) + pace * time)


@pytest.mark.parametrize(("preset", "scale", "rate"), [("shadow", 1, 30), ("animals", 2, 10), ("auto", 1, 60)])
def test_crossing_subjects_keep_their_ids(preset, scale, rate):
    paths = looping(5, 8, rate)
    axes = [(12, 7), (15, 7), (11, 9), (17, 10), (13, 6)]
    rows = track(paint(paths, axes, scale), "--preset", preset, rate=rate)
    rows[["x", "y"]] /= scale
    assert (rows.state == "merged").sum() > rate / 2
    assert rows.id.nunique() == 5
    assert share_followed(rows, paths, 6).min() > 0.95


def test_a_walker_passes_behind_a_pole_and_a_wall():
    paths = np.linspace([[20, 120]], [[300, 120]], 100)
    frames = paint(paths, [(14, 10)])
    frames[:, :, 80:88] = frames[:, :, 170:215] = 230
    rows = track(frames, "--preset", "people")
    assert list(rows.frame) == list(range(100))
    assert set(rows.id) == {1}
    assert set(rows.state) == {"seen", "predicted"}
    assert rows.vx.iloc[-1] == pytest.approx(280 / 99 * 30, rel=0.1)


def test_a_known_animal_keeps_its_id_through_a_long_stay_in_a_shelter():
    x = np.interp(np.arange(150), [0, 30, 120, 149], [20, 160, 160, 300])
    frames = paint(np.stack([x, np.full(150, 120)], axis=1)[:, None], [(10, 6)])
    frames[:, :, 120:200] = 230
    rows = track(frames, "--preset", "animals", "--subjects", 1, rate=10)
    assert list(rows.id) == [1] * 150
    assert rows.x.iloc[-1] == pytest.approx(300, abs=1)


def test_tiny_animals_that_rest_and_dart_keep_their_ids():
    random = np.random.default_rng(2)
    darts = random.normal(0, 5, (24, 6, 2)) * (random.random((24, 6, 1)) < 0.3)
    starts = [(x, y) for x in (70, 160, 250) for y in (70, 170)]
    paths = starts + np.repeat(darts, 5, axis=0).cumsum(axis=0) * 0.6
    rows = track(paint(paths, [(3, 2)] * 6), "--preset", "animals")
    assert rows.id.nunique() == 6
    assert share_followed(rows, paths, 3).min() > 0.95


@pytest.mark.parametrize("flow", [0, 6])
def test_faint_diffusing_particles_are_followed(flow):
    random = np.random.default_rng(4)
    starts = random.uniform([-60 * flow, 0], SIZE, (100 + 20 * flow, 2))
    paths = starts + random.normal([flow, 0], 0.7, (60, len(starts), 2)).cumsum(axis=0)
    rows = track(paint(paths, [(2, 2)] * len(starts), contrast=25, wall=30), "--preset", "particles")
    assert share_followed(rows, paths, 3).mean() > 0.85


def test_the_five_figures_of_the_demo_have_five_ids():
    run("track", "demo", "--frames", 900, "--blobs", "blobs.csv")
    assert set(pd.read_csv("blobs.csv").id) == {1, 2, 3, 4, 5}
