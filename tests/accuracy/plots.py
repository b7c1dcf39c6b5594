"""What happens in an identity case: each plot gives the bodies to draw, and where its subjects truly are."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import walks
from bodies import Body, Look
from identity_scoring import Paths
from stage import Array, Tone, ramp
from walks import FRAMES, SIZE, Walk

# The first frames are empty, so that a live background is right and identities alone are tried.
ARRIVAL = 5
FRAME_NUMBERS = np.arange(FRAMES)
OVAL = Look((9, 5))


@dataclass(frozen=True)
class Cast:
    bodies: list[Body]
    truth: Paths


class Plot(Protocol):
    def cast(self, random: np.random.Generator) -> Cast: ...


def _present(places: Array, since: int = ARRIVAL) -> Array:
    return np.tile((FRAME_NUMBERS >= since)[:, None], places.shape[1])


def _bodies(looks: tuple[Look, ...], places: Array, opacities: Array) -> list[Body]:
    return [Body(looks[index % len(looks)], places[:, index], opacities[:, index]) for index in range(places.shape[1])]


@dataclass(frozen=True)
class Roaming:
    """Subjects that pass over each other, and take the looks in turn."""

    walk: Walk
    count: int
    step: float
    looks: tuple[Look, ...] = (Look(),)
    # Frames for which each shows, and then does not.
    blink: tuple[int, int] = (1, 0)

    def cast(self, random: np.random.Generator) -> Cast:
        places = self.walk(random, self.count, self.step)
        phases = FRAME_NUMBERS[:, None] + random.integers(0, sum(self.blink), self.count)
        shown = _present(places) & (phases % sum(self.blink) < self.blink[0])
        return Cast(_bodies(self.looks, places, shown), Paths.of(places, shown))


@dataclass(frozen=True)
class Diffusing:
    """Bright spots in Brownian motion, which also wander in and out of focus."""

    count: int
    step: float

    def cast(self, random: np.random.Generator) -> Cast:
        places = walks.diffusing(random, self.count, self.step)
        depths = [random.normal(0, 1, self.count)]
        while len(depths) < FRAMES:
            depths.append(0.97 * depths[-1] + random.normal(0, 0.24, self.count))
        opacities = 1 / (1 + np.square(depths)) ** 2
        # Nothing tells which spot it is that comes back after long.
        truth = Paths.of(places, opacities > 0.25).renamed_after(hidden_frames=5)
        return Cast(_bodies((Look((1.4, 1.4), Tone(130), blurred=True),), places, opacities), truth)


@dataclass(frozen=True)
class ArrivingTogether:
    """Two groups come in from the sides, each as one blob, and fan out. One subject has come alone before them."""

    group: int
    step: float
    parts_at: int = 60

    def cast(self, random: np.random.Generator) -> Cast:
        look = Look()
        radius = look.axes[0]
        travel = self.step * np.maximum(FRAME_NUMBERS - ARRIVAL, 0) - 2 * radius
        spacing = 1.8 * radius + 16 * ramp(FRAME_NUMBERS, self.parts_at, self.parts_at + 30)
        upper, lower = (0.2, 0.7) * SIZE[[1, 1]] + random.uniform(0, 10, 2)
        paths = [(travel + 2 * radius, np.full(FRAMES, 0.47 * SIZE[1]))]
        for offset in np.arange(self.group) - (self.group - 1) / 2:
            paths += [(travel - 10, upper + offset * spacing), (SIZE[0] + 20 - travel, lower + offset * spacing)]
        places = np.transpose(paths, (2, 0, 1))
        in_view = ((places > radius) & (places < SIZE - radius)).all(axis=2)
        return Cast(_bodies((look,), places, _present(places)), Paths.of(places, in_view & _present(places)))


@dataclass(frozen=True)
class InPieces:
    """Two subjects, each in three pieces that move as one."""

    step: float
    # The frame by which the pieces have grown together; None is never.
    whole_at: int | None

    def cast(self, random: np.random.Generator) -> Cast:
        look = Look((5, 7))
        # Each keeps to its half of the picture.
        places = walks.gliding(random, 2, 2 * self.step) * (0.45, 0.7) + [(5, 36), (0.55 * SIZE[0] - 5, 36)]
        joined = ramp(FRAME_NUMBERS, ARRIVAL, self.whole_at) if self.whole_at else np.zeros(FRAMES)
        offsets = np.outer(18 - 10 * joined, (0, 1))[:, None]
        pieces = np.hstack([places - offsets, places, places + offsets])
        return Cast(_bodies((look,), pieces, _present(pieces)), Paths.of(places, _present(places)))


@dataclass(frozen=True)
class AmongLitter:
    """Still things of many sizes, one of them like a subject, are in view before the subjects are."""

    count: int
    litter: int
    litter_since: int = ARRIVAL

    def cast(self, random: np.random.Generator) -> Cast:
        places = walks.gliding(random, self.count, 2.5)
        things = walks.standing(walks.scattered(random, self.litter))
        looks = (OVAL, Look((16, 12)), Look((14, 2.5)), Look((3.5, 3.5)))
        shown = _present(places, ARRIVAL + 10)
        bodies = _bodies(looks, things, _present(things, self.litter_since)) + _bodies((OVAL,), places, shown)
        return Cast(bodies, Paths.of(places, shown))


@dataclass(frozen=True)
class BehindObstacle:
    """Subjects glide behind a round thing in the middle."""

    count: int
    step: float
    radius: float

    def cast(self, random: np.random.Generator) -> Cast:
        places = walks.gliding(random, self.count, self.step)
        middle = walks.standing(SIZE[None] / 2)
        obstacle = _bodies((Look((self.radius, self.radius), Tone(190)),), middle, _present(middle, 0))
        clear = np.linalg.norm(places - middle, axis=2) > self.radius + OVAL.axes[1]
        return Cast(_bodies((OVAL,), places, _present(places)) + obstacle, Paths.of(places, clear & _present(places)))
