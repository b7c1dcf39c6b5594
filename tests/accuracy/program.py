"""Runs the built program as a user would. BLOBSCOPE names it; the default is build/blobscope."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from clips import Clip
from stage import Array

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("BLOBSCOPE", ROOT / "build/blobscope")).resolve()

# Live, the clip comes through a pipe, so that nothing can look ahead.
WAYS = ("live", "file")


class ProgramError(Exception):
    pass


def detect(clip: Clip, way: str, flags: Sequence[str]) -> Array:
    """The mask of the program's points in each labelled frame."""
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder, "points.npz")
        options = [*flags, "--points", str(result)]
        if way == "live":
            stream = ["ffmpeg", "-nostdin", "-v", "fatal", "-i", str(clip.video), "-c", "copy", "-f", "matroska", "-"]
            with subprocess.Popen(stream, stdout=subprocess.PIPE) as camera:
                assert camera.stdout
                _track(["-", *options], camera.stdout.fileno())
        else:
            _track([str(clip.video), *options], subprocess.DEVNULL)
        with np.load(result) as points:
            return masks_of(dict(frame=points["frame"], offsets=points["offsets"], x=points["x"], y=points["y"]), clip)


def _track(arguments: list[str], standard_input: int) -> None:
    done = subprocess.run([PROGRAM, "track", *arguments], stdin=standard_input, capture_output=True, text=True)
    if done.returncode:
        raise ProgramError(f"{PROGRAM} ended with status {done.returncode}: {done.stderr.strip()}")


def masks_of(points: dict[str, Array], clip: Clip) -> Array:
    rows = {frame: row for row, frame in enumerate(points["frame"])}
    masks = np.zeros(clip.labels.shape, bool)
    for mask, frame in zip(masks, clip.frames, strict=True):
        if frame not in rows:
            raise ProgramError(f"the points of {clip.video.name} lack frame {frame}, which is labelled")
        part = slice(*points["offsets"][rows[frame] : rows[frame] + 2])
        mask[points["y"][part], points["x"][part]] = True
    return masks
