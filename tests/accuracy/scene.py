"""A scene, and its rendering to a labelled clip.

Each frame is made in the order of nature: the ground, what stirs on it, the figures, the light, the camera,
and last the encoder.
"""

import math
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from camera import Sensor
from figures import Figure, Sprite
from grounds import Ground
from motion import LOWER_LANE, UPPER_LANE, Motion
from stage import Array, Effect, Shot, Stage
from truth import Truth

# Neighbouring frames say much the same, so not all are scored.
SCORED_FRAMES_A_SECOND = 10

UNCOMPRESSED = "-c:v rawvideo -pix_fmt yuv420p"


def mjpeg(quantiser: int) -> str:
    return f"-c:v mjpeg -pix_fmt yuvj422p -huffman default -q:v {quantiser}"


def h264(rate_factor: int) -> str:
    return f"-c:v libx264 -pix_fmt yuv420p -preset veryfast -tune zerolatency -g 60 -crf {rate_factor}"


@dataclass(frozen=True)
class Scene:
    """The defaults are the base scene: two dark subjects come into a calm room."""

    size: tuple[int, int] = (320, 240)
    rate: float = 30
    duration: float = 6
    scored_from: float = 0
    ground: Ground = Ground()
    restless: tuple[Effect, ...] = ()
    figures: tuple[Figure, ...] = (
        Figure(motion=Motion(1.0, lane=UPPER_LANE)),
        Figure(motion=Motion(1.6, lane=LOWER_LANE)),
    )
    # Those of the light, then those of the camera.
    troubles: tuple[Effect, ...] = ()
    infrared_from: float = math.inf
    sensor: Sensor = Sensor()
    # Options for ffmpeg.
    encoding: str = UNCOMPRESSED

    def frames(self, seed: str) -> Iterator[tuple[Array, Array | None]]:
        """Each picture, with its labels if it is scored."""
        stage = Stage(*self.size, self.rate, self.duration, seed)
        grounds = {infrared: self.ground.paint(stage, infrared) for infrared in {False, self.infrared_from < math.inf}}
        sprites = [Sprite(figure, stage.part(f"figure {index}")) for index, figure in enumerate(self.figures)]
        restless = [effect.begin(stage) for effect in self.restless]
        troubles = [effect.begin(stage) for effect in self.troubles]
        read_sensor = self.sensor.begin(stage)
        truth = Truth(stage)
        stride = max(1, round(self.rate / SCORED_FRAMES_A_SECOND))

        for index in range(round(self.duration * self.rate)):
            time = index / self.rate
            infrared = time >= self.infrared_from
            shot = Shot(time, grounds[infrared].copy())
            for step in restless:
                step(shot)
            for sprite in sprites:
                sprite.draw_cast_shadow(shot.picture, time)
            patches = {sprite: patch for sprite in sprites if (patch := sprite.draw(shot.picture, time, infrared))}
            truth.see(time, patches)
            for step in troubles:
                step(shot)
            is_scored = time >= self.scored_from and index % stride == 0
            yield read_sensor(shot, infrared), truth.labels(shot.shift) if is_scored else None

    def render(self, seed: str, video: Path) -> None:
        """Writes the video, and then its labels beside it."""
        source = f"-f rawvideo -pix_fmt bgr24 -s {self.size[0]}x{self.size[1]} -r {self.rate} -i -"
        # One thread, because x264's output depends on their number.
        command = f"ffmpeg -v error -y -filter_threads 1 {source} -threads 1 {self.encoding}"
        scored = {}
        with subprocess.Popen([*command.split(), video], stdin=subprocess.PIPE) as encoder:
            assert encoder.stdin
            for index, (picture, labels) in enumerate(self.frames(seed)):
                encoder.stdin.write(picture.data)
                if labels is not None:
                    scored[index] = labels
        if encoder.returncode:
            raise subprocess.CalledProcessError(encoder.returncode, command)
        # Labels under their final name mark the clip as whole.
        unfinished = video.with_suffix(".part.npz")
        np.savez_compressed(unfinished, frames=list(scored), labels=list(scored.values()))
        unfinished.replace(video.with_suffix(".npz"))
