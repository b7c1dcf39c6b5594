"""Labels from how much of each pixel the subjects cover.

A subject ends where it covers half of a pixel. A thin rim about that contour is not scored, and neither is a subject
that has only just come into view, since the tracker reports none before it has confirmed it.
"""

import math

import cv2
import numpy as np
from camera import shifted
from figures import Patch, Sprite
from scoring import GROUND, SUBJECT, UNSCORED
from stage import Array, Stage

# On a soft edge the rim is this band of coverage. On every edge it is at least a pixel each way.
RIM_COVERAGE = (0.35, 0.65)
CONFIRM_SECONDS = 0.25
CONFIRM_FRAMES = 2
# A subject is in view once this share of it is.
IN_VIEW_SHARE = 0.33


class Truth:
    """Call `see` for every frame, and `labels` for those that are scored."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.allowance = max(CONFIRM_SECONDS, CONFIRM_FRAMES / stage.rate)
        self.in_view_since: dict[Sprite, float] = {}
        self.patches: dict[Sprite, Patch] = {}
        self.time = 0.0

    def see(self, time: float, patches: dict[Sprite, Patch]) -> None:
        self.time = time
        self.patches = {sprite: patch for sprite, patch in patches.items() if sprite.figure.is_subject}
        self.in_view_since = {
            sprite: self.in_view_since.get(sprite, time)
            for sprite, patch in self.patches.items()
            if patch.values.sum() >= IN_VIEW_SHARE * math.pi * sprite.radius**2
        }

    def labels(self, shift: tuple[float, float]) -> Array:
        confirmed, everyone = np.zeros((2, self.stage.height, self.stage.width), np.float32)
        for sprite, patch in self.patches.items():
            waited = self.time - self.in_view_since.get(sprite, self.time)
            for coverage in (confirmed, everyone) if waited >= self.allowance else (everyone,):
                coverage[patch.window] += patch.values * (1 - coverage[patch.window])
        confirmed, everyone = shifted(confirmed, shift), shifted(everyone, shift)

        labels = np.full(confirmed.shape, UNSCORED, np.uint8)
        labels[(cv2.erode(confirmed, None) >= 0.5) & (confirmed >= RIM_COVERAGE[1])] = SUBJECT
        labels[(cv2.dilate(everyone, None) < 0.5) & (everyone <= RIM_COVERAGE[0])] = GROUND
        return labels
