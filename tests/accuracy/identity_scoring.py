"""IDF1 (Ristani and others, 2016) and identity switches (CLEAR MOT), from the rows of a blobs file.

A row matches a subject within a radius, whatever its state. A subject that is hidden need not be reported, and a row
that matches only such a one counts neither way.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from stage import Array

# The diffusion constant is the growth of the mean squared step between these lags, which position errors do not add to.
LAGS = (1, 4)


@dataclass(frozen=True)
class Paths:
    """The truth, by frame and subject."""

    places: Array
    shown: Array
    names: Array

    @staticmethod
    def of(places: Array, shown: Array) -> "Paths":
        return Paths(places, shown, np.indices(shown.shape)[1])

    def renamed_after(self, hidden_frames: int) -> "Paths":
        """A subject that was hidden for longer than that comes back as another, whose id may be new or old."""
        frames = np.indices(self.shown.shape)[0]
        last_shown = np.maximum.accumulate(np.where(self.shown, frames, 0))
        absences = np.cumsum(frames - last_shown == hidden_frames + 1, axis=0)
        return replace(self, names=self.names + absences * self.shown.shape[1])


@dataclass(frozen=True)
class Rows:
    """Columns of a blobs file."""

    frames: Array
    ids: Array
    places: Array
    states: Array


@dataclass(frozen=True)
class IdentityScore:
    idf1: float
    switches: int
    # The RMS error of the matched rows that are `seen`, along one axis, in pixels.
    error: float
    # The diffusion constant's ratio to the truth, where the case asks for it.
    diffusion: float | None = None

    def __str__(self) -> str:
        measures = "" if self.diffusion is None else f", D {self.diffusion:.2f}, error {self.error:.2f}"
        return f"{self.idf1:.3f} ({self.switches:3} switches{measures})"


def _matches(distances: Array, radius: float, kept: Array) -> tuple[Array, Array]:
    """Subjects and their rows. Pairs of `kept` go first, then as many others as can be, then the nearest."""
    far = radius * (min(distances.shape) + 1)
    near = distances <= radius
    subjects, rows = linear_sum_assignment(np.where(near, distances - 2 * far * kept, far))
    return subjects[near[subjects, rows]], rows[near[subjects, rows]]


def _best_total(shared: Counter[tuple[int, int]]) -> int:
    """The frames in common, if each subject may have one id and each id one subject."""
    if not shared:
        return 0
    names, ids = (np.unique(column, return_inverse=True)[1] for column in zip(*shared, strict=True))
    table = np.zeros((names.max() + 1, ids.max() + 1), int)
    table[names, ids] = list(shared.values())
    return int(table[linear_sum_assignment(table, maximize=True)].sum())


class _Ledger:
    """Which id each subject had last."""

    def __init__(self) -> None:
        self.last_ids: dict[int, int] = {}
        self.switches = 0
        self._holders: dict[int, int] = {}
        self._aliases: dict[int, int] = {}

    def ids(self, written: Array) -> Array:
        return np.array([self._alias(id_) for id_ in written], int)

    def _alias(self, id_: int) -> int:
        return self._alias(self._aliases[id_]) if id_ in self._aliases else id_

    def match(self, name: int, id_: int) -> None:
        self.switches += int(self.last_ids.get(name, id_) != id_)
        self.last_ids[name], self._holders[id_] = id_, name

    def retire(self, name: int) -> None:
        """Its id counts as another from now on, so that following a subject through its absence costs nothing."""
        if name in self.last_ids and self._holders[self.last_ids[name]] == name:
            self._aliases[self.last_ids[name]] = -1 - len(self._aliases)


def score_identities(rows: Rows, truth: Paths, radius: float) -> IdentityScore:
    shared: Counter[tuple[int, int]] = Counter()
    ledger = _Ledger()
    counted_rows = 0
    misses: list[float] = []
    for frame, (places, shown, all_names) in enumerate(zip(truth.places, truth.shown, truth.names, strict=True)):
        names_before = truth.names[max(frame - 1, 0)]
        for name in names_before[names_before != all_names]:
            ledger.retire(name)
        here = rows.frames == frame
        ids, names = ledger.ids(rows.ids[here]), all_names[shown]
        all_distances = cdist(places, rows.places[here])
        distances = all_distances[shown]
        kept = np.array([ledger.last_ids.get(name, 0) for name in names])[:, None] == ids
        subjects, matched = _matches(distances, radius, kept)
        for name, id_ in zip(names[subjects], ids[matched], strict=True):
            ledger.match(name, id_)
        misses.extend(distances[subjects, matched][rows.states[here][matched] == "seen"])

        counted = ~(all_distances[~shown] <= radius).any(axis=0)
        counted[matched] = True
        counted_rows += np.count_nonzero(counted)
        shared.update((names[subject], ids[row]) for subject, row in np.argwhere((distances <= radius) & counted))
    idf1 = 2 * _best_total(shared) / max(1, counted_rows + np.count_nonzero(truth.shown))
    return IdentityScore(idf1, ledger.switches, float(np.sqrt(np.mean(np.square(misses)) / 2)) if misses else np.nan)


def diffusion_ratio(rows: Rows, truth: Paths) -> float:
    """Of the rows that are not predicted, as a user would measure it."""
    found = rows.states != "predicted"
    ids = np.unique(rows.ids[found], return_inverse=True)[1]
    tracks = np.full((len(truth.places), ids.max(initial=0) + 1, 2), np.nan)
    tracks[rows.frames[found], ids] = rows.places[found]

    def growth(places: Array) -> float:
        short, long = (np.nanmean(np.square(places[lag:] - places[:-lag])) for lag in LAGS)
        return float(long - short)

    return growth(tracks) / growth(truth.places)
