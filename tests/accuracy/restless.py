"""Ground that never keeps still. Figures pass in front of it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from stage import Shot, Stage, Step, Tone, mottle, per_channel, ramp, to_linear


@dataclass(frozen=True)
class Leaves:
    """Foliage over the left of the picture, whose boughs sway and whose leaves flutter."""

    share: float = 0.4
    sway: float = 0.008

    def begin(self, stage: Stage) -> Step:
        random = stage.random("leaves")
        shape = (stage.height, round(self.share * stage.width))
        lit = per_channel(ramp(mottle(random, shape, 0.015 * stage.height, 0.04 * stage.height), -0.8, 0.8))
        foliage = to_linear((1 - lit) * Tone(85, -14, -12).coded() + lit * Tone(165, -26, -12).coded())
        places = np.dstack(list(np.indices(shape, np.float32)[::-1]))
        sways = [
            (np.dstack([mottle(random, shape, grain * stage.height) for _ in "xy"]), stage.wobble(f"sway {step}", step))
            for grain, step in ((0.3, 0.45), (0.15, 0.25), (0.04, 0.1))
        ]

        def step(shot: Shot) -> None:
            moved = places + sum(field * (self.sway * stage.height * wind(shot.time)) for field, wind in sways)
            shot.picture[:, : shape[1]] = cv2.remap(foliage, moved, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)

        return step


@dataclass(frozen=True)
class Water:
    """Waves over the bottom of the picture, whose crests mirror the sky."""

    share: float = 0.5
    waves: int = 6

    def begin(self, stage: Stage) -> Step:
        random = stage.random("water")
        top = round((1 - self.share) * stage.height)
        x, y = (axis[top:] for axis in stage.grid())
        # Perspective squeezes the waves from top to bottom.
        phases = [
            math.tau * (random.uniform(-7, 7) * x + random.uniform(8, 28) * y)
            + mottle(random, x.shape, stage.height / 6)
            for _ in range(self.waves)
        ]
        hertz = random.uniform(0.6, 2.2, self.waves).tolist()
        trough, crest = (np.full((*x.shape, 3), to_linear(t.coded())) for t in (Tone(110, 14, -12), Tone(180, 8, -6)))

        def step(shot: Shot) -> None:
            slope = sum(np.sin(phase - math.tau * rate * shot.time) for phase, rate in zip(phases, hertz, strict=True))
            shot.picture[top:] = trough + (crest - trough) * per_channel(ramp(slope / math.sqrt(self.waves), -1, 2))

        return step


@dataclass(frozen=True)
class Screen:
    """A television whose picture pans, and cuts to another now and then."""

    side: float = 0.28
    seconds_between_cuts: float = 0.5

    def begin(self, stage: Stage) -> Step:
        random = stage.random("screen")
        height, width = round(0.75 * self.side * stage.height), round(self.side * stage.width)
        top, left = random.integers(0, (stage.height - height, stage.width - width))
        shape = (4 * height, 4 * width)
        planes = [mottle(random, shape, height / 6, height) * spread for spread in (35, 10, 10)]
        film = to_linear(cv2.cvtColor(np.dstack(planes) + np.array([170, 0.5, 0.5], np.float32), cv2.COLOR_YCrCb2BGR))
        cuts = np.cumsum(random.uniform(0.4, 1.6, math.ceil(3 * stage.duration / self.seconds_between_cuts)))
        cuts *= self.seconds_between_cuts
        starts = random.uniform(1, 2, (len(cuts), 2))
        pans = [stage.wobble(f"pan {axis}", 0.6) for axis in "yx"]

        def step(shot: Shot) -> None:
            start = starts[np.searchsorted(cuts, shot.time)]
            y, x = ((start + [0.5 * pan(shot.time) for pan in pans]) * (height, width)).astype(int)
            shot.picture[top : top + height, left : left + width] = film[y : y + height, x : x + width]

        return step
