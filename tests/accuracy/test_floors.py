"""A quick subset of the cases must keep its scores. `scripts/accuracy NAME --sheet DIR` shows what went wrong."""

from pathlib import Path

import pytest
from catalogue import CASES, DEFAULT_SEED
from program import WAYS, detect
from scoring import score

# The least F-measure, live and as a file.
FLOORS = {
    "base/base": (0.96, 0.97),
    "coverage/0.1": (0.98, 0.98),
    "coverage/60": (0.39, 0.00),
    "contrast/dark-8": (0.00, 0.00),
    "contrast/faint-parts": (0.65, 0.65),
    "softness/8px": (0.94, 0.40),
    "texture/busy-ground": (0.69, 0.88),
    "colour/equal-luma": (0.00, 0.00),
    "noise/12": (0.24, 0.19),
    "dim/half": (0.53, 0.53),
    "size/640x480": (0.97, 0.97),
    "rate/5": (0.98, 0.98),
    "restless/leaves": (0.42, 0.43),
    "restless/water": (0.61, 0.54),
    "exposure/large-subject": (0.97, 0.02),
    "flicker/fast": (0.07, 0.07),
    "shake/bump-2px": (0.97, 0.97),
    "light/off-and-on": (0.98, 0.98),
    "light/infrared": (0.96, 0.97),
    "webcam/everything": (0.97, 0.97),
    "faint/hunting": (0.90, 0.83),
    "faint/vibration": (0.90, 0.90),
    "empty/noisy": (0.98, 0.98),
    "empty/half-clipped": (0.45, 0.98),
    "start/standing": (0.91, 0.91),
    "rest/soft": (0.29, 0.12),
    "wall/large": (0.98, 0.98),
    "shadow/faint": (0.98, 0.98),
    "people/cast-shadow": (0.72, 0.72),
    "animals/light-patch": (0.63, 0.63),
    "hue/through-shade": (0.50, 0.50),
}


@pytest.mark.parametrize("name", FLOORS)
def test_the_score_keeps_to_its_floor(name: str, tmp_path: Path) -> None:
    case = CASES[name]
    clip = case.clip(DEFAULT_SEED, tmp_path)
    scores = {way: score(detect(clip, way, case.flags), clip.labels) for way in WAYS}
    # Clips are large, and pytest keeps its folders.
    clip.video.unlink()
    for (way, result), floor in zip(scores.items(), FLOORS[name], strict=True):
        assert result.f_measure >= floor, f"{way} {result}"
