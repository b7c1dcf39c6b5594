"""What is drawn in an identity case, and its filming."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
from camera import Sensor
from grounds import Ground
from stage import Array, Shot, Stage, Tone, to_linear
from walks import FRAMES, SIZE

DARK = Tone(50)


@dataclass(frozen=True)
class Look:
    # Half lengths in pixels: along the way that it moves, and across.
    axes: tuple[float, float] = (6, 6)
    tone: Tone = DARK
    # That of its lower half, if it differs.
    lower_tone: Tone | None = None
    # A Gaussian spot, whose axes are its deviations.
    blurred: bool = False


@dataclass(frozen=True)
class Body:
    look: Look
    # By frame.
    places: Array
    opacities: Array

    def draw(self, picture: Array, frame: int) -> None:
        if not self.opacities[frame]:
            return
        look, place = self.look, self.places[frame]
        reach = max(look.axes) * (4 if look.blurred else 1) + 2
        (left, top), (right, bottom) = np.clip([place - reach, place + reach + 1], 0, SIZE).astype(int)
        x, y = np.arange(left, right) - place[0], np.arange(top, bottom)[:, None] - place[1]
        step = self.places[min(frame + 1, FRAMES - 1)] - self.places[max(frame - 1, 0)]
        turned = (x + 1j * y) * np.exp(-1j * np.arctan2(step[1], step[0]))
        distance = np.hypot(turned.real / look.axes[0], turned.imag / look.axes[1])
        if look.blurred:
            cover = np.exp(-(distance**2) / 2)
        else:
            cover = np.clip((1 - distance) * min(look.axes) + 0.5, 0, 1)
        tone = look.tone.coded()
        if look.lower_tone:
            tone = np.where(y[..., None] > 0, look.lower_tone.coded(), tone)
        window = picture[top:bottom, left:right]
        window += self.opacities[frame] * cover[..., None] * (tone - window)


def film(bodies: Sequence[Body], ground: Ground, rate: Fraction, seed: str, video: Path) -> None:
    """Later bodies cover earlier ones. YUV4MPEG2 holds any frame rate exactly, and passes through a pipe as it is."""
    width, height = map(int, SIZE)
    stage = Stage(width, height, float(rate), float(FRAMES / rate), seed)
    floor = 255 * np.sqrt(ground.paint(stage))
    read_sensor = Sensor().begin(stage)
    with video.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{rate.numerator}:{rate.denominator} Ip A1:1 C420jpeg\n".encode())
        for frame in range(FRAMES):
            picture = floor.copy()
            for body in bodies:
                body.draw(picture, frame)
            coded = read_sensor(Shot(float(frame / rate), to_linear(picture)), False)
            file.write(b"FRAME\n" + cv2.cvtColor(coded, cv2.COLOR_BGR2YUV_I420).tobytes())
