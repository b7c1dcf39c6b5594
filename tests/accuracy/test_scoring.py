"""The measure itself: scores of known masks, and labels against the picture that they describe."""

from dataclasses import replace

import numpy as np
import pytest
from camera import Bump, Sensor
from catalogue import CASES, off_ground, plain
from command_line import matching
from scoring import GROUND, SUBJECT, UNSCORED, score
from stage import Array


def square_labels() -> Array:
    """Two frames of 100 pixels. The first has 16 of a subject and 10 that are not scored."""
    labels = np.full((2, 10, 10), GROUND, np.uint8)
    labels[0, :4, :4] = SUBJECT
    labels[0, 9] = UNSCORED
    return labels


def test_the_subject_scores_one_whatever_the_unscored_pixels_hold() -> None:
    labels = square_labels()
    assert score(labels == SUBJECT, labels).f_measure == 1
    assert score(labels != GROUND, labels).f_measure == 1


def test_finding_nothing_scores_zero() -> None:
    labels = square_labels()
    assert score(np.zeros(labels.shape, bool), labels).f_measure == 0


def test_counts_are_pooled_with_frames_that_have_no_subject() -> None:
    masks = np.zeros((2, 10, 10), bool)
    masks[0, :2, :4] = True
    masks[1, 0, :2] = True
    result = score(masks, square_labels())
    assert (result.precision, result.recall, result.f_measure) == pytest.approx((0.8, 0.5, 8 / 13))


@pytest.mark.parametrize("false_pixels, expected", [(0, 1), (2, 0.5), (18, 0.1)])
def test_an_empty_clip_is_scored_by_its_false_pixels(false_pixels: int, expected: float) -> None:
    labels = np.full(100, GROUND)
    assert score(np.arange(100) < false_pixels, labels).f_measure == pytest.approx(expected)


def test_labels_follow_the_picture_when_the_camera_moves() -> None:
    scene = replace(plain(off_ground(-110)), duration=3, sensor=Sensor(0), troubles=(Bump(10, at=2),))
    pictures, labels = zip(*(frame for frame in scene.frames("seed") if frame[1] is not None), strict=True)
    # Half of the light, between lumas of 130 and 20.
    result = score(np.array(pictures)[..., 1] < 93, np.array(labels))
    assert result.subject > 0
    assert result.f_measure == 1


def test_the_seed_alone_decides_the_pictures() -> None:
    first, again, other = (next(CASES["restless/leaves"].scene.frames(seed))[0] for seed in "aab")
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_patterns_choose_names_and_groups() -> None:
    names = ["rest/hard", "rest/soft", "restless/water"]
    assert matching(names, ["rest"]) == ["rest/hard", "rest/soft"]
    assert matching(names, ["*water,rest/hard"]) == ["rest/hard", "restless/water"]
    with pytest.raises(ValueError, match="nothing is named"):
        matching(names, ["leaves"])
