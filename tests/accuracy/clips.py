"""Labelled clips: a video, with the labels of some of its frames in an .npz of the same name."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scene import Scene
from stage import Array

VIDEO_ENDINGS = (".mp4", ".mkv", ".avi", ".mov")
RENDERER_MODULES = ("camera", "figures", "grounds", "lights", "motion", "restless", "scene", "stage", "truth")


@dataclass(frozen=True)
class Clip:
    video: Path
    frames: Array
    labels: Array


def load(video: Path) -> Clip:
    with np.load(video.with_suffix(".npz")) as truth:
        return Clip(video, truth["frames"], truth["labels"])


def labelled_videos(folder: Path) -> list[Path]:
    videos = (path for path in folder.iterdir() if path.suffix in VIDEO_ENDINGS)
    return sorted(video for video in videos if video.with_suffix(".npz").exists())


def rendered(name: str, scene: Scene, seed: str, folder: Path) -> Clip:
    """The scene's clip, rendered unless the folder has it from the same scene, seed and renderer."""
    sources = [Path(__file__).with_name(f"{module}.py").read_text() for module in RENDERER_MODULES]
    digest = hashlib.sha256(repr((scene, seed, sources)).encode()).hexdigest()[:10]
    video = folder / f"{name.replace('/', '-')}-{digest}.mkv"
    if not (video.exists() and video.with_suffix(".npz").exists()):
        folder.mkdir(parents=True, exist_ok=True)
        scene.render(seed, video)
    return load(video)
