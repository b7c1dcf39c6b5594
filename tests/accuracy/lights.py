"""Light that is uneven or that changes. It falls on ground and figures alike. Levels are shares of full light."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from stage import Array, Shot, Stage, Step, mottle, per_channel, ramp


def _pool(stage: Stage, x: float, y: float, radius: float) -> Array:
    """The light of a lamp over a surface: 1 below it, and falling off with the cube of the distance."""
    across, down = stage.grid()
    return per_channel((1 + ((across - x) ** 2 + (down - y) ** 2) / radius**2) ** -1.5)


@dataclass(frozen=True)
class Shade:
    """The right of the picture is dim."""

    level: float

    def begin(self, stage: Stage) -> Step:
        light = per_channel(self.level ** ramp(stage.grid()[0] / stage.aspect, 0.3, 0.6))

        def step(shot: Shot) -> None:
            shot.picture *= light

        return step


@dataclass(frozen=True)
class Hotspot:
    """From `since` on, all light comes from one lamp that is aimed at the centre."""

    radius: float = 1.1
    since: float = 0

    def begin(self, stage: Stage) -> Step:
        light = _pool(stage, stage.aspect / 2, 0.5, self.radius)

        def step(shot: Shot) -> None:
            if shot.time >= self.since:
                shot.picture *= light

        return step


@dataclass(frozen=True)
class Switch:
    """The room's light has another level for a while."""

    level: float
    since: float
    until: float = math.inf

    def begin(self, stage: Stage) -> Step:
        def step(shot: Shot) -> None:
            if self.since <= shot.time < self.until:
                shot.picture *= self.level

        return step


@dataclass(frozen=True)
class Lamp:
    """A warm lamp comes on, and lights one side more than the other."""

    at: float
    strength: float = 0.9
    warm_up_seconds: float = 0.3

    def begin(self, stage: Stage) -> Step:
        x, y = stage.random("lamp").uniform(0, (stage.aspect, 0.5))
        added = self.strength * _pool(stage, x, y, 0.6) * np.array([0.7, 0.9, 1], np.float32)

        def step(shot: Shot) -> None:
            shot.picture *= 1 + added * float(ramp(shot.time, self.at, self.at + self.warm_up_seconds))

        return step


@dataclass(frozen=True)
class Clouds:
    """Broad, soft shade that drifts across."""

    level: float = 0.55
    speed: float = 0.15

    def begin(self, stage: Stage) -> Step:
        pixels_a_second = self.speed * stage.height
        shape = (stage.height, stage.width + math.ceil(pixels_a_second * stage.duration) + 2)
        sky = self.level ** ramp(mottle(stage.random("clouds"), shape, 1.5 * stage.height), -2, 2)

        def step(shot: Shot) -> None:
            centre = ((stage.width - 1) / 2 + pixels_a_second * shot.time, (stage.height - 1) / 2)
            shot.picture *= per_channel(cv2.getRectSubPix(sky, (stage.width, stage.height), centre))

        return step


@dataclass(frozen=True)
class FlickerBands:
    """Mains flicker through a rolling shutter: bands of light that roll down the picture."""

    depth: float
    # How far the flicker is from a multiple of the frame rate.
    beat_hertz: float
    bands: float = 3

    def begin(self, stage: Stage) -> Step:
        rows = np.linspace(0, self.bands, stage.height, dtype=np.float32) + stage.random("flicker").uniform()

        def step(shot: Shot) -> None:
            shot.picture *= 1 + self.depth * np.sin(math.tau * (rows - self.beat_hertz * shot.time))[:, None, None]

        return step
