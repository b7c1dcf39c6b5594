"""The error of spots' centres beside trackpy's, on the same rendered pictures. Needs trackpy, from PyPI.

    spot_centers.py PROGRAM

Each line gives the RMS error along one axis in pixels, then how many times fuller the fullest tenth of a pixel is
than the emptiest (chance alone gives about 1.2), then the share of the spots found. trackpy gets whichever diameter
serves it best. `plain` is the centre of the mask.
"""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pandas as pd
import trackpy
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from scipy.special import erfc

Array = NDArray[Any]
Profile = Callable[[Array], Array]

SIDE = 512
SPOTS = 1000
MATCH_PIXELS = 2
DIAMETERS = (5, 7, 9, 11, 13, 15, 19, 23)


def gaussian(sigma: float) -> Profile:
    return lambda distance: np.exp(-(distance**2) / (2 * sigma**2))


def disc(radius: float) -> Profile:
    return lambda distance: erfc(distance - radius) / 2


def colloid(radius: float, core: float, ring: float) -> Profile:
    """A bright core in a dark ring, as in bright-field light."""
    return lambda distance: core * gaussian(radius / 2.5)(distance) - ring * gaussian(radius / 4)(distance - radius)


@dataclass(frozen=True)
class Case:
    name: str
    profile: Profile
    contrast: float = 60
    noise: float = 2
    pitch: int = 32
    # Lumas for each pixel, up and down like a roof.
    tilt: float = 0
    texture: float = 0
    # Each spot has a twin at this distance.
    twin: float = 0
    # The outermost spots lie this far from the picture's edge, and only they count.
    edge: float = 0
    deep: bool = False
    dark: bool = False


def cases() -> Iterator[Case]:
    for sigma in (1, 1.5, 2, 3):
        for contrast, noise in ((100, 1), (60, 3), (24, 4)):
            yield Case(f"sigma {sigma}, {contrast} over noise {noise}", gaussian(sigma), contrast, noise)
    yield Case("dark", gaussian(1.5), -60, dark=True)
    yield Case("16 bits, 2 over noise 0.05", gaussian(1.5), 2, 0.05, deep=True)
    for radius in (2, 4, 7):
        yield Case(f"disc of radius {radius}", disc(radius), pitch=42)
    yield Case("core in a ring", colloid(5, 1, 0.4))
    yield Case("ring round a core", colloid(5, 0.5, 1), dark=True)
    yield Case("tilted ground", gaussian(1.5), tilt=0.5)
    yield Case("textured ground", gaussian(1.5), texture=3)
    yield Case("disc on textured ground", disc(5), texture=3, pitch=42)
    for distance in (7, 9):
        yield Case(f"a twin at {distance} px", gaussian(1.3), twin=distance, pitch=42)
    yield Case("2 px from the edge", gaussian(1.5), edge=2)


def render(case: Case, random: np.random.Generator) -> tuple[Array, Array]:
    """A picture, and the true places."""
    steps = np.arange(case.pitch, SIDE - case.pitch + 1, case.pitch)
    places = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2).astype(float)
    if case.edge:
        places = np.array([at for step in steps for at in ((case.edge, step), (step, SIDE - 1 - case.edge))], float)
    places += random.uniform(-0.5, 0.5, places.shape)
    if case.twin:
        angles = random.uniform(0, 2 * np.pi, len(places))
        places = np.vstack([places, places + case.twin * np.stack([np.cos(angles), np.sin(angles)], -1)])
    y, x = np.indices((SIDE, SIDE))
    texture = cv2.GaussianBlur(random.standard_normal(x.shape), (0, 0), 4)
    picture = 110 + case.tilt * (abs(x - SIDE / 2) - SIDE / 4) + case.texture * texture / texture.std()
    for at in places:
        near = tuple(slice(max(0, int(value) - 15), int(value) + 16) for value in at[::-1])
        picture[near] += case.contrast * case.profile(np.hypot(x[near] - at[0], y[near] - at[1]))
    picture += random.normal(0, case.noise, picture.shape)
    return (np.rint(picture * 257).astype(np.uint16) if case.deep else np.rint(picture).astype(np.uint8)), places


@dataclass(frozen=True)
class Score:
    error: float
    unevenness: float
    found: float

    def __str__(self) -> str:
        return f"{self.error:.3f} {self.unevenness:5.1f} {self.found:4.0%}"


def score(found: list[Array], truth: list[Array]) -> Score:
    matched, misses = [], []
    for places, true in zip(found, truth, strict=True):
        distances, nearest = cKDTree(places.reshape(-1, 2)).query(true)
        near = distances < MATCH_PIXELS
        matched.append(places[nearest[near]])
        misses.append(matched[-1] - true[near])
    all_misses = np.vstack(misses)
    if not len(all_misses):
        return Score(np.nan, np.nan, 0)
    # The offset keeps rounded positions off the bins' borders.
    bins = np.histogram((np.vstack(matched) + 1e-6) % 1, 10, (0, 1))[0]
    return Score(
        np.sqrt(np.mean(all_misses**2)), bins.max() / max(bins.min(), 1), len(all_misses) / sum(map(len, truth))
    )


def by_program(program: str, case: Case, pictures: list[Array], *flags: str) -> list[Array]:
    with tempfile.TemporaryDirectory() as folder:
        for index, picture in enumerate(pictures):
            cv2.imwrite(str(Path(folder, f"{index:03}.png")), picture)
        options = ["--preset", "particles", "--no-tracking", "--polarity", "dark" if case.dark else "bright", *flags]
        text = subprocess.run([program, "track", folder, *options, "--blobs", "-"], check=True, capture_output=True)
    rows = pd.read_csv(io.BytesIO(text.stdout))
    return [rows[rows.frame == index][["x", "y"]].to_numpy() for index in range(len(pictures))]


def by_trackpy(case: Case, pictures: list[Array], truth: list[Array]) -> tuple[Score, int]:
    """Its best score and that diameter, which is chosen on the first picture."""

    def locate(diameter: int, count: int) -> Score:
        options = dict(
            invert=case.dark, characterize=False, separation=min(diameter + 1, case.twin - 2 if case.twin else 99)
        )
        found = [trackpy.locate(picture, diameter, topn=2 * len(truth[0]), **options) for picture in pictures[:count]]
        return score([rows[["x", "y"]].to_numpy() for rows in found], truth[:count])

    trials = {diameter: locate(diameter, 1) for diameter in DIAMETERS}
    most = max(trial.found for trial in trials.values())
    best = min((d for d in DIAMETERS if trials[d].found >= 0.9 * most), key=lambda d: trials[d].error)
    return locate(best, len(pictures)), best


def footage(case: Case) -> tuple[list[Array], list[Array]]:
    random = np.random.default_rng(1)
    pictures: list[Array] = []
    truth: list[Array] = []
    while sum(map(len, truth)) < SPOTS and len(pictures) < 10:
        picture, places = render(case, random)
        pictures.append(picture)
        truth.append(places)
    return pictures, truth


def main(program: str) -> None:
    print(f"{'':30} {'weighted':17} {'plain':17} trackpy")
    for case in cases():
        pictures, truth = footage(case)
        weighted = score(by_program(program, case, pictures), truth)
        plain = score(by_program(program, case, pictures, "--no-weighted-centers"), truth)
        peer, diameter = by_trackpy(case, pictures, truth)
        print(f"{case.name:30} {weighted}  {plain}  {peer} at {diameter}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
