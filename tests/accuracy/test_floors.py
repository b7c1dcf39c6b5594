"""A quick subset of the cases must keep its scores. `scripts/accuracy NAME --sheet DIR` shows what went wrong."""

from pathlib import Path

import pytest
from catalogue import CASES, DEFAULT_SEED
from program import WAYS, detect
from scoring import score

# The least F-measure, live and as a file.
FLOORS = {
    "base/base": (0.98, 0.98),
    "coverage/0.1": (0.98, 0.98),
    "coverage/60": (0.98, 0.98),
    "contrast/dark-16": (0.97, 0.97),
    "contrast/faint-parts": (0.76, 0.76),
    "softness/8px": (0.98, 0.97),
    "texture/busy-ground": (0.98, 0.97),
    "colour/equal-luma": (0.98, 0.98),
    "noise/12": (0.97, 0.97),
    "dim/half": (0.97, 0.96),
    "size/640x480": (0.98, 0.98),
    "rate/5": (0.98, 0.98),
    "restless/leaves": (0.97, 0.96),
    "restless/water": (0.97, 0.97),
    "exposure/large-subject": (0.98, 0.98),
    "flicker/fast": (0.98, 0.98),
    "shake/bump-2px": (0.98, 0.98),
    "light/off-and-on": (0.98, 0.98),
    "light/infrared": (0.98, 0.98),
    "webcam/everything": (0.98, 0.98),
    "faint/hunting": (0.97, 0.97),
    "faint/vibration": (0.97, 0.97),
    "empty/noisy": (0.98, 0.98),
    "empty/half-clipped": (0.98, 0.90),
    "start/standing": (0.98, 0.98),
    "rest/soft": (0.97, 0.98),
    # A camera takes what is there from the start for its ground.
    "crowd/bright": (0, 0.98),
    "crowd/dark-uneven": (0, 0.98),
    "wall/large": (0.97, 0.97),
    "shadow/faint": (0.98, 0.98),
    "people/cast-shadow": (0.98, 0.98),
    "animals/light-patch": (0.96, 0.96),
    "hue/through-shade": (0.98, 0.98),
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
