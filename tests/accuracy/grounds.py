"""The still ground: a mottled surface with hard-edged things on it, like a room's wall or floor."""

from dataclasses import dataclass

import cv2
import numpy as np
from stage import Array, Stage, Tone, mottle, to_linear

THINGS = 14
LENS_BLUR_PIXELS = 0.7


@dataclass(frozen=True)
class Ground:
    tone: Tone = Tone(130, -4, 4)
    # About the deviation of its luma, in levels.
    texture: float = 12
    # The most that a thing's chroma strays from the ground's, in levels.
    colourfulness: float = 8

    def paint(self, stage: Stage, infrared: bool = False) -> Array:
        """In infrared the same things lie in the same places, but are grey and reflect differently."""
        layout, tones = stage.random("layout"), stage.random("infrared tones" if infrared else "tones")
        coded = np.full((stage.height, stage.width, 3), self.tone.coded())
        for _ in range(THINGS):
            centre = layout.uniform(0, (stage.width, stage.height))
            size = layout.uniform(0.05, 0.45, 2) * stage.height
            corners = cv2.boxPoints((tuple(centre), tuple(size), layout.normal(0, 8)))
            luma, cb, cr = tones.uniform(-1, 1, 3) * (2 * self.texture, self.colourfulness, self.colourfulness)
            tone = Tone(self.tone.luma + luma, self.tone.cb + cb, self.tone.cr + cr)
            cv2.fillConvexPoly(coded, corners.astype(np.int32), tone.coded().tolist())
        if infrared:
            coded[:] = cv2.cvtColor(coded, cv2.COLOR_BGR2GRAY)[..., None]
        grains = (share * stage.height for share in (0.01, 0.03, 0.12))
        coded += 0.6 * self.texture * mottle(layout, coded.shape, *grains)[..., None]
        return cv2.GaussianBlur(to_linear(coded), (0, 0), LENS_BLUR_PIXELS)
