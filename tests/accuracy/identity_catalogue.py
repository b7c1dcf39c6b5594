"""Every identity case, named id-GROUP/CASE. A sweep changes one thing about its group's base at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import walks
from bodies import film
from grounds import Ground
from identity_scoring import IdentityScore, diffusion_ratio, score_identities
from plots import OVAL, AmongLitter, ArrivingTogether, BehindObstacle, Diffusing, InPieces, Plot, Roaming
from program import track
from stage import Tone

RATES = {"5min": Fraction(1, 300), "2": Fraction(2), "2000": Fraction(2000)}


@dataclass(frozen=True)
class IdentityCase:
    plot: Plot
    flags: tuple[str, ...] = ()
    rate: Fraction = Fraction(30)
    ground: Ground = Ground(Tone(150), texture=3, colourfulness=1)
    # Pixels within which a row matches a subject.
    radius: float = 8

    def varied(self, **changes: Any) -> "IdentityCase":
        """The same case with its plot changed."""
        plot: Any = self.plot
        return replace(self, plot=replace(plot, **changes))


def measure(name: str, seed: int, ways: Sequence[str], flags: Sequence[str], folder: Path) -> dict[str, IdentityScore]:
    """Films the case in the folder, and scores it in each way."""
    case = IDENTITY_CASES[name]
    # The cases of a group share their chance, so those that differ in rate have the same pictures.
    chance = f"{seed}/{name.partition('/')[0]}"
    cast = case.plot.cast(np.random.default_rng(list(chance.encode())))
    video = folder / "identities.y4m"
    film(cast.bodies, case.ground, case.rate, chance, video)
    scores = {}
    for way in ways:
        rows = track(video, way, [*case.flags, *flags])
        scores[way] = score_identities(rows, cast.truth, case.radius)
        if isinstance(case.plot, Diffusing):
            scores[way] = replace(scores[way], diffusion=diffusion_ratio(rows, cast.truth))
    video.unlink()
    return scores


def _sweep(group: str, base: IdentityCase, /, **sweeps: Sequence[float]) -> dict[str, IdentityCase]:
    cases = {"base": base}
    cases |= {f"{key}-{value}": base.varied(**{key: value}) for key, values in sweeps.items() for value in values}
    cases |= {f"rate-{name}": replace(base, rate=rate) for name, rate in RATES.items()}
    return {f"id-{group}/{name}": case for name, case in cases.items()}


def _known(count: int, litter: int) -> IdentityCase:
    return IdentityCase(AmongLitter(count, litter), ("--subjects", str(count)))


COLOURS = tuple(replace(OVAL, tone=Tone(70, 30 * cb, 30 * cr)) for cb, cr in walks.directions(np.arange(8) * np.pi / 4))
SHADINGS = tuple(
    replace(OVAL, tone=Tone(upper), lower_tone=Tone(lower)) for upper in (20, 55, 90) for lower in (20, 55, 90)
)

CROSSING = IdentityCase(Roaming(walks.gliding, 8, 3, (OVAL,)))
BLINKING = IdentityCase(Roaming(walks.gliding, 4, 2, blink=(8, 4)))
PIECES = IdentityCase(InPieces(2, whole_at=35), radius=12)
SPOTS = IdentityCase(Diffusing(80, 0.7), ("--preset", "particles"), ground=Ground(Tone(50), 0.5, 0), radius=2.5)

IDENTITY_CASES = {
    **_sweep("crossing", CROSSING, count=(3, 20), step=(1, 8)),
    "id-crossing/colours": CROSSING.varied(looks=COLOURS),
    "id-crossing/shadings": CROSSING.varied(looks=SHADINGS),
    "id-crossing/colours-dense": CROSSING.varied(looks=COLOURS, count=20),
    **_sweep("darting", IdentityCase(Roaming(walks.darting, 4, 16)), count=(1, 12), step=(6, 35)),
    **_sweep("bouncing", IdentityCase(Roaming(walks.bouncing, 3, 8)), count=(1, 10), step=(3, 20)),
    **_sweep("blinking", BLINKING, count=(1, 12), step=(0.5, 5)),
    "id-blinking/every-other-frame": BLINKING.varied(blink=(1, 1)),
    "id-blinking/long-gaps": BLINKING.varied(blink=(5, 20)),
    **_sweep("brownian", SPOTS, count=(20, 250), step=(0.2, 2)),
    **_sweep("touching", IdentityCase(ArrivingTogether(2, 2)), group=(3,), step=(1,)),
    **_sweep("pieces", PIECES, step=(0.7, 4)),
    "id-pieces/never-whole": PIECES.varied(whole_at=None),
    **_sweep("litter", _known(2, 4), litter=(1, 12)),
    "id-litter/count-1": _known(1, 4),
    "id-litter/count-5": _known(5, 4),
    "id-litter/from-the-start": IdentityCase(AmongLitter(2, 4, 0), ("--subjects", "2", "--mode", "level")),
    **_sweep("obstacle", IdentityCase(BehindObstacle(4, 3, 25)), count=(10,), step=(1.5, 7), radius=(12, 45)),
}
