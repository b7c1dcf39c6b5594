"""The identity measures, on examples small enough to score by hand."""

import numpy as np
import pytest
from identity_scoring import Paths, Rows, diffusion_ratio, score_identities
from stage import Array

RADIUS = 3
Row = tuple[int, int, float, float]


def rows_of(rows: list[Row], state: str = "seen") -> Rows:
    table = np.array(rows, float).reshape(-1, 4)
    return Rows(table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2:], np.full(len(rows), state))


def walkers(*heights: float, hidden: tuple[int, ...] = ()) -> Paths:
    """For ten frames, x is the frame's number."""
    places = np.array([[(frame, height) for height in heights] for frame in range(10)], float)
    shown = np.ones(places.shape[:2], bool)
    shown[list(hidden)] = False
    return Paths.of(places, shown)


def along(id_: int, height: float, first: int = 0, end: int = 10) -> list[Row]:
    return [(frame, id_, frame, height) for frame in range(first, end)]


@pytest.mark.parametrize(
    ("rows", "idf1", "switches"),
    [
        pytest.param(along(7, 0) + along(3, 20), 1, 0, id="right"),
        pytest.param([], 0, 0, id="nothing"),
        pytest.param(along(1, 0), 2 * 10 / 30, 0, id="one missed"),
        pytest.param(along(1, 0) + along(2, 20) + along(3, 50), 2 * 20 / 50, 0, id="one false"),
        pytest.param(along(1, 0) + along(2, 20) + along(3, 1), 2 * 20 / 50, 0, id="one twice"),
        pytest.param(along(1, 0) + along(2, 24), 2 * 10 / 40, 0, id="one too far off"),
        pytest.param(along(1, 0) + along(2, 20, 0, 3) + along(3, 20, 4), 2 * 16 / 39, 1, id="a new id after a gap"),
        pytest.param(
            along(1, 0, 0, 6) + along(2, 20, 0, 6) + along(2, 0, 6) + along(1, 20, 6), 2 * 12 / 40, 2, id="a swap"
        ),
    ],
)
def test_known_scores(rows: list[Row], idf1: float, switches: int) -> None:
    result = score_identities(rows_of(rows), walkers(0, 20), RADIUS)
    assert (result.idf1, result.switches) == (pytest.approx(idf1), switches)


def test_a_match_is_kept_while_it_is_within_the_radius() -> None:
    rows = along(1, 0, 0, 5) + along(2, 2, 0, 5) + along(1, 2, 5) + along(2, 0, 5)
    result = score_identities(rows_of(rows), walkers(0, 2), RADIUS)
    assert (result.idf1, result.switches) == (1, 0)


def test_a_hidden_subject_may_be_reported_or_not() -> None:
    truth = walkers(0, hidden=(4, 5))
    assert score_identities(rows_of(along(1, 0)), truth, RADIUS).idf1 == 1
    assert score_identities(rows_of(along(1, 0, 0, 4) + along(1, 0, 6)), truth, RADIUS).idf1 == 1


@pytest.mark.parametrize(("hidden_frames", "switches"), [(1, 0), (2, 1)])
def test_a_subject_is_another_after_a_long_absence(hidden_frames: int, switches: int) -> None:
    truth = walkers(0, hidden=(4, 5)).renamed_after(hidden_frames)
    assert score_identities(rows_of(along(1, 0, 0, 4) + along(2, 0, 6)), truth, RADIUS).switches == switches
    assert score_identities(rows_of(along(1, 0)), truth, RADIUS).idf1 == 1


def test_the_error_is_along_one_axis() -> None:
    assert score_identities(rows_of(along(1, 2)), walkers(0), RADIUS).error == pytest.approx(np.sqrt(2))


def test_diffusion_follows_the_steps_and_not_the_position_error() -> None:
    random = np.random.default_rng(1)
    places = random.normal(0, 1, (200, 100, 2)).cumsum(axis=0)
    truth = Paths.of(places, np.ones(places.shape[:2], bool))

    def ratio(measured: Array) -> float:
        frames, ids = np.indices(truth.shown.shape).reshape(2, -1)
        return diffusion_ratio(Rows(frames, ids, measured.reshape(-1, 2), np.full(len(ids), "seen")), truth)

    assert ratio(2 * places) == pytest.approx(4)
    assert ratio(places + random.normal(0, 0.5, places.shape)) == pytest.approx(1, abs=0.02)
