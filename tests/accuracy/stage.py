"""What the parts of the renderer share.

Pictures are blue, green and red in linear light, where 1 is white, so that light and exposure multiply.
The camera codes them with a gamma of 2, close to that of BT.709. Lengths are in picture heights, unless
they are named as pixels, so that a scene looks alike at every size.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline

Array = NDArray[Any]

# The program under test shares the machine, and small pictures gain nothing from threads.
cv2.setNumThreads(1)


@dataclass(frozen=True)
class Stage:
    """The picture's size and timing, and the source of all chance."""

    width: int
    height: int
    rate: float
    duration: float
    seed: str

    def part(self, name: str) -> "Stage":
        """The same stage with a seed of its own, so that adding one part to a scene changes no other."""
        return replace(self, seed=f"{self.seed}/{name}")

    def random(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng(zlib.crc32(f"{self.seed}/{purpose}".encode()))

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def grid(self) -> tuple[Array, Array]:
        """Each pixel's x and y."""
        y, x = np.indices((self.height, self.width), np.float32) / self.height
        return x, y

    def wobble(self, purpose: str, step: float) -> Callable[[float], float]:
        """A smooth function of time that takes a new value between -1 and 1 every `step` seconds."""
        times = np.arange(0, self.duration + 2 * step, step)
        spline = CubicSpline(times, self.random(purpose).uniform(-1, 1, len(times)), bc_type="natural")
        return lambda time: float(spline(time))


@dataclass
class Shot:
    """One frame in the making."""

    time: float
    picture: Array
    # The camera's amplification, which raises its noise.
    gain: float = 1.0
    # How far the camera's motion has moved the picture, in pixels. The truth moves with it.
    shift: tuple[float, float] = (0.0, 0.0)


Step = Callable[[Shot], None]


class Effect(Protocol):
    """Something that happens to a scene. Its step is called for every frame, in order."""

    def begin(self, stage: Stage) -> Step: ...


@dataclass(frozen=True)
class Tone:
    """A colour as the camera codes it under full light: luma from 0 to 255, and chroma about 0."""

    luma: float
    cb: float = 0
    cr: float = 0

    def coded(self) -> Array:
        """Blue, green and red, by BT.601."""
        chroma = [1.772 * self.cb, -0.344136 * self.cb - 0.714136 * self.cr, 1.402 * self.cr]
        return self.luma + np.array(chroma, np.float32)

    def hex(self) -> str:
        return "#" + "".join(f"{round(float(value)):02x}" for value in self.coded()[::-1])


def to_linear(coded: Array) -> Array:
    return np.square(np.clip(coded, 2, 255) / 255).astype(np.float32)


def per_channel(field: Array) -> Array:
    """The field three times over, which multiplies a picture much faster than broadcasting does."""
    return cv2.cvtColor(field.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)


def ramp(value: Any, start: float, end: float) -> Any:
    """Rises smoothly from 0 at `start` to 1 at `end`."""
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def mottle(random: np.random.Generator, shape: tuple[int, ...], *grains: float) -> Array:
    """A random field with mean 0 and deviation 1, and equal detail at each grain size in pixels."""
    field = np.zeros(shape[:2], np.float32)
    for grain in grains:
        knots = random.standard_normal([round(side / grain) + 2 for side in field.shape], np.float32)
        field += cv2.resize(knots, field.shape[::-1], interpolation=cv2.INTER_CUBIC)
    return (field - field.mean()) / field.std()
