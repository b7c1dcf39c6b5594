"""A webcam's troubles: its automatic exposure and white balance, its shaking, and its sensor's noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from stage import Array, Shot, Stage, Step, ramp


def _expose(shot: Shot, factor: float) -> None:
    shot.picture *= factor
    shot.gain *= factor


def _tint(shot: Shot, warmth: float) -> None:
    shot.picture = cv2.transform(shot.picture, np.diag([math.exp(-warmth), 1, math.exp(warmth)]))


@dataclass(frozen=True)
class SettlingExposure:
    """The exposure starts wrong by a factor, and closes in on the right one."""

    factor: float
    time_constant: float = 0.5

    def begin(self, stage: Stage) -> Step:
        return lambda shot: _expose(shot, self.factor ** math.exp(-shot.time / self.time_constant))


@dataclass(frozen=True)
class HuntingExposure:
    """The exposure wanders up and down by as many stops, in the small steps that the sensor has."""

    stops: float = 0.4
    steps_a_stop: int = 16

    def begin(self, stage: Stage) -> Step:
        wander = stage.wobble("hunting", 0.5)

        def step(shot: Shot) -> None:
            _expose(shot, 2 ** (round(self.stops * wander(shot.time) * self.steps_a_stop) / self.steps_a_stop))

        return step


@dataclass(frozen=True)
class MeteredExposure:
    """The exposure strives to keep the picture's mean as it was in the first frame."""

    time_constant: float = 0.4
    most_gain: float = 4

    def begin(self, stage: Stage) -> Step:
        target, factor = 0.0, 1.0
        pace = 1 - math.exp(-1 / (stage.rate * self.time_constant))

        def step(shot: Shot) -> None:
            nonlocal target, factor
            mean = cv2.mean(shot.picture)[1]
            target = target or mean
            _expose(shot, factor)
            factor *= (min(target / mean, self.most_gain) / factor) ** pace

        return step


@dataclass(frozen=True)
class WhiteBalance:
    """Red gains and blue loses between two times. `warmth` is the logarithm of red's factor."""

    warmth: float
    since: float
    until: float

    def begin(self, stage: Stage) -> Step:
        return lambda shot: _tint(shot, self.warmth * float(ramp(shot.time, self.since, self.until)))


@dataclass(frozen=True)
class Vibration:
    pixels: float

    def begin(self, stage: Stage) -> Step:
        across, down = (stage.wobble(f"vibration {axis}", 0.06) for axis in "xy")

        def step(shot: Shot) -> None:
            shot.shift = (self.pixels * across(shot.time), self.pixels * down(shot.time))

        return step


@dataclass(frozen=True)
class Bump:
    """A knock, after which the camera rings briefly and stays aimed elsewhere."""

    pixels: float
    at: float

    def begin(self, stage: Stage) -> Step:
        direction = stage.random("bump").uniform(0, math.tau)

        def step(shot: Shot) -> None:
            since = max(0, shot.time - self.at)
            distance = self.pixels * (1 - math.exp(-since / 0.1) * math.cos(math.tau * 7 * since))
            shot.shift = (distance * math.cos(direction), distance * math.sin(direction))

        return step


def shifted(picture: Array, shift: tuple[float, float]) -> Array:
    if shift == (0, 0):
        return picture
    matrix = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


@dataclass(frozen=True)
class Sensor:
    """Turns light into 8-bit values. Photon noise grows with the root of the light, so a gamma of 2 evens it out."""

    # The deviation of luma, in levels, at a gain of 1.
    noise: float = 2
    # A blur of the noise, such as a camera's own denoising leaves.
    grain_pixels: float = 0

    def begin(self, stage: Stage) -> Callable[[Shot, bool], Array]:
        """A function of the shot, and of whether the camera is in its grey night mode."""
        # Fresh noise would cost more than the rest of a frame, so each frame takes a random window of one field.
        spare = 256
        random = stage.random("noise")
        field = random.standard_normal((stage.height + spare, stage.width + spare, 3), np.float32)
        if self.grain_pixels:
            field = cv2.GaussianBlur(field, (0, 0), self.grain_pixels)
        field /= cv2.cvtColor(field, cv2.COLOR_BGR2GRAY).std()

        def read(shot: Shot, grey: bool) -> Array:
            top, left = random.integers(0, spare, 2)
            noise = field[top : top + stage.height, left : left + stage.width]
            signal = cv2.sqrt(shifted(shot.picture, shot.shift))
            coded = cv2.addWeighted(signal, 255, noise, self.noise * math.sqrt(shot.gain), 0, dtype=cv2.CV_8U)
            return cv2.cvtColor(cv2.cvtColor(coded, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR) if grey else coded

        return read
