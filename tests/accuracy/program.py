"""Runs the built program as a user would. BLOBSCOPE names it; the default is build/blobscope."""

import csv
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from clips import Clip
from identity_scoring import Rows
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
        stream = ["ffmpeg", "-nostdin", "-v", "fatal", "-i", str(clip.video), "-c", "copy", "-f", "matroska", "-"]
        _run(clip.video, way, stream, [*flags, "--points", str(result)])
        with np.load(result) as points:
            return masks_of(dict(frame=points["frame"], offsets=points["offsets"], x=points["x"], y=points["y"]), clip)


def track(video: Path, way: str, flags: Sequence[str]) -> Rows:
    """The program's blobs file, for a video that can be piped as it is."""
    rows = list(csv.DictReader(_run(video, way, ["cat", str(video)], [*flags, "--blobs", "-"]).splitlines()))
    frames, ids = (np.array([row[column] for row in rows], int) for column in ("frame", "id"))
    places = np.array([(row["x"], row["y"]) for row in rows], float).reshape(-1, 2)
    return Rows(frames, ids, places, np.array([row["state"] for row in rows], str))


def _run(video: Path, way: str, stream: list[str], options: list[str]) -> str:
    """The program's standard output. `stream` is the command that sends the video live."""
    if way == "file":
        return _track([str(video), *options], subprocess.DEVNULL)
    with subprocess.Popen(stream, stdout=subprocess.PIPE) as camera:
        assert camera.stdout
        return _track(["-", *options], camera.stdout.fileno())


def _track(arguments: list[str], standard_input: int) -> str:
    done = subprocess.run([PROGRAM, "track", *arguments], stdin=standard_input, capture_output=True, text=True)
    if done.returncode:
        raise ProgramError(f"{PROGRAM} ended with status {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def masks_of(points: dict[str, Array], clip: Clip) -> Array:
    rows = {frame: row for row, frame in enumerate(points["frame"])}
    masks = np.zeros(clip.labels.shape, bool)
    for mask, frame in zip(masks, clip.frames, strict=True):
        if frame not in rows:
            raise ProgramError(f"the points of {clip.video.name} lack frame {frame}, which is labelled")
        part = slice(*points["offsets"][rows[frame] : rows[frame] + 2])
        mask[points["y"][part], points["x"][part]] = True
    return masks
