"""Whatever moves over the ground: bodies, their shadows, and patches of light.

A figure is painted once as a sprite, which holds how much of each pixel it covers. Every frame places that sprite
to a fraction of a pixel, and the same coverage gives the truth.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from motion import Motion
from scipy.special import ndtr
from stage import Array, Stage, Tone, mottle, per_channel, ramp, to_linear

LENS_BLUR_PIXELS = 0.6
# Where a cast shadow lies from its body, in the body's radii.
SHADOW_OFFSET = (0.9, 0.6)
SHADOW_SOFTNESS = 0.008
INFRARED_TONE = Tone(200)


@dataclass(frozen=True)
class Figure:
    # Its share of the picture's area.
    coverage: float = 0.04
    tone: Tone = Tone(65, 6, 2)
    # The tone of its lower half, if that differs.
    lower_tone: Tone | None = None
    # The deviation of its luma, in levels.
    texture: float = 6
    # The deviation of the blur on its edge.
    softness: float = 0
    # If set, it has no body and multiplies the light: below 1 it is a shadow, above 1 a patch of light.
    light: float | None = None
    # If set, it casts a shadow that leaves this share of the light. That shadow is ground.
    cast_shadow: float | None = None
    is_subject: bool = True
    motion: Motion = Motion()


@dataclass(frozen=True)
class Patch:
    """A part of the picture, and one of a sprite's layers as it falls there."""

    window: tuple[slice, slice]
    values: Array


class Sprite:
    """A figure, ready to be drawn on one stage."""

    def __init__(self, figure: Figure, stage: Stage) -> None:
        self.figure, self.stage = figure, stage
        self.radius = math.sqrt(figure.coverage * stage.width * stage.height / math.pi)
        blur = math.hypot(LENS_BLUR_PIXELS, figure.softness * stage.height)
        shadow_blur = math.hypot(blur, SHADOW_SOFTNESS * stage.height)
        self.half_side = math.ceil(1.4 * self.radius + 3 * shadow_blur)
        y, x = np.indices((2 * self.half_side + 1,) * 2, np.float32) - self.half_side

        depth = self._outline(np.arctan2(y, x)) - np.hypot(x, y)
        self.coverage = ndtr(depth / blur).astype(np.float32)
        self.shadow_coverage = ndtr(depth / shadow_blur).astype(np.float32)

        grains = (share * stage.height for share in (0.015, 0.05))
        texture = figure.texture * mottle(stage.random("texture"), x.shape, *grains)[..., None]
        lower = ramp(y, -1, 1)[..., None]
        tones = (1 - lower) * figure.tone.coded() + lower * (figure.lower_tone or figure.tone).coded()
        self.colours = to_linear(tones + texture)
        self.infrared_colours = to_linear(INFRARED_TONE.coded() + texture)

        reach = self.half_side + (self.radius * max(SHADOW_OFFSET) if figure.cast_shadow else 0)
        self.path = figure.motion.path(stage, self.radius / stage.height, reach / stage.height)

    def _outline(self, angle: Array) -> Array:
        """The distance from the centre to a lobed edge, in pixels."""
        random = self.stage.random("outline")
        lobes = {2: 0.16, 3: 0.1, 5: 0.07, 7: 0.04}
        waves = sum(height * np.cos(count * angle + random.uniform(0, math.tau)) for count, height in lobes.items())
        return self.radius * (1 + np.asarray(waves))

    def _place(self, layer: Array, pose: Array, offset: tuple[float, float] = (0, 0)) -> Patch | None:
        """The layer, turned and moved to the pose. None if it is out of view."""
        centre = pose[:2] * self.stage.height + np.multiply(offset, self.radius)
        left, top = np.maximum(centre - self.half_side, 0).astype(int)
        right, bottom = np.minimum(centre + self.half_side + 1, (self.stage.width, self.stage.height)).astype(int)
        if left >= right or top >= bottom:
            return None
        matrix = cv2.getRotationMatrix2D((self.half_side, self.half_side), math.degrees(pose[2]), 1)
        matrix[:, 2] += centre - self.half_side - (left, top)
        placed = cv2.warpAffine(layer, matrix, (right - left, bottom - top))
        return Patch((slice(top, bottom), slice(left, right)), placed)

    def draw_cast_shadow(self, picture: Array, time: float) -> None:
        if self.figure.cast_shadow and (patch := self._place(self.shadow_coverage, self.path(time), SHADOW_OFFSET)):
            _relight(picture, patch, self.figure.cast_shadow)

    def draw(self, picture: Array, time: float, infrared: bool) -> Patch | None:
        pose = self.path(time)
        patch = self._place(self.coverage, pose)
        if patch and self.figure.light is not None:
            _relight(picture, patch, self.figure.light)
        elif patch and (body := self._place(self.infrared_colours if infrared else self.colours, pose)):
            behind = picture[patch.window]
            behind += per_channel(patch.values) * (body.values - behind)
        return patch


def _relight(picture: Array, patch: Patch, light: float) -> None:
    picture[patch.window] *= per_channel(1 + (light - 1) * patch.values)
